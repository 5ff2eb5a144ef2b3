"""Matching rules, and the steps that they ask for."""
