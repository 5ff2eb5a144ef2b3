"""Which article an item is: its keys, its duplicates, and what is kept out."""
