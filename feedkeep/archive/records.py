"""Folders of small JSON records under `archive/.state/`, one file each so that clones merge."""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from feedkeep.files import write_if_changed
from feedkeep.model import Damage

T = TypeVar("T")


class Records(Generic[T]):
    """A damaged file is named in `damaged`, reads as absent, and is never overwritten."""

    def __init__(self, root: Path, name: str, shape: type[T], one_line: bool = False) -> None:
        # For records that come and go: git takes files with like lines for a renaming, which can conflict.
        self._indent = -1 if one_line else 2
        self._folder = root / "archive" / ".state" / name
        self.by_key: dict[str, T] = {}
        self.damaged: dict[str, Damage] = {}
        for path in sorted(self._folder.glob("*.json")):
            try:
                self.by_key[path.stem] = msgspec.json.decode(path.read_text("utf-8-sig"), type=shape)
            except (msgspec.DecodeError, UnicodeDecodeError, OSError) as error:
                problem = f"it cannot be read ({error}); restore it from git, or delete it"
                self.damaged[path.stem] = Damage(path.relative_to(root).as_posix(), problem)

    def put(self, key: str, record: T) -> None:
        if key not in self.damaged and self.by_key.get(key) != record:
            content = msgspec.json.format(msgspec.json.encode(record), indent=self._indent) + b"\n"
            write_if_changed(self._folder / f"{key}.json", content)
        self.by_key[key] = record

    def remove(self, key: str) -> None:
        (self._folder / f"{key}.json").unlink(missing_ok=True)
        self.by_key.pop(key, None)
