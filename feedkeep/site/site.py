"""What a builder of pages is handed: the published library, and the ways to write `public/`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from feedkeep.cache import key_of
from feedkeep.settings.schema import Settings, SiteSettings
from feedkeep.site.entries import Entry
from feedkeep.site.output import Output
from feedkeep.site.privacy import PublicLibrary
from feedkeep.site.theme import Theme


@dataclass(kw_only=True)
class Site:
    """Paths are relative to `public/`. What no builder wrote or kept is removed after the last one."""

    library: PublicLibrary
    entries: dict[str, Entry]  # each article as a row of a list, newest first
    all_settings: Settings  # may hold secrets: never hand it to a template
    now: datetime
    whole: set[str]  # ids published with their text; the others have title and summary only
    images: dict[str, tuple[str, ...]]  # the stored images that each article shows, as `images/AB/NAME`
    cache: Path
    theme: Theme
    output: Output
    problems: list[str] = field(default_factory=list)

    @property
    def settings(self) -> SiteSettings:
        return self.all_settings.site

    @property
    def folder(self) -> Path:
        return self.output.folder

    def write(self, path: str, content: bytes) -> None:
        self.output.write(path, content)

    def keep(self, path: str) -> None:
        """Claim a file that is already as it should be."""
        self.output.keep(path)

    def write_cached(self, path: str, inputs: object, build: Callable[[], bytes]) -> None:
        """Call `build` only when `inputs`, the theme or feedkeep itself have changed."""
        self.output.write_cached(path, key_of(self.theme.fingerprint, path, inputs), build)

    def page(self, template: str, path: str, /, **context: Any) -> None:
        """`path` is a folder, such as `search/`, or a file."""
        self.write(_file_of(path), self._render(template, path, context))

    def cached_page(
        self, template: str, path: str, inputs: object, context: Callable[[], dict[str, Any]]
    ) -> None:
        """Like `page`, for the many: `inputs` must determine the context."""
        self.write_cached(_file_of(path), inputs, lambda: self._render(template, path, context()))

    def report(self, problem: str) -> None:
        """Note something that costs only itself."""
        self.problems.append(problem)

    def _render(self, template: str, path: str, context: dict[str, Any]) -> bytes:
        file = _file_of(path)
        root = "../" * file.count("/") or "./"
        place = {"root": root, "path": file.removesuffix("index.html")}
        return self.theme.render(template, **(place | context)).encode(errors="replace")


def _file_of(path: str) -> str:
    return path if path.endswith(".html") else f"{path.rstrip('/')}/index.html".lstrip("/")
