"""The tags of an OPML file and where each stands, however far from XML the file is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from feedkeep.errors import UsageError
from feedkeep.sources.fields import unescape

TOKEN = re.compile(r"<!--.*?(?:-->|\Z)|<(?P<closing>/?)\s*+(?P<name>outline|body|opml)\b", re.I | re.S)
CLOSING_END = re.compile(r"\s*+>|")
WELL_FORMED = re.compile(r"""((?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'))*+)\s*+(/?)>""")
WELL_FORMED_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(["'])(.*?)\2""", re.S)

DOUBLE_QUOTES, SINGLE_QUOTES = '"“”„', "'‘’"
NEXT_PART = re.compile(
    rf"(?<![\w:.-])(?P<key>[\w:.-]++)\s*+=\s*+(?P<quote>[{DOUBLE_QUOTES}{SINGLE_QUOTES}]?)|/\s*+>|>|(?=<)|\Z"
)
BARE_VALUE = re.compile(r"(?:(?!/>)[^\s<>])*+")
# A quote ends a value only before another attribute or the tag's end. Any other belongs to the value.
AFTER_VALUE = r"(?=[\s,;]*+(?:[\w:.-]++\s*+=|/\s*+>|/?\s*+\Z|>\s*+(?:<|\Z)|<\s*+/(?:body|opml)))"
EMBEDDED_TAG = r"""<[a-z]\w*+(?:\s++[\w-]++=(?:"[^"<>]*+"|'[^'<>]*+'))++\s*/?>"""
NEXT_OUTLINE = re.compile(r"</?outline\b|\Z", re.I)
FEED_ATTRIBUTE = re.compile(r"""xml_?url\s*+[=:"]""", re.I)
SWALLOWED_ATTRIBUTE = re.compile(r"""xml_?url\s*+=|\b(?:text|title|type|htmlurl)\s*+=\s*+["“”']""", re.I)


@dataclass(frozen=True)
class Tag:
    name: str
    start: int
    end: int
    is_closing: bool = False
    is_empty: bool = False
    attributes: dict[str, str] = field(default_factory=dict)  # by lower-case name


def unreadable(name: str, text: str, position: int, problem: str) -> UsageError:
    line = text.count("\n", 0, position) + 1
    return UsageError(f"{name}, line {line}: {problem}")


def tags_in(text: str, name: str) -> Iterator[Tag]:
    position = 0
    while token := TOKEN.search(text, position):
        _refuse_stray_feed(text, position, token.start(), name)
        position = token.end()
        if not token["name"]:
            if not token[0].endswith("-->"):
                raise unreadable(name, text, token.start(), "this comment never ends. Add `-->`")
            continue
        if token["closing"]:
            ending = CLOSING_END.match(text, position)
            tag = Tag(token["name"].lower(), token.start(), ending.end() if ending else position, True)
        else:
            tag = _opening_tag(text, token, name)
        position = tag.end
        yield tag
    _refuse_stray_feed(text, position, len(text), name)


def _refuse_stray_feed(text: str, start: int, end: int, name: str) -> None:
    if stray := FEED_ATTRIBUTE.search(text, start, end):
        problem = 'this feed cannot be read. Write it as <outline text="Name" xmlUrl="https://…"/>'
        raise unreadable(name, text, stray.start(), problem)


def _opening_tag(text: str, token: re.Match[str], name: str) -> Tag:
    if whole := WELL_FORMED.match(text, token.end()):
        pairs = [(key, value) for key, _, value in WELL_FORMED_ATTRIBUTE.findall(whole[1])]
        end = whole.end()
    else:
        pairs, end = _typed_attributes(text, token.end(), name)
    if len({value for key, value in pairs if key.lower() == "xmlurl"}) > 1:
        raise unreadable(name, text, token.start(), "two feeds share one outline. Give each its own")
    attributes = {key.lower(): unescape(value) for key, value in pairs}
    is_empty = text[token.start() : end].rstrip("> \t\r\n").endswith("/")
    return Tag(token["name"].lower(), token.start(), end, is_empty=is_empty, attributes=attributes)


def _typed_attributes(text: str, position: int, name: str) -> tuple[list[tuple[str, str]], int]:
    limit = next(NEXT_OUTLINE.finditer(text, position)).start()
    pairs: list[tuple[str, str]] = []
    while True:
        part = next(NEXT_PART.finditer(text, position, limit))
        _refuse_stray_feed(text, position, part.start(), name)
        if not part["key"]:
            return pairs, part.end()
        if not part["quote"]:
            bare = next(BARE_VALUE.finditer(text, part.end(), limit))
            value, position = bare[0], bare.end()
        elif quoted := _quoted_value(text, part.end(), limit, part["quote"]):
            value, position = quoted[1], quoted.end()
        else:
            problem = f"the quotes of `{part['key']}` do not pair up. Write a quote in a value as &quot;"
            raise unreadable(name, text, part.start(), problem)
        pairs.append((part["key"], value))


def _quoted_value(text: str, start: int, limit: int, quote: str) -> re.Match[str] | None:
    """Editors curl some quotes and not others, so any of the same family may end a value."""
    family = DOUBLE_QUOTES if quote in DOUBLE_QUOTES else SINGLE_QUOTES
    for closers in (quote, family) if quote.isascii() else (family,):
        ending = f"[{closers}]{AFTER_VALUE}"
        value = re.compile(rf"((?:{EMBEDDED_TAG}|(?!{ending}).)*+){ending}", re.S).match(text, start, limit)
        if value and not SWALLOWED_ATTRIBUTE.search(re.sub(EMBEDDED_TAG, "", value[1])):
            return value
    return None
