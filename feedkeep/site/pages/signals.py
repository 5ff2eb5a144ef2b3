"""The pages that say what matters: the best articles with the topics' trends, and the digests."""

from feedkeep.signals.digests.files import Digest, read_digests
from feedkeep.signals.digests.report import FEATURED, by_source, title_of
from feedkeep.signals.scoring.ranking import top
from feedkeep.signals.scoring.trends import trends
from feedkeep.site.site import Site

STORIES = 30


def write_top(site: Site) -> None:
    scoring = site.all_settings.scoring
    stories = top(site.library, scoring, site.now, purpose="site")[:STORIES]
    rows = [
        (site.entries[story.article.id], [site.entries[other.id] for other in story.others], story.score)
        for story in stories
    ]
    weeks, topics = trends(site.library.articles, site.settings.zone, site.now)
    site.page("top.html", "top/", rows=rows, weeks=weeks, trends=topics, days=f"{scoring.window_days:g}")


def write_digests(site: Site) -> None:
    """From their lists of articles alone: their text holds the reader's notes, and unpublished sources."""
    listed = []
    for digest in read_digests(site.library.archive.root)[0]:
        if count := _write_digest(site, digest):
            listed.append((digest.period.name, title_of(digest.period, site.settings.language), count))
    site.page("digests.html", "digests/", digests=listed)


def _write_digest(site: Site, digest: Digest) -> int:
    articles = list(
        {
            article.id: article for article in filter(None, map(site.library.get, digest.head.articles))
        }.values()
    )
    groups = [[site.entries[article.id] for article in group] for group in by_source(articles)]
    context = {
        "title": title_of(digest.period, site.settings.language),
        "groups": groups,
        "featured": FEATURED,
    }
    if articles:
        site.cached_page("digest.html", f"digests/{digest.period.name}/", context, lambda: context)
    return len(articles)
