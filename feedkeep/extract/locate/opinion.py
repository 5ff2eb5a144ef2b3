"""trafilatura's view of which text is the article. It finds one well, and we write it out ourselves."""

import warnings
from copy import deepcopy

from lxml import etree

from feedkeep.extract.dom import MATH, NOTE, Element
from feedkeep.extract.locate.survey import Survey

# Its time grows faster than the page, so a huge one is judged by our own measures alone.
_MAX_ELEMENTS = 15_000
_LINE_TAGS = ("p", "head", "item", "cell", "quote", "code", "lb", "list", "row")
_PROBE = 14  # characters
_PROBES = 5


def shares_kept(survey: Survey) -> dict[Element, float]:
    """For each passage, how much of it trafilatura kept. Empty if it has no opinion."""
    lines = ["".join(line.split()) for line in _kept_text(survey.body).split("\n")]
    whole_lines, text = set(lines), "".join(lines)
    if not text:
        return {}
    return {block: _share(passage.text, whole_lines, text) for block, passage in survey.passages.items()}


def _kept_text(body: Element) -> str:
    if sum(1 for _ in body.iter()) > _MAX_ELEMENTS:
        return ""
    # Slow to load. Its downloader, which we never use, warns of a missing SOCKS library.
    with warnings.catch_warnings(action="ignore"):
        from trafilatura import bare_extraction
        from trafilatura.settings import Extractor

    page = body.makeelement("html")
    page.append(deepcopy(body))
    etree.strip_elements(page, MATH, NOTE, with_tail=False)
    document = bare_extraction(page, options=Extractor(output_format="python", fast=True, comments=False))
    if document is None or isinstance(document, dict):
        return ""
    for line in document.body.iter(*_LINE_TAGS):
        line.text = "\n" + (line.text or "")
        line.tail = "\n" + (line.tail or "")
    return "".join(map(str, document.body.itertext()))


def _share(passage: str, kept_lines: set[str], kept_text: str) -> float:
    passage = "".join(passage.split())
    if passage in kept_lines:
        return 1
    if len(passage) < _PROBE:
        return 0
    starts = {(len(passage) - _PROBE) * step // (_PROBES - 1) for step in range(_PROBES)}
    return sum(passage[start : start + _PROBE] in kept_text for start in starts) / len(starts)
