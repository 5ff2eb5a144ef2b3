"""The commands that rank, route and report."""

from feedkeep.cli.arguments.common import Commands


def add_commands(commands: Commands) -> None:
    pass
