"""Chooses the element that holds the article.

First the core: the element with the most prose directly in it, near the headline. Then, of the core and the
elements around it, the one whose passages are worth the most, leaving out what follows the article's end.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

from feedkeep.extract.dom import HEADINGS, Element, has
from feedkeep.extract.locate import phrases
from feedkeep.extract.locate.landmarks import Landmarks
from feedkeep.extract.locate.names import Role
from feedkeep.extract.locate.survey import Survey
from feedkeep.extract.locate.worth import totals, worth_of_passages

_PARTS_OF_TEXT = ("p", "pre", "ul", "ol", "li", "dl", "dd", "blockquote", "figure", "figcaption", *HEADINGS)
_PARTS_OF_TABLE = ("table", "tbody", "tr")
_SHARES_BY_LEVEL = (1, 0.5, 0.25)
_HALVING_GAP = 1200  # of text between the headline and an element
_NAMED_BODY_SHARE = 0.55
_INNER_SHARE = 0.85
_SHORT_LINE = 120


@dataclass(frozen=True, slots=True)
class Choice:
    container: Element
    share: float  # of all in the page that reads like an article


def choose_container(survey: Survey, landmarks: Landmarks, kept: dict[Element, float]) -> Choice:
    worth = worth_of_passages(survey, landmarks, kept)
    core = _core(survey, landmarks, worth)
    if core is None:
        return Choice(_without_prose(survey, landmarks), 0)
    end = _end_of_article(survey, core)
    before_end = {
        block: value if survey.tallies[block].start < end else min(value, 0) for block, value in worth.items()
    }
    scores = totals(survey, before_end)
    chain = survey.around(core)
    chain = chain[: chain.index(max(chain, key=scores.__getitem__)) + 1]
    container = _widen(_narrow(chain, survey, scores), survey, scores)
    for_it = {block: value for block, value in worth.items() if value > 0 and survey.passages[block].is_prose}
    within = sum(value for block, value in for_it.items() if survey.holds(container, block))
    return Choice(container, within / (sum(for_it.values()) or 1))


def _core(survey: Survey, landmarks: Landmarks, worth: dict[Element, float]) -> Element | None:
    direct: defaultdict[Element, float] = defaultdict(float)
    for block, value in worth.items():
        if value > 0:
            for holder, share in zip(_holders(block, survey), _SHARES_BY_LEVEL, strict=False):
                direct[holder] += value * share
    passages = (survey.passages.get(block) for block in survey.tallies)
    text_before = [0, *accumulate(passage.weight if passage else 0 for passage in passages)]

    def promise(holder: Element) -> float:
        tally = survey.tallies[holder]
        value = direct[holder] * (1 - tally.link_share)
        if any(survey.tallies[outer].role is Role.BODY for outer in survey.around(holder)[:3]):
            value *= 1.5
        if landmarks.opening is not None and survey.holds(holder, landmarks.opening):
            value *= 1.5
        if landmarks.headline is not None:
            gap = text_before[tally.start] - text_before[survey.tallies[landmarks.headline].start]
            value /= 1 + min(3, max(0, gap) / _HALVING_GAP)
        return value

    return max(sorted(direct, key=direct.__getitem__)[-20:], key=promise, default=None)


def _holders(block: Element, survey: Survey) -> list[Element]:
    """The elements around a passage, without the wrappers that add nothing."""
    holders = [block] if block.tag not in _PARTS_OF_TEXT and block.find("br") is not None else []
    weight = survey.tallies[block].weight if holders else survey.passages[block].weight
    for outer in survey.around(block):
        tally = survey.tallies[outer]
        if tally.weight > weight or tally.role is Role.BODY or outer is survey.body:
            holders += [] if outer in holders else [outer]
            weight = tally.weight
        if len(holders) == len(_SHARES_BY_LEVEL):
            break
    return holders


def _end_of_article(survey: Survey, core: Element) -> int:
    """The place of the first line such as "Leave a reply" after the core and the parts that are like it."""
    kinds = {_kind(part) for part in survey.around(core)[:2] if part.get("class")}
    kinds = kinds if core.get("class") is None else {_kind(core)}
    last = survey.tallies[core].end
    for block, tally in survey.tallies.items():
        if tally.prose and tally.end > last and (_kind(block) in kinds or _is_section_beside(block, core)):
            last = tally.end
    closing = [passage for passage in survey.within(core)[1:][-3:] if survey.tallies[core].end == last]
    following = [passage for block, passage in survey.passages.items() if survey.tallies[block].start >= last]
    for passage in closing + following:
        is_list_heading = passage.weight < _SHORT_LINE and phrases.LIST_HEADING.fullmatch(passage.text)
        if phrases.THE_END.match(passage.text) or (is_list_heading and passage not in closing):
            return max(last, survey.tallies[passage.block].start)
    return len(survey.tallies)


def _kind(block: Element) -> tuple[object, str | None]:
    return block.tag, block.get("class")


def _is_section_beside(block: Element, core: Element) -> bool:
    return block.getparent() is core.getparent() and block.tag in ("p", "pre", "section")


def _narrow(chain: list[Element], survey: Survey, scores: dict[Element, float]) -> Element:
    """Goes inward along the `chain`, past wrappers that add little but a byline or a notice."""
    best = chain[-1]
    for block in reversed(chain):
        is_enough = (
            survey.tallies[block].role is Role.BODY and scores[block] >= _NAMED_BODY_SHARE * scores[best]
        )
        if is_enough and not _has_twin(block, best, scores):
            return block
    container = best
    for inner in reversed(chain[:-1]):
        is_part = inner.tag in (*_PARTS_OF_TEXT, "table")
        if is_part or scores[inner] < _INNER_SHARE * scores[best]:
            break
        if _text_goes_on_beside(inner, container, survey, scores):
            break
        container = inner
    return container


def _has_twin(block: Element, within: Element, scores: dict[Element, float]) -> bool:
    """Whether the article goes on in another element of the same kind, as it does after an advertisement."""
    relatives = {*block.iter(str(block.tag)), *block.iterancestors()}
    others = within.iter(str(block.tag)) if block.get("class") else within.iterchildren(str(block.tag))
    return any(
        other not in relatives and _kind(other) == _kind(block) and scores.get(other, 0) > 0
        for other in others
    )


def _text_goes_on_beside(
    inner: Element, parent: Element, survey: Survey, scores: dict[Element, float]
) -> bool:
    if (own := survey.passages.get(parent)) and own.is_prose:
        return True
    for other in parent:
        if other is inner or scores.get(other, 0) <= 0 or not survey.tallies[other].prose:
            continue
        if other.tag in _PARTS_OF_TEXT or _kind(other) == _kind(inner) or has(other, "pre"):
            return True
    return False


def _widen(container: Element, survey: Survey, scores: dict[Element, float]) -> Element:
    """From a paragraph, a list or one section out to the text that it is a part of."""
    chosen = container
    for outer in survey.around(container)[1:]:
        tally, inner = survey.tallies[outer], survey.tallies[container]
        if survey.tallies[chosen].role is Role.BODY or chosen.tag in ("article", "main"):
            break
        is_part = container.tag in (*_PARTS_OF_TEXT, *_PARTS_OF_TABLE) and inner.weight < 3000
        is_body = tally.role is Role.BODY and tally.weight < 4 * inner.weight
        if is_part or is_body or _text_goes_on_beside(container, outer, survey, scores):
            chosen = outer
        elif tally.weight > inner.weight:
            break
        container = outer
    return chosen


def _without_prose(survey: Survey, landmarks: Landmarks) -> Element:
    """A post may be only pictures or a line, and then its container's name is all that there is to go by."""
    named = [block for block, tally in survey.tallies.items() if tally.role is Role.BODY]
    marked = [*named, *survey.body.iter("article"), *survey.body.iter("main")]
    # A short note may be marked up like its replies. The page's description tells it from them.
    quoted = survey.around(landmarks.opening)[1:2] if landmarks.opening is not None else []
    return next(iter(marked + quoted), survey.body)
