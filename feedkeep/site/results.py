"""Pages and parts of pages, kept between renders under a key made from all that each depends on."""

import os
import zlib
from collections.abc import Callable
from pathlib import Path

from feedkeep.cache import read_cached, write_cached
from feedkeep.files import make_room


class Results:
    """It holds only what the last render used, so it cannot outgrow the site."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[str] = set()

    def get(self, key: str, build: Callable[[], bytes]) -> bytes:
        self._used.add(key)
        if packed := read_cached(self._folder / key, bytes):
            return zlib.decompress(packed)
        content = build()
        write_cached(self._folder / key, zlib.compress(content, level=1))
        return content

    def retain(self, key: str) -> None:
        self._used.add(key)

    def prune(self) -> None:
        if self._folder.is_dir():
            for name in set(os.listdir(self._folder)) - self._used:  # noqa: PTH208 (twice as fast)
                stray = self._folder / name
                make_room(stray)
                stray.unlink(missing_ok=True)
