"""The files in `archive/digests/`. Their front matter lists the articles, and the site reads no more."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec

from feedkeep.archive import article_file
from feedkeep.errors import FeedkeepError
from feedkeep.files import write_if_changed
from feedkeep.model import Damage
from feedkeep.signals.periods import Length, Period

DIGESTS = "archive/digests"


class Head(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    period: Length
    first_day: date
    complete: bool = True  # False: it was written before its period had ended
    articles: list[str] = []  # ids, best first
    body_hash: str = ""


@dataclass(frozen=True)
class Digest:
    head: Head
    body: str

    @property
    def period(self) -> Period:
        return Period(self.head.first_day, self.head.period)

    @property
    def edited(self) -> bool:
        return article_file.hash_body(self.body) != self.head.body_hash


def digest_path(name: str) -> str:
    return f"{DIGESTS}/{name}.md"


def read_digest(root: Path, name: str) -> Digest | None:
    path = root / digest_path(name)
    if not path.is_file():
        return None
    try:
        fields, body = article_file.parse(path.read_bytes())
        return Digest(msgspec.convert(fields, Head, strict=False), body)
    except (FeedkeepError, msgspec.ValidationError) as error:
        raise FeedkeepError(f"{digest_path(name)} is not a digest that can be read: {error}") from None


def digest_names(root: Path) -> list[str]:
    names = sorted(path.stem for path in (root / DIGESTS).glob("*.md"))
    return [name for name in names if re.fullmatch(r"\d{4}-(W\d\d|\d\d-\d\d)", name)]


def read_digests(root: Path) -> tuple[list[Digest], list[Damage]]:
    """Newest first."""
    digests, damaged = [], []
    for name in digest_names(root):
        try:
            digests.append(read_digest(root, name))
        except FeedkeepError as error:
            damaged.append(Damage(digest_path(name), str(error).removeprefix(f"{digest_path(name)} ")))
    return sorted(filter(None, digests), key=lambda digest: digest.period, reverse=True), damaged


def store_digest(root: Path, digest: Digest) -> bool:
    content = article_file.serialize(msgspec.structs.asdict(digest.head), digest.body)
    return write_if_changed(root / digest_path(digest.period.name), content)


def forget_in_digests(root: Path, ids: Collection[str]) -> None:
    """Take out the entries of these articles: each is a section or a line that links to its file."""
    if not ids:
        return
    link = rf"\]\(\.\./articles/[^\s]*-(?:{'|'.join(map(re.escape, ids))})\.md\)"
    entry = re.compile(rf"^### .*{link}.*\n(?:(?!#).*\n)*|^- .*{link}.*\n", re.MULTILINE)
    for digest in read_digests(root)[0]:
        body = entry.sub("", digest.body + "\n")
        if body != digest.body + "\n":
            kept = [article_id for article_id in digest.head.articles if article_id not in ids]
            body_hash = digest.head.body_hash if digest.edited else article_file.hash_body(body)
            head = msgspec.structs.replace(digest.head, articles=kept, body_hash=body_hash)
            store_digest(root, Digest(head, body))
