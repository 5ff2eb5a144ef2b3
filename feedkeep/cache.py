"""Typed values in `.cache/`. One that is missing, stale or corrupt reads as None."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from feedkeep.files import write_atomically

T = TypeVar("T")


def _checksum(content: bytes | memoryview, stamp: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(stamp)).to_bytes(4)


def read_cached(path: Path, shape: type[T], stamp: bytes = b"") -> T | None:
    """`stamp` names the rules that made the value; under other rules it is stale."""
    with suppress(OSError, msgspec.DecodeError):
        content = memoryview(path.read_bytes())
        if content[:4] == _checksum(content[4:], stamp):
            return msgspec.msgpack.decode(content[4:], type=shape)
    return None


def write_cached(path: Path, value: object, stamp: bytes = b"") -> None:
    content = msgspec.msgpack.encode(value)
    with suppress(OSError):
        write_atomically(path, _checksum(content, stamp) + content)
