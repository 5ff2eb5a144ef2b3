"""What changed between two texts: by paragraph, then by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# Chinese and Japanese have no spaces, so each character is a word.
WORD = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|\s+|.")
# Comparing takes quadratic time. Past this, a passage shows as removed and added.
MOST_WORDS = 3_000
LEAST_ALIKE = 0.5


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added", "skipped"]
    text: str


def compare(old: str, new: str) -> list[list[Piece]]:
    """Paragraphs of pieces, with one unchanged paragraph around each change. Empty if nothing changed."""
    if old == new:
        return []
    before, after = old.splitlines(), new.splitlines()
    paragraphs: list[list[Piece]] = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            paragraphs += _context(before[start:end], first=not paragraphs, last=end == len(before))
        else:
            paragraphs += _changed(before[start:end], after[new_start:new_end])
    return paragraphs


def _context(lines: list[str], first: bool, last: bool) -> list[list[Piece]]:
    paragraphs = [[Piece("same", line)] for line in lines]
    start, end = (0 if first else 1), len(lines) - (0 if last and not first else 1)
    if start < end:
        paragraphs[start:end] = [[Piece("skipped", "")]]
    return paragraphs


def _changed(before: list[str], after: list[str]) -> list[list[Piece]]:
    old_words, new_words = WORD.findall("\n".join(before)), WORD.findall("\n".join(after))
    if max(len(old_words), len(new_words)) <= MOST_WORDS:
        matcher = SequenceMatcher(None, old_words, new_words)
        pieces = list(_pieces(matcher, old_words, new_words))
        kept = sum(len(piece.text) for piece in pieces if piece.kind == "same")
        if kept and kept >= LEAST_ALIKE * min(sum(map(len, before)), sum(map(len, after))):
            return [pieces]
    elif len(before) == len(after) > 1:
        return [part for old, new in zip(before, after, strict=True) for part in _changed([old], [new])]
    return [[Piece("removed", line)] for line in before] + [[Piece("added", line)] for line in after]


def _pieces(matcher: SequenceMatcher[str], old_words: list[str], new_words: list[str]) -> Iterator[Piece]:
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if end > start:
            yield Piece("same" if change == "equal" else "removed", "".join(old_words[start:end]))
        if change in ("replace", "insert"):
            yield Piece("added", "".join(new_words[new_start:new_end]))
