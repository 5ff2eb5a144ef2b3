"""Writes the site of a workspace."""

from datetime import datetime

from feedkeep.pipeline.workspace import Workspace
from feedkeep.site.render import RenderReport, render


def build_site(workspace: Workspace, now: datetime) -> RenderReport:
    with workspace.archive.writing():
        workspace.remember_sources()
        return render(workspace.library(), workspace.settings, now)
