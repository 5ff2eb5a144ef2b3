"""Patterns of wording, written as lists that a person can read and add to."""

import re


def any_of(alternatives: str, before: str = "", after: str = "") -> re.Pattern[str]:
    """Each line is one or more alternatives, parted by ` | `. Other spaces are literal; case is ignored."""
    lines = (line.strip().replace(" | ", "|") for line in alternatives.strip().splitlines())
    return re.compile(f"{before}(?:{'|'.join(lines)}){after}", re.IGNORECASE)
