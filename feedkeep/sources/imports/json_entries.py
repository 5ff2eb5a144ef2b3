"""The entries of a JSON export, one at a time: each has its line, and a damaged one costs only itself."""

import json
import re
from collections.abc import Iterator
from typing import Any

from feedkeep.errors import UsageError
from feedkeep.sources.imports.export import Skipped
from feedkeep.sources.imports.record import Origin, Record

MOST_DAMAGED_ENTRIES = 100
# Google Reader and the services' own APIs wrap their list in an object.
LIST_START = re.compile(r'\A\s*+\[|"(?:items|entries|bookmarks|results|links|posts)"\s*+:\s*+\[', re.I)
GAP = re.compile(r"[\s,]*+")
FIRST_KEY = re.compile(r'\{\s*+("\w+")')
# Also finds strings, so that what is inside them stays.
HAND_EDITS = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[}\]])', re.S)


def without_hand_edits(text: str) -> str:
    """Comments and trailing commas go, and line numbers stay."""
    return HAND_EDITS.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def json_records(text: str, origin: Origin) -> Iterator[Record | Skipped]:
    line, counted_to, damaged = 1, 0, 0
    for position, entry in _entries(text):
        line += text.count("\n", counted_to, position)
        counted_to = position
        if isinstance(entry, Exception):
            damaged += 1
            if damaged > MOST_DAMAGED_ENTRIES:
                raise UsageError(f"{origin.name}, line {line}: the JSON is too damaged. Export it again")
            problem = (
                entry.msg if isinstance(entry, json.JSONDecodeError) else "nested too deeply, or endless"
            )
            yield Skipped(origin.name, line, f"this entry is not valid JSON ({problem})")
        else:
            yield Record(origin, line, entry if isinstance(entry, dict) else {"url": entry})


def _entries(text: str) -> Iterator[tuple[int, Any]]:
    """Each value of the list, or of JSON Lines, by position. A damaged one comes as its error."""
    decoder = json.JSONDecoder(strict=False)
    list_start = LIST_START.search(text)
    position = list_start.end() if list_start else 0
    first_key = FIRST_KEY.search(text, position)
    entry_start = re.compile(r"\{\s*+" + (first_key[1] if first_key else '"'))
    while (position := next(GAP.finditer(text, position)).end()) < len(text) and text[position] != "]":
        try:
            entry, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            following = entry_start.search(text, position + 1)
            entry, end = error, following.start() if following else len(text)
        yield position, entry
        position = end
