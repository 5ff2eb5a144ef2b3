"""A table or JSON list of no known make, read by the usual names of its columns."""

from dataclasses import replace

from feedkeep.model import Bookmark
from feedkeep.sources import fields
from feedkeep.sources.imports.instapaper import filed_under
from feedkeep.sources.imports.record import Record
from feedkeep.sources.imports.table import ADDRESS_COLUMNS

DATE_COLUMNS = ("saved", "saved_at", "created", "created_at", "creation_date", "date_added", "added")
DATE_COLUMNS_OF_LAST_RESORT = ("timestamp", "date", "time", "日期", "时间")


def read_row(row: Record) -> Bookmark:
    title = next((key for key in ("title", "name", "标题") if row.text(key)), "title")
    bookmark = Bookmark(
        item=replace(row.item(*ADDRESS_COLUMNS, title=title), html=fields.as_html(row.text("content"))),
        saved=row.date(*DATE_COLUMNS, *DATE_COLUMNS_OF_LAST_RESORT),
        tags=row.tags("tags", "labels", "tag", "标签", separator="[,;|，]"),
        note=row.text("note", "notes", "备注"),
        read=row.flag("read", "archived") or row.word("status", "state") in ("archive", "archived", "read"),
        starred=row.flag("starred", "favorite", "favorited"),
    )
    return filed_under(row.text("folder"), bookmark)
