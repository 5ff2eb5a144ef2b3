"""The text of a PDF."""

import io
import logging
import re
import unicodedata
from collections import Counter

from feedkeep.extract.dom import without_controls
from feedkeep.extract.plain import paragraphs
from feedkeep.extract.result import Page

MAX_PAGES = 1000
_FILE_NAME = re.compile(r"^untitled|^microsoft word|\.(?:docx?|pdf|dvi|tex|indd|pptx?)$", re.IGNORECASE)
_LIGATURES = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in [*range(0xFB00, 0xFB07), *range(0x2F00, 0x2FD6)]
}


def pdf_page(body: bytes) -> Page:
    from pypdf import PdfReader  # slow to import, and seldom needed

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of every flaw that it repairs
    try:
        reader = PdfReader(io.BytesIO(body))
        if reader.is_encrypted and not reader.decrypt(""):
            return Page(problem="a PDF that needs a password")
        if len(reader.pages) > MAX_PAGES:
            return Page(problem=f"too long a PDF (over {MAX_PAGES:,} pages)")
        texts = [page.extract_text() for page in reader.pages]
        title, author = (reader.metadata.title, reader.metadata.author) if reader.metadata else (None, None)
    except Exception:  # a damaged file can raise nearly anything
        return Page(problem="a PDF that cannot be read")
    pages = [without_controls(text.translate(_LIGATURES)).splitlines() for text in texts]
    markdown = "\n\n".join(paragraphs(_without_running_lines(pages)))
    return Page(
        markdown,
        title=_stated(title),
        author=_stated(author),
        problem=None if markdown else "a PDF with no text",
    )


def _stated(value: object) -> str | None:
    text = " ".join(without_controls(value).split()) if isinstance(value, str) else ""
    return text if text and not _FILE_NAME.search(text) else None


def _without_running_lines(pages: list[list[str]]) -> list[str]:
    """Leaves out the page numbers and running heads, which would cut into sentences."""
    pages = [[line for line in lines if line.strip()] for lines in pages]
    edges = Counter(shape for lines in pages for shape in {_shape(line) for line in lines[:1] + lines[-1:]})
    running = {shape for shape, count in edges.items() if count >= max(3, len(pages) / 3)}
    return [
        line
        for lines in pages
        for position, line in enumerate(lines)
        if len(lines) < 3 or position not in (0, len(lines) - 1) or _shape(line) not in running
    ]


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip())
