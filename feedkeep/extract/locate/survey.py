"""Measures a page: how much of each element is prose, links, or text that trafilatura took for the article."""

import re
from dataclasses import dataclass, field

from feedkeep.extract.dom import BLOCKS, HEADINGS, MATH, Element, weight_of
from feedkeep.extract.locate.names import Role, role_of

PROSE_WEIGHT = 70  # about a short sentence
_PUNCTUATION = re.compile(r"[.,;!?](?:\s|$|[\"”’])|[。，；！？、]")
_PROBE = 14
_PROBES = 5


@dataclass(slots=True)
class Passage:
    """The text that a block holds itself, outside the blocks within it."""

    block: Element
    text: str
    weight: int
    linked: int
    kept: float = 0  # the share of it that trafilatura kept

    @property
    def is_prose(self) -> bool:
        is_sentence = self.weight - self.linked >= PROSE_WEIGHT and _PUNCTUATION.search(self.text)
        return bool(is_sentence) and self.linked < 0.6 * self.weight and self.block.tag not in HEADINGS


@dataclass(slots=True)
class Tally:
    """Weights of an element's text, with that of everything within it."""

    role: Role = Role.NONE
    weight: int = 0
    linked: int = 0
    prose: int = 0
    kept: float = 0
    score: float = 0

    @property
    def link_share(self) -> float:
        return self.linked / self.weight if self.weight else 0


@dataclass(slots=True)
class Survey:
    passages: dict[Element, Passage] = field(default_factory=dict)
    tallies: dict[Element, Tally] = field(default_factory=dict)  # children come before their parents


def survey_page(body: Element, kept_text: str) -> Survey:
    survey = Survey()
    _Surveyor(survey, kept_text).read_block(body, in_link=False)
    return survey


class _Surveyor:
    def __init__(self, survey: Survey, kept_text: str) -> None:
        self.survey = survey
        self.kept_lines = {"".join(line.split()) for line in kept_text.split("\n")}
        self.kept_text = "".join(kept_text.split())

    def read_block(self, block: Element, in_link: bool) -> Tally:
        tally = Tally(role_of(block))
        texts: list[str] = []
        linked: list[str] = []
        self._read(block, in_link, texts, linked, tally)
        if text := " ".join("".join(texts).split()):
            link_weight = weight_of(" ".join("".join(linked).split()))
            passage = Passage(block, text, weight_of(text), link_weight, self._share_kept(text))
            self.survey.passages[block] = passage
            tally.weight += passage.weight
            tally.linked += passage.linked
            tally.kept += passage.kept * passage.weight
            tally.prose += passage.weight if passage.is_prose or block.tag == "pre" else 0
        self.survey.tallies[block] = tally
        return tally

    def _read(
        self, element: Element, in_link: bool, texts: list[str], linked: list[str], tally: Tally
    ) -> None:
        own = [element.text or ""]
        texts.append(own[0])
        for child in element:
            tag = child.tag
            is_link = in_link or (tag == "a" and child.get("href") is not None)
            if tag in BLOCKS or _is_block_in_effect(child):
                inner = self.read_block(child, is_link)
                tally.weight += inner.weight
                tally.linked += inner.linked
                tally.prose += inner.prose
                tally.kept += inner.kept
            elif tag != MATH:
                self._read(child, is_link, texts, linked, tally)
            if child.tail:
                own.append(child.tail)
                texts.append(child.tail)
        if in_link:
            linked += own

    def _share_kept(self, text: str) -> float:
        text = "".join(text.split())
        if text in self.kept_lines:
            return 1
        if len(text) < _PROBE:
            return 0
        starts = {(len(text) - _PROBE) * step // (_PROBES - 1) for step in range(_PROBES)}
        return sum(text[start : start + _PROBE] in self.kept_text for start in starts) / len(starts)


def _is_block_in_effect(element: Element) -> bool:
    """Old pages hold a whole article in a `<font>` or a `<span>`, and new ones in tags of their own."""
    return (
        len(element) > 2
        and element.tag != "a"
        and sum(child.tag in ("p", "br", "div") for child in element) > 2
    )
