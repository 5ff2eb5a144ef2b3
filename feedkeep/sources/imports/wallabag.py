"""wallabag's JSON, from version 1 on. It holds each article's text."""

import re
from dataclasses import replace

from feedkeep.model import Bookmark, Highlight
from feedkeep.sources import fields
from feedkeep.sources.imports.record import Record

# What wallabag stores for a page that it could not fetch.
NO_TEXT = re.compile(r"wallabag can.{1,6}t retrieve contents|unable to retrieve (?:full-text|readable)", re.I)
LONGEST_APOLOGY = 600
NO_TITLE = ("No title found", "Untitled", "Sans titre")


def read_entry(entry: Record) -> Bookmark:
    item = entry.item("url", "given_url")
    html = _text(entry.text("content"))
    item = replace(
        item,
        title=None if item.title in NO_TITLE else item.title,
        html=html,
        whole=bool(html) or None,
        author=", ".join(entry.tags("published_by")) or None,
        published=entry.date("published_at"),
    )
    annotations = entry.records("annotations")
    return Bookmark(
        item=item,
        saved=entry.date("created_at"),
        tags=entry.tags("tags"),
        note="\n\n".join(mark.text("text") for mark in annotations if not mark.text("quote")).strip(),
        read=entry.flag("is_archived", "is_read"),
        starred=entry.flag("is_starred", "is_fav"),
        highlights=tuple(_highlight(mark) for mark in annotations if mark.text("quote")),
    )


def _text(content: str) -> str | None:
    return None if len(content) < LONGEST_APOLOGY and NO_TEXT.search(content) else fields.as_html(content)


def _highlight(mark: Record) -> Highlight:
    return Highlight(quote=mark.text("quote"), note=mark.text("text"), at=mark.date("created_at"))
