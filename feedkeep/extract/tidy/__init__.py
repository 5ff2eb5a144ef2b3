"""Rewrites the many ways in which sites mark up code, math, notes and media into one way each."""
