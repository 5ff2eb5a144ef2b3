"""The steps that pages and feed text share: tidying a tree, and writing a part of it as Markdown."""

import re
from dataclasses import dataclass

from feedkeep.extract.dom import NOTE, Element
from feedkeep.extract.markdown.blocks import indent, write_markdown
from feedkeep.extract.tidy.code import tidy_code
from feedkeep.extract.tidy.embeds import tidy_embeds
from feedkeep.extract.tidy.hidden import drop_hidden, drop_non_text
from feedkeep.extract.tidy.images import open_noscripts, tidy_images
from feedkeep.extract.tidy.index import ClassIndex
from feedkeep.extract.tidy.links import tidy_links
from feedkeep.extract.tidy.math import tidy_math
from feedkeep.extract.tidy.notes import Notes, take_notes
from feedkeep.extract.tidy.structure import tidy_structure
from feedkeep.extract.tidy.tex import tidy_tex
from feedkeep.extract.titles import drop_title

_RULES_AT_THE_ENDS = re.compile(r"\A(?:---(?:\n\n|\Z))+|(?:\n\n---)+\Z")


@dataclass(frozen=True, slots=True)
class Tidied:
    body: Element
    notes: Notes
    base_url: str | None
    renders_tex: bool  # the page loads MathJax or KaTeX, so its dollar signs are more likely math


def tidy(body: Element, base_url: str | None, renders_tex: bool = False) -> Tidied:
    """Edits `body`. Math, code and notes go first, since parts of them are hidden or in scripts."""
    index = ClassIndex(body)
    open_noscripts(body)
    tidy_math(body, index)
    tidy_code(body, index)
    tidy_embeds(body, base_url)
    drop_non_text(body)
    notes = take_notes(body, index)
    drop_hidden(body, index)
    tidy_structure(body, index)
    return Tidied(body, notes, base_url, renders_tex)


def to_markdown(article: Element, tidied: Tidied, titles: list[str]) -> str:
    """`article` is the tidied body or a part of it."""
    drop_title(article, titles)
    notes = _number_notes(article, tidied.notes)
    for root in [article, *notes]:
        tidy_images(root, tidied.base_url)
        tidy_tex(root, tidied.renders_tex)
    tidy_links([article, *notes], tidied.base_url)
    blocks = [_RULES_AT_THE_ENDS.sub("", write_markdown(article))]
    for number, note in enumerate(notes, 1):
        blocks.append(indent(write_markdown(note), f"[^{number}]: ", "    ").rstrip())
    return "\n\n".join(filter(None, blocks))


def _number_notes(article: Element, notes: Notes) -> list[Element]:
    """Numbers the marks in reading order. Returns the notes that the article, or one of its notes, cites."""
    numbers: dict[str, int] = {}
    texts = [article]
    for text in texts:
        for mark in text.iter(NOTE):
            key = mark.get("key", "")
            if key not in numbers and key in notes.texts:
                numbers[key] = len(texts)
                texts.append(notes.texts[key])
            mark.set("number", str(numbers.get(key, "?")))
    return texts[1:]
