"""Whether a link leads to another page of the same site."""

import re

from feedkeep.extract.dom import Element

_HOST = re.compile(r"(?:[A-Za-z][\w+.-]*:)?//([^/?#:]*)")
_SITE = re.compile(r"[^.]+\.(?:(?:com?|org|net|gov|edu|ac)\.[a-z]{2}|[^.]+)$")


def site_linked_by(address: str) -> str | None:
    """`news.example.com.cn` and `www.example.com.cn` are one site. None for a relative address."""
    host = _HOST.match(address.strip())
    if host is None:
        return None
    site = _SITE.search(host[1].lower())
    return site[0] if site else host[1].lower()


def leads_within_site(link: Element, own_sites: set[str]) -> bool:
    site = site_linked_by(link.get("href", ""))
    return site is None or site in own_sites
