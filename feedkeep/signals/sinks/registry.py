"""The kinds of sink by name, and what each needs in the settings."""

from pathlib import Path

from feedkeep.errors import UsageError
from feedkeep.settings.load import SETTINGS_FILE, nearest
from feedkeep.settings.plugins import PLUGIN_NAME
from feedkeep.settings.schema import SinkSettings
from feedkeep.settings.secrets import PLACEHOLDER, conceal, expand, unset_variables
from feedkeep.signals.sinks.apprise import Apprise
from feedkeep.signals.sinks.base import Sink
from feedkeep.signals.sinks.feishu import Feishu
from feedkeep.signals.sinks.folder import Folder
from feedkeep.signals.sinks.plugin import Plugin
from feedkeep.signals.sinks.webhook import Webhook
from feedkeep.urls import CREDENTIAL_NAME, credentials_in, is_web_url

KINDS: dict[str, type[Sink]] = {"feishu": Feishu, "webhook": Webhook, "apprise": Apprise, "folder": Folder}
# The first key of each is needed.
KEYS = {"feishu": ["url", "secret"], "webhook": ["url", "headers"], "apprise": ["url"], "folder": ["path"]}
OWN_FOLDERS = ("archive/articles", "archive/digests", "archive/.state", "public")


def kind_of(settings: SinkSettings) -> type[Sink]:
    return KINDS.get(settings.type.lower(), Plugin)


def check_sink(name: str, settings: SinkSettings, root: Path) -> None:
    def problem(key: str, message: str) -> UsageError:
        return UsageError(f"{SETTINGS_FILE}: sinks.{name}.{key}: {message}")

    if PLUGIN_NAME.fullmatch(settings.type):
        return
    kind = settings.type.lower()
    if kind not in KINDS:
        remedy = nearest(kind, [*KINDS, "module:name"])
        raise problem("type", f"{settings.type!r} is not a kind of sink. {remedy}")
    if not getattr(settings, KEYS[kind][0]):
        raise problem(KEYS[kind][0], "is missing; add it")
    for key in ("url", "secret", "headers", "path", "options"):
        if getattr(settings, key) and key not in KEYS[kind]:
            raise problem(key, f"is not used by `{kind}`, which takes: {', '.join(KEYS[kind])}")
    url = settings.url or ""
    if kind in ("feishu", "webhook") and not is_web_url(url) and not PLACEHOLDER.search(url):
        raise problem("url", "is not a web address. Begin it with https://")
    if kind == "folder" and _is_managed(root, settings.path or ""):
        raise problem("path", "is inside a folder that feedkeep manages. Name another, such as ../notes")
    if kind == "folder" and "paused" in settings.events:
        raise problem("events", "a folder takes only articles and digests. Remove `paused`")


def _is_managed(root: Path, path: str) -> bool:
    return any((root / path).resolve().is_relative_to((root / own).resolve()) for own in OWN_FOLDERS)


def guard_secrets(name: str, settings: SinkSettings) -> None:
    """Keep even those that are written out from every log. Raises where a variable is not set."""
    options = {key: value for key, value in settings.options.items() if isinstance(value, str)}
    secrets = [settings.url or "", settings.secret or "", *settings.headers.values()]
    for value in [*secrets, settings.path or "", *options.values()]:
        if unset_variables(value):
            expand(value)
    secrets += [value for key, value in options.items() if CREDENTIAL_NAME.fullmatch(key)]
    for secret in [*secrets, *credentials_in(settings.url or "")]:
        conceal(secret, f"[a secret of sinks.{name}]")
