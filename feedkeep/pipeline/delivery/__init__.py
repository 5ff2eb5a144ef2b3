"""Rules, digests and messages: getting articles to where people are."""
