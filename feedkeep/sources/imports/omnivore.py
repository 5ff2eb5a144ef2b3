"""Omnivore's JSON. In its zip, each article's text and highlights are in files of their own."""

import re
from dataclasses import replace

from feedkeep.model import Bookmark, Highlight
from feedkeep.sources import fields
from feedkeep.sources.imports.record import Record

LABELS = re.compile(r"\A#\S+(?: #\S+)*(?:\n\n|\Z)")


def read_entry(entry: Record) -> Bookmark:
    slug = entry.text("slug")
    html = fields.as_html(entry.origin.beside(f"content/{slug}.html"))
    item = replace(
        entry.item("url"),
        html=html,
        whole=bool(html) or None,
        author=fields.one_line(entry.text("author")),
        published=entry.date("publishedAt"),
    )
    note, highlights = _annotations(entry.origin.beside(f"highlights/{slug}.md"))
    return Bookmark(
        item=item,
        saved=entry.date("savedAt"),
        tags=entry.tags("labels"),
        note=note,
        read=entry.word("state") == "archived",
        highlights=highlights,
    )


def _annotations(markdown: str) -> tuple[str, tuple[Highlight, ...]]:
    """Each highlight is a block quote, then its labels and its note. What comes before is about the whole."""
    note, *passages = re.split(r"(?:\A|\n\n)>", fields.text_of(markdown).replace("\r\n", "\n"))
    highlights = []
    for passage in passages:
        quoted, _, comment = passage.partition("\n\n")
        if quote := re.sub(r"(?m)^> ?", "", quoted).strip():
            highlights.append(Highlight(quote=quote, note=LABELS.sub("", comment.strip()).strip()))
    return note.strip(), tuple(highlights)
