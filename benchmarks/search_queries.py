"""Queries drawn at random from the articles, each with the articles that a substring search finds."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

import lxml.html
import snowballstemmer

from feedkeep.text import chinese
from feedkeep.text.markdown import to_html

HAN = "[\u4e00-\u9fff]"
# A query that most articles hold says little about precision.
MOST_HOLDERS = 60

Query = tuple[str, set[str]]


def plain_text(title: str, markdown: str) -> str:
    """Made without the code under test: what a browser would show, and the descriptions of images."""
    page = lxml.html.fromstring(f"<div>{to_html(markdown)}</div>")
    descriptions = [image.get("alt", "") for image in page.iter("img")]
    return "\n".join([title, page.text_content(), *descriptions]).lower()


class Queries:
    def __init__(self, texts: dict[str, str], seed: int) -> None:
        self._texts = texts
        self._chance = random.Random(seed)
        self._stem = snowballstemmer.stemmer("english").stemWord
        self._holders_of_stem: defaultdict[str, set[str]] = defaultdict(set)
        for name, text in texts.items():
            for word in set(re.findall("[a-z0-9]+", text)):
                self._holders_of_stem[self._stem(word)].add(name)

    def by_class(self, count: int) -> dict[str, list[Query]]:
        english = self._matching(r"\b[a-z]{5,}\b")
        classes = {
            "One character": (self._matching(HAN), self._holding),
            "Word": (self._words, self._holding),
            "Compound": (self._compounds, self._holding),
            "Part of a word": (self._parts, self._holding),
            "Remembered fragment": (self._matching(f"{HAN}{{7,16}}"), self._holding),
            "Mixed": (self._matching(rf"[a-z]{{2,}}{HAN}{{2}}"), self._holding_with_any_gap),
            "English, stemmed": (english, self._holding_any_form),
            "English prefix": (self._matching(r"\b[a-z]{5}(?=[a-z]{3})"), self._holding_any_form),
            "Quoted phrase": (self._phrases, self._holding_phrase),
        }
        return {name: self._draw(count, *ways) for name, ways in classes.items()}

    def _draw(
        self, count: int, candidates: Callable[[str], Iterable[str]], truth: Callable[[str], set[str]]
    ) -> list[Query]:
        drawn: dict[str, set[str]] = {}
        texts = list(self._texts.values())
        while len(drawn) < count:
            if choices := list(candidates(self._chance.choice(texts))):
                query = self._chance.choice(choices)
                if 0 < len(holders := truth(query)) <= MOST_HOLDERS:
                    drawn[query] = holders
        return list(drawn.items())

    def _matching(self, pattern: str) -> Callable[[str], list[str]]:
        return re.compile(pattern).findall

    def _cut(self, text: str) -> list[str]:
        """The words of one of its Chinese clauses."""
        clauses = re.findall(f"{HAN}{{6,}}", text)
        return chinese.cut(self._chance.choice(clauses)) if clauses else []

    def _words(self, text: str) -> list[str]:
        return [word for word in self._cut(text) if len(word) > 1]

    def _compounds(self, text: str) -> list[str]:
        pairs = pairwise(self._cut(text))
        return [first + second for first, second in pairs if min(len(first), len(second)) > 1]

    def _parts(self, text: str) -> list[str]:
        return [part for word in self._cut(text) if len(word) > 2 for part in (word[:2], word[-2:])]

    def _phrases(self, text: str) -> list[str]:
        return [f'"{words}"' for words in re.findall(r"(?<= )[a-z]+(?: [a-z]+){1,3}(?= )", text)]

    def _holding(self, query: str) -> set[str]:
        return {name for name, text in self._texts.items() if query in text}

    def _holding_any_form(self, query: str) -> set[str]:
        return self._holding(query) | self._holders_of_stem[self._stem(query)]

    def _holding_with_any_gap(self, query: str) -> set[str]:
        """Authors differ on the space in `AI 编程`."""
        return self._holding(query) | self._holding(f"{query[:-2]} {query[-2:]}")

    def _holding_phrase(self, query: str) -> set[str]:
        words = r"[\W_]+".join(query.strip('"').split())
        phrase = re.compile(f"(?<![a-z0-9]){words}(?![a-z0-9])")
        return {name for name, text in self._texts.items() if phrase.search(text)}
