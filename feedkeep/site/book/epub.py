"""The EPUB 3 container: a chapter for each article, its pictures, and the contents."""

import uuid
import zipfile
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO

from feedkeep.model import Article
from feedkeep.reading.library import Library
from feedkeep.settings.schema import SiteSettings
from feedkeep.site.book.chapter import Illustration, make_chapter, xml_text
from feedkeep.site.theme import Theme


def make_epub(library: Library, articles: Sequence[Article], settings: SiteSettings, now: datetime) -> bytes:
    theme = Theme(library.archive.root, settings, {"xml_text": xml_text})
    pictures: dict[str, Illustration | None] = {}
    chapters = [make_chapter(library, article, pictures) for article in articles]
    shown = list(filter(None, pictures.values()))
    book = {
        "identifier": uuid.uuid5(uuid.NAMESPACE_URL, " ".join(article.id for article in articles)),
        "title": f"{settings.title} · {theme.date(now)}",
        "modified": now,
        "chapters": chapters,
        "pictures": shown,
    }
    output = BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as epub:
        epub.writestr("mimetype", "application/epub+zip", zipfile.ZIP_STORED)
        epub.writestr("META-INF/container.xml", theme.render("book/container.xml"))
        for name in ("package.opf", "contents.xhtml", "book.css"):
            epub.writestr(f"book/{name}", theme.render(f"book/{name}", **book))
        for chapter in chapters:
            epub.writestr(f"book/{chapter.file}", theme.render("book/chapter.xhtml", chapter=chapter))
        for picture in shown:
            epub.writestr(f"book/{picture.file}", picture.content)
    return output.getvalue()
