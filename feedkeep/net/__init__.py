"""The one HTTP client: pacing, retries, robots.txt, limits and the address guard."""
