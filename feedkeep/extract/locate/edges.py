"""Trims the byline before an article's first sentence, and the site's words after its last."""

from feedkeep.extract.dom import BLOCKS, HEADINGS, MATH, NOTE, Element, contains, drop, has, inside
from feedkeep.extract.locate import phrases
from feedkeep.extract.locate.survey import Passage, Survey
from feedkeep.extract.tidy.embeds import EMBED_CLASS

_BYLINE_WEIGHT = 160
_SIGN_OFF_WEIGHT = 450
_EDGE = 15  # passages


def trim_edges(container: Element, survey: Survey, headline: Element | None) -> None:
    passages = [survey.passages[block] for block in container.iter() if block in survey.passages]
    passages = _without_listing(passages)
    if headline is not None and contains(container, headline):
        _drop_before(headline, passages)
    if len(passages) > 1:
        _trim_start(passages[: min(_EDGE, len(passages) - 1)])
        _trim_end(container, passages[1:][-_EDGE:])


def _is_removable(passage: Passage) -> bool:
    block = passage.block
    is_structure = block.tag in ("pre", "figcaption", "td", "th") or inside(block, "figure", "blockquote")
    return not is_structure and not has(block, *BLOCKS, MATH, NOTE) and block.get("class") != EMBED_CLASS


def _drop_text(passage: Passage) -> None:
    pictures = [image for image in passage.block.iter("img") if not inside(image, "a")]
    if pictures and passage.block.tag == "p":
        for picture in pictures:
            picture.tail = None
        passage.block.text, passage.block[:] = None, pictures
    else:
        drop(passage.block)


def _without_listing(passages: list[Passage]) -> list[Passage]:
    """Drops everything from a late heading such as "Related posts", if little but links follows it."""
    total = sum(passage.weight for passage in passages)
    after = linked = 0
    cut = len(passages)
    for position in range(len(passages) - 1, 0, -1):
        passage = passages[position]
        if after > total / 2 or passage.block.tag == "pre":
            break
        if passage.weight < 60 and linked >= 0.3 * after and phrases.LIST_HEADING.fullmatch(passage.text):
            cut = position
        after += passage.weight
        linked += passage.linked
    for passage in passages[cut:]:
        if not has(passage.block, *BLOCKS):
            drop(passage.block)
    return passages[:cut]


def _drop_before(headline: Element, passages: list[Passage]) -> None:
    """A section's name or a trail of links above the headline."""
    position = next((count for count, passage in enumerate(passages) if contains(headline, passage.block)), 0)
    if not any(passage.is_prose for passage in passages[:position]):
        for passage in filter(_is_removable, passages[:position]):
            _drop_text(passage)


def _trim_start(passages: list[Passage]) -> None:
    for passage in passages:
        if passage.block.tag in HEADINGS or not _is_removable(passage):
            continue
        is_sentence = passage.text.rstrip('”"’)）').endswith((".", "。", "!", "！", "?", "？", ":", "："))
        is_byline = (
            passage.weight < _BYLINE_WEIGHT and not is_sentence and phrases.BYLINE.search(passage.text)
        )
        if is_byline and not (passage.block.tag == "li" and passage.weight > _BYLINE_WEIGHT / 3):
            _drop_text(passage)
        elif passage.is_prose or is_sentence:
            return


def _trim_end(container: Element, passages: list[Passage]) -> None:
    for passage in reversed(passages):
        if not _is_removable(passage):
            return
        is_sign_off = passage.weight < _SIGN_OFF_WEIGHT and phrases.SIGN_OFF.match(passage.text)
        if is_sign_off or (passage.block.tag in HEADINGS and _is_last(passage.block, container)):
            _drop_text(passage)
        elif passage.is_prose:
            return


def _is_last(heading: Element, container: Element) -> bool:
    for element in [heading, *heading.iterancestors()]:
        if element is container:
            return True
        if (element.tail or "").strip():
            break
        if any(
            next(other.iter("img", MATH), None) is not None
            or "".join(other.itertext()).strip()
            or (other.tail or "").strip()
            for other in element.itersiblings()
        ):
            break
    return False
