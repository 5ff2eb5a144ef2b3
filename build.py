"""`python build.py ARGS` is `feedkeep ARGS`. With no arguments it does `run`."""

import sys

from feedkeep.cli.main import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["run"]))
