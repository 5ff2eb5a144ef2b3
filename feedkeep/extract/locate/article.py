"""The general method: survey the page, choose the article's container, and prune it."""

from dataclasses import dataclass

from feedkeep.extract.dom import Element, text_of
from feedkeep.extract.locate.container import find_container
from feedkeep.extract.locate.edges import trim_edges
from feedkeep.extract.locate.opinion import kept_text
from feedkeep.extract.locate.prune import prune
from feedkeep.extract.locate.survey import Survey, survey_page
from feedkeep.extract.titles import is_title


@dataclass(frozen=True, slots=True)
class Located:
    container: Element
    headline: Element | None
    survey: Survey
    doubtful: bool
    own_titles: list[str]


def locate(body: Element, titles: list[str]) -> Located:
    headline = find_headline(body, titles)
    survey = survey_page(body, kept_text(body))
    container = find_container(body, survey, headline)
    return Located(container, headline, survey, False, [])


def prune_located(located: Located) -> None:
    prune(located.container, located.survey)
    trim_edges(located.container, located.survey, located.headline)


def find_headline(body: Element, titles: list[str]) -> Element | None:
    for tag in ("h1", "h2", "h3"):
        for heading in body.iter(tag):
            if is_title(text_of(heading), titles):
                return heading
    return None
