"""The parts of the site, in the order in which they are written. A new page is one line here."""

from collections.abc import Callable
from dataclasses import dataclass

from feedkeep.site.assets import write_assets
from feedkeep.site.site import Site


@dataclass(frozen=True)
class Link:
    """An entry of the navigation. A tab has an icon; the others go in the menu."""

    label: str
    path: str
    icon: str | None = None
    needs_script: bool = False


@dataclass(frozen=True)
class Section:
    write: Callable[[Site], None]
    link: Link | None = None


SECTIONS = (
    Section(write_assets),
)
