"""Removes from the article's container what is not the article. Code, tables and figures are spared."""

import re
from dataclasses import dataclass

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
from feedkeep.extract.locate.landmarks import Landmarks, is_cut_short
from feedkeep.extract.locate.names import Role, role_of
from feedkeep.extract.locate.own_links import leads_within_site
from feedkeep.extract.locate.survey import Passage, Survey, Tally
from feedkeep.extract.markdown.tables import is_data_table
from feedkeep.extract.tidy.embeds import EMBED_CLASS

_MOST = 0.5  # of the article's prose: no name or shape is trusted to remove more
_SHORT_LINE = 160
_LONG_PROSE = 400
_NEVER_THE_AUTHORS = re.compile(
    r"author|avatar|byline|\bbio\b|comment|related|recommend|newsletter|subscri|sign-?up|promo|cookie|consent"
    r"|copyright|disclaimer|footer|\bads?\b|advert|donate|teaser|statement|paywall|modal|popup"
)
_ITEMS = ("li", "td", "th", "tr", "tbody", "figcaption", "dt", "dd")


def prune(container: Element, survey: Survey, landmarks: Landmarks, own_sites: set[str]) -> None:
    teasers = {
        card
        for card in landmarks.cards
        if survey.holds(container, card) and _is_teaser(card, survey, own_sites)
    }
    _Pruner(survey, survey.tallies[container], teasers, own_sites).prune_within(container)


def _is_teaser(card: Element, survey: Survey, own_sites: set[str]) -> bool:
    """Digests of links have the same shape, but lead to other sites."""
    is_own = all(leads_within_site(link, own_sites) for link in card.iter("a") if text_of(link))
    return is_own and (has(card, "img", "time") or is_cut_short(card, survey))


@dataclass(frozen=True, slots=True)
class _Pruner:
    survey: Survey
    article: Tally
    teasers: set[Element]
    own_sites: set[str]

    def prune_within(self, parent: Element) -> None:
        for element in list(parent):
            if element.getparent() is None or element.tag in ("pre", "code", MATH):
                continue
            tally = self.survey.tallies.get(element)
            if tally is None and _is_inline_clutter(element):
                drop(element)
            elif tally is not None and self._is_clutter(element, tally):
                _drop_with_heading(element)
            elif len(element) and not (element.tag == "table" and is_data_table(element)):
                self.prune_within(element)

    def _is_clutter(self, element: Element, tally: Tally) -> bool:
        if tally.prose > _MOST * self.article.prose or tally.weight > 0.9 * self.article.weight:
            return False
        if element in self.teasers:
            return True
        if tally.role in (Role.APART, Role.CLUTTER):
            return not _is_misnamed(element, tally)
        if not tally.weight or has(element, "pre", MATH, NOTE) or element.get("class") == EMBED_CLASS:
            return False
        if element.tag == "form":
            return tally.prose < _LONG_PROSE
        if element.tag == "aside" and (
            tally.link_share > 0.3 or not (tally.prose or has(element, "img", "p"))
        ):
            return True
        passage = self.survey.passages.get(element)
        if passage and passage.weight == tally.weight and self._is_line_of_the_site(passage):
            return True
        return self._is_list_of_links(element, tally)

    def _is_line_of_the_site(self, passage: Passage) -> bool:
        block = passage.block
        if passage.weight > 2 * _SHORT_LINE or block.tag in (*_ITEMS, *HEADINGS[:2]) or has(block, "img"):
            return False
        if phrases.FURNITURE.fullmatch(passage.text):
            return not inside(block, "blockquote", "li")
        if not passage.is_link:
            return False
        # Tabloids shout the headlines of their other stories between the paragraphs.
        is_shouted = passage.text.isascii() and passage.text.isupper() and passage.text.count(" ") > 3
        return is_shouted or bool(phrases.POINTER.match(passage.text) and self._leads_within_site(block))

    def _leads_within_site(self, element: Element) -> bool:
        return all(leads_within_site(link, self.own_sites) for link in element.iter("a") if link.get("href"))

    def _is_list_of_links(self, element: Element, tally: Tally) -> bool:
        """An author's own list of links stays. One under a heading such as "Related", or in a box, goes."""
        if tally.link_share < 0.5 or element.tag in (*_ITEMS, *HEADINGS):
            return False
        links = [link.get("href", "") for link in element.iter("a")]
        if len(links) > 2 and all(link.startswith("#") for link in links) and tally.link_share > 0.7:
            return True  # a table of contents, which the site makes anew
        if not self._leads_within_site(element):
            return False
        heading = element.getprevious()
        if heading is not None and phrases.LIST_HEADING.fullmatch(text_of(heading)):
            return True
        if element.tag in ("p", "ul", "ol", "dl", "blockquote", "figure", "table") or tally.prose:
            return False
        is_box = bool(element.get("class") or element.get("id")) and not inside(element, "li", "figure")
        return is_box and (len(links) > 1 or has(element, "img", *HEADINGS))


def _is_misnamed(element: Element, tally: Tally) -> bool:
    if element.tag == "footer" and inside(element, "blockquote", "figure"):
        return True
    if element.tag in ("figcaption", "td", "th") or element.get("class") == EMBED_CLASS:
        return True
    names = names_of(element)
    if "comment" in names:
        return False
    if has(element, "pre", MATH) or element.find_class("twitter-tweet"):
        return True
    if _NEVER_THE_AUTHORS.search(names) or element.tag in ("nav", "footer"):
        return False
    # Such as a picture in a wrapper that offers to share it.
    if has(element, "figure", "picture") and "share" in names:
        return tally.link_share < 0.3
    return tally.prose > max(_LONG_PROSE, 0.8 * tally.weight) and tally.link_share < 0.2


def _is_inline_clutter(element: Element) -> bool:
    if element.tag == "label":
        return not inside(element, "p", "li")
    if role_of(element) not in (Role.APART, Role.CLUTTER) or inside(element, "figure", "li", *HEADINGS):
        return False
    parent = element.getparent()
    is_in_sentence = parent is not None and ((parent.text or "").strip() or (element.tail or "").strip())
    return not is_in_sentence and weight_of(text_of(element)) < _SHORT_LINE


def _drop_with_heading(element: Element) -> None:
    heading = element.getprevious()
    if heading is not None and not (heading.tail or "").strip() and len(heading) < 4:
        text = text_of(heading)
        if phrases.LIST_HEADING.fullmatch(text) or phrases.CONTENTS_HEADING.fullmatch(text):
            drop(heading)
    drop(element)
