"""A fetched document to its article."""

from collections.abc import Callable

import trafilatura

from feedkeep.extract.result import Page
from feedkeep.files import decode
from feedkeep.settings.schema import HostSettings

Adapter = Callable[[str, str], str | None]
_NO_RULE = HostSettings()


def extract_page(
    body: bytes,
    content_type: str | None,
    url: str,
    *,
    title: str | None = None,
    rule: HostSettings = _NO_RULE,
    adapter: Adapter | None = None,
    metadata: bool = True,
) -> Page:
    html = decode(body, content_type)
    markdown = trafilatura.extract(html, url=url, output_format="markdown", include_comments=False) or ""
    return Page(markdown, problem=None if markdown else "no text")


def join_pages(markdowns: list[str]) -> str:
    return "\n\n".join(markdowns)
