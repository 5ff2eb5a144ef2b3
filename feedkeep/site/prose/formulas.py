"""TeX as MathML, which browsers draw with no script and no font from elsewhere."""

from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from lxml.html import HtmlElement

LONGEST_FORMULA = 5_000
# Macros can expand without bound.
DEFINITIONS = ("\\def", "\\newcommand", "\\renewcommand", "\\newenvironment", "\\DeclareMathOperator")


def draw_formulas(tree: HtmlElement) -> None:
    for holder in tree.findall(".//span[@data-math-style]"):
        _draw(holder, block=holder.get("data-math-style") == "display")
    for code in tree.findall(".//pre/code[@class='language-math']"):
        fence = code.getparent()
        assert fence is not None
        fence.tag, code.tag = "p", "span"
        _draw(code, block=True)


def _draw(holder: HtmlElement, block: bool) -> None:
    tex = holder.text_content().strip()
    holder.clear(keep_tail=True)
    math = _convert(tex, holder, block)
    if math is None:
        holder.tag, holder.text = "code", tex
        holder.set("class", "tex")
        return
    semantics = holder.makeelement("semantics")
    semantics.extend(list(math))
    source = holder.makeelement("annotation", {"encoding": "application/x-tex"})
    source.text = tex
    semantics.append(source)
    math.append(semantics)
    holder.append(math)
    if block:
        holder.attrib.update({"class": "formula", "tabindex": "0"})


def _convert(tex: str, holder: HtmlElement, block: bool) -> HtmlElement | None:
    if len(tex) > LONGEST_FORMULA or any(command in tex for command in DEFINITIONS):
        return None
    try:
        return _copy(convert_to_element(tex, display="block" if block else "inline"), holder)
    except Exception:  # the converter's errors share no base class
        return None


def _copy(original: Element, maker: HtmlElement) -> HtmlElement:
    """Node by node, since the converter's own text output leaves `<` in `\\text{}` unescaped."""
    copy = maker.makeelement(original.tag, original.attrib)
    copy.text = unescape(original.text or "")
    copy.extend(_copy(child, maker) for child in original)
    return copy
