"""Text in the form that searches compare: folded words and runs of CJK characters, and nothing else."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from feedkeep.text.markdown import visible_text
from feedkeep.text.scripts import CJK, fold
from feedkeep.text.words import stem

# static/search/text.js has the same rule. Signs belong to a word only as in `C++` and `C#`.
LETTER = rf"[^\W_{CJK}]"
RUN = re.compile(rf"[{CJK}]+|[a-z]#(?!{LETTER})|{LETTER}+(?:\+\+)?")
CJK_CHARACTER = re.compile(f"[{CJK}]")
HIGHEST_LEVEL = 5


def runs_of(text: str) -> list[str]:
    return RUN.findall(fold(text))


def is_cjk(run: str) -> bool:
    return not run.isascii() and CJK_CHARACTER.match(run) is not None


def level_of(count: int) -> int:
    """A count, coarsely: level 1 is once, 2 is twice or more, 3 is four times or more, and so on."""
    return min(count.bit_length(), HIGHEST_LEVEL)


@dataclass(frozen=True)
class Passage:
    """An article's title, or its text."""

    runs: list[str]
    words: list[str]  # the runs that are not CJK, each once
    stems: Counter[str]

    @classmethod
    def of(cls, text: str) -> "Passage":
        runs = runs_of(text)
        counts = {run: count for run, count in Counter(runs).items() if not is_cjk(run)}
        stems: Counter[str] = Counter()
        for word, count in counts.items():
            stems[stem(word)] += count
        return cls(runs, list(counts), stems)

    @property
    def length(self) -> int:
        """In hundreds of characters."""
        return sum(map(len, self.runs)) // 100 + 1


def searchable_text(markdown: str) -> str:
    return visible_text(markdown, image_descriptions=True)


@cache
def reading_rules() -> bytes:
    """Changes whenever the same Markdown could give another passage."""
    package = Path(__file__).parents[2]
    files = ["site/search/passage.py", "text/markdown.py", "text/scripts.py", "text/words.py"]
    return b"".join((package / name).read_bytes() for name in files)
