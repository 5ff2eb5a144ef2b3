"""Merges two edits of `feeds.opml` feed by feed, since both tend to add at the same line."""

from feedkeep.errors import UsageError
from feedkeep.pipeline.workspace import OPML_FILE
from feedkeep.sources.opml.document import (
    Subscription,
    add_subscriptions,
    feed_identity,
    read_opml,
    remove_subscription,
)


def merge_opml(base: bytes, first: bytes, second: bytes) -> bytes | None:
    """Does to `first` what `second` did to `base`. None if one of them cannot be read."""
    try:
        before, ours, theirs = (_by_identity(content) for content in (base, first, second))
    except UsageError:
        return None
    untouched_here = {identity for identity, feed in before.items() if ours.get(identity) == feed}
    for identity in sorted(untouched_here):
        if theirs.get(identity) != before[identity]:
            first = remove_subscription(first, before[identity].url)
    taken = [
        feed
        for identity, feed in theirs.items()
        if identity not in before or (identity in untouched_here and feed != before[identity])
    ]
    return add_subscriptions(first, taken)


def _by_identity(content: bytes) -> dict[str, Subscription]:
    return {feed_identity(feed.url): feed for feed in read_opml(content, OPML_FILE)} if content else {}
