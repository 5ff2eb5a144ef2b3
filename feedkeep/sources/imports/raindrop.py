"""Raindrop's CSV."""

import re

from feedkeep.model import Bookmark, Highlight
from feedkeep.sources.imports.record import Record


def read_row(row: Record) -> Bookmark:
    folder = row.text("folder").replace(" / ", "/")
    return Bookmark(
        item=row.item("url"),
        saved=row.date("created"),
        tags=row.tags("tags"),
        folder=None if folder.casefold() in ("", "unsorted") else folder,
        note=row.text("note"),
        starred=row.flag("favorite"),
        highlights=_highlights(row.text("highlights")),
    )


def _highlights(cell: str) -> tuple[Highlight, ...]:
    """Each begins with `Highlight:`, and its note with `Note:`."""
    passages = (passage.partition("\nNote:") for passage in re.split(r"(?m)^Highlight:", cell))
    return tuple(
        Highlight(quote=quote.strip(), note=note.strip()) for quote, _, note in passages if quote.strip()
    )
