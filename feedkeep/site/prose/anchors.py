"""Headings that can be linked to, and links that stay within the page where they can."""

import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote, urljoin

from lxml.html import HtmlElement

from feedkeep.site.privacy import without_login

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
INTERFACE_PREFIX = "fk-"  # of the ids in our own templates
NOT_IN_A_SLUG = re.compile(r"[^\w\- ]")


@dataclass(frozen=True)
class Heading:
    level: int  # from 2: the title is the page's only h1
    id: str
    text: str


def name_headings(tree: HtmlElement) -> list[Heading]:
    taken = _settle_ids(tree)
    repeats: dict[str, int] = {}
    nodes = list(tree.iter(*HEADINGS))
    ranks = sorted({str(node.tag) for node in nodes})
    headings = []
    for node in nodes:
        level = min(2 + ranks.index(str(node.tag)), 6)
        node.tag = f"h{level}"
        text = node.text_content().strip()
        if not node.get("id"):
            # As GitHub does, so that links in the Markdown work both there and here.
            slug = NOT_IN_A_SLUG.sub("", text.lower()).replace(" ", "-").removeprefix(INTERFACE_PREFIX)
            name = slug = slug or "section"
            while name in taken or name.startswith(INTERFACE_PREFIX):
                repeats[slug] = repeats.get(slug, 0) + 1
                name = f"{slug.replace(INTERFACE_PREFIX, '')}-{repeats[slug]}"
            taken.add(name)
            node.set("id", name)
        if text:
            headings.append(Heading(level, node.attrib["id"], text))
    return headings


def resolve_links(tree: HtmlElement, original: str | None) -> None:
    ids = {node.attrib["id"] for node in tree.findall(".//*[@id]")}
    targets = {_loosely(name): name for name in sorted(ids, reverse=True)} | {name: name for name in ids}
    for link in tree.findall(".//a[@href]"):
        address = link.attrib.pop("href").strip()
        page, mark, fragment = address.partition("#")
        if mark and page in ("", (original or "").partition("#")[0]):
            spellings = (fragment, unquote(fragment), _loosely(unquote(fragment)))
            if target := next((targets[name] for name in spellings if name and name in targets), None):
                link.set("href", f"#{target}")
                continue
        if outside := absolute(address, original):
            link.set("href", outside)
        if not link.text_content().strip() and not any(image.get("alt") for image in link.iter("img")):
            link.set("aria-label", outside or "")


def prefix_ids(tree: HtmlElement, prefix: str) -> None:
    for node in tree.findall(".//*[@id]"):
        node.set("id", prefix + node.attrib["id"])
    for link in tree.findall(".//a[@href]"):
        if link.attrib["href"].startswith("#"):
            link.set("href", f"#{prefix}{link.attrib['href'][1:]}")


def absolute(address: str, original: str | None) -> str | None:
    """None where it would point into our own site or at the reader's disk."""
    with suppress(ValueError):
        joined = urljoin(original or "", address)
        if joined.lower().startswith(("http://", "https://", "mailto:")):
            return without_login(joined)
    return None


def _settle_ids(tree: HtmlElement) -> set[str]:
    taken: set[str] = set()
    for node in tree.xpath(".//*[@id] | .//a[@name]"):
        name = node.attrib.pop("id", None) or node.get("name")
        if name and name not in taken and not name.startswith(INTERFACE_PREFIX):
            node.set("id", name)
            taken.add(name)
    return taken


def _loosely(name: str) -> str:
    """Generators of anchors differ in case and punctuation."""
    return re.sub(r"[\W_]", "", name.lower())
