"""What waits for a sink, and the message that it becomes."""
