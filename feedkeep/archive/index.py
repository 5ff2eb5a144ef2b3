"""The front matter of every article, read through a cache that is keyed by content."""

import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from feedkeep import model, urls
from feedkeep.archive import article_file
from feedkeep.archive.paths import ARTICLES, VERSION_FILE
from feedkeep.cache import read_cached, write_cached
from feedkeep.errors import FeedkeepError
from feedkeep.model import Article, Damage


class Indexed(msgspec.Struct, array_like=True, gc=False):
    # Size and times spare reading the file. A checkout resets them, and then the digest spares parsing.
    signature: tuple[int, int, int]
    article: Article


def _signature(stat: os.stat_result) -> tuple[int, int, int]:
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def _reading_rules() -> bytes:
    return b"".join(Path(module.__file__ or "").read_bytes() for module in (model, urls, article_file))


def _article_files(root: Path, folder: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    for entry in sorted(os.scandir(root / folder), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _article_files(root, f"{folder}/{entry.name}")
        elif entry.name.endswith(".md") and not VERSION_FILE.search(entry.name):
            yield f"{folder}/{entry.name}", entry


class Index:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._file = root / ".cache" / "articles"
        self._entries: dict[str, Indexed] = {}
        self._changed = False
        self.articles: dict[str, Article] = {}
        self.former_ids: dict[str, str] = {}
        self.damaged: list[Damage] = []
        if (root / ARTICLES).is_dir():
            self._scan()
            self.save()

    def _scan(self) -> None:
        entries = read_cached(self._file, list[Indexed], _reading_rules()) or []
        cached = {entry.article.path: entry for entry in entries}
        for path, file in _article_files(self._root, ARTICLES):
            try:
                entry = self._read(path, file, cached.get(path))
            except (FeedkeepError, OSError) as error:
                self.damaged.append(Damage(path, str(error)))
                continue
            if twin := self.articles.get(entry.article.id):
                self.damaged.append(Damage(path, f"it has the id of {twin.path}; remove one of the two"))
            else:
                self._hold(entry)

    def _read(self, path: str, file: os.DirEntry[str], cached: Indexed | None) -> Indexed:
        signature = _signature(file.stat())
        if cached and cached.signature == signature:
            return cached
        self._changed = True
        content = Path(file.path).read_bytes()
        if cached and cached.article.digest == article_file.digest_of(content):
            return Indexed(signature, cached.article)
        return Indexed(signature, article_file.read_article(content, path))

    def _hold(self, entry: Indexed) -> None:
        self._entries[entry.article.id] = entry
        self.articles[entry.article.id] = entry.article
        for former_id in entry.article.former_ids:
            self.former_ids[former_id] = entry.article.id

    def put(self, article: Article) -> None:
        self._hold(Indexed(_signature((self._root / article.path).stat()), article))
        self._changed = True

    def drop(self, article: Article) -> None:
        del self._entries[article.id], self.articles[article.id]
        self._changed = True

    def save(self) -> None:
        if self._changed:
            write_cached(self._file, list(self._entries.values()), _reading_rules())
            self._changed = False
