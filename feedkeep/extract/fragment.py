"""The text of a feed's item or of an import, as Markdown."""

from feedkeep.extract.dom import absolute, drop_all, parse_fragment
from feedkeep.extract.markdown.blocks import write_markdown


def fragment_to_markdown(html: str, base_url: str | None, title: str | None = None) -> str:
    body = parse_fragment(html)
    drop_all(body.iter("script", "style"))
    for element in body.iter("a", "img"):
        name = "href" if element.tag == "a" else "src"
        element.set(name, absolute(base_url, element.get(name, "")) or "")
    return write_markdown(body)
