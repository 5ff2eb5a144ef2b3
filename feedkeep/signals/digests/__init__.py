"""The weekly or daily report."""
