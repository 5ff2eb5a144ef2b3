"""The whole command line."""

import argparse

from feedkeep import __version__
from feedkeep.cli.arguments import archive, build, reading, signals, sources
from feedkeep.cli.arguments.common import Commands, add_global_options


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="feedkeep",
        description="Keeps feeds and saved links as Markdown in git, and renders a site to read and search.",
        epilog="Start with `feedkeep init`, then `feedkeep run`. `feedkeep COMMAND --help` tells more.",
    )
    add_global_options(parser)
    parser.add_argument("--version", action="version", version=f"feedkeep {__version__}")
    commands = Commands(parser.add_subparsers(dest="command", metavar="COMMAND", required=True))
    for group in (build, sources, archive, reading, signals):
        group.add_commands(commands)
    return parser
