"""The parts of a score, each from 0 to 100, and their total. All pure."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta

from feedkeep.model import LOW_CONTENT, Article
from feedkeep.settings.schema import Weights

PARTS = Weights.__struct_fields__

FULL_LENGTH_MINUTES = 8
POINTS_FOR_LENGTH = 50
POINTS_FOR_STRUCTURE = 25
POINTS_TO_START = 25
SHOUTING_PENALTY = 25
# As if this many of a source's articles had been passed over, so that one star proves little.
ARTICLES_OF_DOUBT = 10

STRUCTURE = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (r"^#{1,6} ", r"^(?:[-*]|\d+\.) ", r"^(?:```|\||\$\$)", r"^> |^\[\^", r"!\[", r"\]\(http")
]
KINDS_FOR_FULL_STRUCTURE = 4
SHOUTS = re.compile(
    r"[!！?？]{2}|[!！].*[!！]|you won.t believe|will shock you"
    r"|震惊|惊呆|炸裂|速看|刷屏|删前|不转不是|[重突][磅发][!！]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Score:
    total: float
    parts: dict[str, float]
    # Parts with nothing to measure. Each is given the total, so that it neither helps nor hurts.
    assumed: tuple[str, ...]


def combine(measured: Mapping[str, float | None], weights: Weights) -> Score:
    known = {name: value for name, value in measured.items() if value is not None}
    weight = sum(getattr(weights, name) for name in known)
    total = sum(getattr(weights, name) * value for name, value in known.items()) / weight if weight else 0
    parts = {name: round(known.get(name, total), 1) for name in PARTS}
    return Score(round(total, 1), parts, tuple(name for name in PARTS if name not in known))


def freshness(age: timedelta, decay: float) -> float:
    return 100 * math.exp(-decay * max(age / timedelta(hours=1), 0))


def engagement(count: int, most: int) -> float | None:
    most = max(count, most)
    return 100 * math.log1p(max(count, 0)) / math.log1p(most) if most > 0 else None


def authority(weight: float, articles: int = 0, starred: int = 0, finished: int = 0) -> float:
    """50 for a weight of 1. A source that the reader loves counts up to double its weight."""
    liking = min((2 * starred + finished) / (articles + ARTICLES_OF_DOUBT), 1)
    return 100 - 100 / (1 + weight * (1 + liking))


def structure_of(body: str) -> int:
    """How many kinds it has of: headings, lists, code or tables, quotes or notes, images, links."""
    return sum(1 for kind in STRUCTURE if kind.search(body))


def quality(article: Article, structure: int) -> float:
    length = min(math.log1p(max(article.minutes, 0)) / math.log1p(FULL_LENGTH_MINUTES), 1)
    points = POINTS_TO_START + POINTS_FOR_LENGTH * length
    points += POINTS_FOR_STRUCTURE * min(structure / KINDS_FOR_FULL_STRUCTURE, 1)
    if article.pending or LOW_CONTENT in article.flags:
        points /= 2
    return max(points - SHOUTING_PENALTY, 0) if shouts(article.title) else points


def shouts(title: str) -> bool:
    words = re.findall(r"[A-Za-z]{2,}", title)
    capitals = [word for word in words if word.isupper()]
    # Acronyms are short, and a Chinese title may have no other Latin words.
    is_in_capitals = len(capitals) >= max(3, 0.7 * len(words)) and sum(map(len, capitals)) > len(title) * 0.6
    return is_in_capitals or bool(SHOUTS.search(title))
