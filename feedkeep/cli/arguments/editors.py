"""The commands that teach a shell or an editor about feedkeep."""

from feedkeep.cli.arguments.common import Commands


def add_commands(commands: Commands) -> None:
    completion = commands.add(
        "completion", "print the script that completes commands in a shell", reports=False
    )
    completion.add_argument("shell", choices=["bash", "zsh", "tcsh"])

    commands.add("schema", "print the JSON Schema of site_config.yaml, for editors", reports=False)
