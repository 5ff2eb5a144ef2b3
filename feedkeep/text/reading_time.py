"""How long a text takes to read."""

import re

from feedkeep.text.scripts import CJK, count

WORDS_A_MINUTE = 220
CJK_CHARACTERS_A_MINUTE = 400

WORD = re.compile(rf"[^\W{CJK}][^\s{CJK}]*")


def reading_minutes(text: str) -> int:
    """To the nearest minute, and at least one unless there is nothing to read."""
    minutes = len(WORD.findall(text)) / WORDS_A_MINUTE + count(CJK, text) / CJK_CHARACTERS_A_MINUTE
    return max(1, round(minutes)) if minutes else 0
