"""The page that shows what changed since an article's earlier version."""

import logging
from datetime import datetime
from typing import Any

import msgspec

from feedkeep.archive.versions import earlier
from feedkeep.cache import key_of
from feedkeep.errors import FeedkeepError
from feedkeep.model import Article
from feedkeep.site.paths import article_path
from feedkeep.site.prose.diff import compare
from feedkeep.site.results import Results
from feedkeep.site.site import Site
from feedkeep.text.markdown import visible_text

log = logging.getLogger(__name__)


class EarlierText(msgspec.Struct, frozen=True):
    number: int
    at: datetime
    text: str


class Changes:
    """Keeps each earlier text in the cache: the next shallow checkout will no longer have it in git."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._store = Results(site.cache / "earlier")

    def write(self, article: Article) -> bool:
        """Tells whether the article has such a page."""
        if article.version < 2:
            return False
        key = key_of(article.id, article.version, article.content_hash)
        try:
            stored = self._store.get(key, lambda: self._look_up(article))
        except FeedkeepError as error:
            log.warning("%s: its earlier version cannot be read: %s", article.path, error)
            return False
        old = msgspec.json.decode(stored, type=EarlierText | None)
        if old is None or article.id not in self._site.whole:
            return False
        path = f"{article_path(article.id)}changes/"
        self._site.cached_page(
            "changes.html", path, [article.digest, old], lambda: self._context(article, old)
        )
        return True

    def finish(self) -> None:
        self._store.prune()

    def _look_up(self, article: Article) -> bytes:
        version = earlier(self._site.library.archive, article)
        old = version and EarlierText(version.number, version.at, visible_text(version.body))
        return msgspec.json.encode(old)

    def _context(self, article: Article, old: EarlierText) -> dict[str, Any]:
        library = self._site.library
        paragraphs = compare(library.scrub(article, old.text), visible_text(library.body(article)))
        return {"article": article, "old": old, "paragraphs": paragraphs}
