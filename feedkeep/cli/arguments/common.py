"""What all commands share: `-C`, `-v`, `--json`, and the kinds of value that flags take."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]

ARTICLE_HELP = "an id, the start of one, or an address"


def add_global_options(parser: argparse.ArgumentParser) -> None:
    # They may stand before or after the command, so neither parser may put a default over the other's value.
    parser.add_argument(
        "-C", dest="root", metavar="DIR", type=Path, default=argparse.SUPPRESS, help="the workspace"
    )
    parser.add_argument(
        "-v", "--verbose", action="store_true", default=argparse.SUPPRESS, help="log details and tracebacks"
    )


class Commands:
    def __init__(self, subparsers: "Subparsers") -> None:
        self._subparsers = subparsers
        self.summaries: dict[str, str] = {}

    def add(self, name: str, does: str, *, reports: bool = True) -> argparse.ArgumentParser:
        """`reports` gives it `--json`."""
        self.summaries[name] = does
        parser = self._subparsers.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        add_global_options(parser)
        if reports:
            parser.add_argument("--json", action="store_true", help="print one JSON value")
        return parser


def add_articles(parser: argparse.ArgumentParser, how_many: str) -> None:
    parser.add_argument("articles", metavar="ARTICLE", nargs=how_many, help=ARTICLE_HELP)


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)
