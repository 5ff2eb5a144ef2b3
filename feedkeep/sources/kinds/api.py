"""Asking a JSON API, page after page."""

import re
from collections.abc import AsyncIterator, Mapping
from typing import Any

from feedkeep.errors import FeedkeepError
from feedkeep.files import decode
from feedkeep.net.client import Client
from feedkeep.net.limits import FEED_LIMIT
from feedkeep.net.response import Response
from feedkeep.settings.secrets import expand
from feedkeep.sources import fields
from feedkeep.sources.json_values import json_content_type, load_json

MOST_PAGES = 50
NEXT_LINK = re.compile(r"""<([^<>]+)>[^<]*;\s*rel\s*=\s*["']?next\b""", re.I)


def filled_in(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: expand(value) for name, value in headers.items()}


async def json_pages(
    client: Client, url: str, headers: Mapping[str, str], accept: str = "application/json"
) -> AsyncIterator[Any]:
    """The answer at `url`, then each that a `Link` header calls the next. Only its host gets the headers."""
    visited = [url]
    while len(visited) <= MOST_PAGES:
        response = await client.get(
            visited[-1], found_in=url, headers=headers, accept=accept, limit=FEED_LIMIT
        )
        yield _json_of(response)
        link = NEXT_LINK.search(response.headers.get("link", ""))
        following = fields.web_address(link[1], response.url) if link else None
        if following is None or following in visited:
            return
        visited.append(following)


def _json_of(response: Response) -> Any:
    text = decode(response.body, json_content_type(response.content_type))
    if text.lstrip().startswith("<"):
        raise FeedkeepError("the address gives a web page or XML, not JSON")
    return load_json(text)
