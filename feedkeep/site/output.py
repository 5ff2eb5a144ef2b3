"""The files of `public/`: written only when they differ, and removed when nothing claims them."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from feedkeep.cache import read_cached, write_cached
from feedkeep.errors import FeedkeepError
from feedkeep.files import with_room, write_if_changed
from feedkeep.site.results import Results

CUSTOM_DOMAIN = "CNAME"
# Any of these shows that the folder is a site of ours. A render writes the first before all else.
OUR_MARKS = ("static/strings.js", "catalog/index.json", "search/index.json")

Stamp = tuple[str, int, int]  # the key that a file was made for, and its size and time as we left it


def _is_the_owners(name: str) -> bool:
    """At the top of the site: git's placeholder, a hosting branch's checkout, `.htaccess` and the like."""
    return name.startswith(".") or name == CUSTOM_DOMAIN


def _refuse_if_anothers(folder: Path) -> None:
    if any((folder / mark).is_file() for mark in OUR_MARKS):
        return
    for path in folder.rglob("[!.]*"):
        if path.is_file() and not _is_the_owners(path.relative_to(folder).parts[0]):
            raise FeedkeepError(
                f"{folder} holds files that feedkeep did not make, such as {path.name}, and rendering "
                "would remove them. Move them elsewhere, and run `feedkeep render`"
            )


class Output:
    def __init__(self, folder: Path, cache_folder: Path) -> None:
        self.folder = folder
        self.written = 0
        # Known after `finish`.
        self.files = 0
        self.size = 0
        self._store = Results(cache_folder / "pages")
        self._stamps_file = cache_folder / "stamps"
        self._old_stamps = read_cached(self._stamps_file, dict[str, Stamp]) or {}
        self._stamps: dict[str, Stamp] = {}
        self._claimed: set[str] = set()
        _refuse_if_anothers(folder)
        folder.mkdir(parents=True, exist_ok=True)

    def write(self, path: str, content: bytes) -> None:
        self.keep(path)
        self.written += with_room(write_if_changed, self.folder / path, content)

    def write_cached(self, path: str, key: str, build: Callable[[], bytes]) -> None:
        """Build the file only if neither `public/` nor the cache has it for this key."""
        stamp = self._stamp(path, key)
        if stamp and stamp == self._old_stamps.get(path):
            self.keep(path)
            self._store.retain(key)
        else:
            self.write(path, self._store.get(key, build))
            stamp = self._stamp(path, key)
        if stamp:
            self._stamps[path] = stamp

    def copy(self, path: str, original: Path) -> None:
        """For a file that is named after its content."""
        self.keep(path)
        target = self.folder / path
        if not target.is_file() or target.stat().st_size != original.stat().st_size:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, target)
            self.written += 1

    def keep(self, path: str) -> None:
        if path.startswith("/") or "\\" in path or ".." in path.split("/"):
            raise ValueError(f"{path!r} is not a path inside the site")
        self._claimed.add(path)

    def holds(self, path: str) -> bool:
        """Until `finish`, the folder also has what only an earlier render wanted."""
        return path in self._claimed

    def finish(self) -> None:
        """Remove what was not claimed, and measure what stays."""
        self._sweep(str(self.folder), "")
        if self._stamps != self._old_stamps:
            write_cached(self._stamps_file, self._stamps)
        self._store.prune()

    def _stamp(self, path: str, key: str) -> Stamp | None:
        try:
            status = os.stat(f"{self.folder}/{path}")  # noqa: PTH116 (a Path for each page triples the cost)
        except OSError:
            return None
        return key, status.st_size, status.st_mtime_ns

    def _sweep(self, folder: str, prefix: str) -> None:
        with os.scandir(folder) as listing:
            entries = list(listing)
        for entry in entries:
            path = prefix + entry.name
            if not prefix and _is_the_owners(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                files_before = self.files
                self._sweep(entry.path, f"{path}/")
                if self.files == files_before:
                    Path(entry.path).rmdir()
            elif path in self._claimed:
                self.files += 1
                self.size += entry.stat().st_size
            else:
                Path(entry.path).unlink()
