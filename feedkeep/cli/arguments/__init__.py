"""What each command takes. Nothing here loads a library, so `--help` answers at once."""
