"""Formulas that a site has marked up or rendered (KaTeX, MathJax, MathML, pictures), back to their TeX."""

import json
import re
from urllib.parse import unquote, unquote_plus

from feedkeep.extract.dom import (
    MATH,
    Element,
    classes_of,
    drop,
    drop_all,
    has,
    inside,
    make,
    only_child,
    raw_text,
    replace,
    tag_of,
    text_of,
    word_set,
)
from feedkeep.extract.tidy.index import ClassIndex
from feedkeep.extract.tidy.mathml import mathml_to_tex

_SOURCE_ATTRIBUTES = (
    "data-tex",
    "data-latex",
    "data-formula",
    "data-math",
    "data-equation",
    "data-expr",
    "alttext",
)
_WITH_SOURCE = " | ".join(f".//@{name}" for name in _SOURCE_ATTRIBUTES)
# Outer wrappers come first, so that each formula is taken once, with all of its renderings.
_RENDERED = "mwe-math-element katex-display katex--display katex--inline katex MathJax_Display MathJax"
_WRITTEN = """math arithmatex math-inline math-display math-block math-tex math-container mathjax-exps
    wp-katex-eq katex-eq latex tex equation"""
_MATHJAX_2_OUTPUT = re.compile(r"MathJax|MJXc?-|mjx-chtml")
_DISPLAY_CLASSES = word_set(
    """display block katex-display katex--display math-display math-block MathJax_Display latex-rendered
    mwe-math-element-block mwe-math-fallback-image-display mwe-math-mathml-display js-display-math"""
)
_DELIMITED = re.compile(r"\$\$(.+)\$\$|\\\[(.+)\\\]|\\\((.+)\\\)|\$(.+)\$", re.DOTALL)
_STYLE_WRAPPER = re.compile(r"\{\\(?:display|text)style\s+(.*)\}", re.DOTALL)
_TEX_COMMAND = re.compile(r"(?<![A-Z]:)\\[A-Za-z]{2,}|[_^]\{")
_TEX_IN_QUERY = re.compile(r"[?&](?:tex|latex|chl|math|formula|eq|from)=([^&]+)")
_TEX_SERVICE = re.compile(
    r"latex|equation|mathtex|mimetex|cht=tx|formula|/math\b|/tex\b|upmath", re.IGNORECASE
)
_FORMULA_IMAGE = re.compile(r"\b(?:(?:la)?tex|math|mathcode|equation|formula|ee_img)\b", re.IGNORECASE)


def tidy_math(body: Element, index: ClassIndex) -> None:
    _take_mathjax_scripts(body)
    _take_substack_blocks(index)
    with_source = [attribute.getparent() for attribute in body.xpath(_WITH_SOURCE)]
    rendered = [*index.find(_RENDERED), *body.iter("mjx-container"), *with_source, *body.iter("math")]
    for element in sorted(dict.fromkeys(rendered), key=_depth):
        if inside(element, "body") and not inside(element, "pre"):
            _replace(element, _source_of(element), _is_display(element))
    for element in [*index.find(_WRITTEN), *body.iter("math-renderer", "d-math")]:
        _take_written(element)
    for image in list(body.iter("img")):
        if tex := _source_of_image(image):
            _replace(image, tex, _is_display(image) or _stands_alone(image))
    for table in index.find("ltx_eqn_table"):
        _join_equation_rows(table)


def make_math(near: Element, tex: str, display: bool) -> Element:
    return make(near, MATH, tex.strip(), display="yes" if display else "")


def _depth(element: Element) -> int:
    return sum(1 for _ in element.iterancestors())


def _replace(element: Element, tex: str | None, display: bool) -> None:
    tex = (tex or "").strip()
    if (delimited := _DELIMITED.fullmatch(tex)) and not re.search(r"\\\)\s*\\\(|\$ +\$", tex):
        tex = delimited[delimited.lastindex or 0]
        display = display or delimited.lastindex in (1, 2)
    if "mwe-math" in element.get("class", "") and (styled := _STYLE_WRAPPER.fullmatch(tex)):
        tex = styled[1]
    if not tex.strip():
        return
    math = make_math(element, tex, display or tex.startswith(("\\begin{align", "\\begin{equation")))
    if element.tag in ("td", "th", "li", "p"):
        element.text = None
        element[:] = [math]
    else:
        replace(element, math)


def _take_mathjax_scripts(body: Element) -> None:
    for script in list(body.iter("script")):
        kind = script.get("type", "")
        if not kind.startswith("math/tex"):
            continue
        # MathJax 2 puts its preview and its output just before the source.
        while (previous := script.getprevious()) is not None and not (previous.tail or "").strip():
            if not _MATHJAX_2_OUTPUT.search(previous.get("class", "")):
                break
            drop(previous)
        tex = re.sub(r"%?\s*<!\[CDATA\[|%?\s*\]\]>", "", script.text or "")
        _replace(script, tex, "display" in kind)


def _take_substack_blocks(index: ClassIndex) -> None:
    for block in index.find("latex-rendered"):
        try:
            tex = json.loads(block.get("data-attrs", ""))["persistentExpression"]
        except (ValueError, LookupError, TypeError, RecursionError):
            continue
        _replace(block, str(tex), display=True)


def _source_of(element: Element) -> str | None:
    if has(element, "p", "pre", "li", MATH):
        return None  # a section of the page, whose class or attribute means something else
    for name in _SOURCE_ATTRIBUTES:
        if (tex := element.get(name, "").strip()) not in ("", "true", "false"):
            return tex
    for annotation in element.iter("annotation"):
        if "tex" in annotation.get("encoding", "").lower():
            return raw_text(annotation)
    for math in element.iter("math"):
        return math.get("alttext") or math.get("data-latex") or _loose_source(math) or mathml_to_tex(math)
    for part in element.iter("span", "img", "mjx-math", "g"):
        if "katex-mathml" in classes_of(part):
            return _last_line(raw_text(part))
        if stated := part.get("data-latex") or part.get("alt"):
            return stated
    return None


def _loose_source(math: Element) -> str:
    """A sanitiser that removes `<annotation>` leaves its TeX as the last text within `<math>`."""
    holder = math[0] if len(math) and math[0].tag == "semantics" else math
    return ((holder[-1].tail if len(holder) else holder.text) or "").strip()


def _last_line(text: str) -> str:
    """One that removes all of MathML (as CSDN's does) leaves each symbol on a line, and then the TeX."""
    text = text.strip()
    if "\n" in text:
        return re.split(r"\n[ \t]*\n\s*", text)[-1]
    return re.sub(r"^(?:\S{1,3} )+(?=\S{4}|\S+$)", "", text)


def _is_display(element: Element) -> bool:
    return element.tag in ("div", "section") or any(
        part.get("display") in ("block", "true")
        or part.get("data-display") == "true"
        or part.get("data-eeimg") == "2"
        or not _DISPLAY_CLASSES.isdisjoint(classes_of(part))
        for part in element.iter(tag_of(element), "math", "img")
    )


def _stands_alone(image: Element) -> bool:
    parent = image.getparent()
    return parent is not None and parent.tag in ("p", "div", "figure") and only_child(parent) is image


def _take_written(element: Element) -> None:
    """TeX that waits in an element for a script to render it."""
    if element.tag not in ("span", "div", "code", "math-renderer", "d-math") or inside(element, "pre"):
        return
    if any(child.tag != "br" for child in element):
        return
    tex = "\n".join(map(str, element.itertext())).strip()
    is_plainly_tex = element.tag == "d-math" or re.search(r"math|katex", element.get("class", ""))
    if _DELIMITED.fullmatch(tex) or (is_plainly_tex and "$" not in tex and "\\(" not in tex):
        _replace(element, tex, _is_display(element) or element.get("block") is not None)


def _source_of_image(image: Element) -> str | None:
    address = image.get("data-src") or image.get("src", "")
    alt = image.get("alt", "").strip()
    if address.startswith("data:"):
        address = ""
    is_service = _TEX_SERVICE.search(address)
    if is_service and (query := _TEX_IN_QUERY.search(address)):
        return unquote_plus(query[1])
    if is_service and "?" in address and re.search(r"codecogs|tex\.cgi", address):
        tex = unquote(address.partition("?")[2]).replace("&space;", " ").replace("&plus;", "+")
        return re.sub(r"^(?:\s*\\(?:dpi\{\d+\}|inline|bg[_{]\w+\}?|large|small))+", "", tex)
    if is_service and _TEX_COMMAND.search(last_part := unquote(address.rpartition("/")[2])):
        return last_part
    is_marked = _FORMULA_IMAGE.search(image.get("class", "")) or image.get("eeimg")
    if (is_marked and " by " not in alt) or (_TEX_COMMAND.search(alt) and re.search(r"[{=^]|^[\\$]", alt)):
        return alt
    return None


def _join_equation_rows(table: Element) -> None:
    """LaTeXML lays an equation out as a table, with a cell for each side and one for its number."""
    block = make(table, "div")
    for row in table.iter("tr"):
        parts = [math.text or "" for math in row.iter(MATH)]
        numbers = "".join(text_of(cell) for cell in row.find_class("ltx_tag")).strip("()")
        if parts:
            block.append(make_math(table, " ".join(parts), display=True))
            block[-1].tail = numbers and f"({numbers})"
        else:
            block.append(make(table, "p", text_of(row)))
    drop_all(list(table))
    replace(table, block)
