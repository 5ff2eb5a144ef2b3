"""Which articles a query's filters let through. static/search/filters.js decides the same way."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, tzinfo
from typing import NamedTuple

from feedkeep.errors import UsageError
from feedkeep.model import Article
from feedkeep.reading.library import Library
from feedkeep.site.entries import categories_of
from feedkeep.site.search.query import Filter
from feedkeep.text.scripts import fold

DATE_FIELDS = ("date", "after", "before")
DATE = re.compile(r"([0-9]{4})(?:[-/.年]([0-9]{1,2})(?:[-/.月]([0-9]{1,2}))?)?[-/.年月日]?")
# An article has many tags, but mostly one source and one category.
ALTERNATIVES = ("source", "category", "date")

Test = Callable[[Article], bool]


class Labels(NamedTuple):
    sources: tuple[str, ...]  # its own first
    categories: tuple[str, ...]
    tags: tuple[str, ...]


def labels_of(article: Article, library: Library) -> Labels:
    others = (library.sources[key].name for key in article.also_in_keys if key in library.sources)
    return Labels((article.source, *others), tuple(categories_of(article, library)), article.tags)


def day_of(article: Article, zone: tzinfo) -> str:
    # The first day of the year 1 has no local time west of Greenwich.
    moment = article.listed_at if article.listed_at.year > 1 else article.fetched
    return moment.astimezone(zone).date().isoformat()


def filtered(library: Library, filters: Sequence[Filter], zone: tzinfo) -> list[Article]:
    articles = library.articles
    groups: dict[object, list[Test]] = {}
    for rule in filters:
        test = _date_test(rule, zone) if rule.field in DATE_FIELDS else _label_test(rule, library)
        if rule.negated:
            articles = [article for article in articles if not test(article)]
        else:
            groups.setdefault(rule.field if rule.field in ALTERNATIVES else rule, []).append(test)
    for tests in groups.values():
        articles = [article for article in articles if any(test(article) for test in tests)]
    return articles


def _label_test(rule: Filter, library: Library) -> Test:
    value = fold(rule.value)
    if rule.field == "tag":
        return lambda article: value in map(fold, article.tags)
    if rule.field == "category":
        return lambda article: any(
            f"/{value.strip('/')}/" in f"/{fold(path)}/" for path in categories_of(article, library)
        )
    names = {name for article in library.articles for name in labels_of(article, library).sources}
    chosen = {name for name in names if fold(name) == value} or {
        name for name in names if value in fold(name)
    }
    return lambda article: not chosen.isdisjoint(labels_of(article, library).sources)


def _date_test(rule: Filter, zone: tzinfo) -> Test:
    period = _period(rule)

    def test(article: Article) -> bool:
        day = day_of(article, zone)
        if rule.field == "date":
            return day.startswith(period)
        return day >= period if rule.field == "after" else day < period

    return test


def _period(rule: Filter) -> str:
    """As `2026`, `2026-03` or `2026-03-09`."""
    if written := DATE.fullmatch(rule.value):
        year, month, day = written.groups()
        with suppress(ValueError):
            date(int(year), int(month or 1), int(day or 1))
            return "-".join(part.zfill(2) for part in (year, month, day) if part)
    raise UsageError(f"{rule.field}:{rule.value} is not a date. Write it as 2026, 2026-03 or 2026-03-09")
