"""Where each thing is in the site. Any name gives a path that is safe everywhere, and its own."""

import hashlib
import re
from functools import lru_cache

from feedkeep.files import RESERVED_ON_WINDOWS

PLAIN = re.compile(r"[a-z0-9][a-z0-9-]{0,47}")
USABLE_ID = re.compile(r"[0-9A-Za-z][\w-]{0,63}", re.ASCII)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    if PLAIN.fullmatch(name) and not RESERVED_ON_WINDOWS.fullmatch(name):
        return name
    readable = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:32].rstrip("-")
    # No plain name has an underscore, so the two kinds cannot meet.
    return f"{readable or 'x'}_{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:10]}"


def is_usable_id(article_id: str) -> bool:
    """People edit front matter, and an id becomes a folder."""
    return bool(USABLE_ID.fullmatch(article_id)) and not RESERVED_ON_WINDOWS.fullmatch(article_id)


def article_path(article_id: str) -> str:
    return f"a/{article_id}/"


def source_path(key: str) -> str:
    return f"sources/{slug(key)}/"


def category_path(category: str) -> str:
    return f"categories/{slug(category)}/"


def tag_path(tag: str) -> str:
    return f"tags/{slug(tag)}/"


def month_path(month: str) -> str:
    return f"months/{month}/"
