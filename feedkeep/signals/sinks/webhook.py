"""The message as JSON, for any program."""

from feedkeep.signals.messages.message import Message
from feedkeep.signals.sinks.base import Sink, size_as_json

LARGEST_BODY = 1_000_000  # under nginx's default limit


class Webhook(Sink):
    def fits(self, message: Message) -> bool:
        return size_as_json(message.as_data()) <= LARGEST_BODY

    async def send(self, message: Message) -> None:
        await self.client.post(self.settings.url or "", json=message.as_data(), headers=self.settings.headers)
