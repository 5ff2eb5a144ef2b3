"""A reading archive: feeds and saved links as Markdown in git, with a static site."""
