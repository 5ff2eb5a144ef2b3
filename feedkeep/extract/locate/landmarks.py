"""Places that show where the article is: its headline, its opening words, and the teasers of others."""

import re
from collections import defaultdict
from dataclasses import dataclass

from feedkeep.extract.dom import HEADINGS, Element, has
from feedkeep.extract.locate.names import Role
from feedkeep.extract.locate.survey import Passage, Survey
from feedkeep.extract.titles import folded, title_forms

_LONGEST_HEADLINE = 300
_OPENING = 24  # characters of the description that are looked for
_LEAST_CARDS = 3
_HEAVIEST_CARD = 900
_LIGHTEST_HEADLINE = 18
_CUT_SHORT = re.compile(r"(?:…|\.\.\.)\W{0,3}(?:\w[\w ]{0,16})?\W{0,3}$|[\[【](?:详细|详情|全文)[\]】]")


@dataclass(frozen=True, slots=True)
class Landmarks:
    headline: Element | None
    opening: Element | None  # the passage that the page's description quotes
    cards: list[Element]  # each a linked headline with a few words: a teaser, or an item of the author's list


def find_landmarks(survey: Survey, titles: list[str], descriptions: list[str]) -> Landmarks:
    headline = _headline(survey, titles)
    cards = [card for card in _cards(survey) if headline is None or not survey.holds(card, headline)]
    return Landmarks(headline, _opening(survey, descriptions, headline), cards)


def _headline(survey: Survey, titles: list[str]) -> Element | None:
    forms = title_forms(titles)
    lengths = set(map(len, forms))
    shortest, longest = min(lengths, default=0), min(_LONGEST_HEADLINE, 2 * max(lengths, default=0) + 8)
    matches = [
        passage
        for passage in survey.passages.values()
        if shortest <= len(passage.text) <= longest and folded(passage.text) in forms
    ]
    matches = [passage for passage in matches if passage.block.tag in HEADINGS or not passage.linked]
    if matches:
        return max(matches, key=lambda passage: _rank_as_headline(passage, survey)).block
    first_level = [passage for passage in survey.passages.values() if passage.block.tag == "h1"]
    unlinked = [passage.block for passage in first_level if not passage.linked]
    return unlinked[0] if len(unlinked) == 1 else None


def _rank_as_headline(passage: Passage, survey: Survey) -> tuple[bool, bool, int, bool]:
    tag = passage.block.tag
    is_in_page = all(
        survey.tallies[outer].role is not Role.APART for outer in survey.around(passage.block)[:4]
    )
    return tag in HEADINGS, is_in_page, len(folded(passage.text)), tag == "h1"


def _opening(survey: Survey, descriptions: list[str], headline: Element | None) -> Element | None:
    """The last of a few: a standfirst or an abstract may quote the opening too."""
    start = 0 if headline is None else survey.tallies[headline].start
    prose = [
        (passage.block, folded(passage.text[:400]))
        for passage in survey.passages.values()
        if passage.is_prose and survey.tallies[passage.block].end > start
    ]
    for description in map(folded, descriptions):
        # Some begin with the title or the site's name.
        for words in (description[:_OPENING], description[-_OPENING:]):
            quoted = [block for block, text in prose[:60] if len(words) == _OPENING and words in text]
            if quoted:
                return quoted[:2][-1]
    if prose:
        return None
    # On a page of short lines, the description may be the whole of one.
    whole = {description for description in map(folded, descriptions) if len(description) >= _OPENING}
    return next((block for block, passage in survey.passages.items() if folded(passage.text) in whole), None)


def _cards(survey: Survey) -> list[Element]:
    kinds: defaultdict[tuple[Element | None, object, str], list[Element]] = defaultdict(list)
    for block, tally in survey.tallies.items():
        is_wrapper = tally.end - tally.start > 1 and block.tag not in ("tr", "ul", "ol", "blockquote")
        if is_wrapper and _LIGHTEST_HEADLINE <= tally.linked < tally.weight < _HEAVIEST_CARD:
            first_class = block.get("class", "").strip().partition(" ")[0]
            kinds[tally.parent, block.tag, first_class.rstrip("0123456789")].append(block)
    cards = []
    for blocks in kinds.values():
        if len(blocks) >= _LEAST_CARDS:
            alike = [block for block in blocks if _is_card(block, survey)]
            cards += alike if len(alike) >= _LEAST_CARDS else []
    return cards


def _is_card(block: Element, survey: Survey) -> bool:
    passages = survey.within(block)
    has_headline = any(passage.is_link and passage.linked >= _LIGHTEST_HEADLINE for passage in passages[:3])
    return has_headline and sum(passage.is_prose for passage in passages) < 2 and not has(block, "pre")


def is_cut_short(card: Element, survey: Survey) -> bool:
    return any(_CUT_SHORT.search(passage.text[-40:]) for passage in survey.within(card))
