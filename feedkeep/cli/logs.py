"""The log on stderr: ours alone, with no secret and nothing that steers a terminal or a workflow."""

import logging
import re
import sys

from feedkeep.cli.report import printable
from feedkeep.settings.secrets import redact

# GitHub Actions obeys these in a step's output.
WORKFLOW_COMMAND = re.compile(r"^(\s*:)(?=:)|(#)(?=#\[)", re.MULTILINE)
PREFIXES = {logging.WARNING: "warning: ", logging.ERROR: "error: "}


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        text = PREFIXES.get(record.levelno, "") + printable(redact(self.format(record)))
        # Looked up each time: a progress bar swaps the stream, to print above itself.
        print(WORKFLOW_COMMAND.sub(r"\1\2 ", text), file=sys.stderr, flush=True)


def start_logging(verbose: bool) -> None:
    # Libraries log whole addresses, tokens included.
    logging.getLogger().addHandler(logging.NullHandler())
    ours = logging.getLogger("feedkeep")
    ours.handlers = [_Handler()]
    ours.setLevel(logging.DEBUG if verbose else logging.INFO)
