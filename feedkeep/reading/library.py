"""The archive as a reader sees it: current source names, categories and tags. Read-only."""

from collections.abc import Iterable
from dataclasses import replace

from feedkeep.archive.source_state import SourceState
from feedkeep.archive.store import Archive
from feedkeep.model import SAVED_SOURCE_KEY, Article, Source
from feedkeep.reading.state import Reading
from feedkeep.urls import host_of


class Library:
    def __init__(
        self,
        archive: Archive,
        sources: dict[str, Source],
        health: dict[str, SourceState],
        reading: Reading,
        articles: Iterable[Article],
    ) -> None:
        self.archive = archive
        self.sources = sources
        self.health = health
        self.reading = reading
        self.articles = sorted(articles, key=lambda article: (article.listed_at, article.id), reverse=True)
        self._by_id = {article.id: article for article in self.articles}

    def get(self, article_id: str) -> Article | None:
        return self._by_id.get(self.archive.current_id(article_id))

    def find(self, reference: str) -> Article:
        return self._by_id[self.archive.find(reference).id]

    def body(self, article: Article) -> str:
        return self.archive.body(article)

    def published(self) -> "Library":
        """Without `publish: false` sources, and without any mention of them."""
        sources = {key: source for key, source in self.sources.items() if source.publish}
        if len(sources) == len(self.sources):
            return self
        shown = {article.id for article in self.articles if article.source_key in sources}
        articles = [_without_mentions(a, sources, shown) for a in self.articles if a.id in shown]
        health = {key: state for key, state in self.health.items() if key in sources}
        return Library(self.archive, sources, health, self.reading, articles)


def _without_mentions(article: Article, sources: dict[str, Source], shown: set[str]) -> Article:
    keys = tuple(key for key in article.also_in_keys if key in sources)
    if keys != article.also_in_keys:
        names = tuple(sources[key].name for key in keys)
        article = replace(article, also_in_keys=keys, also_in=names, aliases=())
    if article.similar_to and article.similar_to not in shown:
        article = replace(article, similar_to=None)
    return article


def describe_article(article: Article) -> dict[str, object]:
    """What `--json` and agents are told of any article."""
    return {name: getattr(article, name) for name in ("id", "title", "url", "source", "published", "path")}


def site_name(article: Article) -> str:
    # Only the part before the path is parsed: it repeats, so the parser's cache answers.
    origin = "/".join((article.url or "").split("/", 3)[:3])
    return host_of(origin).removeprefix("www.")


def saved_from(article: Article) -> str:
    """Saved links share one source, so lists show their site instead."""
    return site_name(article) if article.source_key == SAVED_SOURCE_KEY else ""


def shown_source(article: Article) -> str:
    return saved_from(article) or article.source


def as_it_is_now(article: Article, source: Source, reading: Reading) -> Article:
    # A saved link's category is the folder that it was imported from.
    category = article.category if source.key == SAVED_SOURCE_KEY else source.category
    tags = reading.tags(article)
    if (article.source, article.category, article.tags) == (source.name, category, tags):
        return article
    return replace(article, source=source.name, category=category, tags=tags)
