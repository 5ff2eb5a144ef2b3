"""The tokens that Pagefind indexes for a passage. static/search/tokens.js asks for the same ones.

First come tokens in the order of the text, so that their positions can be compared:

    短视频      ^短 短视 视频 频$       overlapping pairs, with the edges of the run
    word       ^word
    word 短    ^word ^^drow ^短 短$    before CJK also backwards, so that `Map接口` finds `HashMap接口`

Then, in no order, those that only say that the passage holds something:

    短 stem$   each CJK character and each stem, once for each level of its count
    word ord   each ending of each word, so that a search by prefix finds any part of a word

Pagefind would drop the marks and signs, so they are written as digits, and a real digit follows a 0.
"""

from collections import Counter
from functools import lru_cache
from itertools import chain, islice
from operator import add

from feedkeep.site.search.passage import Passage, is_cjk, level_of

SPELLING = str.maketrans({digit: f"0{digit}" for digit in "0123456789"} | {"+": "0p", "#": "0s"})
START = "7"  # ^
END = "8"  # $
# Pagefind matches by prefix, or else takes the nearest shorter word. This after every token stops both.
STOP = "9"

SHORTEST_PART = 3
# Longer words are encoded data. With this and the next limit, no one article can swell the index.
LONGEST_SPLIT_WORD = 64
MOST_ENDINGS = 60_000


def tokens_of(passage: Passage) -> list[str]:
    tokens: list[str] = []
    cjk_runs = []
    word_before = None
    for run in passage.runs:
        if is_cjk(run):
            if word_before:
                tokens.append(START + START + _spell(word_before[::-1]))
            tokens += map(add, START + run, run + END)
            cjk_runs.append(run)
            word_before = None
        else:
            tokens.append(START + _spell(run))
            word_before = run

    for character, count in Counter("".join(cjk_runs)).items():
        tokens += [character] * level_of(count)
    for stem, count in passage.stems.items():
        tokens += [_spell(stem) + END] * level_of(count)
    tokens += islice(dict.fromkeys(chain.from_iterable(map(_endings, passage.words))), MOST_ENDINGS)
    return tokens


def as_text(tokens: list[str]) -> str:
    return f"{STOP} ".join([*tokens, ""])


@lru_cache(maxsize=30_000)
def _spell(word: str) -> str:
    return word.translate(SPELLING)


@lru_cache(maxsize=20_000)
def _endings(word: str) -> tuple[str, ...]:
    starts = len(word) - SHORTEST_PART + 1 if len(word) <= LONGEST_SPLIT_WORD else 1
    return tuple(word[start:].translate(SPELLING) for start in range(starts))
