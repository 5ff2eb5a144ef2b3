"""From how often articles hold each term to their order. static/search/ranking.js has the same sums."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

TITLE_WEIGHT = 3
INSIDE_A_WORD = 0.3  # what `lock` counts for in `blocking`
SATURATION = 2.0
LENGTH_EFFECT = 0.5
USUAL_LENGTH = 40  # in hundreds of characters
RECENCY_BONUS = 0.5
HALF_LIFE = timedelta(days=90)
FEW_HITS = 5

Counts = Mapping[str, float]  # by article, for those that hold the term


@dataclass(frozen=True)
class Match:
    held: int  # how many of the terms
    relevance: float


def match(counts: Sequence[Counts], lengths: Mapping[str, int]) -> dict[str, Match]:
    """BM25 among the articles in `lengths`, for each that holds any term."""
    matches: dict[str, Match] = {}
    for holders in counts:
        rarity = math.log(1 + (len(lengths) - len(holders) + 0.5) / (len(holders) + 0.5))
        for article_id, count in holders.items():
            damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * lengths[article_id] / USUAL_LENGTH)
            gain = rarity * count * (SATURATION + 1) / (count + damping)
            so_far = matches.get(article_id, Match(0, 0))
            matches[article_id] = Match(so_far.held + 1, so_far.relevance + gain)
    return matches


def score(relevance: float, age: timedelta) -> float:
    return relevance * (1 + RECENCY_BONUS * math.pow(0.5, max(age / HALF_LIFE, 0)))
