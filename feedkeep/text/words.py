"""Text as a list of comparable words."""

import re
from functools import lru_cache

import snowballstemmer

from feedkeep.text import chinese
from feedkeep.text.scripts import CJK, HAN, HANGUL, KANA, fold

WORD = re.compile(
    rf"(?P<han>[{HAN}]+)|[{KANA}]+|[{HANGUL}]+|[^\W_{CJK}]+(?:(?:\+\+|#)(?![^\W_{CJK}]))?",
)


def words(text: str) -> list[str]:
    """Folded and stemmed. Only a text with Han characters loads jieba."""
    found: list[str] = []
    for match in WORD.finditer(fold(text)):
        if match["han"]:
            found += chinese.cut(match[0])
        else:
            found.append(stem(match[0]))
    return found


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The English stem of a folded word."""
    if not (word.isascii() and word.isalnum()):
        return word
    # A stemmer is cheap to make, and must not be shared between threads.
    stemmed: str = snowballstemmer.stemmer("english").stemWord(word)
    return stemmed
