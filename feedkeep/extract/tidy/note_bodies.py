"""Cuts the text of a footnote out of the page, without its number and its link back."""

import re
from collections.abc import Collection
from itertools import islice

from feedkeep.extract.dom import (
    BLOCKS,
    HEADINGS,
    NOTE,
    Element,
    drop,
    drop_all,
    has,
    make,
    names_of,
    raw_text,
    text_of,
)

LABEL = re.compile(
    r"[\[(（【〔]?\s*(?:\^|(?:foot)?note\s|nb\s|注释?\s?|註\s?)?([0-9]{1,3}|[a-z]|[ivx]{1,5}|[*†‡§]{1,3}|[①-⑳])"
    r"\s*[\])）】〕]?[.:：、]?",
    re.IGNORECASE,
)
NOTES_HEADING = re.compile(
    r"(?:foot|end|side)?\s?notes?(?: (?:and|&) references)?|references(?: (?:and|&) notes)?|citations|sources"
    r"|脚注|腳註|注释|注釋|註釋|注解|尾注|参考(?:资料|文献|链接)?|參考(?:資料|文獻)?|引用链接",
    re.IGNORECASE,
)
_BACK_LINK = re.compile(r"back-?(?:link|ref)|reverse-?footnote|footnote-(?:back|return|to-top)|fn-?back")
_BACK_TEXT = re.compile(r"[↩↑^⤴⏎↵←\ufe0e\ufe0f\s\d]*|\[?(?:return|back|返回)(?: to \w+)?\]?", re.IGNORECASE)
_LABEL_CLASS = re.compile(r"(?:note|fn)-(?:definition-)?(?:number|num|label|mark)\b|\bltx-tag\b|^label$")
_MAX_PARTS = 200


def is_label(text: str) -> bool:
    return bool(LABEL.fullmatch(text))


def opening_block(target: Element) -> Element:
    """The outermost item or paragraph that opens with `target`, which is itself if there is none."""
    block = element = target
    for parent in islice(target.iterancestors(), 6):
        is_item = block.tag in ("li", "tr", "dt") or (block.tag in BLOCKS and not _is_only_label(block))
        if parent.tag in ("body", "ol", "ul", "dl", "table", "tbody") or not _opens(parent, element):
            break
        if is_item and (parent.tag != "li" or block.tag == "li"):
            break
        element = parent
        if parent.tag in BLOCKS:
            block = parent
    return block if block.tag in BLOCKS else element


def _is_only_label(block: Element) -> bool:
    return block.tag not in HEADINGS and is_label(text_of(block) or "1")


def _opens(parent: Element, child: Element) -> bool:
    before = parent.text or ""
    for count, sibling in enumerate(child.itersiblings(preceding=True)):
        if count > 3:
            return False
        before += raw_text(sibling) + (sibling.tail or "")
    return not before.strip(" \t\r\n\xa0[(^↑")


def cut_note(start: Element, starts: Collection[Element], runs_on: bool) -> Element:
    """Moves the note that opens at `start` into an element of its own. `starts` are those of all notes."""
    note = make(start, "div")
    parent = start.getparent()
    is_inline = start.tag not in BLOCKS and is_label(text_of(start) or "1")
    followers = _followers(start, starts, is_inline) if runs_on or is_inline or _lacks_text(start) else []
    previous = start.getprevious()
    if is_inline:
        _cut_opening_bracket(start)
        note.append(start)
    else:
        start.addprevious(mark := make(start, "span"))
        mark.tail, start.tail = start.tail, None
        note.append(start)
        drop(mark)
    note.extend(followers)
    for part in note.xpath("li | tr | tr/td | dt | dd | h4 | h5 | h6"):
        part.tag = "div"
    _drop_emptied(parent, previous)
    return note


def _lacks_text(start: Element) -> bool:
    return is_label(text_of(start) or "1") and not has(start, "img")


def _followers(start: Element, starts: Collection[Element], is_inline: bool) -> list[Element]:
    followers: list[Element] = []
    for sibling in islice(start.itersiblings(), _MAX_PARTS):
        if sibling.tag in ("hr", "li", "dt", *HEADINGS) or any(part in starts for part in sibling.iter()):
            break
        is_title = sibling.tag in ("b", "strong") and followers and followers[-1].tag == "br"
        if is_inline and (sibling.tag in BLOCKS or (is_title and not (followers[-1].tail or "").strip())):
            break
        followers.append(sibling)
    return followers


def _cut_opening_bracket(start: Element) -> None:
    previous, parent = start.getprevious(), start.getparent()
    if previous is not None:
        previous.tail = (previous.tail or "").removesuffix("[")
    elif parent is not None:
        parent.text = (parent.text or "").removesuffix("[")


def _drop_emptied(holder: Element | None, previous: Element | None) -> None:
    """Removes the list that the notes stood in, with its heading and rule."""
    while holder is not None and holder.tag != "body" and len(holder) <= 4 and _is_emptied(holder):
        parent, previous = holder.getparent(), holder.getprevious()
        drop(holder)
        holder = parent
    if previous is None or (previous.tail or "").strip():
        return
    following = previous.getnext()
    if following is not None and following.tag not in ("hr", *HEADINGS):
        return
    if NOTES_HEADING.fullmatch(text_of(previous).rstrip(":：")):
        heading, previous = previous, previous.getprevious()
        drop(heading)
    if previous is not None and previous.tag == "hr":
        drop(previous)


def _is_emptied(holder: Element) -> bool:
    text = text_of(holder).rstrip(":：")
    return (not text or bool(NOTES_HEADING.fullmatch(text))) and not has(holder, "img", NOTE)


def clean_note(note: Element, label: str) -> None:
    drop_all(part for part in note.iterdescendants() if _is_back_link(part) or _is_label_part(part))
    texts = [text for text in note.xpath(".//text()") if text.strip()][:3]
    number = re.escape(label)
    own_label = (
        rf"^[\s^↑]*(?:[\[(（【]?{number}(?:[\])）】][.:：]?|[.:：、](?!\d)|\s*$)|[\].:)]\s|\]$|[\^↑]\s*$)"
    )
    for text in texts:
        rest = re.sub(own_label, "", str(text))
        setattr(text.getparent(), "tail" if text.is_tail else "text", rest)
        if rest.strip():
            break


def _is_label_part(part: Element) -> bool:
    return bool(_LABEL_CLASS.search(names_of(part))) and is_label(text_of(part))


def _is_back_link(part: Element) -> bool:
    if part.get("role") == "doc-backlink" or (_BACK_LINK.search(names_of(part)) and len(text_of(part)) < 200):
        return True
    if part.tag != "a" or "#" not in part.get("href", "") or has(part, "img"):
        return False
    text = text_of(part)
    is_local = part.get("href", "").startswith("#") or re.search("#.*(?:ref|anchor)", part.get("href", ""))
    return bool(is_local and (_BACK_TEXT.fullmatch(text) or is_label(text))) or "↩" in text
