"""`feedkeep completion`"""

from argparse import Namespace

import shtab

from feedkeep.cli.parser import make_parser
from feedkeep.cli.report import Report


def run(args: Namespace) -> Report:
    return Report(lines=[shtab.complete(make_parser(), args.shell)])
