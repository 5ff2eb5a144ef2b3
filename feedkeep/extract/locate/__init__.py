"""Finds the article in a page, and removes from it what is not the article."""
