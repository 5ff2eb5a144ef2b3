"""Search: the index and page of the site, and the same answers at the terminal."""
