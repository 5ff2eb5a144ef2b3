"""The sources of a workspace: subscriptions and `sources:`, each with its key, settings and state."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec.structs import replace

from feedkeep.archive.paths import slugify
from feedkeep.archive.source_state import SourceState
from feedkeep.errors import UsageError
from feedkeep.model import Source
from feedkeep.settings.schema import FeedSettings, Settings, SourceSettings
from feedkeep.settings.secrets import PLACEHOLDER, expand, unset_variables
from feedkeep.sources.kinds.registry import address_of
from feedkeep.sources.opml.document import Subscription, feed_identity
from feedkeep.urls import host_of, is_web_url, without_credentials

# Two feeds with one hash would be one source. With six digits, 1,000 feeds would run a 3% risk.
HASH_DIGITS = 10

Entry = TypeVar("Entry", bound=FeedSettings)


@dataclass(frozen=True)
class Member:
    source: Source
    settings: FeedSettings  # a SourceSettings where it is not a feed
    state: SourceState  # as it should be stored, with the present name and `publish`
    is_named: bool = True  # False: the feed's own title names it


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:HASH_DIGITS]


def _comparable(address: str) -> str:
    return feed_identity(address) if is_web_url(address) else address


def address_hash(address: str) -> str:
    return short_hash(_comparable(address))


def _site_name(address: str) -> str:
    visible = PLACEHOLDER.sub("", address)
    name = host_of(visible).removeprefix("www.") if is_web_url(visible) else PurePosixPath(visible).stem
    return name or "feed"


def _key_for(address: str, site_name: str, states: dict[str, SourceState]) -> str:
    """The key that the source has had, else a new one."""
    own_key = f"{slugify(site_name, 30) or 'feed'}-{address_hash(address)}"
    if own_key in states:
        return own_key
    hashes = {address_hash(address)}
    if not unset_variables(address):
        # The credential may have been written out before it moved to a variable.
        hashes.add(address_hash(expand(address)))
    for key, state in states.items():
        if key[-HASH_DIGITS:] in hashes or hashes.intersection(state.addresses):
            return key
    return own_key


def _member(source: Source, settings: FeedSettings, state: SourceState, said_by: list[str]) -> Member:
    """`said_by` holds the keys under `feeds:` that would reach this source, the one in use first."""
    hidden_by = state.hidden_by
    if settings.publish is False:
        hidden_by = short_hash(said_by[0])
    elif settings.publish or hidden_by in [short_hash(label) for label in said_by]:
        # The setting itself was changed. After a mere renaming, the source stays hidden.
        hidden_by = None
    state = replace(state, name=source.name, category=source.category, hidden_by=hidden_by)
    source = Source(
        key=source.key,
        name=source.name,
        url=source.url,
        category=source.category,
        site_url=source.site_url or state.site_url,
        type=source.type,
        publish=hidden_by is None,
        weight=settings.weight,
        decay=settings.decay,
    )
    return Member(source, settings, state)


def _folded(label: str) -> str:
    return _comparable(label.strip()).casefold()


def _feed_member(subscription: Subscription, settings: Settings, states: dict[str, SourceState]) -> Member:
    url = subscription.url
    key = _key_for(url, _site_name(url), states)
    state = states.get(key, SourceState())
    if address_hash(url) not in (key[-HASH_DIGITS:], *state.addresses):
        state = replace(state, addresses=(*state.addresses, address_hash(url)))
    # Some readers export the address where a title should be, credential and all.
    title = None if is_web_url(subscription.title or "") else subscription.title
    name = title or state.name or _site_name(url)

    by_label = {_folded(label): entry for label, entry in settings.feeds.items()}
    labels = sorted(map(_folded, [url, name, key]), key=lambda label: label not in by_label)
    source = Source(
        key=key, name=name, url=url, category=subscription.category, site_url=subscription.site_url
    )
    member = _member(
        source, _joined([by_label[label] for label in labels if label in by_label]), state, labels
    )
    return Member(member.source, member.settings, member.state, is_named=bool(title))


def _joined(entries: list[FeedSettings]) -> FeedSettings:
    """A feed may be listed both by title and by address. The first has the last word."""
    return reduce(_filled_from, entries, FeedSettings())


def _filled_from(own: Entry, other: FeedSettings) -> Entry:
    defaults = FeedSettings()
    unset = [name for name in defaults.__struct_fields__ if getattr(own, name) == getattr(defaults, name)]
    return replace(own, **{name: getattr(other, name) for name in unset})


def _identity(entry: SourceSettings) -> tuple[str, str]:
    """What an entry of `sources:` reads, and the name that its key begins with."""
    address = address_of(entry)
    # Two parts of one page, or two uses of one plugin, are two sources.
    detail = entry.name if ":" in entry.type else entry.select or ""
    site_name = _site_name(address) if entry.url else re.sub(r".*:", "", entry.type)
    return f"{entry.type} {address} {detail}", site_name


def _other_members(
    settings: Settings, states: dict[str, SourceState], feed_keys: set[str]
) -> Iterator[Member]:
    entries = settings.sources
    keys = [_key_of_entry(entry, entries, states) for entry in entries]
    unclaimed = {key: state for key, state in states.items() if key not in feed_keys and key not in keys}
    for entry, key in zip(entries, keys, strict=True):
        state = states.get(key, SourceState())
        if key not in states and (earlier := _key_before_an_edit(entry, key, unclaimed)):
            key, state = earlier, _after_an_edit(entry, unclaimed.pop(earlier))
        source = Source(
            key=key, name=entry.name, url=address_of(entry), category=entry.category, type=entry.type
        )
        labels = _labels(source)
        listed = {_folded(label): own for label, own in settings.feeds.items() if _folded(label) in labels}
        said_by = [key, *listed] if entry.publish is not None else [*listed, key, _folded(entry.name)]
        yield _member(source, reduce(_filled_from, listed.values(), entry), state, said_by)


def _key_of_entry(
    entry: SourceSettings, entries: Sequence[SourceSettings], states: dict[str, SourceState]
) -> str:
    """Where an edited source still holds the key of what this one reads, the name sets this one apart."""
    reads, site_name = _identity(entry)
    key = _key_for(reads, site_name, states)
    key_by_name = _key_for(f"{reads} {entry.name}", site_name, states)
    holder = states.get(key, SourceState()).name
    is_held = holder != entry.name and any(
        other.name == holder and _identity(other)[0] != reads for other in entries
    )
    return key_by_name if is_held or key_by_name in states else key


def _key_before_an_edit(entry: SourceSettings, key: str, unclaimed: dict[str, SourceState]) -> str | None:
    """With another repository, query or selector, it is still the source of that name and site."""
    same = (
        other
        for other, state in unclaimed.items()
        if state.name == entry.name and other[:-HASH_DIGITS] == key[:-HASH_DIGITS]
    )
    return min(same, default=None)


def _after_an_edit(entry: SourceSettings, state: SourceState) -> SourceState:
    """Its limit then counts as raised, so old items arrive as backlog and recent ones as news."""
    addresses = (*state.addresses, address_hash(_identity(entry)[0]))
    first_import = None if state.first_import is None else 0
    return replace(
        state, addresses=addresses, first_import=first_import, failures=(), error=None, retired=None
    )


def make_roster(
    subscriptions: list[Subscription], settings: Settings, states: dict[str, SourceState]
) -> dict[str, Member]:
    members = [_feed_member(subscription, settings, states) for subscription in subscriptions]
    members += _other_members(settings, states, {member.source.key for member in members})
    roster: dict[str, Member] = {}
    for member in members:
        roster.setdefault(member.source.key, member)
    return roster


def _labels(source: Source) -> set[str]:
    return set(map(_folded, [source.key, source.name, source.url, without_credentials(source.url)]))


def unmatched_feed_settings(roster: dict[str, Member], settings: Settings) -> list[str]:
    known = set().union(*(_labels(member.source) for member in roster.values()))
    return [without_credentials(label) for label in settings.feeds if _folded(label) not in known]


def find_member(roster: dict[str, Member], reference: str) -> Member:
    """By name, key or address, or by the address of its site."""
    wanted = {_folded(reference), _folded(f"https://{reference}")}
    matches = [member for member in roster.values() if wanted & _labels(member.source)]
    matches = matches or [m for m in roster.values() if _folded(m.source.site_url or "") in wanted - {""}]
    if not matches:
        shown = without_credentials(reference)
        raise UsageError(f"no source is called {shown!r}. `feedkeep sources` lists their names")
    if len(matches) > 1:
        keys = ", ".join(member.source.key for member in matches)
        raise UsageError(f"{reference!r} fits several sources. Give one of their keys: {keys}")
    return matches[0]
