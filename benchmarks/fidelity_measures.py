"""How much of an expected article a piece of Markdown keeps: its text, and each kind of part."""

import re
from collections import Counter
from statistics import mean
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement, fragment_fromstring

KINDS = ("code", "tables", "images", "pictures", "footnotes", "math")
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_SHINGLE = 4
_OPENING_CELLS = 3
_OPENING_WORDS = 5


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def precision_and_recall(text: str, truth: str) -> tuple[float, float]:
    found, wanted = _shingles(text), _shingles(truth)
    shared = (found & wanted).total()
    return shared / max(1, found.total()), shared / max(1, wanted.total())


def _shingles(text: str) -> Counter[tuple[str, ...]]:
    words = tokens(text)
    starts = range(max(1, len(words) - _SHINGLE + 1)) if words else ()
    return Counter(tuple(words[start : start + _SHINGLE]) for start in starts)


def f1(scores: list[tuple[float, float]]) -> float:
    """Of precision and recall, each averaged over pages."""
    precision, recall = (mean(column) for column in zip(*scores, strict=True))
    return 2 * precision * recall / (precision + recall) if precision + recall else 0


def parts(html: str) -> dict[str, list[str]]:
    """Each part of a rendered article, in the form in which two copies of it are compared."""
    root = fragment_fromstring(html, create_parent="div")
    for line_break in root.iter("br"):
        line_break.tail = "\n" + (line_break.tail or "")
    found = {
        "code": [_code(pre) for pre in root.iter("pre")],
        "tables": [_opening_cells(table) for table in root.iter("table") if len(table.findall(".//tr")) > 1],
        "images": [_file_name(image.get("src", "")) for image in root.iter("img")],
        "pictures": [_file_name(image.get("src", "")) for image in root.iter("img") if _is_picture(image)],
        "footnotes": [_opening_words(note) for note in root.xpath("//section[@data-footnotes]/ol/li")],
        "math": ["".join(math.text_content().split()) for math in root.xpath("//*[@data-math-style]")],
    }
    return {kind: list(filter(None, values)) for kind, values in found.items()}


def _code(pre: HtmlElement) -> str:
    lines = pre.text_content().replace("\xa0", " ").split("\n")
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def _opening_cells(table: HtmlElement) -> str:
    cells = ("".join(tokens(cell.text_content())) for cell in table.iter("th", "td"))
    return "|".join(list(filter(None, cells))[:_OPENING_CELLS])


def _file_name(address: str) -> str:
    return "" if address.startswith("data:") else unquote(urlsplit(address).path).rpartition("/")[2]


def _is_picture(image: HtmlElement) -> bool:
    """Some expected outputs write a video or a formula as an image, where we keep a link or its TeX."""
    return not re.search(r"/watch\?v=|/math/render/", image.get("src", ""))


def _opening_words(note: HtmlElement) -> str:
    for back in note.xpath(".//a[@data-footnote-backref]"):
        back.drop_tree()
    return " ".join(tokens(note.text_content())[:_OPENING_WORDS])
