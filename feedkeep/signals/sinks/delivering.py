"""Getting one run's message through a sink, so that an entry which it refuses costs only itself."""

import logging
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

from feedkeep.signals.messages.message import Entry, Message, fitted
from feedkeep.signals.retries import with_retries
from feedkeep.signals.sinks.base import ContentRefusedError, Sink
from feedkeep.text.translations import say

log = logging.getLogger(__name__)


async def deliver(sink: Sink, message: Message) -> AsyncIterator[Entry]:
    """Each entry that arrived. A refused message is halved until the entry at fault is alone."""
    parts = [fitted(message, sink.fits)]
    while parts:
        part = parts.pop(0)
        try:
            await with_retries(partial(sink.send, part))
        except ContentRefusedError as refusal:
            if len(part.entries) > 1:
                parts[:0] = _halves(part)
                continue
            # If this is refused as well, the entry was not the cause.
            await with_retries(partial(sink.send, _by_id_alone(part)))
            log.warning("%s was sent by its id alone: %s", part.entries[0].id, refusal)
        for entry in part.entries:
            yield entry


def _halves(message: Message) -> list[Message]:
    middle = len(message.entries) // 2
    first = replace(message, entries=message.entries[:middle], waiting=0)
    return [first, replace(message, entries=message.entries[middle:])]


def _by_id_alone(message: Message) -> Message:
    (entry,) = message.entries
    title = say(message.language, "{id}: this service refuses its text or link", id=entry.id)
    return replace(message, entries=(Entry(key=entry.key, kind=entry.kind, id=entry.id, title=title),))
