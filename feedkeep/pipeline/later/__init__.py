"""Saving links, and what the reader marks at the terminal."""
