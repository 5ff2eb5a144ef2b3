"""Paragraphs, headings and call-outs that are marked up as something else."""

import re

from feedkeep.extract.dom import BLOCKS, HEADINGS, Element, drop, has, inside, make, names_of, tag_of, text_of
from feedkeep.extract.tidy.index import ClassIndex

_CALLOUTS = "admonition callout markdown-alert theme-admonition kg-callout-card custom-block notice alert"
_CALLOUT_TITLE = re.compile(r"(?:admonition|callout|alert|custom-block|notice)-(?:title|heading|header)\b")
_KEEPS_LINES = re.compile(r"white-space:\s*(?:pre|break-spaces)")
_ANCHOR_SIGN = re.compile(r"[#¶§🔗⚓\u200b\ufe0e\ufe0f\ue000-\uf8ff\s]*|(?:perma)?link|anchor", re.IGNORECASE)


def tidy_structure(body: Element, index: ClassIndex) -> None:
    for attribute in body.xpath(".//span/@data-as[. = 'p'] | .//span/@style[contains(., 'block')]"):
        if attribute == "p" or re.search(r"display:\s*block", attribute):
            attribute.getparent().tag = "div"
    for element in body.xpath(".//div[@role = 'heading']"):
        element.tag = f"h{element.get('aria-level')}" if element.get("aria-level") in list("123456") else "h2"
    for callout in index.find(_CALLOUTS):
        _quote_callout(callout)
    for card in index.find("kg-bookmark-container"):  # Ghost
        title = next(iter(card.find_class("kg-bookmark-title")), card)
        card.text, card[:] = text_of(title), []
    for reading in body.iter("rt"):
        reading.text, reading[:] = f"({text_of(reading)})", []
    for quotation in body.iter("q"):
        quotation.text = "“" + (quotation.text or "")
        quotation.tail = "”" + (quotation.tail or "")
    for heading in body.iter(*HEADINGS):
        _remove_anchor(heading)
    keeps_lines = [
        style.getparent()
        for style in body.xpath(".//@style[contains(., 'white-space')]")
        if _KEEPS_LINES.search(style)
    ]
    for element in [*keeps_lines, *index.find("whitespace-pre-wrap whitespace-pre-line")]:
        _break_lines(element)


def _quote_callout(callout: Element) -> None:
    if callout.tag not in ("div", "aside", "section", "details") or has(callout, "h1"):
        return
    if not has(callout, "p") and "callout" not in callout.get("class", ""):
        return
    callout.tag = "blockquote"
    callout.attrib.clear()
    for part in callout.iterdescendants("p", "div"):
        if _CALLOUT_TITLE.search(names_of(part)):
            part.tag = "summary"
        if part.get("class", "").startswith(("admonition", "callout", "markdown-alert")):
            part.attrib.clear()


def _remove_anchor(heading: Element) -> None:
    """The `#` or `¶` that links to a heading is no part of its text."""
    for link in list(heading.iter("a")):
        href = link.get("href", "")
        if "#" in href and _ANCHOR_SIGN.fullmatch(text_of(link)) and not has(link, "img"):
            link.text, link[:] = None, []
            link.attrib.pop("href")
        elif href.startswith("#"):
            link.attrib.pop("href")
    following = heading.getnext()
    if following is not None and following.tag == "a" and _ANCHOR_SIGN.fullmatch(text_of(following) or "x"):
        drop(following)


def _break_lines(element: Element) -> None:
    """Where a style shows the newlines of the source, they are line breaks."""
    if tag_of(element) in ("pre", "code") or inside(element, "pre") or has(element, *BLOCKS):
        return
    for text in element.xpath(".//text()[contains(., '\n')]"):
        owner = text.getparent()
        first, *lines = str(text).split("\n")
        setattr(owner, "tail" if text.is_tail else "text", first)
        for line in reversed(lines):
            line_break = make(owner, "br")
            if text.is_tail:
                owner.addnext(line_break)
            else:
                owner.insert(0, line_break)
            line_break.tail = line
