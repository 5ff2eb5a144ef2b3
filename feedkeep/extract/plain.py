"""Plain text as Markdown: wrapped lines become paragraphs, and what is laid out in columns stays as it is."""

import re
import textwrap

from feedkeep.extract.dom import without_controls
from feedkeep.extract.markdown.escape import code_fence, escape_line_start
from feedkeep.extract.markdown.inline import Run, write_line

_LAID_OUT = re.compile(r"[^\s.!?:] {3,}\S|\S\t+\S|[-=+|_]{5,}|[│┌└├]|[{};]$", re.MULTILINE)
_BULLET = re.compile(r"[-*•·▪]\s+")
_NEW_ITEM = re.compile(r"[-*•·▪]\s|\d{1,3}[.)、]\s?\D|\[\d+\]\s")
_SENTENCE_END = re.compile(r"[.!?:。！？：…][\"'”’）)」]*$")
_NARROWEST_WRAP = 30
_WIDEST_WRAP = 150


def text_to_markdown(text: str) -> str:
    text = without_controls(text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n\n"))
    blocks = []
    for chunk in re.split(r"\n\s*\n", text):
        chunk = textwrap.dedent(chunk.strip("\n"))
        if "\n" in chunk and len(_LAID_OUT.findall(chunk)) > chunk.count("\n") / 2:
            blocks.append(code_fence(chunk))
        else:
            blocks += paragraphs(chunk.split("\n"))
    return "\n\n".join(blocks)


def paragraphs(lines: list[str]) -> list[str]:
    """Joins lines that were wrapped to fit. One that stops short of the others' width ends its paragraph."""
    lines = [line.rstrip() for line in lines if line.strip()]
    widths = sorted(map(_width, lines))
    full = widths[len(widths) * 9 // 10] if widths else 0
    is_wrapped = _NARROWEST_WRAP <= full <= _WIDEST_WRAP
    groups: list[list[str]] = []
    for line in lines:
        if groups and is_wrapped and _runs_on(groups[-1][-1], line, full):
            groups[-1].append(line)
        else:
            groups.append([line])
    return list(filter(None, map(_write, groups)))


def _width(line: str) -> int:
    return (len(line) + len(line.encode())) // 2  # a Han character, of three bytes, takes two columns


def _runs_on(previous: str, line: str, full: int) -> bool:
    if _NEW_ITEM.match(line.lstrip()) or line.startswith("\u3000"):
        return False
    if _SENTENCE_END.search(previous[-6:]):
        return _width(previous) > 0.9 * full
    return _width(previous) > 0.7 * full or line.lstrip()[0].islower()


def _write(lines: list[str]) -> str:
    text = "\n".join(line.strip() for line in lines)
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "-", text)
    bullet = _BULLET.match(text)
    line = escape_line_start(write_line([Run(text[bullet.end() :] if bullet else text)]))
    return f"- {line}" if bullet else line
