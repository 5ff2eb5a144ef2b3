"""What a source is handed to list its items with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING

from feedkeep.model import Item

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
