"""How alike two texts are, by their runs of four words. A CJK character counts as a word."""

import heapq
import re
import struct
import zlib
from collections import Counter

from feedkeep.text.scripts import CJK, fold

RUN = 4
REPRINT_SIMILARITY = 0.6
# A shorter text is a notice or a template, which looks like its neighbours without being a copy.
FEWEST_RUNS = 40
SKETCH_SIZE = 12
SHARED_BY_CANDIDATES = 3
MOST_CANDIDATES = 5
# A run that this many texts hold is a site's boilerplate. No more are noted, so a look-up stays cheap.
MOST_HOLDERS = 50

WORD = re.compile(rf"[{CJK}]|[^\W_{CJK}]+")


def similarity(first: str, second: str) -> float:
    """The share of their runs that both hold: 1.0 for the same words, 0.0 for nothing in common."""
    return _overlap(_runs(first), _runs(second))


def is_reprint(first: str, second: str) -> bool:
    runs, other_runs = _runs(first), _runs(second)
    long_enough = min(len(runs), len(other_runs)) >= FEWEST_RUNS
    return long_enough and _overlap(runs, other_runs) >= REPRINT_SIMILARITY


def sketch(text: str) -> bytes:
    """The smallest hashes of its runs. Texts share these about as they share all runs."""
    runs = _runs(text)
    if len(runs) < FEWEST_RUNS:
        return b""
    return struct.pack(f"<{SKETCH_SIZE}I", *heapq.nsmallest(SKETCH_SIZE, runs))


class NearDuplicates:
    """Names the few texts that are worth giving to `is_reprint`."""

    def __init__(self) -> None:
        self._holders: dict[int, tuple[str, ...]] = {}

    def add(self, article_id: str, sketch: bytes) -> None:
        for (run,) in struct.iter_unpack("<I", sketch):
            holders = self._holders.get(run, ())
            if len(holders) < MOST_HOLDERS and article_id not in holders:
                self._holders[run] = (*holders, article_id)

    def candidates(self, sketch: bytes) -> list[str]:
        """Likeliest first."""
        shared: Counter[str] = Counter()
        for (run,) in struct.iter_unpack("<I", sketch):
            shared.update(self._holders.get(run, ()))
        likeliest = shared.most_common(MOST_CANDIDATES)
        return [article_id for article_id, runs in likeliest if runs >= SHARED_BY_CANDIDATES]


def _runs(text: str) -> set[int]:
    words = " ".join(WORD.findall(fold(text))).encode().split()
    if len(words) < RUN:
        return {zlib.crc32(b" ".join(words))}
    runs = zip(*(words[offset:] for offset in range(RUN)), strict=False)
    return set(map(zlib.crc32, map(b" ".join, runs)))


def _overlap(first: set[int], second: set[int]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared)
