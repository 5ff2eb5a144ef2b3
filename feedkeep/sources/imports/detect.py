"""Tells an export's format from its content, and reads it."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import tzinfo
from pathlib import PurePosixPath

from feedkeep.errors import FeedkeepError, UsageError
from feedkeep.files import decode
from feedkeep.model import Bookmark
from feedkeep.net.limits import MEGABYTE
from feedkeep.sources.imports import (
    bookmark_html,
    google_reader,
    instapaper,
    link_table,
    omnivore,
    pinboard,
    pocket,
    raindrop,
    readwise,
    wallabag,
)
from feedkeep.sources.imports.bookmark_tree import tree_records
from feedkeep.sources.imports.export import Export, Skipped, merged
from feedkeep.sources.imports.json_entries import json_records, without_hand_edits
from feedkeep.sources.imports.link_list import read_list
from feedkeep.sources.imports.record import Origin, Record, UnusableRowError, key_of
from feedkeep.sources.imports.table import table_records
from feedkeep.sources.imports.zipped import Zip
from feedkeep.sources.json_values import load_json
from feedkeep.sources.opml.document import read_opml

log = logging.getLogger(__name__)

Reader = Callable[[Record], Bookmark]

LARGEST_FILE = 500 * MEGABYTE
# The first format that has one of its telling keys in the file is taken.
FORMATS: list[tuple[str, list[str], Reader]] = [
    ("pocket", ["time_added"], pocket.read_row),
    ("instapaper", ["selection"], instapaper.read_row),
    ("readwise", ["document_tags", "saved_date"], readwise.read_row),
    ("wallabag", ["is_archived", "is_starred", "is_fav"], wallabag.read_entry),
    ("pinboard", ["toread", "extended"], pinboard.read_entry),
    ("google_reader", ["alternate", "canonical", "originId"], google_reader.read_entry),
    ("omnivore", ["slug+savedAt", "state+savedAt"], omnivore.read_entry),
    ("raindrop", ["cover+created", "excerpt+created", "highlights+created"], raindrop.read_row),
    ("pocket", ["highlights"], pocket.read_annotations),
]
JSON_START = re.compile(r'(?:\s|//[^\n]*+|/\*[^*]*+\*/)*+(?:\{|\[\s*+[{"\]/])')
CODE_FENCE = re.compile(r"\s*```\w*(\r?\n.*\n)```\s*", re.DOTALL)  # as it is copied from a chat
BOOKMARK_FILE = re.compile(r"NETSCAPE-Bookmark-file|<dt>\s*<(?:a|h3)\b|\sadd_date\s*=", re.I)
EXPORT_FILE = re.compile(r"\.(?:csv|tsv|json|html?|opml|xml|txt)$", re.I)
NOT_AN_EXPORT = re.compile(r"(?:^|/)(?:\.|__MACOSX/|content/)")
KNOWN_FORMATS = "It should be OPML, browser bookmarks, a read-later service's export or a list of addresses"


def read_export(content: bytes, name: str, zone: tzinfo) -> Export:
    """`zone` is for dates that name none. A file that is no export is a UsageError."""
    origin = Origin(name=name, zone=zone)
    export = _read_zip(content, origin) if content.startswith(b"PK\x03\x04") else _read_file(content, origin)
    return replace(export, bookmarks=merged(export.bookmarks))


def _read_zip(content: bytes, origin: Origin) -> Export:
    files = Zip(content, origin.name)
    if files.members.keys() & {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}:
        raise UsageError(f"{origin.name}: this is an office document. Save the sheet as CSV, and import that")
    paths = [path for path in files.members if EXPORT_FILE.search(path) and not NOT_AN_EXPORT.search(path)]
    parts, unread = [], []
    # The lists come first, and then what lies in folders and adds to them.
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        name = f"{origin.name}/{path}"
        try:
            parts.append(
                _read_file(files.read(path), replace(origin, name=name, beside=_beside(files, path)))
            )
        except UsageError as error:
            unread.append(Skipped(name, None, str(error).removeprefix(name).lstrip(":, ")))
    if not parts:
        raise UsageError(
            str(unread[0]) if unread else f"{origin.name}: this zip holds no export. {KNOWN_FORMATS}"
        )
    return Export(
        max(parts, key=lambda part: len(part.bookmarks)).format,
        tuple(bookmark for part in parts for bookmark in part.bookmarks),
        tuple(subscription for part in parts for subscription in part.subscriptions),
        (*(row for part in parts for row in part.skipped), *unread),
    )


def _beside(files: Zip, path: str) -> Callable[[str], str]:
    def text_at(relative: str) -> str:
        wanted = str(PurePosixPath(path).parent / relative)
        try:
            return decode(files.read(wanted), "text/plain; charset=utf-8") if wanted in files.members else ""
        except UsageError as error:
            log.warning("%s", error)
            return ""

    return text_at


def _text_of(content: bytes) -> str:
    """Exports are UTF-8, and one bad byte must not make all the other rows pass for another encoding."""
    as_utf8 = content.decode(errors="replace")
    bad = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - bad
    return decode(content, "text/plain; charset=utf-8" if sound >= bad else None)


def _read_file(content: bytes, origin: Origin) -> Export:
    if len(content) > LARGEST_FILE:
        raise UsageError(f"{origin.name}: refused, as it is over {LARGEST_FILE // MEGABYTE} MB. Split it")
    text = _text_of(content).strip("\ufeff\x00\x1a")
    if fenced := CODE_FENCE.fullmatch(text):
        text = fenced[1]
    if text.count("\x00", 0, 1000) > 3 or text.startswith("%PDF"):
        raise UsageError(f"{origin.name}: this is not text that can be read. {KNOWN_FORMATS}, saved as UTF-8")
    is_markup = re.match(r"\s*<(?!https?:|www\.)", text, re.I)
    if is_markup and re.search(r"<(?:opml|outline)\b", text[:100_000], re.I):
        return Export("opml", subscriptions=tuple(read_opml(content, origin.name)))
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        log.warning("%s, line %d: a character could not be read, and stands as \ufffd", origin.name, line)
    if is_markup:
        return _read_markup(text, origin)
    if JSON_START.match(text):
        return _read_json(without_hand_edits(text), origin)
    if (rows := table_records(text, origin)) is not None:
        return _read_by_keys(rows)
    export = _gather("list", read_list(text, origin.name))
    if not export.bookmarks:
        raise UsageError(f"{origin.name}: no web address is in it. {KNOWN_FORMATS}")
    return export


def _read_markup(text: str, origin: Origin) -> Export:
    if BOOKMARK_FILE.search(text):
        return _read("bookmarks", bookmark_html.read_link, bookmark_html.bookmark_records(text, origin))
    if service := re.search(r"<title>\s*(pocket|instapaper):? export|\stime_added\s*=", text, re.I):
        links = bookmark_html.bookmark_records(text, origin)
        return _read((service[1] or "pocket").lower(), bookmark_html.read_listed_link, links)
    if re.search(r"<posts\b", text):
        tokens = [token for token in bookmark_html.tokens_in(text) if token.name == "post"]
        return _read("pinboard", pinboard.read_entry, [Record(origin, t.line, t.attributes) for t in tokens])
    if re.search(r"<(?:rss|feed|rdf:RDF)\b", text):
        raise UsageError(f"{origin.name}: this is a feed. Follow it with `feedkeep subscribe`")
    raise UsageError(
        f"{origin.name}: this is no export. Save a single page with `feedkeep add URL --html FILE`"
    )


def _read_json(text: str, origin: Origin) -> Export:
    if re.search(r'"roots"\s*:\s*\{|"text/x-moz-place', text):
        try:
            document = load_json(text)
        except FeedkeepError as error:
            raise UsageError(f"{origin.name}: {error}. Export the bookmarks again, as HTML") from error
        return _read("bookmarks", bookmark_html.read_link, tree_records(document, origin))
    export = _read_by_keys(list(json_records(text, origin)))
    if export.format == "table" and export.skipped and not export.bookmarks:
        raise UsageError(f"{export.skipped[0]}. {KNOWN_FORMATS}")
    if export.format == "google_reader" and google_reader.is_list_of_starred(text):
        return replace(export, bookmarks=tuple(replace(found, starred=True) for found in export.bookmarks))
    return export


def _read_by_keys(records: Sequence[Record | Skipped]) -> Export:
    keys = {key for record in records if isinstance(record, Record) for key in record.values}
    for name, signs, reader in FORMATS:
        if any(keys.issuperset(map(key_of, sign.split("+"))) for sign in signs):
            return _read(name, reader, records)
    return _read("table", link_table.read_row, records)


def _read(name: str, reader: Reader, records: Iterable[Record | Skipped]) -> Export:
    return _gather(name, (_outcome(reader, record) for record in records))


def _outcome(reader: Reader, record: Record | Skipped) -> Bookmark | Skipped:
    if isinstance(record, Skipped):
        return record
    try:
        return reader(record)
    except UnusableRowError as error:
        return Skipped(record.origin.name, record.line, str(error))


def _gather(name: str, outcomes: Iterable[Bookmark | Skipped]) -> Export:
    listed = list(outcomes)
    return Export(
        name,
        bookmarks=tuple(outcome for outcome in listed if isinstance(outcome, Bookmark)),
        skipped=tuple(outcome for outcome in listed if isinstance(outcome, Skipped)),
    )
