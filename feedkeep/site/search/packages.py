"""The built folders of the index, each kept in the cache as a zip, whose checksums tell of damage."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from zipfile import BadZipFile, ZipFile

from feedkeep.files import make_room

Result = TypeVar("Result")
# What zipfile raises for a file that is missing or damaged.
UNREADABLE = (OSError, BadZipFile, EOFError, KeyError, ValueError, RuntimeError)


class Packages:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[Path] = set()

    def use(
        self, name: str, build: Callable[[ZipFile, Path], None], read: Callable[[ZipFile], Result]
    ) -> Result:
        """`build` fills the zip, given an empty folder to work in. It is called only if `read` fails."""
        path = self._folder / f"{name}.zip"
        self._used.add(path)
        try:
            with ZipFile(path) as package:
                return read(package)
        except UNREADABLE:
            self._build(path, build)
        with ZipFile(path) as package:
            return read(package)

    def prune(self) -> None:
        for path in set(self._folder.iterdir()) - self._used:
            make_room(path)
            path.unlink(missing_ok=True)

    def _build(self, path: Path, build: Callable[[ZipFile, Path], None]) -> None:
        scratch = self._folder / "scratch"
        make_room(path)
        make_room(scratch)
        scratch.unlink(missing_ok=True)
        scratch.mkdir(parents=True)
        try:
            with ZipFile(scratch / "package", "w") as package:
                build(package, scratch)
            (scratch / "package").replace(path)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
