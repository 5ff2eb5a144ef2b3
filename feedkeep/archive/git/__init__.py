"""Running git: history, commits, pulling and pushing."""
