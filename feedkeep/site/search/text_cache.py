"""Each article's text as the terminal searches it, kept in `.cache/` under the digest of its file."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from feedkeep.archive.store import Archive
from feedkeep.files import make_room
from feedkeep.model import Article
from feedkeep.site.search.passage import Passage, level_of, reading_rules, searchable_text

TABLE = "CREATE TABLE IF NOT EXISTS texts (digest TEXT PRIMARY KEY, checksum, length, content)"
UNUSABLE = (sqlite3.Error, OSError, UnicodeError)
SECONDS_TO_WAIT = 2
ROWS_A_COMMIT = 500


class Field(NamedTuple):
    runs: bytes  # each between two spaces
    stems: bytes  # each as ` stem:level`

    @classmethod
    def of(cls, passage: Passage) -> "Field":
        stems = "".join(f" {stem}:{level_of(count)}" for stem, count in passage.stems.items())
        return cls(f" {' '.join(passage.runs)} ".encode(), stems.encode())


class Text(NamedTuple):
    title: Field
    body: Field
    length: int


class TextCache:
    """A cache that is locked, read-only or damaged costs only time."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._path = archive.cache / "search.sqlite"
        self._rules = zlib.crc32(reading_rules())
        self._new: list[tuple[str, int, int, bytes]] = []
        self._database: sqlite3.Connection | None = None
        try:
            self._open()
        except UNUSABLE as error:
            self._discard(error)
            with suppress(*UNUSABLE):
                self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._flush()
        if self._database:
            self._database.close()

    def texts(self, articles: Sequence[Article]) -> Iterator[tuple[Article, Text]]:
        """In any order: one pass over the table is far quicker than a query for each."""
        wanted = {article.digest: article for article in articles}
        for digest, checksum, length, content in self._select("SELECT * FROM texts"):
            article = wanted.get(digest)
            if (
                article
                and isinstance(content, bytes)
                and checksum == self._checksum(article, length, content)
            ):
                title, title_stems, body, body_stems = content.split(b"\n")
                yield wanted.pop(digest), Text(Field(title, title_stems), Field(body, body_stems), length)
        for article in wanted.values():
            yield article, self.put(article, self._read(article))

    def put(self, article: Article, body: Passage) -> Text:
        text = Text(Field.of(Passage.of(article.title)), Field.of(body), body.length)
        content = b"\n".join([*text.title, *text.body])
        self._new.append(
            (article.digest, self._checksum(article, body.length, content), body.length, content)
        )
        if len(self._new) >= ROWS_A_COMMIT:
            self._flush()
        return text

    def prune(self) -> None:
        """Drop the texts of files that have changed or gone."""
        current = {article.digest for article in self._archive.articles.values()}
        stored = {digest for (digest,) in self._select("SELECT digest FROM texts")}
        self._change("DELETE FROM texts WHERE digest = ?", [(digest,) for digest in stored - current])

    def _read(self, article: Article) -> Passage:
        return Passage.of(searchable_text(self._archive.body(article)))

    def _checksum(self, article: Article, length: object, content: bytes) -> int:
        return zlib.crc32(content, zlib.crc32(f"{article.digest} {length}".encode(), self._rules))

    def _flush(self) -> None:
        self._change("INSERT OR REPLACE INTO texts VALUES (?, ?, ?, ?)", self._new)
        self._new = []

    def _open(self) -> None:
        make_room(self._path)
        self._path.parent.mkdir(exist_ok=True)
        self._database = sqlite3.connect(self._path, timeout=SECONDS_TO_WAIT)
        self._database.executescript(f"PRAGMA synchronous = OFF; PRAGMA page_size = 16384; {TABLE}")

    def _select(self, statement: str) -> Iterator[Any]:
        try:
            yield from self._database.execute(statement) if self._database else ()
        except UNUSABLE as error:
            self._discard(error)

    def _change(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        if self._database and rows:
            try:
                with self._database:
                    self._database.executemany(statement, rows)
            except UNUSABLE as error:
                self._discard(error)

    def _discard(self, error: Exception) -> None:
        """Go on without the database. Unless it is only busy, the next search starts a new one."""
        if self._database:
            self._database.close()
            self._database = None
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            with suppress(OSError):
                self._path.unlink()
