"""Every block of code becomes a plain `<pre lang>`, without its line numbers, labels and buttons."""

import re
from itertools import islice

from feedkeep.extract.dom import (
    BLOCKS,
    HEADINGS,
    Element,
    classes_of,
    drop,
    drop_all,
    has,
    inside,
    make,
    names_of,
    only_child,
    raw_text,
    replace,
    text_of,
    weight_of,
)
from feedkeep.extract.tidy.code_language import is_language, language_of
from feedkeep.extract.tidy.code_lines import code_text, is_line, is_line_numbers
from feedkeep.extract.tidy.index import ClassIndex
from feedkeep.extract.tidy.math import make_math

# Highlighters and editors that use no `<pre>`, or one for each line.
_CONTAINERS = """syntaxhighlighter CodeMirror-code cm-content crayon-pre urvanov-syntax-highlighter-pre
    blockcode dp-highlighter enlighter-code ace_text-layer view-lines"""
_TOOLBARS = "cnblogs_code_toolbar code_img_closed code_img_opened cnblogs_code_collapse"
_GUTTERS = "code-snippet__line-index pre-numbering line-numbers-rows line-numbers-wrapper cm-gutters"
_GUTTER = re.compile(r"gutter|line-?(?:no|num)|\bnum(?:bers|s)\b|\bln[t]?\b|\bgl\b|blob-num|select-none")
_CONTROL = re.compile(
    r"copy|clipboard|toolbar|hljs-button|hide-pre-code|sr-only|tooltip|hover-(?:info|container)|twoslash-popup"
    r"|code-(?:block-)?(?:extension-)?header|\blang-label"
)
_CODE_CELL = re.compile(r"code|highlight|hljs|\blines?\b|source")
_BUTTON_LABEL = re.compile(
    r"copy(?: code| to clipboard)?|copied!?|(?:一键)?复制(?:代码|成功)?|代码解读"
    r"|登录后?复制|view (?:code|raw|plain)|运行"
    r"|expand|collapse|[展收][开起]",
    re.IGNORECASE,
)
_KEEPS_LINES = re.compile(r"white-space:\s*pre(?!-line)")
_MONOSPACE = re.compile(r"font-family:[^;]*(?:mono|consolas|courier|menlo)", re.IGNORECASE)
_WRAPPERS = 4
_LONG_PROSE = 400


def tidy_code(body: Element, index: ClassIndex) -> None:
    drop_all(index.find(_TOOLBARS))
    drop_all(gutter for gutter in index.find(_GUTTERS) if not re.search(r"[^\d\s]", raw_text(gutter)))
    for table in list(body.iter("table")):
        _remove_gutter_column(table)
    for container in [*index.find(_CONTAINERS), *body.iter("xmp", "listing")]:
        _make_pre(container)
    for element in list(body.iter("code", "div")):
        if _is_code_without_pre(element):
            _make_pre(element)
    for pre in list(body.iter("pre")):
        if not inside(pre, "pre"):
            _tidy_pre(pre)


def _make_pre(element: Element) -> None:
    if element.tag == "pre" or inside(element, "pre"):
        return
    _remove_controls(element)
    replace(element, make(element, "pre", code_text(element), **{"data-lang": language_of(element)}))


def _is_code_without_pre(element: Element) -> bool:
    style = element.get("style", "")
    if element.tag == "div":
        return bool(style and _KEEPS_LINES.search(style) and _MONOSPACE.search(style)) and not has(
            element, "pre"
        )
    if has(element, "pre"):
        return False
    if has(element, "br", "div") or "block" in classes_of(element):
        return not inside(element, "td", "th", *HEADINGS) or not inside(element, "tr")
    if "\n" not in raw_text(element).strip():
        return False
    parent = element.getparent()
    return bool(_KEEPS_LINES.search(style)) or (parent is not None and only_child(parent) is element)


def _remove_gutter_column(table: Element) -> None:
    """Line numbers in a table: one row for the whole code, or (as on GitHub) a row for each line."""
    rows = [row for row in table.xpath("tr | tbody/tr") if len(row)]
    if not rows or any(len(row) != 2 for row in rows) or has(table, "th"):
        return
    gutter, code = rows[0]
    if re.search(r"[^\d\s]", raw_text(gutter)):
        return
    is_named = _GUTTER.search(names_of(gutter)) and _CODE_CELL.search(f"{names_of(code)} {names_of(table)}")
    if not is_named and not (len(rows) == 1 and has(code, "pre", "code") and is_line_numbers(gutter)):
        return
    for row in rows:
        drop(row[0])
    if len(rows) == 1 and has(code, "pre") and not inside(table, "pre"):
        for wrapper in [table, *table.iter("tbody", "tr", "td")]:
            wrapper.tag = "div"
        language = language_of(table)
        for pre in table.iter("pre"):
            pre.set("data-lang", language_of(pre) or language)
    else:
        _make_pre(table)


def _tidy_pre(pre: Element) -> None:
    if _is_prose(pre):
        _make_prose(pre)
        return
    language = language_of(pre)
    _remove_controls(pre)
    label = _remove_surroundings(pre)
    code = code_text(pre)
    if language == "math":
        replace(pre, make_math(pre, code, display=True))
    else:
        replace(pre, make(pre, "pre", code, lang=language or label))


def _is_prose(pre: Element) -> bool:
    """Question-and-answer sites and old editors put whole articles in a `<pre>` that wraps."""
    if has(pre, "code") or language_of(pre):
        return False
    if has(pre, "img", *HEADINGS) and has(pre, "p"):
        return True
    text = raw_text(pre)
    is_chinese = weight_of(text) > max(_LONG_PROSE, 2.4 * len(text))
    return is_chinese and text.count("。") > 2 and not re.search(r"[{};=]|\n {2,}\S|[─│├]", text)


def _make_prose(pre: Element) -> None:
    pre.tag = "div"
    pre.set("style", "white-space: pre-wrap")


def _remove_controls(block: Element) -> None:
    drop_all(block.iterdescendants("button", "style", "script", "svg", "textarea"))
    editors = block.find_class("cm-content") if has(block, "div") else []
    if editors and editors[0] is not block:
        block.text, editors[0].tail = None, None
        block[:] = editors[:1]
    for element in list(block.iterdescendants()):
        if element.attrib and _is_control(element):
            drop(element)
    drop_all(child for child in block if child.tag != "span" and _BUTTON_LABEL.fullmatch(text_of(child)))
    _remove_leading_numbers(block)
    _remove_coloured_numbers(block)


def _is_control(element: Element) -> bool:
    names, style = names_of(element), element.get("style", "").replace(" ", "")
    if _GUTTER.search(names) or "user-select:none" in style or element.get("aria-hidden") == "true":
        text = raw_text(element)
        # An empty line may be named for its number too, but it ends in a newline or is a block.
        is_blank_line = not text.strip() and ("\n" in text or "\xa0" in text or is_line(element))
        return not is_blank_line and not re.search(r"[^\d\s.:|]", text)
    return "display:none" in style or (
        bool(_CONTROL.search(names))
        and element.tag != "code"
        and not (has(element, "pre") or ("copy" in names and len(raw_text(element).strip()) > 20))
    )


def _remove_leading_numbers(block: Element) -> None:
    """Unnamed line numbers: each line's element opens with a child that holds the next number."""
    for holder in [block, *islice(block.iter("code"), 1)]:
        lines = list(holder)
        if len(lines) < 2 or not all(len(line) and is_line(line) and not line.text for line in lines):
            continue
        firsts = [line[0] for line in lines]
        is_counted = [text_of(first) for first in firsts] == [str(count + 1) for count in range(len(lines))]
        if is_counted and not re.search(r"number|token|\bmi?\b", names_of(firsts[0])):
            drop_all(firsts)


def _remove_coloured_numbers(block: Element) -> None:
    """Line numbers that only their colour sets apart, each at the start of a line and before a space."""
    spans = [span for span in block.iter("span") if span.get("style") and not span.get("class")]
    spans = [span for span in spans if (span.text or "").strip().isdecimal() and not len(span)]
    lines = raw_text(block).strip("\r\n").split("\n") if len(spans) > 1 else []
    if len(lines) < 2 or any(line.split()[:1] != [str(count)] for count, line in enumerate(lines, 1)):
        return
    numbers: list[Element] = []
    for span in spans:
        before = span.xpath("string(preceding::text()[1])")
        if text_of(span) == str(len(numbers) + 1) and (not numbers or before.endswith("\n")):
            numbers.append(span)
    if len(numbers) != len(lines):
        return
    for number in numbers:
        number.tail = (number.tail or "").removeprefix(" ")
        drop(number)


def _remove_surroundings(pre: Element) -> str:
    """Drops the gutter, label and buttons that share its wrapper. Returns the language on the label."""
    language = ""
    for element in [pre, *islice(pre.iterancestors(), _WRAPPERS)]:
        parent = element.getparent()
        if parent is None or len(parent) > 5 or parent.tag not in ("div", "figure", "section", "code"):
            break
        others = [other for other in parent if other is not element]
        if any(other.tag in ("p", *HEADINGS) or has(other, "p", "img") for other in others):
            break
        for other in others:
            words = [text.strip() for text in map(str, other.itertext()) if text.strip()]
            is_label = all(_BUTTON_LABEL.fullmatch(word) or is_language(word) for word in words)
            is_gutter = (is_line_numbers(other) and len(words) > 1) or (
                is_line_numbers(other) and other.tag in BLOCKS
            )
            if (is_label and not has(other, "pre") and other.tag != "pre") or is_gutter:
                language = language or next((word.lower() for word in words if is_language(word)), "")
                drop(other)
    return language
