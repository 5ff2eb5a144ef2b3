"""Footnotes, endnotes and sidenotes: each mark becomes a note element, and each text is set aside."""

import re
from collections import defaultdict
from itertools import islice
from urllib.parse import unquote

from feedkeep.extract.dom import (
    BLOCKS,
    HEADINGS,
    NOTE,
    Element,
    contains,
    drop,
    has,
    inside,
    make,
    names_of,
    raw_text,
    replace,
    text_of,
)
from feedkeep.extract.tidy.index import ClassIndex
from feedkeep.extract.tidy.note_bodies import (
    LABEL,
    NOTES_HEADING,
    clean_note,
    cut_note,
    is_label,
    opening_block,
)

_NOTE_NAME = re.compile(
    r"(?:foot|end|side)-?note|noteref|\bfn(?:ref)?(?:\b|\d)|ftnt?|\bedn|cite-note|biblioref"
)
_CROSS_REFERENCE = re.compile(
    r"equation|\beqn?\b|theorem|\bthm|lemma|figure|\bfig\b|listing|comment|\bline\b"
)
_INLINE_NOTES = """
    sidenote marginnote side-note margin-note ltx_note inline-footnote footnote-inline footnoteContent
    modern-footnotes-footnote__note footnote-tooltip footnote_tooltip footnote aside-note
"""
_INLINE_MARK = re.compile(
    r"margin-toggle|(?:side|foot)notes?-(?:number|mark|ref|label|toggle)|footnotes-footnote"
)
# `m²` and `10³` are powers.
_BASE_OF_POWER = re.compile(r"(?:\d|(?<![A-Za-z])(?:[A-Za-z]|[ckm]m|ft|in))$")


class Notes:
    """The text of each note by its key, in no order. The keys are on the marks left in the page."""

    def __init__(self, body: Element) -> None:
        self.holder = make(body, "div")
        self.texts: dict[str, Element] = {}

    def add(self, note: Element, marks: list[Element]) -> None:
        key = str(len(self.texts))
        for mark in marks:
            replace(mark, make(mark, NOTE, key=key))
        self.texts[key] = note
        self.holder.append(note)


def take_notes(body: Element, index: ClassIndex) -> Notes:
    notes = Notes(body)
    _take_linked(body, notes)
    _take_inline(body, index, notes)
    _take_numbered(body, notes)
    return notes


def _take_all(notes: Notes, marks: dict[Element, list[Element]], runs_on: bool) -> None:
    cut = []
    for start, its_marks in marks.items():
        label = LABEL.fullmatch(text_of(its_marks[0]))
        note = cut_note(start, marks.keys(), runs_on and start.tag == "p")
        notes.add(note, [_whole_mark(mark) for mark in its_marks])
        cut.append((note, label[1] if label else text_of(its_marks[0]).strip("[]")))
    # Only now, when a note that cites another has its mark, are the remaining links those that lead back.
    for note, label_text in cut:
        clean_note(note, label_text)


def _take_linked(body: Element, notes: Notes) -> None:
    links = [link for link in body.iter("a") if "#" in link.get("href", "") and _may_be_mark(link)]
    if not links:
        return
    order = {element: position for position, element in enumerate(body.iter())}
    targets = _targets(body)
    marks: defaultdict[Element, list[Element]] = defaultdict(list)
    for link in links:
        target = targets.get(unquote(link.get("href", "").partition("#")[2]))
        if target is None or inside(link, "pre", "nav"):
            continue
        start = opening_block(target)
        is_first_or_known = order[target] > order[link] or start in marks
        if is_first_or_known and not contains(start, link) and _is_note(link, target, start):
            marks[start].append(link)
    for start in [start for start in marks if any(part in marks for part in start.iterdescendants())]:
        # One paragraph holds several notes, parted by line breaks.
        fragment = unquote(marks[start][0].get("href", "").partition("#")[2])
        if targets[fragment] is not start:
            marks[targets[fragment]] = marks[start]
        del marks[start]
    _take_all(notes, dict(sorted(marks.items(), key=lambda pair: order[pair[0]])), runs_on=False)


def _targets(body: Element) -> dict[str, Element]:
    named = body.xpath(".//@id | .//a/@name")
    return {str(name): name.getparent() for name in reversed(named)}


def _may_be_mark(link: Element) -> bool:
    return is_label(text_of(link)) or (len(text_of(link)) < 30 and _is_named_as_mark(link))


def _is_named_as_mark(link: Element) -> bool:
    names = f"{names_of(link)} {link.get('role', '')} {link.get('rel', '')}"
    return bool(_NOTE_NAME.search(names)) and "back" not in names


def _is_note(link: Element, target: Element, start: Element) -> bool:
    if start.tag in HEADINGS and not is_label(text_of(start)):
        return False
    if start.tag in ("figure", "figcaption", "pre") or has(start, "h1", "h2", "h3"):
        return False
    address, _, fragment = link.get("href", "").partition("#")
    if _is_named_as_mark(link) or _NOTE_NAME.search(
        f"{fragment.lower().replace('_', '-')} {names_of(start)}"
    ):
        return True
    if _CROSS_REFERENCE.search(f"{names_of(target)} {target.get('name', '')}"):
        return False
    mark = _whole_mark(link)
    is_raised = mark.tag in ("sup", "cite") or has(mark, "sup") or inside(link, "sup")
    is_bracketed = text_of(mark).startswith(("[", "【", "〔")) or (mark.tail or "").startswith("]")
    return is_raised or (is_bracketed and not address)


def _whole_mark(mark: Element) -> Element:
    """With the `<sup>` and the brackets around it, which would be left empty."""
    label = text_of(mark).strip("[]() ")
    for parent in islice(mark.iterancestors(), 4):
        if parent.tag in BLOCKS or len(parent) > 3 or text_of(parent).strip("[]() ") != label:
            break
        if has(parent, NOTE, "img"):
            break
        mark = parent
    return mark


def _take_inline(body: Element, index: ClassIndex, notes: Notes) -> None:
    for mark in [sup for sup in body.iter("sup") if sup.get("data-text") or sup.get("data-url")]:  # Zhihu
        note = make(mark, "div", f"{mark.get('data-text', '')} ")
        note.append(make(mark, "a", mark.get("data-url"), href=mark.get("data-url", "")))
        notes.add(note, [mark])
    for element in [*index.find(_INLINE_NOTES), *body.iter("d-footnote")]:
        is_inline = element.tag in ("span", "small", "d-footnote") or inside(element, "p")
        text = text_of(element)
        if not is_inline or not inside(element, "body") or not text or is_label(text) or has(element, NOTE):
            continue
        label = _drop_inline_marks(element)
        previous = element.getprevious()
        if previous is not None and not (previous.tail or "").strip() and _ends_in_note(previous):
            drop(element)  # a copy, for wide screens, of a note that is also listed
            continue
        element.addprevious(mark := make(element, "span"))
        mark.tail, element.tail = element.tail, None
        element.attrib.clear()
        notes.add(element, [mark])
        clean_note(element, label)


def _ends_in_note(element: Element) -> bool:
    return element.tag == NOTE or (has(element, NOTE) and not text_of(element))


def _drop_inline_marks(note: Element) -> str:
    """Removes the number and the toggle that stand before a sidenote. Returns the number."""
    label = "1"
    for sibling in list(islice(note.itersiblings(preceding=True), 3)):
        is_mark = sibling.tag in ("label", "input", "sup") or _INLINE_MARK.search(names_of(sibling))
        if not is_mark or (sibling.tail or "").strip() or len(text_of(sibling)) > 4:
            break
        label = text_of(sibling) or label
        drop(sibling)
    return label


def _take_numbered(body: Element, notes: Notes) -> None:
    """Notes that only their numbers tie to the text."""
    marks: defaultdict[str, list[Element]] = defaultdict(list)
    listed: dict[str, Element] = {}
    for sup in body.iter("sup"):
        if not (label := LABEL.fullmatch(text_of(sup))) or inside(sup, "pre", "code"):
            continue
        block = opening_block(sup)
        if block.tag in BLOCKS and label[1] in marks:
            listed.setdefault(label[1], block)
        elif block.tag not in BLOCKS and not _is_power(sup):
            marks[label[1]].append(sup)
    if not marks:
        return
    listed = _listed_notes(body) | listed
    if not any(first in listed and first in marks for first in "1*①"):
        return
    found = {listed[label]: marks[label] for label in listed if label in marks}
    found = {start: its for start, its in found.items() if not any(contains(start, mark) for mark in its)}
    _take_all(notes, found, runs_on=all(_follows_rule(start) for start in islice(found, 1)))


def _is_power(sup: Element) -> bool:
    previous, parent = sup.getprevious(), sup.getparent()
    before = previous.tail if previous is not None else parent.text if parent is not None else ""
    is_plain_number = text_of(sup).isalnum() and not has(sup, "a") and not _NOTE_NAME.search(names_of(sup))
    return (
        is_plain_number
        and bool(_BASE_OF_POWER.search((before or "")[-4:]))
        and not re.search(r"\d{4}$", before or "")
    )


def _follows_rule(block: Element) -> bool:
    previous = block.getprevious()
    return previous is not None and (previous.tag == "hr" or _is_notes_heading(previous))


def _is_notes_heading(element: Element) -> bool:
    return len(element) < 4 and bool(NOTES_HEADING.fullmatch(text_of(element).rstrip(":：")))


def _listed_notes(body: Element) -> dict[str, Element]:
    """By number: the items of a list of notes, and numbered paragraphs under a rule or a heading."""
    listed: dict[str, Element] = {}
    for numbered in body.iter("ol"):
        wrappers = [numbered, *islice(numbered.iterancestors(), 2)]
        is_named = any(
            _NOTE_NAME.search(names_of(part)) or "references" in names_of(part) for part in wrappers
        )
        is_aside = wrappers[1].tag == "aside" and len(wrappers[1]) == 1
        if is_named or is_aside or _follows_rule(numbered) or _follows_rule(wrappers[1]):
            start = numbered.get("start", "")
            first = int(start) if re.fullmatch("[0-9]{1,4}", start) else 1
            listed |= {str(number): item for number, item in enumerate(numbered.iterchildren("li"), first)}
    is_under_rule = False
    for block in body.iter("hr", "p", "span", *HEADINGS):
        if block.tag == "span" and "footnote-item" not in block.get("class", ""):
            continue
        if block.tag == "hr" or block.tag in HEADINGS or _is_notes_heading(block):
            is_under_rule = block.tag == "hr" or _is_notes_heading(block)
        elif label := _opening_label(block, is_under_rule):
            listed[label] = block
    return listed


def _opening_label(block: Element, is_under_rule: bool) -> str | None:
    opening = next((text.strip() for text in map(str, block.itertext()) if text.strip()), "")
    label = LABEL.match(opening)
    if label is None or label[1].isalpha() or label[0] == raw_text(block).strip():
        return None
    is_set_off = label[0] == opening or label[0].strip() != label[1]
    return label[1] if is_set_off and (is_under_rule or opening[0] in "[【〔") else None
