"""Recognises a list or home page: one whose text is the headlines and openings of other pages of its site."""

from collections import Counter
from urllib.parse import urlsplit

from feedkeep.extract.dom import HEADINGS, Element, absolute, text_of
from feedkeep.extract.locate.names import Role
from feedkeep.extract.locate.survey import Survey

_LEAST_CARDS = 4
_LEAST_LINKS = 10
_HEADLINE_WEIGHT = 15


def is_home_address(url: str) -> bool:
    parts = urlsplit(url)
    return parts.path in ("", "/", "/index.html", "/index.php") and not parts.query and not parts.fragment


def is_listing(container: Element, survey: Survey, url: str) -> bool:
    """Call it before the container is pruned."""
    tally = survey.tallies[container]
    if tally.role is Role.BODY and not is_home_address(url):
        return False
    page = next(reversed(survey.tallies))
    least = 2 if is_home_address(url) else _LEAST_CARDS
    return _is_all_links(page, container, survey, url) or _is_among_cards(page, container, survey, url, least)


def _leads_within_site(link: Element, url: str) -> bool:
    address = absolute(url, link.get("href", "").partition("#")[0])
    return bool(address) and address != url and urlsplit(address or "").netloc == urlsplit(url).netloc


def _is_all_links(page: Element, container: Element, survey: Survey, url: str) -> bool:
    """Many headlines, and next to no other text where the article should be."""
    tally = survey.tallies[container]
    if tally.prose > 0.2 * tally.weight or tally.link_share < 0.5:
        return False
    headlines = [link for link in container.iter("a") if len(text_of(link).encode()) >= _HEADLINE_WEIGHT]
    own = [link for link in headlines if _leads_within_site(link, url)]
    return len(headlines if is_home_address(url) else own) >= _LEAST_LINKS


def _is_among_cards(page: Element, container: Element, survey: Survey, url: str, least: int) -> bool:
    """Like elements, each under a linked headline, that hold nearly all of the page's prose."""
    headlines = [
        heading
        for heading in page.iter(*HEADINGS)
        if heading in survey.tallies
        and survey.tallies[heading].link_share > 0.8
        and any(_leads_within_site(link, url) for link in [*heading.iter("a"), *heading.iterancestors("a")])
    ]
    headlines_within = Counter(outer for heading in headlines for outer in heading.iterancestors())
    cards = [_card_of(heading, headlines_within) for heading in headlines]
    kinds = Counter(card.tag for card in cards)
    cards = [card for card in cards if kinds[card.tag] >= least]
    around = {container, *container.iterancestors()}
    covered = [
        sum(
            survey.tallies[part].weight
            for part in _parts_of(card, headlines_within)
            if part in survey.tallies
        )
        for card in cards
        if card in around or container in card.iterancestors()
    ]
    if len(covered) == 1:  # the container is itself one card
        weights = [survey.tallies[card].weight for card in cards if card in survey.tallies]
        return covered[0] < 0.5 * sum(weights) and not around.isdisjoint(cards)
    weight = survey.tallies[container].weight
    return len(covered) >= least and sum(covered) > 0.8 * weight and max(covered) < 0.6 * weight


def _card_of(heading: Element, headlines_within: Counter[Element]) -> Element:
    card = heading
    for outer in heading.iterancestors():
        if headlines_within[outer] > 1:
            break
        card = outer
    return card


def _parts_of(card: Element, headlines_within: Counter[Element]) -> list[Element]:
    """A headline with no wrapper of its own has its date and opening after it."""
    if card.tag == "a":
        return list(card)
    parts = [card]
    for sibling in card.itersiblings() if card.tag in HEADINGS else ():
        if sibling.tag in HEADINGS or len(parts) > 2:
            break
        parts.append(sibling)
    return parts
