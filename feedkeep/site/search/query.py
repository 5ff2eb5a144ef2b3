"""What a typed query asks for. static/search/query.js reads it the same way."""

import re
import unicodedata
from dataclasses import dataclass

from feedkeep.errors import UsageError
from feedkeep.site.search.passage import is_cjk, runs_of

LONGEST_QUERY = 500
MOST_PARTS = 8
PIECE = re.compile(
    r"(?P<minus>-(?!-))?(?:(?P<field>source|category|tag|date|after|before):)?"
    r"(?:\"(?P<straight>(?:[^\"]|\"\")*)\"?|[“「](?P<curly>[^”」]*)[”」]?|(?P<bare>\S+))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Term:
    """Runs that must stand side by side, with at most spaces and punctuation between them."""

    runs: tuple[str, ...]
    quoted: bool = False

    @property
    def is_word(self) -> bool:
        """One word, which also finds its other forms."""
        return len(self.runs) == 1 and not self.quoted and not is_cjk(self.runs[0])

    @property
    def open_start(self) -> bool:
        """Whether its first word may be the end of a longer one."""
        return self._is_open(self.runs[0]) and len(self.runs) > 1 and is_cjk(self.runs[1])

    @property
    def open_end(self) -> bool:
        """Whether its last word may be the start of a longer one."""
        return self._is_open(self.runs[-1])

    def _is_open(self, run: str) -> bool:
        return not self.quoted and len(run) > 1 and not is_cjk(run)


@dataclass(frozen=True)
class Filter:
    field: str
    value: str
    negated: bool


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...]
    excluded: tuple[Term, ...]
    filters: tuple[Filter, ...]


def parse_query(typed: str) -> Query:
    if len(typed) > LONGEST_QUERY:
        raise UsageError(f"the query is longer than {LONGEST_QUERY} characters. Give a part of it")
    terms, excluded, filters = [], [], []
    for piece in PIECE.finditer(unicodedata.normalize("NFKC", typed)):
        value = piece["bare"] or piece["curly"] or (piece["straight"] or "").replace('""', '"')
        if piece["field"]:
            if value:
                filters.append(Filter(piece["field"].lower(), value, bool(piece["minus"])))
        elif runs := runs_of(value):
            term = Term(tuple(runs), quoted=not piece["bare"])
            if piece["minus"]:
                excluded.append(term)
            else:
                terms.append(term)
    return Query(tuple(dict.fromkeys(terms)), tuple(excluded), tuple(filters))


def parts_of(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """What to look for when nothing holds the terms themselves: single words, and CJK two by two."""
    parts = []
    for term in terms:
        if term.quoted:
            parts.append(term)
        else:
            parts += [Term((part,)) for run in term.runs for part in _pairs(run)]
    return tuple(dict.fromkeys(parts))[: max(MOST_PARTS, len(terms))]


def _pairs(run: str) -> list[str]:
    if len(run) <= 2 or not is_cjk(run):
        return [run]
    return [run[start : start + 2] for start in range(0, len(run) - 2, 2)] + [run[-2:]]
