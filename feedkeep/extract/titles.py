"""Comparing titles, and removing the one that opens an article: the front matter has it already."""

import re
from itertools import islice

from feedkeep.extract.dom import BLOCKS, HEADINGS, NOTE, Element, drop, has, raw_text, text_of, weight_of

_SEPARATOR = re.compile(
    r"\s+[-–—·•»:/]+\s+|\s*[|｜_]\s*|(?<=[^\x00-\x7f])\s*[-–—]+\s*|[-–—]+(?=[^\x00-\x7f])"
)
_OPENING_BLOCKS = 12
_OPENING_WEIGHT = 300


def folded(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def title_parts(title: str) -> list[str]:
    """`Title | Section | Site` in its parts."""
    return [part for part in _SEPARATOR.split(title) if part.strip()]


def is_title(text: str, titles: list[str]) -> bool:
    """Whether `text` is one of the titles, or one without the site's name."""
    text = folded(text)
    for title in titles if text else ():
        parts = [folded(part) for part in title_parts(title[:500])]
        longest = max(map(len, parts), default=0)
        starts = ("".join(parts[:count]) for count in range(1, len(parts) + 1))
        if text in starts or (len(text) >= longest and text in ("".join(parts[1:]), *parts)):
            return True
    return False


def drop_title(article: Element, titles: list[str]) -> None:
    passed = len((article.text or "").strip())
    leaves = (
        block
        for block in article.iterdescendants(*BLOCKS)
        if not has(block, *BLOCKS) or block.tag in HEADINGS
    )
    for block in islice((leaf for leaf in leaves if raw_text(leaf).strip()), _OPENING_BLOCKS):
        text = text_of(block)
        may_be_title = block.tag in HEADINGS or (not passed and block.tag in ("p", "div"))
        if may_be_title and is_title(text, titles) and not has(block, NOTE, "img"):
            # The only text of a short post is often its title too.
            if len(text_of(article)) > len(text) or block.tag in HEADINGS:
                drop(block)
            return
        passed += weight_of(text)
        if passed > _OPENING_WEIGHT:
            return
