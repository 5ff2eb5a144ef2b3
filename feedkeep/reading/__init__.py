"""What the reader has done: events, the queue and statistics."""
