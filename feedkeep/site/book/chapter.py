"""An article as XHTML that a reading device accepts: stricter than a browser, and with nothing remote."""

import re
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from urllib.parse import quote, urlsplit

import lxml.html
from lxml import etree
from lxml.html import HtmlElement
from markupsafe import Markup
from PIL import Image

from feedkeep.archive.images import images_named_in
from feedkeep.model import Article
from feedkeep.reading.library import Library
from feedkeep.site.prose.body import SITE_TOP, render_prose
from feedkeep.text.characters import UNWRITABLE

MEDIA_TYPES = {".jpg": "image/jpeg", ".png": "image/png", ".gif": "image/gif", ".svg": "image/svg+xml"}
BLOCKS = {"blockquote", "div", "dl", "h2", "h3", "h4", "h5", "h6", "hr", "ol", "p", "pre", "table", "ul"}
# What may stand within what. Any other element is replaced by its content.
PARENTS = {"li": {"ol", "ul"}, "tr": {"table", "tbody", "thead"}, "td": {"tr"}, "th": {"tr"}}
PARENTS |= {"thead": {"table"}, "tbody": {"table"}, "caption": {"table"}}
HOLDS_BLOCKS = {"blockquote", "div", "li", "td", "th"}
AS_DIV = {"dd", "details", "dl", "dt", "figcaption", "figure", "section", "summary"}
INLINE = {"a", "b", "br", "code", "del", "em", "i", "img", "kbd", "mark", "s", "span", "strong", "sub", "sup"}
ATTRIBUTES = {"alt", "class", "colspan", "href", "id", "rowspan", "src"}
LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")


@dataclass(frozen=True)
class Illustration:
    file: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Chapter:
    article: Article
    file: str
    lang: str | None
    original: str | None
    direction: str
    body: Markup


def xml_text(text: str | None) -> str:
    return UNWRITABLE.sub("", text or "")


def make_chapter(library: Library, article: Article, pictures: dict[str, Illustration | None]) -> Chapter:
    """Adds its pictures to `pictures`, by their paths in the archive."""
    markdown = library.body(article)
    stored = {path.removeprefix("archive/") for path in images_named_in(markdown.encode())}
    tree = lxml.html.Element("div")
    try:
        prose = render_prose(markdown, article.url, stored)
        tree, direction = lxml.html.fragment_fromstring(str(prose.html), create_parent="div"), prose.direction
    except ValueError:
        tree.text, direction = xml_text(markdown), "ltr"
    _spell_out_formulas(tree)
    _place_media(tree, library.archive.folder, pictures)
    _keep_what_is_allowed(tree)
    _mend_links(tree)
    lang = article.lang if LANGUAGE.fullmatch(article.lang or "") else None
    body = Markup(etree.tostring(tree, encoding="unicode", method="xml"))
    return Chapter(article, f"a-{article.id}.xhtml", lang, _address(article.url or ""), direction, body)


def _spell_out_formulas(tree: HtmlElement) -> None:
    """Most devices draw no MathML, and would show a formula as a jumble."""
    for formula in list(tree.iter("math")):
        tex = formula.findtext(".//annotation") or formula.text_content()
        formula.clear(keep_tail=True)
        formula.tag, formula.text = "code", tex


def _place_media(tree: HtmlElement, archive: Path, pictures: dict[str, Illustration | None]) -> None:
    for element in list(tree.iter("img", "audio", "video")):
        address = element.get("src", "")
        path = address.removeprefix(SITE_TOP)
        if address.startswith(SITE_TOP) and path not in pictures:
            pictures[path] = _illustration(archive / path)
        if picture := pictures.get(path):
            element.set("src", picture.file)
        else:
            label = element.get("alt") or PurePosixPath(urlsplit(address).path).name[:80] or str(element.tag)
            element.clear(keep_tail=True)
            element.tag, element.text = "a", f"[{label}]"
            element.set("href", address)


def _illustration(path: Path) -> Illustration | None:
    with suppress(OSError, ValueError, etree.XMLSyntaxError):
        content, suffix = path.read_bytes(), path.suffix
        if suffix == ".svg":
            content = _plain_drawing(content)
        elif suffix not in MEDIA_TYPES:  # devices and checkers older than EPUB 3.3 refuse WebP
            converted, suffix = BytesIO(), ".png"
            Image.open(path).convert("RGBA").save(converted, "PNG")
            content = converted.getvalue()
        return Illustration(f"images/{path.stem}{suffix}", MEDIA_TYPES[suffix], content)
    return None


def _plain_drawing(content: bytes) -> bytes:
    drawing = etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True))
    etree.strip_elements(drawing, "{*}script", "{*}foreignObject", "{*}metadata", with_tail=False)
    for element in drawing.iter(etree.Element):
        for name, value in element.items():
            is_remote = name.endswith("href") and not value.startswith(("#", "data:"))
            if name.startswith("on") or is_remote:
                del element.attrib[name]
    return etree.tostring(drawing)


def _keep_what_is_allowed(tree: HtmlElement) -> None:
    for element in list(tree.iterdescendants()):
        parent = element.getparent()
        assert parent is not None
        if element.tag in AS_DIV:
            element.tag = "div"
        if parent.tag in ("ol", "ul") and element.tag != "li":
            item = lxml.html.Element("li")
            element.addprevious(item)
            item.append(element)
            parent = item
        if _fits(element, parent):
            for name in set(element.keys()) - ATTRIBUTES - ({"start"} if element.tag == "ol" else set()):
                del element.attrib[name]
        else:
            element.drop_tag()


def _fits(element: HtmlElement, parent: HtmlElement) -> bool:
    tag = str(element.tag)
    if tag in PARENTS:
        return parent.tag in PARENTS[tag]
    if tag in BLOCKS:
        return parent.tag in HOLDS_BLOCKS
    return tag in INLINE and not (tag == "a" and next(element.iterancestors("a"), None) is not None)


def _mend_links(tree: HtmlElement) -> None:
    names: dict[str, str] = {}
    for number, element in enumerate(tree.findall(".//*[@id]")):
        names.setdefault(f"#{element.get('id')}", f"#p{number}")
        element.set("id", f"p{number}")
    for link in tree.findall(".//a[@href]"):
        written = link.attrib.pop("href")
        if address := names.get(written) or _address(written):
            link.set("href", address)


def _address(url: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in ("http", "https") and re.fullmatch(r"[a-z\d]([a-z\d.-]*[a-z\d])?", host):
            pieces = [re.sub(r"%(?![\da-fA-F]{2})", "%25", piece) for piece in parts[2:]]
            path, query, fragment = (quote(piece, safe="%/?:@!$&'()*+,;=") for piece in pieces)
            place = f"{host}:{parts.port}" if parts.port else host
            return parts._replace(netloc=place, path=path, query=query, fragment=fragment).geturl()
    return None
