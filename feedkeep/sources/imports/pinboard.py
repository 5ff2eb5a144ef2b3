"""Pinboard's JSON and XML, whose `description` is the title."""

from feedkeep.model import Bookmark
from feedkeep.sources.imports.record import Record


def read_entry(entry: Record) -> Bookmark:
    return Bookmark(
        item=entry.item("href", title="description"),
        saved=entry.date("time"),
        tags=entry.tags("tags", "tag", separator=r"\s"),
        note=entry.text("extended"),
        read=not entry.flag("toread"),
    )
