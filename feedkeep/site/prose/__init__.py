"""From an article's Markdown to HTML that is safe to show."""
