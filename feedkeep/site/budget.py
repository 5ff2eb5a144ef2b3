"""What to leave out, so that the site fits `site.max_articles` and `site.max_megabytes`.

All that may be left out stands in one order, so a plan is a number: how many of these cuts are made.
First the oldest articles lose their text. Saved and starred ones never do, but last of all the oldest
of them lose their stored images.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from feedkeep.cache import read_cached, write_cached
from feedkeep.model import Article
from feedkeep.reading.library import Library
from feedkeep.settings.schema import SiteSettings

STORED_IMAGE = re.compile(
    r"\.\./\.\./\.\./(images/\w+/[\w-]+\.(?:avif|bmp|gif|ico|jpe?g|png|svg|webp))\b", re.ASCII
)
# First guesses, which measuring then corrects: pages and search index against Markdown.
BYTES_AN_ARTICLE = 9_000
BYTES_A_TEXT_BYTE = 2.5
# Cutting a little more than needed leaves room for many runs that then change no old page.
AIM = 0.96
FULL_ENOUGH = 0.9
MOST_REFINEMENTS = 3

Facts = tuple[int, tuple[str, ...]]  # the size of an article's text, and the stored images that it names


@dataclass(frozen=True)
class Plan:
    whole: set[str]
    images: dict[str, tuple[str, ...]]
    without_images: int


class Budget:
    def __init__(self, library: Library, settings: SiteSettings, cache_folder: Path) -> None:
        self.limit = settings.max_megabytes * 1_000_000
        self._articles = library.articles
        self._memory = cache_folder / "cuts"
        facts = _learn_facts(library, cache_folder / "facts")
        sizes = _image_sizes(library, facts)
        self._images = {
            article_id: present
            for article_id, (_, images) in facts.items()
            if (present := tuple(image for image in images if image in sizes))
        }
        kept = {a.id for a in library.articles if a.saved or library.reading.of(a).starred}
        oldest_first = [article.id for article in reversed(library.articles)]
        self._texts = [article_id for article_id in oldest_first if article_id not in kept]
        self._pictures = [name for name in oldest_first if name in kept and name in self._images]
        allowed = len(self._texts) if settings.max_articles is None else settings.max_articles
        self._fewest = max(len(self._texts) - allowed, 0)

        savings = []
        for article_id in reversed(self._texts + self._pictures):
            # An image goes only with the last article that shows it.
            images = sum(sizes.pop(image, 0) for image in self._images.get(article_id, ()))
            savings.append(images + (0 if article_id in kept else facts[article_id][0] * BYTES_A_TEXT_BYTE))
        self._saved_by = [0.0, *accumulate(reversed(savings))]
        kept_text = sum(facts[article_id][0] for article_id in kept) * BYTES_A_TEXT_BYTE
        self._guess = self._saved_by[-1] + kept_text + len(library.articles) * BYTES_AN_ARTICLE

    def fit(self, build: Callable[[Plan], int]) -> Plan:
        """`build` writes the site and gives its size. It is called once unless the limit is near."""
        most = len(self._saved_by) - 1
        remembered = (read_cached(self._memory, dict[str, int]) or {}).get(str(self.limit))
        cuts = self._cuts_to_fit(0, self._guess, 1.0) if remembered is None else remembered
        cuts = min(max(cuts, self._fewest), most)
        sizes: dict[int, int] = {}
        while True:
            plan = self._plan(cuts)
            sizes[cuts] = build(plan)
            better = self._next(cuts, sizes)
            if better == cuts:
                write_cached(self._memory, {str(self.limit): cuts if cuts > self._fewest else 0})
                return plan
            cuts = better

    def _next(self, cuts: int, sizes: dict[int, int]) -> int:
        most = len(self._saved_by) - 1
        size = sizes[cuts]
        estimate = self._cuts_to_fit(cuts, size, self._scale(sizes))
        if size > self.limit:
            fitting = [tried for tried in sizes if tried > cuts and sizes[tried] <= self.limit]
            return min(max(estimate, cuts + 1), *fitting, most)
        is_full = size >= FULL_ENOUGH * self.limit and estimate > self._fewest
        if is_full or len(sizes) > MOST_REFINEMENTS:
            return cuts
        too_large = [tried + 1 for tried in sizes if sizes[tried] > self.limit]
        return min(max([estimate, *too_large]), cuts)

    def _cuts_to_fit(self, cuts: int, size: float, scale: float) -> int:
        """From the size with `cuts` made. `scale` is true savings against estimated ones."""
        if size + scale * (self._saved_by[cuts] - self._saved_by[self._fewest]) <= self.limit:
            return self._fewest
        needed = self._saved_by[cuts] + (size - AIM * self.limit) / scale
        return max(bisect_left(self._saved_by, needed), self._fewest)

    def _scale(self, sizes: dict[int, int]) -> float:
        few, many = min(sizes), max(sizes)
        estimated = self._saved_by[many] - self._saved_by[few]
        return max((sizes[few] - sizes[many]) / estimated, 0.1) if estimated else 1.0

    def _plan(self, cuts: int) -> Plan:
        whole = {article.id for article in self._articles}.difference(self._texts[:cuts])
        bare = set(self._pictures[: max(cuts - len(self._texts), 0)])
        images = {name: paths for name, paths in self._images.items() if name in whole and name not in bare}
        return Plan(whole, images, len(bare))


def _learn_facts(library: Library, file: Path) -> dict[str, Facts]:
    known = read_cached(file, dict[str, Facts]) or {}
    current = {a.digest: known.get(a.digest) or _read_facts(library, a) for a in library.articles}
    if current != known:
        write_cached(file, current)
    return {article.id: current[article.digest] for article in library.articles}


def _read_facts(library: Library, article: Article) -> Facts:
    body = library.body(article)
    return len(body.encode(errors="replace")), tuple(dict.fromkeys(STORED_IMAGE.findall(body)))


def _image_sizes(library: Library, facts: dict[str, Facts]) -> dict[str, int]:
    files = {image: library.archive.folder / image for _, images in facts.values() for image in images}
    return {image: file.stat().st_size for image, file in files.items() if file.is_file()}
