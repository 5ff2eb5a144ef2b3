"""`feedkeep schema`"""

import json
from argparse import Namespace

from feedkeep.cli.report import Report
from feedkeep.settings.json_schema import json_schema


def run(args: Namespace) -> Report:
    return Report(lines=[json.dumps(json_schema(), indent=2, ensure_ascii=False)])
