"""trafilatura's view of which text is the article. It finds an article well, and we write it out ourselves."""

from copy import deepcopy

from lxml import etree
from trafilatura import bare_extraction
from trafilatura.settings import Extractor

from feedkeep.extract.dom import MATH, NOTE, Element

# Its time grows faster than the page, so a huge one is judged by our own measures alone.
_MAX_ELEMENTS = 15_000
_LINE_TAGS = ("p", "head", "item", "cell", "quote", "code", "lb", "list", "row")


def kept_text(body: Element, thorough: bool = False) -> str:
    """One block a line. `thorough` lets it try its slower methods too."""
    if body.xpath("count(.//*)") > _MAX_ELEMENTS:
        return ""
    page = body.makeelement("html")
    page.append(deepcopy(body))
    etree.strip_elements(page, MATH, NOTE, with_tail=False)
    options = Extractor(output_format="python", fast=not thorough, comments=False)
    document = bare_extraction(page, options=options)
    if document is None or isinstance(document, dict):
        return ""
    for line in document.body.iter(*_LINE_TAGS):
        line.text = "\n" + (line.text or "")
        line.tail = "\n" + (line.tail or "")
    return "".join(map(str, document.body.itertext()))
