"""What every kind of sink is handed, and what it must do."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from feedkeep.errors import FeedkeepError
from feedkeep.reading.library import Library
from feedkeep.settings.schema import SinkSettings
from feedkeep.signals.messages.message import Message

if TYPE_CHECKING:
    from feedkeep.net.client import Client


class ContentRefusedError(FeedkeepError):
    """The service works, but will not take something in this message."""


@dataclass
class Sink(ABC):
    settings: SinkSettings  # with its variables filled in
    library: Library
    client: "Client"
    timeout: float

    def fits(self, message: Message) -> bool:
        return True

    @abstractmethod
    async def send(self, message: Message) -> None:
        """One try. A FetchError is tried again unless it is `refused`."""


def size_as_json(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))
