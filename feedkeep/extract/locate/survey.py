"""Measures a page: how much of each element is prose, and how much is links."""

import re
from dataclasses import dataclass, field

from feedkeep.extract.dom import BLOCKS, HEADINGS, MATH, Element, weight_of
from feedkeep.extract.locate.names import Role, role_of

_PROSE_WEIGHT = 70  # about a short sentence
_PUNCTUATION = re.compile(r"[.,;!?](?:\s|$|[\"”’])|[。，；！？、]")


@dataclass(slots=True)
class Passage:
    """The text that a block holds itself, outside the blocks within it."""

    block: Element
    text: str
    weight: int
    linked: int
    is_prose: bool

    @property
    def is_link(self) -> bool:
        return not self.is_prose and self.linked > 0.5 * self.weight


@dataclass(slots=True)
class Tally:
    """Weights of an element's text, with that of everything within it."""

    role: Role
    parent: Element | None
    start: int  # its place among the page's blocks
    end: int = 0  # the place of the first block after it
    weight: int = 0
    linked: int = 0
    prose: int = 0

    @property
    def link_share(self) -> float:
        return self.linked / self.weight if self.weight else 0


@dataclass(slots=True)
class Survey:
    """Both are in the order of the page, so parents come before their children."""

    body: Element
    passages: dict[Element, Passage] = field(default_factory=dict)
    tallies: dict[Element, Tally] = field(default_factory=dict)

    def holds(self, outer: Element, inner: Element) -> bool:
        tally = self.tallies[outer]
        return tally.start <= self.tallies[inner].start < tally.end

    def around(self, block: Element) -> list[Element]:
        """The block and the blocks that hold it, from the inside out."""
        blocks = [block]
        while (parent := self.tallies[blocks[-1]].parent) is not None:
            blocks.append(parent)
        return blocks

    def within(self, block: Element) -> list[Passage]:
        return [self.passages[inner] for inner in block.iter() if inner in self.passages]


def survey_page(body: Element) -> Survey:
    survey = Survey(body)
    _read_block(survey, body, parent=None, in_link=False)
    survey.passages = {block: survey.passages[block] for block in survey.tallies if block in survey.passages}
    return survey


@dataclass(slots=True)
class _Reading:
    block: Element
    tally: Tally
    texts: list[str] = field(default_factory=list)
    linked: list[str] = field(default_factory=list)


def _read_block(survey: Survey, block: Element, parent: Element | None, in_link: bool) -> Tally:
    tally = survey.tallies[block] = Tally(role_of(block), parent, start=len(survey.tallies))
    reading = _Reading(block, tally)
    _read(survey, block, reading, in_link)
    tally.end = len(survey.tallies)
    if text := " ".join("".join(reading.texts).split()):
        weight = weight_of(text)
        linked = weight_of(" ".join("".join(reading.linked).split()))
        is_prose = block.tag == "pre" or (block.tag not in HEADINGS and _is_sentence(text, weight, linked))
        survey.passages[block] = Passage(block, text, weight, linked, is_prose)
        tally.weight += weight
        tally.linked += linked
        tally.prose += weight if is_prose else 0
    return tally


def _read(survey: Survey, element: Element, reading: _Reading, in_link: bool) -> None:
    _add_text(reading, element.text, in_link)
    for child in element:
        tag = child.tag
        is_link = in_link or (tag == "a" and child.get("href") is not None)
        if tag in BLOCKS or _is_block_in_effect(child):
            inner = _read_block(survey, child, reading.block, is_link)
            reading.tally.weight += inner.weight
            reading.tally.linked += inner.linked
            reading.tally.prose += inner.prose
        elif tag == "br":
            reading.texts.append(" ")
        elif tag != MATH:
            _read(survey, child, reading, is_link)
        _add_text(reading, child.tail, in_link)


def _add_text(reading: _Reading, text: str | None, in_link: bool) -> None:
    if text:
        reading.texts.append(text)
        if in_link:
            reading.linked.append(text)


def _is_sentence(text: str, weight: int, linked: int) -> bool:
    return weight - linked >= _PROSE_WEIGHT and linked < 0.6 * weight and bool(_PUNCTUATION.search(text))


def _is_block_in_effect(element: Element) -> bool:
    """Old pages hold a whole article in a `<font>` or a `<span>`, and new ones in tags of their own."""
    if len(element) < 3 or element.tag == "a":
        return False
    return sum(child.tag in ("p", "br", "div") for child in element) > 2
