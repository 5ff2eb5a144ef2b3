"""Lengths of time as people write them."""

import re
from datetime import timedelta

from feedkeep.errors import UsageError

UNITS = {
    "seconds": r"s|secs?|seconds?|秒",
    "minutes": r"m|mins?|minutes?|分钟",
    "hours": r"h|hrs?|hours?|小时",
    "days": r"d|days?|天",
    "weeks": r"w|weeks?|周",
}
NAMED = {"hourly": "1h", "daily": "1d", "weekly": "1w"}
PART = re.compile(r"(\d{1,5}(?:\.\d+)?)\s*([^\W\d]+)\s*")


def parse_duration(text: str) -> timedelta:
    """Read `90s`, `6h`, `1h30m`, `2 days` or `daily`."""
    spelled = NAMED.get(text.strip().lower(), text.strip().lower())
    problem = UsageError(f"{text!r} is not a length of time. Write a number and a unit: 30m, 6h, 2d or 1w")
    if not spelled or PART.sub("", spelled):
        raise problem
    total = timedelta()
    for number, word in PART.findall(spelled):
        unit = next((name for name, words in UNITS.items() if re.fullmatch(words, word)), None)
        if unit is None:
            raise problem
        total += timedelta(**{unit: float(number)})
    return total
