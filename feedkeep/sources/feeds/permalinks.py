"""Tells a post's own address from the one that it points at."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

from feedkeep.model import Item
from feedkeep.sources.fields import unescape, visible_length, web_address
from feedkeep.text.characters import TAG

ANCHOR = re.compile(r"<a\s([^<>]*+)>(.{0,80}?)</a>", re.I | re.S)
HREF = re.compile(r"""href\s*=\s*["']([^"']+)""", re.I)
PERMALINK_LABEL = re.compile(r"perma(nent )?link|永久链接|^\W*[★∞]\W*$", re.I)
# What an aggregator writes in place of a text.
LISTING_LINE = re.compile(r"(Article URL|Comments URL|Points|# Comments): *(\S+)")
LONGEST_LISTING = 2000


def domain_of(address: str | None) -> str:
    return (urlsplit(address or "").hostname or "").removeprefix("www.")


def same_site(first: str | None, second: str | None) -> bool:
    one, other = domain_of(first), domain_of(second)
    return bool(one and other) and (f".{one}".endswith(f".{other}") or f".{other}".endswith(f".{one}"))


def as_link_post(item: Item, site_url: str | None, related: list[str], guid_url: str | None) -> Item:
    """A link blog gives the target as the item's link. The post is the comment, at its own address."""
    if not item.url or not item.html or not site_url:
        return item
    if same_site(item.url, site_url):
        return item
    candidates = [*related, *_labelled_permalinks(item)]
    # A GUID on the site proves less, as a feed's links may go through a counter or a new domain.
    if guid_url and guid_url != item.comments_url and item.url in unescape(item.html):
        candidates.append(guid_url)
    own = next((address for address in candidates if same_site(address, site_url)), None)
    if own is None:
        return item
    base_url = own if item.base_url == item.url else item.base_url
    return replace(item, url=own, links_to=item.url, base_url=base_url, whole=True)


def _labelled_permalinks(item: Item) -> list[str]:
    addresses = []
    for attributes, label in ANCHOR.findall(item.html or ""):
        is_permalink = PERMALINK_LABEL.search(unescape(label)) or PERMALINK_LABEL.search(attributes)
        if is_permalink and (href := HREF.search(attributes)):
            addresses.append(web_address(unescape(href[1]), item.base_url))
    return [address for address in addresses if address]


def listing_facts(markup: str | None) -> dict[str, str] | None:
    """For a description that is only a link to a discussion: its facts by label. Else None."""
    if not markup or len(markup) > LONGEST_LISTING:
        return None
    anchor = ANCHOR.search(markup)
    text = unescape(TAG.sub(" ", markup))
    if (
        anchor
        and text.strip().lower() in ("comments", "discuss", "评论")
        and (href := HREF.search(anchor[1]))
    ):
        return {"Comments URL": unescape(href[1])}
    facts = dict(LISTING_LINE.findall(text))
    return facts if facts and not visible_length(LISTING_LINE.sub("", text)) else None
