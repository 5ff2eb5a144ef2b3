"""Pocket's CSV, and the highlights that come beside it in its zip."""

from feedkeep.model import Bookmark, Highlight
from feedkeep.sources.imports.record import Record


def read_row(row: Record) -> Bookmark:
    return Bookmark(
        item=row.item("url"),
        saved=row.date("time_added"),
        tags=row.tags("tags", separator=r"\|"),
        read=row.word("status").startswith("archive"),
        starred=row.flag("favorite"),
    )


def read_annotations(entry: Record) -> Bookmark:
    highlights = (
        Highlight(quote=mark.text("quote"), at=mark.date("created_at"))
        for mark in entry.records("highlights")
        if mark.text("quote")
    )
    return Bookmark(item=entry.item("url"), highlights=tuple(highlights))
