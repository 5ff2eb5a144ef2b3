"""Instapaper's CSV. A link is in one folder, and three of the folders are states."""

from dataclasses import replace

from feedkeep.model import Bookmark
from feedkeep.sources.imports.record import Record


def read_row(row: Record) -> Bookmark:
    bookmark = Bookmark(
        item=row.item("url"), saved=row.date("timestamp"), tags=row.tags("tags"), note=row.text("selection")
    )
    return filed_under(row.text("folder"), bookmark)


def filed_under(folder: str, bookmark: Bookmark) -> Bookmark:
    match folder.casefold():
        case "" | "unread":
            return bookmark
        case "archive" | "read archive":
            return replace(bookmark, read=True)
        case "starred" | "liked":
            return replace(bookmark, starred=True)
    return replace(bookmark, folder=folder)
