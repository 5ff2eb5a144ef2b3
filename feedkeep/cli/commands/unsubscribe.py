"""`feedkeep unsubscribe`"""

from argparse import Namespace

from feedkeep.cli.report import Report
from feedkeep.pipeline.following.subscriptions import unsubscribe
from feedkeep.pipeline.workspace import Workspace
from feedkeep.urls import without_credentials


def run(args: Namespace) -> Report:
    source = unsubscribe(Workspace.open(args.root), args.source)
    data = {"key": source.key, "name": source.name, "url": without_credentials(source.url)}
    return Report(data, [f"Unsubscribed from {source.name}. Its articles stay in the archive"])
