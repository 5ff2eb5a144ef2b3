"""A sink of the user's own: a function that is given the webhook's data and the sink's other keys."""

import asyncio

import msgspec

from feedkeep.errors import FetchError
from feedkeep.settings.plugins import load_plugin
from feedkeep.signals.messages.message import Message
from feedkeep.signals.sinks.base import Sink


class Plugin(Sink):
    async def send(self, message: Message) -> None:
        send = load_plugin(self.library.archive.root, self.settings.type)
        written = msgspec.structs.asdict(self.settings)
        options = {key: written[key] for key in ("url", "secret", "headers", "path") if written[key]}

        def call() -> None:
            try:
                if asyncio.iscoroutine(result := send(message.as_data(), options | self.settings.options)):
                    asyncio.run(result)
            except (Exception, SystemExit) as error:
                raise FetchError(f"{self.settings.type} raised {type(error).__name__}: {error}") from None

        # In a thread, so that it may run an event loop of its own.
        await asyncio.to_thread(call)
