"""The commands of the read-later queue."""

from feedkeep.cli.arguments.common import Commands


def add_commands(commands: Commands) -> None:
    pass
