"""Related articles, by the keywords and tags that they share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from feedkeep.model import Article

SHOWN = 4
LEAST_SHARED = 2
# Looking only at a term's latest articles keeps the work linear.
LATEST = 24


def find_related(articles: Sequence[Article]) -> dict[str, list[str]]:
    """Articles meet in the order in which they came, so a new one changes few older pages."""
    arrivals = sorted(articles, key=lambda article: (article.fetched, article.id))
    holders: defaultdict[str, list[int]] = defaultdict(list)
    candidates: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, article in enumerate(arrivals):
        if article.similar_to:
            continue
        terms = {term.casefold() for term in article.keywords + article.tags}
        shared = Counter(chain.from_iterable(holders[term][-LATEST:] for term in terms))
        matches = [(count, other) for other, count in shared.items() if count >= LEAST_SHARED]
        for count, other in sorted(matches, reverse=True)[:SHOWN]:
            candidates[number].append((count, other))
            candidates[other].append((count, number))
        for term in terms:
            holders[term].append(number)
    return {
        arrivals[number].id: [arrivals[other].id for _, other in sorted(matches, reverse=True)[:SHOWN]]
        for number, matches in candidates.items()
    }
