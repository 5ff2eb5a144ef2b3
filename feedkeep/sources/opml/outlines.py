"""The feeds and folders of an OPML file, nested as its writer meant even where closing tags are missing."""

from dataclasses import dataclass

from feedkeep.errors import UsageError
from feedkeep.sources.opml.tags import Tag, tags_in, unreadable

DEEPEST_NESTING = 100
WIDEST_INDENT = 200


@dataclass(eq=False)
class Outline:
    tag: Tag
    parent: "Outline | None"
    indent: str | None  # None where it does not begin its line
    closing: Tag | None = None
    has_children: bool = False

    @property
    def title(self) -> str | None:
        names = (" ".join(self.tag.attributes.get(key, "").split()) for key in ("title", "text"))
        return next(filter(None, names), None)

    @property
    def address(self) -> str:
        return _address(self.tag)

    @property
    def category(self) -> str | None:
        return self.parent.path if self.parent else None

    @property
    def path(self) -> str | None:
        """The category of the feeds inside it."""
        return "/".join(filter(None, [self.category, None if self.address else self.title])) or None

    @property
    def end(self) -> int:
        return (self.closing or self.tag).end


@dataclass(frozen=True)
class Document:
    outlines: list[Outline]
    end: int  # where the outlines end


def _address(tag: Tag) -> str:
    keys = ["xmlurl", "xml_url", "feedurl"]
    if tag.attributes.get("type", "").lower() in ("rss", "atom"):
        keys.append("url")
    return next(filter(None, (tag.attributes.get(key, "").strip() for key in keys)), "")


def indent_at(text: str, position: int) -> str | None:
    line = text[max(0, position - WIDEST_INDENT) : position].rpartition("\n")[2]
    return None if line.strip() else line


def scan(text: str, name: str) -> Document:
    tags = list(tags_in(text, name))
    outline_tags = [tag for tag in tags if tag.name == "outline"]
    if not outline_tags and text.strip("\ufeff \t\r\n") and not any(tag.name == "opml" for tag in tags):
        raise UsageError(
            f'{name}, line 1: this is not OPML. Write each feed as <outline text="Name" xmlUrl="https://…"/>'
        )
    last = outline_tags[-1].end if outline_tags else 0
    end = next((tag.start for tag in tags if tag.is_closing and tag.start >= last), len(text))
    return Document(_nest(outline_tags, text, name), end)


def _nest(tags: list[Tag], text: str, name: str) -> list[Outline]:
    closings = sum(tag.is_closing for tag in tags)
    opened = [tag for tag in tags if not tag.is_closing and not tag.is_empty]
    is_balanced = closings == len(opened)
    outlines: list[Outline] = []
    enclosing: list[Outline] = []
    for tag in tags:
        indent = indent_at(text, tag.start)
        if not is_balanced:
            _leave_unclosed(enclosing, tag, indent)
        if tag.is_closing:
            if enclosing:
                enclosing.pop().closing = tag
            continue
        outline = Outline(tag, enclosing[-1] if enclosing else None, indent)
        outlines.append(outline)
        if outline.parent:
            outline.parent.has_children = True
        if not tag.is_empty:
            enclosing.append(outline)
        if len(enclosing) > DEEPEST_NESTING:
            raise unreadable(name, text, tag.start, f"folders are nested over {DEEPEST_NESTING} deep")
    return outlines


def _leave_unclosed(enclosing: list[Outline], tag: Tag, indent: str | None) -> None:
    """Where closing tags are missing, a feed holds nothing, and indentation shows where a folder ends."""
    while enclosing:
        inner = enclosing[-1]
        outdent = -1 if indent is None or inner.indent is None else len(inner.indent) - len(indent)
        if tag.is_closing:
            has_ended = outdent > 0 or (bool(inner.address) and tag.start > inner.tag.end and outdent == 0)
        else:
            is_sibling = outdent == 0 and (bool(indent) or not _address(tag))
            has_ended = bool(inner.address) or outdent > 0 or (is_sibling and inner.has_children)
        if not has_ended or (tag.is_closing and len(enclosing) == 1):
            return
        enclosing.pop()
