"""Cutting a text to a length."""

import re

# The start of a Latin word that the cut went through. Chinese can be cut anywhere.
CUT_WORD = re.compile(r" [!-~]{0,20}$")
LOOSE_PUNCTUATION = " ,;:，、；："


def shortened(text: str, length: int) -> str:
    """At most `length` characters, the ellipsis included."""
    if len(text) <= length:
        return text
    return CUT_WORD.sub("", text[: length - 1]).rstrip(LOOSE_PUNCTUATION) + "…"
