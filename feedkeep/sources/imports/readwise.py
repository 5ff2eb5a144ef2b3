"""Readwise Reader's CSV."""

from feedkeep.model import Bookmark
from feedkeep.sources.imports.record import Record, UnusableRowError


def read_row(row: Record) -> Bookmark:
    location = row.word("Location")
    if location == "feed":
        raise UnusableRowError("it came in a feed and was never saved")
    return Bookmark(
        item=row.item("URL"),
        saved=row.date("Saved date"),
        tags=row.tags("Document tags"),
        folder="shortlist" if location == "shortlist" else None,
        read=location == "archive",
    )
