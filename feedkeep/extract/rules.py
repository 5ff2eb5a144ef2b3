"""A user's `sites:` rule or adapter. Once it stops matching, the general method takes over."""

import logging
from collections.abc import Callable

from cssselect import SelectorError
from lxml import etree

from feedkeep.extract.dom import Element, body_of, drop_all, make

log = logging.getLogger(__name__)

Adapter = Callable[[str, str], str | None]  # from a page's HTML and address to the article's HTML


def run_adapter(adapter: Adapter, html: str, url: str) -> str | None:
    try:
        article = adapter(html, url)
    except Exception as error:  # the user's own code
        log.warning("%s: the site's adapter failed (%r), so the general method is used", url, error)
        return None
    return article if isinstance(article, str) else None


def remove_matches(root: Element, selectors: list[str]) -> None:
    for selector in selectors:
        drop_all(element for element in _matches(root, selector) if element.tag != "body")


def mark_matches(root: Element, selector: str) -> list[Element]:
    """Wraps each outermost match, so that it can be found after tidying has replaced or hidden it."""
    matches = _matches(root, selector)
    matched = set(matches)
    wrappers = []
    for element in matches:
        if element.tag in ("html", "body"):
            return [body_of(root)]
        if matched.isdisjoint(element.iterancestors()):
            for outer in [element, *element.iterancestors()]:
                for name in ("hidden", "aria-hidden", "style"):
                    outer.attrib.pop(name, None)
            element.addprevious(wrapper := make(element, "div"))
            wrapper.tail, element.tail = element.tail, None
            wrapper.append(element)
            wrappers.append(wrapper)
    return wrappers


def _matches(root: Element, selector: str) -> list[Element]:
    try:
        return root.cssselect(selector)
    except (SelectorError, etree.XPathError) as error:
        log.warning(
            "sites: %r is no CSS selector that can be used (%s); correct it in site_config.yaml",
            selector,
            error,
        )
        return []
