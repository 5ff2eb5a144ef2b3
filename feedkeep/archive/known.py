"""Look-ups over all that the archive holds or has forgotten."""

from collections import defaultdict

from feedkeep.archive.forgotten import forgotten_articles, marks_of
from feedkeep.archive.paths import id_in_path
from feedkeep.archive.store import Archive
from feedkeep.model import Article


def without_anchor(link: str) -> str:
    """A normalized address without a fragment, unless that names the document."""
    address, _, fragment = link.partition("#")
    return link if fragment.startswith(("/", "!")) or not fragment else address.removesuffix("/")


class Known:
    """Call `note` with every article that is written while this is in use."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.damaged_ids = {id_in_path(damage.path) for damage in archive.damaged}
        forgotten = forgotten_articles(archive.root)
        self.forgotten_ids = {*forgotten.by_key, *forgotten.damaged}
        self._forgotten = {
            mark: record.marks for record in forgotten.by_key.values() for mark in record.marks
        }
        self._ids: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for article in archive.articles.values():
            self.note(article)

    def note(self, article: Article) -> None:
        source_key = article.source_key
        keys: list[tuple[str, ...]] = [("text", article.content_hash)]
        keys += [("link", without_anchor(link)) for link in links_of(article)]
        keys += [("listed", mark) for mark in article.listed_as]
        if article.guid:
            keys.append(("guid", source_key, article.guid))
        if article.item_hash:
            keys.append(("item", source_key, article.item_hash))
        for key in keys:
            ids = self._ids[key]
            if article.id not in ids:
                ids.append(article.id)

    def _under(self, *key: str) -> list[Article]:
        articles = (self.archive.articles.get(article_id) for article_id in self._ids.get(key, ()))
        return sorted(filter(None, articles), key=lambda article: (article.fetched, article.id))

    def near_link(self, link: str) -> list[Article]:
        """Those at this normalized address, whatever their anchors. All look-ups give the oldest first."""
        return self._under("link", without_anchor(link))

    def at_link(self, link: str) -> list[Article]:
        return [article for article in self.near_link(link) if link in links_of(article)]

    def with_guid(self, source_key: str, guid: str) -> list[Article]:
        return self._under("guid", source_key, guid)

    def with_item_hash(self, source_key: str, item_hash: str) -> list[Article]:
        return self._under("item", source_key, item_hash)

    def listed_as(self, mark: str) -> list[Article]:
        return self._under("listed", mark)

    def with_text(self, content_hash: str) -> list[Article]:
        return [a for a in self._under("text", content_hash) if a.content_hash == content_hash]

    def forgotten_with(self, key: str) -> tuple[str, ...]:
        """All the marks of the forgotten article that had this key. None, if there is no such article."""
        return self._forgotten.get(marks_of([key])[0], ()) if self._forgotten else ()


def links_of(article: Article) -> list[str]:
    return [link for link in (article.normalized_url, *article.aliases) if link]
