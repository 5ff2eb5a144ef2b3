"""Articles as an EPUB, from the same prose as the site."""
