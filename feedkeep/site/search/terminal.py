"""`feedkeep search`: the answers of the site's search page, from the whole archive and with no site."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from feedkeep.model import Article
from feedkeep.reading.library import Library, describe_article
from feedkeep.site.search import ranking
from feedkeep.site.search.filters import filtered
from feedkeep.site.search.passage import is_cjk, level_of, searchable_text
from feedkeep.site.search.query import Term, parse_query, parts_of
from feedkeep.site.search.snippet import Span, snippet_of
from feedkeep.site.search.text_cache import Field, TextCache
from feedkeep.site.search.tokens import SHORTEST_PART
from feedkeep.text.words import stem


@dataclass(frozen=True)
class Hit:
    article: Article
    score: float
    snippet: str
    partial: bool  # it holds only some of the query
    marks: tuple[Span, ...]  # where the query stands in the snippet


def describe_hit(hit: Hit) -> dict[str, object]:
    return describe_article(hit.article) | {
        "score": hit.score,
        "partial": hit.partial,
        "snippet": hit.snippet,
    }


def search(
    library: Library, query: str, now: datetime, limit: int | None = 20, zone: tzinfo = UTC
) -> list[Hit]:
    """Best first, and partial hits last. `zone` is the one that dates in the query are in."""
    asked = parse_query(query)
    if not (asked.terms or asked.filters or asked.excluded):
        return []
    articles = filtered(library, asked.filters, zone)
    terms = asked.terms
    with TextCache(library.archive) as texts:
        counts, lengths = _count(texts, articles, terms, asked.excluded)
        matches = ranking.match(counts, lengths) if terms else dict.fromkeys(lengths, ranking.Match(0, 0))
        full = {name for name, match in matches.items() if match.held == len(terms)}
        needed = len(terms) if len(full) >= ranking.FEW_HITS else min(1, len(terms))
        if not full and parts_of(terms) != terms:
            terms = parts_of(terms)
            matches = ranking.match(*_count(texts, articles, terms, asked.excluded))
            needed = (len(terms) + 1) // 2
        texts.prune()

    scored = [
        (match.held, ranking.score(match.relevance, now - article.listed_at), article)
        for article in articles
        if (match := matches.get(article.id)) and match.held >= needed
    ]
    # The sort is stable, so the newer of two equals stays first.
    scored.sort(key=lambda entry: entry[:2], reverse=True)
    hits = []
    for _, score, article in scored[:limit]:
        snippet, marks = snippet_of(searchable_text(library.body(article)), terms)
        hits.append(Hit(article, round(score, 4), snippet, article.id not in full, marks))
    return hits


def _count(
    texts: TextCache, articles: Sequence[Article], terms: Sequence[Term], excluded: Sequence[Term]
) -> tuple[list[ranking.Counts], dict[str, int]]:
    """How often each article holds each term, and the length of each that is not excluded."""
    needles = [_Needle(term) for term in terms]
    unwanted = [_Needle(term) for term in excluded]
    counts: list[dict[str, float]] = [{} for _ in terms]
    lengths = {}
    for article, text in texts.texts(articles):
        # `-rust` must not drop every article that says "trust".
        if any(needle.count(field) >= 1 for needle in unwanted for field in (text.title, text.body)):
            continue
        lengths[article.id] = text.length
        for needle, holders in zip(needles, counts, strict=True):
            if count := ranking.TITLE_WEIGHT * needle.count(text.title) + needle.count(text.body):
                holders[article.id] = count
    return list(counts), lengths


class _Needle:
    """A term, as the bytes to look for. It counts as coarsely as the site's index does."""

    def __init__(self, term: Term) -> None:
        first, last = term.runs[0], term.runs[-1]
        self._stem = f" {stem(first)}:".encode() if term.is_word else None
        self._is_character = len(term.runs) == len(first) == 1 and is_cjk(first)
        self._may_be_inside = len(first) >= SHORTEST_PART
        before = "" if is_cjk(first) or term.is_word or term.open_start else " "
        after = "" if is_cjk(last) or term.open_end else " "
        self._text = f"{before}{' '.join(term.runs)}{after}".encode()

    def count(self, field: Field) -> float:
        if self._stem is None:
            count = field.runs.count(self._text)
            return 1 << (level_of(count) - 1) if count and self._is_character else count
        if (position := field.stems.find(self._stem)) >= 0:
            level = field.stems[position + len(self._stem)] - ord("0")
            return 1 << (level - 1)
        if self._may_be_inside and (self._text in field.runs or b" " + self._text in field.stems):
            return ranking.INSIDE_A_WORD
        return 0
