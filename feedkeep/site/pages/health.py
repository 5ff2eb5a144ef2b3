"""How each source fares, whose text is still owed, and when the site was built."""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from feedkeep.archive.source_state import SourceState
from feedkeep.model import GAVE_UP, SAVED_SOURCE_KEY, Article, Source
from feedkeep.site.site import Site
from feedkeep.site.theme import iso

# Long enough for a daily schedule that runs late.
OVERDUE_AFTER = timedelta(hours=36)
MOST_OWED_SHOWN = 500
WORST_FIRST = ("retired", "paused", "failing", "ok", "waiting", "unsubscribed")


@dataclass(frozen=True)
class SourceHealth:
    source: Source
    status: str
    since: datetime | None
    error: str | None
    last_article: datetime | None
    articles: int
    full_text_percent: int | None


def write_health(site: Site) -> None:
    by_source: defaultdict[str, list[Article]] = defaultdict(list)
    for article in site.library.articles:
        for key in site.entries[article.id].source_keys:
            by_source[key].append(article)
    sources = [_health(site, source, by_source[key]) for key, source in site.library.sources.items()]
    sources.sort(key=lambda health: (WORST_FIRST.index(health.status), health.source.name.casefold()))
    owed = [article for article in site.library.articles if article.pending]
    shown = [(site.entries[article.id], GAVE_UP in article.flags) for article in owed[:MOST_OWED_SHOWN]]
    site.page("health.html", "health/", sources=sources, owed=shown, owed_total=len(owed), built=site.now)
    build = {"built": iso(site.now), "overdue": iso(site.now + OVERDUE_AFTER)}
    site.write("built.json", json.dumps(build).encode())


def _health(site: Site, source: Source, articles: list[Article]) -> SourceHealth:
    state = site.library.health.get(source.key, SourceState())
    full = sum(not article.pending and article.text_from != "none" for article in articles)
    return SourceHealth(
        source=source,
        status=_status(source, state, bool(articles)),
        since=state.failures[0] if state.failures else state.retired,
        error=state.error,
        last_article=site.entries[articles[0].id].listed if articles else None,
        articles=len(articles),
        full_text_percent=100 * full // len(articles) if articles else None,
    )


def _status(source: Source, state: SourceState, has_articles: bool) -> str:
    if not source.subscribed and source.key != SAVED_SOURCE_KEY:
        return "unsubscribed"
    if state.retired:
        return "retired"
    if state.paused_since:
        return "paused"
    if state.failures:
        return "failing"
    return "ok" if has_articles else "waiting"
