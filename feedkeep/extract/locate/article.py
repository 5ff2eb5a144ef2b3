"""The general method: survey the page, choose the article's container, and prune it."""

from dataclasses import dataclass

from feedkeep.extract.dom import Element
from feedkeep.extract.locate.container import Choice, choose_container
from feedkeep.extract.locate.edges import trim_edges
from feedkeep.extract.locate.landmarks import Landmarks, find_landmarks
from feedkeep.extract.locate.names import Role
from feedkeep.extract.locate.opinion import shares_kept
from feedkeep.extract.locate.pictures import add_lead_picture, tidy_captions
from feedkeep.extract.locate.prune import prune
from feedkeep.extract.locate.survey import Survey, survey_page

_SURE_PROSE = 500
_SURE_SHARE = 0.9
_SURE_SHARE_IF_MARKED = 0.6
_DOUBTFUL_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Located:
    container: Element
    survey: Survey
    landmarks: Landmarks
    doubtful: bool

    @property
    def is_named(self) -> bool:
        return self.survey.tallies[self.container].role is Role.BODY


def locate(body: Element, titles: list[str], descriptions: list[str]) -> Located:
    survey = survey_page(body)
    landmarks = find_landmarks(survey, titles, descriptions)
    choice = choose_container(survey, landmarks, kept={})
    if _is_sure(choice, survey, landmarks):
        return Located(choice.container, survey, landmarks, doubtful=False)
    second = choose_container(survey, landmarks, shares_kept(survey))
    first_prose, second_prose = (survey.tallies[one.container].prose for one in (choice, second))
    is_nested = survey.holds(choice.container, second.container) or survey.holds(
        second.container, choice.container
    )
    agree = is_nested and min(first_prose, second_prose) >= 0.8 * max(first_prose, second_prose)
    return Located(second.container, survey, landmarks, doubtful=not agree or second.share < _DOUBTFUL_SHARE)


def _is_sure(choice: Choice, survey: Survey, landmarks: Landmarks) -> bool:
    tally = survey.tallies[choice.container]
    if tally.prose < _SURE_PROSE:
        return False
    if tally.role is Role.BODY:
        return choice.share > _SURE_SHARE_IF_MARKED
    is_tight = tally.prose > 0.8 * tally.weight and not any(
        survey.holds(choice.container, block) for block in [landmarks.headline] if block is not None
    )
    return is_tight and choice.share > _SURE_SHARE


def cut_out(located: Located, own_sites: set[str]) -> None:
    """Leaves in the container the article alone."""
    prune(located.container, located.survey, located.landmarks, own_sites)
    tidy_captions(located.container)
    trim_edges(located.container, located.survey, located.landmarks.headline)
    add_lead_picture(located.container, located.survey, located.landmarks.headline)
