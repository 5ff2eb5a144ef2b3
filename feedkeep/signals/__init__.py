"""What matters, and who hears of it: score, rules, sinks and digests."""
