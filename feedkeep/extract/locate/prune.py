"""Removes from the article's container what is not the article. Code, tables and figures are spared."""

import re

from feedkeep.extract.dom import (
    HEADINGS,
    MATH,
    NOTE,
    Element,
    drop,
    has,
    inside,
    names_of,
    text_of,
    weight_of,
)
from feedkeep.extract.locate import phrases
from feedkeep.extract.locate.names import Role, role_of
from feedkeep.extract.locate.survey import Survey, Tally
from feedkeep.extract.markdown.tables import is_data_table
from feedkeep.extract.tidy.embeds import EMBED_CLASS

_MOST = 0.5  # of the article's prose: no name or shape is trusted to remove more
_SHORT_LINE = 160
_PERSON = re.compile(r"author|avatar|byline|\bbio\b")


def prune(container: Element, survey: Survey) -> None:
    _prune_within(container, survey, survey.tallies[container])


def _prune_within(parent: Element, survey: Survey, article: Tally) -> None:
    for element in list(parent):
        if element.getparent() is None or element.tag in ("pre", "code", MATH):
            continue
        tally = survey.tallies.get(element)
        if tally is None:
            if _is_inline_clutter(element):
                drop(element)
            else:
                _prune_within(element, survey, article)
        elif _is_clutter(element, tally, article, survey):
            _drop_with_heading(element)
        elif not (element.tag == "table" and is_data_table(element)):
            _prune_within(element, survey, article)


def _is_clutter(element: Element, tally: Tally, article: Tally, survey: Survey) -> bool:
    if tally.prose > _MOST * article.prose or tally.weight > 0.9 * article.weight:
        return False
    if tally.role in (Role.APART, Role.CLUTTER):
        return not _is_misnamed(element, tally)
    if has(element, "pre", MATH, NOTE) or element.get("class") == EMBED_CLASS:
        return False
    if element.tag in ("form", "aside") and tally.kept < 0.5 * tally.weight:
        return (
            element.tag == "form" or tally.link_share > 0.3 or (not tally.prose and not has(element, "img"))
        )
    passage = survey.passages.get(element)
    if passage and passage.weight == tally.weight and element.tag not in ("li", "td", "th"):
        if (
            phrases.FURNITURE.fullmatch(passage.text)
            and not has(element, "img")
            and element.tag not in HEADINGS[:2]
        ):
            return True
        if phrases.POINTER.match(passage.text) and tally.link_share > 0.5:
            return True
    return _is_list_of_links(element, tally)


def _is_misnamed(element: Element, tally: Tally) -> bool:
    if element.tag == "footer" and inside(element, "blockquote", "figure"):
        return True
    if element.tag in ("figcaption", "td", "th") or element.get("class") == EMBED_CLASS:
        return True
    if "comment" in names_of(element):
        return False
    if has(element, "pre", MATH) or element.find_class("twitter-tweet"):
        return True
    # Such as a picture in a wrapper that offers to share it.
    has_figure = has(element, "figure", "picture") and not _PERSON.search(names_of(element))
    if has_figure and tally.role is Role.CLUTTER and not re.search(r"\bad|promo|teaser", names_of(element)):
        return tally.link_share < 0.3 and "share" in names_of(element)
    return (
        tally.role is Role.CLUTTER
        and tally.kept > 300
        and tally.kept > 0.9 * tally.weight
        and not _PERSON.search(names_of(element))
    )


def _is_list_of_links(element: Element, tally: Tally) -> bool:
    """An author's own list of links stays. One under a heading such as "Related", or in a box, goes."""
    if tally.link_share < 0.5 or element.tag in (
        "li",
        "td",
        "th",
        "tr",
        "tbody",
        "figcaption",
        "dt",
        "dd",
        *HEADINGS,
    ):
        return False
    heading = element.getprevious()
    if heading is not None and phrases.LIST_HEADING.fullmatch(text_of(heading)):
        return True
    links = [link.get("href", "") for link in element.iter("a")]
    if len(links) > 2 and all(link.startswith("#") for link in links) and tally.link_share > 0.7:
        return True  # a table of contents, which the site makes anew
    if element.tag in ("p", "ul", "ol", "dl", "blockquote", "figure") or tally.kept > 0.5 * tally.weight:
        return False
    is_plain = not element.get("class") and not element.get("id")
    return not tally.prose and not is_plain and (len(links) > 1 or has(element, "img", *HEADINGS))


def _is_inline_clutter(element: Element) -> bool:
    if element.tag == "label":
        return not inside(element, "p", "li")
    if not element.attrib or role_of(element) not in (Role.APART, Role.CLUTTER):
        return False
    parent = element.getparent()
    is_in_sentence = parent is not None and ((parent.text or "").strip() or (element.tail or "").strip())
    return (
        not is_in_sentence
        and weight_of(text_of(element)) < _SHORT_LINE
        and not inside(element, "figure", "li", *HEADINGS)
    )


def _drop_with_heading(element: Element) -> None:
    heading = element.getprevious()
    if heading is not None and not (heading.tail or "").strip() and len(heading) < 4:
        text = text_of(heading)
        if phrases.LIST_HEADING.fullmatch(text) or phrases.CONTENTS_HEADING.fullmatch(text):
            drop(heading)
    drop(element)
