"""Results kept between renders, each under a key made from all that it depends on."""

import hashlib
import os
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from feedkeep.files import write_atomically

Value = TypeVar("Value")

_encode = msgspec.json.Encoder(order="deterministic").encode


def key_of(*inputs: object) -> str:
    return hashlib.sha256(_encode(inputs)).hexdigest()[:32]


def read_packed(path: Path) -> bytes | None:
    """None for a missing or damaged file: zlib's checksum tells."""
    try:
        return zlib.decompress(path.read_bytes())
    except (OSError, zlib.error):
        return None


def write_packed(path: Path, content: bytes) -> None:
    packed = zlib.compress(content, level=1)
    try:
        write_atomically(path, packed)
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        make_room(path)
        write_atomically(path, packed)


def make_room(path: Path) -> None:
    """Remove a folder where this file belongs, or a file where one of its folders does."""
    if path.is_dir():
        shutil.rmtree(path)
    for parent in path.parents:
        if parent.is_file():
            parent.unlink()


def load(path: Path, kind: type[Value], default: Value) -> Value:
    try:
        return msgspec.json.decode(read_packed(path) or b"", type=kind)
    except msgspec.DecodeError:
        return default


def save(path: Path, value: object) -> None:
    write_packed(path, msgspec.json.encode(value))


class Store:
    """A folder of results. It holds only what the last render used, so it cannot outgrow the site."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[str] = set()

    def get(self, key: str, build: Callable[[], bytes]) -> bytes:
        path = self._folder / key
        content = read_packed(path)
        if content is None:
            content = build()
            write_packed(path, content)
        self._used.add(key)
        return content

    def retain(self, key: str) -> None:
        self._used.add(key)

    def prune(self) -> None:
        if self._folder.is_dir():
            for name in set(os.listdir(self._folder)) - self._used:  # noqa: PTH208 (twice as fast)
                stray = self._folder / name
                make_room(stray)
                stray.unlink(missing_ok=True)
