"""Bytes to Markdown, with no I/O: parse, tidy, locate the article, prune it, write it out."""
