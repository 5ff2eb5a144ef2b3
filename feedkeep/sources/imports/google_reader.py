"""Starred items as Google Reader exported them, and as FreshRSS, Inoreader and Feedly still do."""

import re
from dataclasses import replace

from feedkeep.model import Bookmark, Enclosure
from feedkeep.sources import fields
from feedkeep.sources.imports.record import Record

LABEL = re.compile(r"user/[^/]*/(?:label|tag)/(?!global\.)(.+)")
STATE = re.compile(r"user/[^/]*/(?:state/com\.google/|tag/global\.)(.+)")
STARRED_LIST = re.compile(r'"id"\s*:\s*"user\\?/[^"]*com\.google\\?/starred"')


def is_list_of_starred(text: str) -> bool:
    """Its items need not say so themselves."""
    return STARRED_LIST.search(text.partition('"items"')[0]) is not None


def read_entry(entry: Record) -> Bookmark:
    links = [link.text("href") for key in ("canonical", "alternate") for link in entry.records(key)]
    links += [entry.text("canonicalUrl"), entry.text("originId")]
    url = next(filter(fields.web_address, links), links[0])
    content, summary = _html(entry, "content"), _html(entry, "summary")
    item = replace(
        Record(entry.origin, entry.line, {"url": url}).item("url"),
        title=fields.title_text(entry.text("title")),
        html=max(content, summary, key=fields.visible_length),
        whole=None if content else False,
        author=fields.one_line(entry.text("author")),
        published=entry.date("published"),
        enclosure=_enclosure(entry),
    )
    streams = [*entry.tags("categories"), *(tag.text("id") for tag in entry.records("tags"))]
    states = {state[1] for state in map(STATE.fullmatch, streams) if state}
    return Bookmark(
        item=item,
        saved=entry.date("actionTimestamp", "timestampUsec", "crawlTimeMsec", "crawled", "published"),
        tags=tuple(dict.fromkeys(label[1] for label in map(LABEL.fullmatch, streams) if label)),
        note="\n\n".join(note.text("content", "note") for note in entry.records("annotations")).strip(),
        read="read" in states,
        starred=bool(states & {"starred", "saved"}),
    )


def _html(entry: Record, key: str) -> str | None:
    return fields.as_html("".join(part.text("content") for part in entry.records(key)) or entry.text(key))


def _enclosure(entry: Record) -> Enclosure | None:
    for enclosure in entry.records("enclosure"):
        if url := fields.web_address(enclosure.text("href")):
            return Enclosure(url, enclosure.text("type") or None)
    return None
