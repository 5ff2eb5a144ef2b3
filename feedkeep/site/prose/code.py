"""Code blocks, coloured at build time."""

from functools import lru_cache
from itertools import groupby

from lxml.html import HtmlElement
from pygments import token
from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name

# Some lexers take quadratic time.
LONGEST_COLOURED = 20_000
# Few colours read better than many, and make smaller pages.
COLOURS = (
    (token.Comment, "c"),
    (token.Generic.Prompt, "c"),
    (token.Keyword, "k"),
    (token.Operator.Word, "k"),
    (token.Name.Tag, "k"),
    (token.String, "s"),
    (token.Number, "m"),
    (token.Name.Attribute, "m"),
    (token.Name.Decorator, "m"),
    (token.Name.Builtin, "n"),
    (token.Name.Class, "n"),
    (token.Name.Function, "n"),
    (token.Generic.Deleted, "gd"),
    (token.Generic.Inserted, "gi"),
)


def colour_code(tree: HtmlElement) -> None:
    for block in list(tree.iter("pre")):
        block.set("tabindex", "0")  # so that the keyboard can scroll it
        code = block.find("code")
        if code is None or len(code) or not code.text or len(code.text) > LONGEST_COLOURED:
            continue
        language = block.attrib.pop("lang", "") or code.get("class", "").removeprefix("language-")
        if lexer := _lexer(language.partition(",")[0].lower()):
            _colour(code, code.text, lexer)


def _colour(code: HtmlElement, text: str, lexer: Lexer) -> None:
    tokens = [(_colour_of(kind), piece) for _, kind, piece in lexer.get_tokens_unprocessed(text)]
    if "".join(piece for _, piece in tokens) != text:
        return  # the text matters more than its colours
    code.text = None
    span = None
    for colour, run in groupby(tokens, key=lambda coloured: coloured[0]):
        pieces = "".join(piece for _, piece in run)
        if colour:
            span = code.makeelement("span", {"class": colour})
            span.text = pieces
            code.append(span)
        elif span is None:
            code.text = pieces
        else:
            span.tail = pieces


@lru_cache(maxsize=512)
def _colour_of(kind: token._TokenType) -> str | None:
    return next((colour for family, colour in COLOURS if kind[: len(family)] == family), None)


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    # Asking Pygments for an unknown name would make it scan every installed package.
    known = [(aliases, files) for _, aliases, files, _ in get_all_lexers(plugins=False) if aliases]
    names = [language for aliases, _ in known if language in aliases]
    names += [aliases[0] for aliases, files in known if f"*.{language}" in files]
    return get_lexer_by_name(names[0], startinline=True) if names else None
