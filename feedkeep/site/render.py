"""From the archive to `public/`, with no network."""

from dataclasses import dataclass
from datetime import datetime

from feedkeep.reading.library import Library
from feedkeep.settings.schema import Settings
from feedkeep.site.output import Output
from feedkeep.site.sections import SECTIONS
from feedkeep.site.site import Site
from feedkeep.site.theme import Theme


@dataclass(frozen=True, kw_only=True)
class RenderReport:
    articles: int
    whole: int  # published with their text
    summary_only: int  # left with title and summary, to fit `max_articles` or `max_megabytes`
    without_images: int  # saved or starred, but their stored images did not fit
    files: int
    written: int  # files that changed
    megabytes: float
    fits: bool
    problems: tuple[str, ...]  # articles that could not be shown in full


def render(library: Library, settings: Settings, now: datetime) -> RenderReport:
    library = library.published()
    cache = library.archive.cache / "site"
    links = [section.link for section in SECTIONS if section.link]
    site = Site(
        library=library,
        all_settings=settings,
        now=now,
        whole={article.id for article in library.articles},
        images={},
        cache=cache,
        theme=Theme(library.archive.root, settings.site, {"navigation": links}),
        output=Output(library.archive.root / "public", cache),
    )
    for section in SECTIONS:
        section.write(site)
    sizes = site.output.finish()
    return RenderReport(
        articles=len(library.articles),
        whole=len(site.whole),
        summary_only=0,
        without_images=0,
        files=len(sizes),
        written=site.output.written,
        megabytes=round(sum(sizes.values()) / 1e6, 2),
        fits=sum(sizes.values()) <= settings.site.max_megabytes * 1e6,
        problems=tuple(site.problems),
    )
