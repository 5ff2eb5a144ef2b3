"""The score of an article, the best of a window, and trends."""
