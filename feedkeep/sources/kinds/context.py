"""What a source is handed to list its items with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feedkeep.errors import FeedkeepError
from feedkeep.files import decode
from feedkeep.model import Item
from feedkeep.net.limits import FEED_LIMIT
from feedkeep.net.response import Response
from feedkeep.settings.schema import SourceSettings
from feedkeep.settings.secrets import expand
from feedkeep.sources.json_values import load_json

if TYPE_CHECKING:
    from feedkeep.net.client import Client


@dataclass(frozen=True)
class SourceContext:
    client: "Client"
    root: Path
    zone: tzinfo  # for dates that name none
    now: datetime
    limit: int | None = None  # how many of the newest items a first import takes; None on later runs
    known: Callable[[Item], bool] = lambda item: False  # the archive has it, or has passed it over

    def has_enough(self, newest_first: Sequence[Item]) -> bool:
        """Whether a source that pages can stop."""
        if self.limit is not None:
            return len(newest_first) >= self.limit
        return bool(newest_first) and self.known(newest_first[-1])

    async def get(
        self, settings: SourceSettings, url: str, accept: str, headers: Mapping[str, str] | None = None
    ) -> Response:
        """Ask an address that the user named, with the source's own headers."""
        sent = {name: expand(value) for name, value in {**(headers or {}), **settings.headers}.items()}
        return await self.client.get(url, headers=sent, accept=accept, limit=FEED_LIMIT)


def json_of(response: Response) -> Any:
    text = decode(response.body, response.content_type or "application/json; charset=utf-8")
    if text.lstrip().startswith("<"):
        raise FeedkeepError("the address gives a web page, not JSON")
    return load_json(text)
