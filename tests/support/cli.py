"""Calls the command line in this process, as a user would in a shell."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass

from feedkeep.cli.main import main
from tests.support.workspace import NOW


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(root, *arguments, now=NOW):
    """`root` is a Workspace or a path."""
    streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        folder = root.root if hasattr(root, "archive") else root
        code = main(["-C", str(folder), *map(str, arguments)], now)
    return Result(code, *(stream.buffer.getvalue().decode() for stream in streams))
