"""Chooses the element that holds the article.

Each passage counts for or against every element around it, by two opinions: ours (prose or links, and what
the elements around it are called) and trafilatura's. The element with the best total is the article.
"""

from feedkeep.extract.dom import HEADINGS, Element, contains, has
from feedkeep.extract.locate.names import Role
from feedkeep.extract.locate.survey import Passage, Survey

_PARTS_OF_TEXT = ("p", "pre", "ul", "ol", "li", "dl", "dd", "blockquote", "figure", "figcaption", *HEADINGS)
_NAMED_BODY_SHARE = 0.6
_INNER_SHARE = 0.85


def find_container(body: Element, survey: Survey, headline: Element | None) -> Element:
    _score(body, survey, headline)
    tallies = survey.tallies
    best = max(tallies, key=lambda element: tallies[element].score)
    if tallies[best].score <= 0:
        return _without_prose(body, survey)
    best = _named_body(best, survey) if tallies[best].role is not Role.BODY else best
    return _widen(_narrow(best, survey), survey)


def _score(body: Element, survey: Survey, headline: Element | None) -> None:
    apart = _set_apart(body, survey, headline)
    for element, tally in survey.tallies.items():
        if passage := survey.passages.get(element):
            tally.score += _value(passage, element in apart)
        parent = _surveyed_parent(element, survey)
        if parent is not None:
            # An article bears the furniture within it more easily than it would bear being cut in two.
            is_furniture = tally.role in (Role.APART, Role.CLUTTER) and tally.score < 0
            survey.tallies[parent].score += tally.score * (0.3 if is_furniture else 1)


def _surveyed_parent(element: Element, survey: Survey) -> Element | None:
    parent = element.getparent()
    while parent is not None and parent not in survey.tallies:
        parent = parent.getparent()
    return parent


def _set_apart(body: Element, survey: Survey, headline: Element | None) -> set[Element]:
    """Elements within comments, sidebars and the like. A wrapper of the whole page may bear such a name."""
    page = survey.tallies[body]
    wrappers = set() if headline is None else set(headline.iterancestors())
    apart: set[Element] = set()
    for element, tally in reversed(survey.tallies.items()):
        if _surveyed_parent(element, survey) in apart:
            apart.add(element)
        elif (tally.role in (Role.APART, Role.CLUTTER) or element.tag == "aside") and element is not body:
            is_wrapper = element in wrappers or (
                tally.kept > 0.6 * page.kept and tally.prose > 0.4 * page.prose
            )
            if not is_wrapper:
                apart.add(element)
    return apart


def _value(passage: Passage, is_apart: bool) -> float:
    if is_apart:
        return passage.weight * (-0.5 + 0.4 * passage.kept)
    if passage.is_prose or passage.block.tag == "pre":
        return passage.weight * (0.15 + 0.85 * passage.kept)
    if passage.linked > 0.5 * passage.weight:
        return passage.weight * (-0.6 + 0.7 * passage.kept)
    return passage.weight * (-0.1 + 0.7 * passage.kept)


def _named_body(best: Element, survey: Survey) -> Element:
    least = _NAMED_BODY_SHARE * survey.tallies[best].score
    named = [
        element
        for element, tally in survey.tallies.items()
        if tally.role is Role.BODY and tally.score >= least and contains(best, element)
    ]
    return next((element for element in named if not _has_twin(element, best, survey)), best)


def _has_twin(element: Element, within: Element, survey: Survey) -> bool:
    """Whether the article goes on in another element of the same kind, as it does after an advertisement."""
    kind = element.get("class")
    return any(
        other is not element
        and other.get("class") == kind
        and other in survey.tallies
        and survey.tallies[other].score > 0
        and (
            other.getparent() is element.getparent()
            or (kind and not contains(other, element) and not contains(element, other))
        )
        for other in within.iter(element.tag)
    )


def _narrow(container: Element, survey: Survey) -> Element:
    """Goes inward past wrappers that add little but a byline or a notice."""
    least = _INNER_SHARE * survey.tallies[container].score
    while survey.tallies[container].role is not Role.BODY:
        children = [child for child in container if child in survey.tallies]
        inner = max(children, key=lambda child: survey.tallies[child].score, default=None)
        if inner is None or survey.tallies[inner].score < least or inner.tag in (*_PARTS_OF_TEXT, "table"):
            break
        if _text_goes_on_beside(inner, container, survey):
            break
        container = inner
    return container


def _text_goes_on_beside(inner: Element, parent: Element, survey: Survey) -> bool:
    if (own := survey.passages.get(parent)) and own.is_prose:
        return True
    for other in parent:
        tally = survey.tallies.get(other)
        if other is inner or tally is None or tally.role in (Role.APART, Role.CLUTTER):
            continue
        is_alike = (other.tag, other.get("class")) == (inner.tag, inner.get("class"))
        if tally.prose and (
            other.tag in _PARTS_OF_TEXT or (is_alike and tally.score > 0) or has(other, "pre")
        ):
            return True
    return False


def _widen(container: Element, survey: Survey) -> Element:
    """From a paragraph, a list or one section out to the text that it is a part of."""
    page_part = container
    for outer in container.iterancestors():
        tally, inner = survey.tallies.get(outer), survey.tallies[container]
        if tally is None:
            continue
        if inner.role is Role.BODY or container.tag in ("article", "main"):
            break
        is_part = container.tag in (*_PARTS_OF_TEXT, "tbody", "tr", "table") and inner.weight < 3000
        adds_nothing = tally.weight == inner.weight
        is_body = tally.role is Role.BODY and tally.weight < 4 * inner.weight
        if is_part or is_body or _text_goes_on_beside(container, outer, survey):
            page_part = outer
        elif not adds_nothing:
            break
        container = outer
    return page_part


def _without_prose(body: Element, survey: Survey) -> Element:
    """A post may be only pictures or a line, and then its container's name is all that there is to go by."""
    named = (element for element, tally in survey.tallies.items() if tally.role is Role.BODY)
    return next(named, next(body.iter("article"), next(body.iter("main"), body)))
