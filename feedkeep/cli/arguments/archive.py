"""The commands that work on archived articles."""

from feedkeep.cli.arguments.common import ARTICLE_HELP, Commands, count


def add_commands(commands: Commands) -> None:
    refresh = commands.add("refresh", "fetch articles again")
    refresh.add_argument("articles", metavar="ARTICLE", nargs="+", help=ARTICLE_HELP)

    history = commands.add("history", "show an article's versions, and what changed")
    history.add_argument("article", metavar="ARTICLE", help=ARTICLE_HELP)
    history.add_argument("--show", metavar="N", type=count, help="print version N instead")

    search = commands.add("search", "search the archive")
    search.add_argument(
        "query", metavar="QUERY", nargs="+", help='words, "a phrase", tag:db, -word; quote it as a whole'
    )
    search.add_argument("--limit", metavar="N", type=count, default=20, help="20 by default")

    commands.add("check", "verify the archive and the settings")
