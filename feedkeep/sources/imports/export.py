"""What an export holds, whichever program wrote it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from feedkeep.model import Bookmark
from feedkeep.sources.opml.document import Subscription


@dataclass(frozen=True, slots=True)
class Skipped:
    file: str  # within a zip, `export.zip/part.csv`
    line: int | None
    reason: str

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Export:
    format: str
    bookmarks: tuple[Bookmark, ...] = ()
    subscriptions: tuple[Subscription, ...] = ()
    skipped: tuple[Skipped, ...] = ()


def merged(bookmarks: Iterable[Bookmark]) -> tuple[Bookmark, ...]:
    """One for each address, with all that any row said about it."""
    by_address: dict[str | None, Bookmark] = {}
    for bookmark in bookmarks:
        first = by_address.get(bookmark.item.url)
        by_address[bookmark.item.url] = _joined(first, bookmark) if first else bookmark
    return tuple(by_address.values())


def _joined(first: Bookmark, other: Bookmark) -> Bookmark:
    folder = first.folder or other.folder
    other_folders = [other.folder] if other.folder and other.folder != folder else []
    fuller = other.item if other.item.html and not first.item.html else first.item
    return Bookmark(
        item=replace(fuller, title=first.item.title or other.item.title),
        saved=min(filter(None, [first.saved, other.saved]), default=None),
        tags=tuple(dict.fromkeys([*first.tags, *other.tags, *other_folders])),
        folder=folder,
        note=first.note if other.note in first.note else f"{first.note}\n\n{other.note}".strip(),
        read=first.read or other.read,
        starred=first.starred or other.starred,
        highlights=tuple(dict.fromkeys([*first.highlights, *other.highlights])),
    )
