"""Writes a tidied tree as GitHub-flavoured Markdown with footnotes and `$` math."""
