"""What the tags, classes and ids of an element say about its part in the page."""

import re
from enum import Enum, auto
from functools import lru_cache

from feedkeep.extract.dom import HEADINGS, Element, names_of, tag_of, word_set


class Role(Enum):
    NONE = auto()
    BODY = auto()  # the article's text, by a platform's convention
    APART = auto()  # another part of the page, however much text it has
    CLUTTER = auto()  # furniture, if it is small beside the article


_BODY = re.compile(
    r"""(?:^|-)(?:(?:entry|post|article|art|story|blog|news|rich-media|markdown|gh|kg|td-post|available|single)
        -{0,2}(?:content|body|text|txt|cont|con)|artibody|articlebody|postbody|postmessage-\d+|js-content
        |content-views|post-rich-text|trs-editor|trs-ueditor|mw-parser-output|theme-doc-markdown|vp-doc
        |md-typeset|ltx-document|zoom|ucap-content|pages-content)$""",
    re.VERBOSE,
)
_APART = re.compile(
    r"""\b(?:comments?|commentlist|disqus|respond|replies|pinglun|cookies?|consent|gdpr|onetrust|didomi
    |sidebar|side-bar|footer|foot|related\w*|recommend\w*|recirc\w*|outbrain|taboola|popup|modal|dialog|newsletter
    |xgxw|xgyd|tuijian|copyright|disclaimer)\b""",
    re.VERBOSE,
)
_CLUTTER = re.compile(
    r"""\b(?:share\w*|sharing|bdshare\w*|bshare|addthis|addtoany|social|sociable|fenxiang|likes?|vote|rating|digg
    |nav|navbar|navbox|navigation|menu|breadcrumbs?|crumbs?|pager|pagination|paging|page-links|prev|previous
    |next-(?:post|article|story)|prenext|toolbar|tools|actions|toc|table-of-contents|tags|tag-list|keywords
    |categories|catlinks|ads?|adv|advert\w*|adsbygoogle|sponsor\w*|promo\w*|dfp|cta|subscribe|subscription|signup
    |sign-up|login|donate|reward|qrcode|qr-code|ewm|byline|authors?|bio|meta|metadata|dateline|timestamp|post-info
    |article-info|entry-info|post-date|reading-time|trending|popular|most-read|more-stories|read-more|read-next
    |also-read|see-also|teaser|noprint|nocontent|print|editor|zrbj|statement|feedback|search|skip-link|paywall
    |upgrade|eyebrow|kicker|avatar)\b""",
    re.VERBOSE,
)
# Classes that describe a post or a layout, and so may hold any word.
_DESCRIPTIVE = re.compile(
    r"^(?:tag|category|has|with|no|is|not|format|type|status|topic|series|language|js-is)-|[:\[]"
    r"|(?:trs|ql|rich|text|md|w-e|markdown)-editor|editor-(?:content|view|container|preview)"
)
_APART_TAGS = word_set("nav footer")
_APART_ROLES = word_set("navigation complementary contentinfo banner dialog alertdialog search menu menubar")


def role_of(element: Element) -> Role:
    tag = tag_of(element)
    if tag in _APART_TAGS or element.get("role") in _APART_ROLES:
        return Role.APART
    if "articleBody" in element.get("itemprop", ""):
        return Role.BODY
    # A heading's or a section's id is made of its own words.
    if tag in HEADINGS or (element.get("id") and _is_named_for_heading(element)):
        return _role_by_names(
            names_of(element).rpartition(" ")[0] if element.get("id") else names_of(element)
        )
    return _role_by_names(names_of(element))


def _is_named_for_heading(element: Element) -> bool:
    is_section = element.tag == "section" or "section" in element.get("class", "").split()
    opens_with_heading = any(child.tag in HEADINGS for child in element[:2])
    return is_section and opens_with_heading and element.get("id") != "comments"


@lru_cache(maxsize=4096)
def _role_by_names(names: str) -> Role:
    words = [name for name in names.split() if not _DESCRIPTIVE.search(name)]
    is_apart = any(_APART.search(word) for word in words)
    if any(_BODY.search(word) and not _APART.search(word) and not _CLUTTER.search(word) for word in words):
        return Role.BODY
    if is_apart:
        return Role.APART
    return Role.CLUTTER if any(_CLUTTER.search(word) for word in words) else Role.NONE
