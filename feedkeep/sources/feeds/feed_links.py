"""Where a site's feed may be: by what its page says, and by how its address looks. All pure."""

import re
from urllib.parse import parse_qs, urlsplit

from feedkeep.extract import dom
from feedkeep.sources import fields

FEED_TYPE = re.compile(r"(?:rss|atom|rdf)\+xml|feed\+json|^(?:application|text)/(?:xml|rss)", re.I)
FEED_PATH = re.compile(r"(?:\.(?:xml|rss|atom|rdf)|/(?:feeds?|rss2?|atom)(?:\.\w+)?)/?$|/feeds?/", re.I)
FEED_LABEL = re.compile(r"\b(?:rss|atom|feed)\b|订阅", re.I)
COMMENTS = re.compile(r"comments?\b|评论", re.I)
USUAL_PATHS = ("feed", "rss", "feed.xml", "atom.xml", "index.xml", "rss.xml", "feed.json")
YOUTUBE_FEEDS = "https://www.youtube.com/feeds/videos.xml"


def seems_a_feed(address: str) -> bool:
    parts = urlsplit(address)
    return bool(FEED_PATH.search(parts.path)) or (parts.hostname or "").startswith(("feed", "rss."))


def feed_of_service(address: str) -> str | None:
    """For the services whose pages do not name the feed that people want."""
    parts = urlsplit(address)
    host = re.sub(r"^(?:www|m|music)\.", "", parts.hostname or "")
    steps = [step for step in parts.path.split("/") if step]
    if host == "youtube.com":
        return _youtube_feed(steps, parse_qs(parts.query))
    if host == "github.com" and steps and not parts.path.endswith(".atom"):
        return f"https://github.com/{_github_path(steps)}.atom"
    return None


def _youtube_feed(steps: list[str], query: dict[str, list[str]]) -> str | None:
    match steps:
        case ["channel", channel, *_]:
            return f"{YOUTUBE_FEEDS}?channel_id={channel}"
        case ["user", user, *_]:
            return f"{YOUTUBE_FEEDS}?user={user}"
        case ["playlist" | "watch"] if "list" in query:
            return f"{YOUTUBE_FEEDS}?playlist_id={query['list'][0]}"
    # The page of an `@handle` announces its feed.
    return None


def _github_path(steps: list[str]) -> str:
    match steps:
        case [_] | [_, _, "tags"] | [_, _, "commits", *_]:
            return "/".join(steps)
    return f"{steps[0]}/{steps[1].removesuffix('.git')}/releases"


def announced_feeds(page: dom.Element, url: str) -> list[str]:
    """In the page's order, but feeds of comments last."""
    links = [link for link in page.iter("link") if _announces_feed(link)]
    links.sort(key=lambda link: bool(COMMENTS.search(f"{link.get('title', '')} {link.get('href', '')}")))
    return _addresses(links, page, url)


def _announces_feed(link: dom.Element) -> bool:
    relations, kind, href = link.get("rel", "").lower().split(), link.get("type", ""), link.get("href", "")
    # WordPress announces its API and oEmbed in the same way.
    is_feed_type = FEED_TYPE.search(kind) or ("json" in kind and "feed" in href)
    return "feed" in relations or bool("alternate" in relations and is_feed_type and "oembed" not in kind)


def linked_feeds(page: dom.Element, url: str) -> list[str]:
    """What the page offers people to click."""
    links = [link for link in page.iter("a") if _seems_link_to_feed(link)]
    return _addresses(links, page, url)


def _seems_link_to_feed(link: dom.Element) -> bool:
    label = f"{dom.text_of(link)} {link.get('title', '')}"
    return bool(FEED_PATH.search(link.get("href", "")) or (len(label) < 30 and FEED_LABEL.search(label)))


def usual_places(url: str) -> list[str]:
    folder = url.partition("?")[0].partition("#")[0]
    if not re.search(r"\.(?:html?|php|aspx?)$", urlsplit(folder).path):
        folder = folder.rstrip("/") + "/"
    places = (fields.web_address(start + path, folder) for start in ("", "/") for path in USUAL_PATHS)
    return list(dict.fromkeys(filter(None, places)))


def _addresses(links: list[dom.Element], page: dom.Element, url: str) -> list[str]:
    base = next((fields.web_address(base.get("href"), url) for base in page.iter("base")), None) or url
    hrefs = (link.get("href", "").strip() for link in links)
    found = (
        fields.typed_address(href) if href.startswith("feed:") else fields.web_address(href, base)
        for href in hrefs
    )
    # A page must not be able to make us send a variable's value.
    return list(dict.fromkeys(address.replace("${", "$%7B") for address in found if address))
