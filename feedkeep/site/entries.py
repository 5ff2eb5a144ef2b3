"""An article as a row of a list, and the lists that it belongs to."""

from datetime import datetime, tzinfo

from msgspec import Struct

from feedkeep.model import Article
from feedkeep.reading.library import Library, saved_from
from feedkeep.text.shortening import shortened

LONGEST_EXCERPT = 180
LONGEST_TITLE = 300


class Entry(Struct, frozen=True, kw_only=True, array_like=True, gc=False):
    """All that a row shows, so that rows can key the cache of a list page."""

    id: str
    title: str
    excerpt: str
    url: str | None
    lang: str
    minutes: int
    listed: datetime
    fetched: datetime
    month: str
    arrived_read: bool
    source: str
    source_keys: tuple[str, ...]  # its own first
    similar_to: str | None  # the first of its near-duplicates


def make_entries(library: Library, zone: tzinfo) -> dict[str, Entry]:
    """Newest first."""
    return {article.id: _entry(article, library, zone) for article in library.articles}


def _entry(article: Article, library: Library, zone: tzinfo) -> Entry:
    others = [key for key in article.also_in_keys if key in library.sources]
    listed = article.listed_at
    if listed.year < 2:  # it has no local time west of Greenwich
        listed = article.fetched
    local = listed.astimezone(zone)
    return Entry(
        id=article.id,
        title=shortened(article.title, LONGEST_TITLE) or article.id,
        excerpt="" if article.summary == article.title else shortened(article.summary, LONGEST_EXCERPT),
        url=article.url,
        lang=article.lang or "",
        minutes=article.minutes,
        listed=listed,
        fetched=article.fetched,
        month=f"{local.year:04}-{local.month:02}",
        arrived_read=article.arrived_read,
        source=saved_from(article) or library.sources[article.source_key].name,
        source_keys=tuple(dict.fromkeys([article.source_key, *others])),
        similar_to=_first_of_its_kind(article, library),
    )


def _first_of_its_kind(article: Article, library: Library) -> str | None:
    seen = [article.id]
    while article.similar_to and (earlier := library.get(article.similar_to)):
        if earlier.id in seen:
            return None  # two clones each took the other's for the first
        seen.append(earlier.id)
        article = earlier
    return seen[-1] if len(seen) > 1 else None


def categories_of(article: Article, library: Library) -> list[str]:
    others = [library.sources[key].category for key in article.also_in_keys if key in library.sources]
    return [category for category in dict.fromkeys([article.category, *others]) if category]
