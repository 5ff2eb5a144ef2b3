"""What the commands that mark articles print."""

from argparse import Namespace
from collections.abc import Sequence

from feedkeep.cli.report import Report, counted
from feedkeep.model import Article
from feedkeep.pipeline.later.marking import find_all, move_back
from feedkeep.pipeline.workspace import Workspace
from feedkeep.reading.library import describe_article

MOST_LISTED = 20


def line_of(article: Article) -> str:
    return f"{article.id}  {' '.join(article.title.split())}"


def marked(workspace: Workspace, articles: Sequence[Article], what: str) -> Report:
    """The articles with the state that they now have."""
    reading = workspace.reading()
    data = []
    for article in articles:
        state = reading.of(article)
        data.append(
            describe_article(article)
            | {
                "status": state.status,
                "starred": state.starred,
                "tags": reading.tags(workspace.archive.articles[article.id]),
                "remind": state.reminder and state.reminder.due,
            }
        )
    lines = [f"{what}: {line_of(article)}" for article in articles[:MOST_LISTED]]
    if len(articles) > MOST_LISTED:
        lines.append(f"… {counted(len(articles), 'article')} in all")
    return Report(data, lines or ["Nothing to change"])


def undo_move(args: Namespace, references: Sequence[str], status: str) -> Report:
    workspace = Workspace.open(args.root)
    articles = find_all(workspace.library(), references)
    return marked(workspace, move_back(workspace, articles, status, args.now), f"No longer {status}")
