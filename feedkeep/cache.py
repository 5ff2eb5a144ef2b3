"""Values in `.cache/`. One that is missing, stale or corrupt reads as None."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from feedkeep.files import with_room, write_atomically

T = TypeVar("T")

_encode = msgspec.json.Encoder(order="deterministic").encode


def key_of(*inputs: object) -> str:
    return hashlib.sha256(_encode(inputs)).hexdigest()[:32]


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
    packed = msgspec.msgpack.encode(value)
    content = _checksum(packed, stamp) + packed
    with suppress(OSError):
        with_room(write_atomically, path, content)
