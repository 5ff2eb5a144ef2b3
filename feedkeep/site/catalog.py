"""Compact data on every article, from which script makes counts and the unread and starred views."""

from typing import Any

import msgspec

from feedkeep.cache import key_of
from feedkeep.model import Source
from feedkeep.site.entries import Entry, categories_of
from feedkeep.site.paths import category_path, source_path
from feedkeep.site.site import Site

PART_SIZE = 1000


def write_catalog(site: Site) -> None:
    # In order of arrival, so that a reader's browser must fetch only the last part again.
    arrivals = sorted(site.entries.values(), key=lambda entry: (entry.fetched, entry.id))
    versions = []
    for part, start in enumerate(range(0, len(arrivals), PART_SIZE)):
        entries = arrivals[start : start + PART_SIZE]
        rows = msgspec.json.encode([_row(site, entry) for entry in entries])
        details = {entry.id: _details(entry) for entry in entries}
        site.write(f"catalog/{part}.json", rows)
        site.write(f"catalog/details-{part}.json", msgspec.json.encode(details))
        versions.append(key_of(rows, details)[:10])
    sources = {key: _source(source) for key, source in site.library.sources.items()}
    site.write("catalog/index.json", msgspec.json.encode({"parts": versions, "sources": sources}))


def _source(source: Source) -> dict[str, str]:
    return {
        "key": source.key,
        "name": source.name,
        "path": source_path(source.key),
        "category": source.category or "",
        "categoryPath": category_path(source.category) if source.category else "",
    }


def _details(entry: Entry) -> dict[str, str | None]:
    """Fetched only for the rows that are shown."""
    return {"excerpt": entry.excerpt, "url": entry.url, "source": entry.source}


def _row(site: Site, entry: Entry) -> list[Any]:
    """`toSummary` in catalog.js reads this."""
    article = site.library.get(entry.id)
    assert article
    return [
        entry.id,
        entry.title,
        entry.listed,
        entry.fetched,
        entry.month,
        entry.source_keys,
        categories_of(article, site.library),
        int(entry.arrived_read),
        article.tags,
        article.applied,
        entry.minutes,
        entry.lang,
        entry.similar_to or "",
        int(entry.id in site.whole),
    ]
