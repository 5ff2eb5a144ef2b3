"""Subscription lists."""
