"""How much each passage counts for or against the elements around it being the article."""

from feedkeep.extract.dom import Element, names_of
from feedkeep.extract.locate import phrases
from feedkeep.extract.locate.landmarks import Landmarks
from feedkeep.extract.locate.names import Role
from feedkeep.extract.locate.survey import Passage, Survey

_NO_OPINION = 0.7
_SIGN_OFF_WEIGHT = 600


def worth_of_passages(
    survey: Survey, landmarks: Landmarks, kept: dict[Element, float]
) -> dict[Element, float]:
    """`kept` is trafilatura's opinion, which may be empty."""
    apart = _set_apart(survey, landmarks, kept)
    in_cards = {block for card in landmarks.cards for block in card.iter()}
    start = 0 if landmarks.headline is None else survey.tallies[landmarks.headline].start
    worth = {}
    for block, passage in survey.passages.items():
        share = kept.get(block, _NO_OPINION)
        if block in apart:
            rate = -0.4
        elif passage.is_link:
            rate = -0.6 + 0.5 * kept.get(block, 0)
        elif passage.is_prose:
            rate = 0 if _is_the_sites(passage) else 0.35 + 0.65 * share
        else:
            rate = 0.55 * share - 0.05 if kept or block.tag in ("p", "td", "li") else 0.1
        if rate > 0 and (block in in_cards or survey.tallies[block].end <= start):
            rate *= 0.2
        worth[block] = rate * passage.weight
    return worth


def _is_the_sites(passage: Passage) -> bool:
    return passage.weight < _SIGN_OFF_WEIGHT and bool(phrases.SIGN_OFF.match(passage.text))


def _set_apart(survey: Survey, landmarks: Landmarks, kept: dict[Element, float]) -> set[Element]:
    """Elements within comments, sidebars and the like. A wrapper of the whole page may bear such a name."""
    wrappers = {survey.body, *_holders_of_most(survey, kept)}
    if landmarks.headline is not None:
        wrappers.update(survey.around(landmarks.headline))
    page = survey.tallies[survey.body]
    for block, tally in survey.tallies.items():
        if tally.role is Role.BODY and tally.prose > 0.4 * page.prose:
            wrappers.update(outer for outer in survey.around(block) if "comment" not in names_of(outer))
    apart: set[Element] = set()
    for block, tally in survey.tallies.items():
        is_named = tally.role in (Role.APART, Role.CLUTTER) or block.tag == "aside"
        if tally.parent in apart or (is_named and block not in wrappers):
            apart.add(block)
    return apart


def _holders_of_most(survey: Survey, kept: dict[Element, float]) -> list[Element]:
    """The elements that hold most of what trafilatura kept, and much of the page's prose."""
    held = totals(survey, {block: share * survey.passages[block].weight for block, share in kept.items()})
    least_kept, least_prose = 0.6 * held[survey.body], 0.4 * survey.tallies[survey.body].prose
    return [
        block
        for block, tally in survey.tallies.items()
        if held[block] > least_kept and tally.prose > least_prose
    ]


def totals(survey: Survey, worth: dict[Element, float]) -> dict[Element, float]:
    """Each element's worth, with that of everything within it."""
    total = dict.fromkeys(survey.tallies, 0.0) | worth
    for block, tally in reversed(survey.tallies.items()):
        if tally.parent is not None:
            # An article bears the furniture within it more easily than it would bear being cut in two.
            is_furniture = total[block] < 0 and (tally.role is not Role.NONE or not tally.prose)
            total[tally.parent] += total[block] * (0.3 if is_furniture and tally.role is not Role.NONE else 1)
    return total
