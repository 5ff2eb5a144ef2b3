"""What can be told from text alone: words, language, summary, keywords, similarity and dates."""
