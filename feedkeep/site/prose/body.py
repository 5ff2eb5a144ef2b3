"""The steps from Markdown to the HTML of an article page."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import unquote

import lxml.html
from lxml.html import HtmlElement
from markupsafe import Markup

from feedkeep.site.prose.anchors import Heading, absolute, name_headings, prefix_ids, resolve_links
from feedkeep.site.prose.code import colour_code
from feedkeep.site.prose.formulas import draw_formulas
from feedkeep.site.prose.sanitize import sanitize
from feedkeep.text.characters import UNWRITABLE
from feedkeep.text.markdown import to_html

# The parser would drop all that follows one of these, or show it as raw text.
DOCUMENT_TAGS = re.compile(r"</?(?:body|frameset|head|html|plaintext)\b[^<>]*>", re.IGNORECASE)
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
ARCHIVE_TOP = "../../../"  # as seen from an article's file
SITE_TOP = "../../"  # as seen from its page


@dataclass(frozen=True)
class Prose:
    html: Markup
    headings: list[Heading]
    direction: str


def render_prose(
    markdown: str, original: str | None = None, images: Collection[str] = (), id_prefix: str = ""
) -> Prose:
    """`original` is the article's address, and `images` are the stored ones that the site holds.
    `id_prefix` is for a second text on the same page."""
    html = DOCUMENT_TAGS.sub("", UNWRITABLE.sub("", to_html(UNWRITABLE.sub("", markdown))))
    parser = lxml.html.HTMLParser(huge_tree=True)
    tree = lxml.html.document_fromstring(f"<html><body>{html}</body></html>", parser=parser).body
    if tree is None or any(error.level_name == "FATAL" for error in parser.error_log):
        raise ValueError("its markup is nested too deeply")
    headings = name_headings(tree)
    draw_formulas(tree)
    colour_code(tree)
    _place_media(tree, original, images)
    _centre_lone_images(tree)
    resolve_links(tree, original)
    _spell_out_checkboxes(tree)
    _let_tables_scroll(tree)
    if id_prefix:
        prefix_ids(tree, id_prefix)
    direction = "ltr"
    if RIGHT_TO_LEFT.search(markdown):
        direction = _direction_of(tree.text_content())
        _let_blocks_choose_direction(tree)
    return Prose(sanitize(lxml.html.tostring(tree, encoding="unicode")), headings, direction)


def _place_media(tree: HtmlElement, original: str | None, images: Collection[str]) -> None:
    for image in list(tree.iter("img")):
        if address := _image_address(image.get("src", "").strip(), original, images):
            attributes = {"src": address, "alt": image.get("alt", "")}
            image.attrib.update(attributes | {"loading": "lazy", "referrerpolicy": "no-referrer"})
        else:
            description = image.get("alt")
            image.clear(keep_tail=True)
            image.tag, image.text = "span", description
            image.set("class", "no-image")
    for player in tree.iter("audio", "video", "source"):
        for name in ("src", "poster"):
            written = player.attrib.pop(name, "")
            if written and (address := absolute(written, original)):
                player.set(name, address)
        player.attrib.update({"controls": "", "playsinline": "", "preload": "none"})


def _centre_lone_images(tree: HtmlElement) -> None:
    for paragraph in tree.xpath("./p[.//img and not(normalize-space())]"):
        paragraph.set("class", "figure")


def _image_address(written: str, original: str | None, images: Collection[str]) -> str | None:
    if written.startswith(f"{ARCHIVE_TOP}images/"):
        stored = unquote(written.removeprefix(ARCHIVE_TOP))
        return SITE_TOP + stored if stored in images else None
    if written.startswith("data:image/"):
        return written
    return absolute(written, original) if written else None


def _spell_out_checkboxes(tree: HtmlElement) -> None:
    for box in tree.findall(".//input[@type='checkbox']"):
        box.tag, box.text = "span", "☐" if box.get("checked") is None else "☑"
        if (item := box.getparent()) is not None and item.tag == "li":
            item.set("class", "task")


def _let_tables_scroll(tree: HtmlElement) -> None:
    for table in list(tree.iter("table")):
        frame = table.makeelement("div", {"class": "wide", "tabindex": "0"})
        frame.tail, table.tail = table.tail, None
        table.addprevious(frame)
        frame.append(table)


def _let_blocks_choose_direction(tree: HtmlElement) -> None:
    """By most of their letters: `dir="auto"` goes by the first, which is often a Latin name."""
    for block in tree.iterchildren("p", "ul", "ol", "blockquote", "div", "h2", "h3", "h4", "h5", "h6"):
        if not block.get("dir"):
            block.set("dir", _direction_of(block.text_content()))


def _direction_of(text: str) -> str:
    letters = "".join(filter(str.isalpha, text))
    return "rtl" if 2 * len(RIGHT_TO_LEFT.findall(letters)) > len(letters) else "ltr"
