"""The sources that are not feeds, one module a kind."""
