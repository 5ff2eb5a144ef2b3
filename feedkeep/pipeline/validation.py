"""What is wrong with a workspace's settings beyond their form, which loading has checked."""

from feedkeep.pipeline.delivery.notify import check_signals
from feedkeep.pipeline.following.subscriptions import credential_warning
from feedkeep.pipeline.roster import unmatched_feed_settings
from feedkeep.pipeline.workspace import Workspace
from feedkeep.settings.load import SETTINGS_FILE
from feedkeep.settings.plugins import PLUGIN_NAME, load_plugin
from feedkeep.signals.rules.matching import read_rules
from feedkeep.sources.kinds.registry import check_source


def check_settings(workspace: Workspace) -> None:
    """Raises UsageError."""
    for source in workspace.settings.sources:
        check_source(source)
    check_signals(workspace.settings, workspace.root)


def check_plugins(workspace: Workspace) -> None:
    """Only `check` asks this: in a run, a plugin that does not load costs just its own work."""
    settings = workspace.settings
    names = [source.type for source in settings.sources] + [sink.type for sink in settings.sinks.values()]
    names += [rule.type for rule in settings.sites.values() if rule.type]
    names += [step.name for rule in read_rules(settings) for step in rule.steps]
    for name in filter(PLUGIN_NAME.fullmatch, names):
        load_plugin(workspace.root, name)


def settings_warnings(workspace: Workspace) -> list[str]:
    roster = workspace.roster()
    warnings = [credential_warning(member.source.url) for member in roster.values()]
    for label in unmatched_feed_settings(roster, workspace.settings):
        warnings.append(
            f"{SETTINGS_FILE}: feeds: {label!r} fits no feed. `feedkeep sources` lists their names"
        )
    return list(filter(None, warnings))
