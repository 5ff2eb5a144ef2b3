"""The static reading site: pages, search index, feeds and the local server."""
