"""Writes into the articles what the reader's events ask for: saved links and tags."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property

from feedkeep.archive.forgotten import forgotten_articles, marks_of
from feedkeep.archive.identity import event_key, make_id, url_key
from feedkeep.archive.known import Known
from feedkeep.model import LOW_CONTENT, PENDING, SAVED_SOURCE_KEY, SAVED_SOURCE_NAME, Article
from feedkeep.pipeline.compose import stand_in_title
from feedkeep.pipeline.workspace import Workspace
from feedkeep.reading.events import Event
from feedkeep.reading.state import Reading
from feedkeep.urls import clean_url, is_web_url, normalize_url, urls_in


def carry_out(workspace: Workspace, now: datetime) -> list[Article]:
    """Gives the articles that the reader wants fetched again. The caller holds the archive's lock."""
    archive, reading = workspace.archive, workspace.reading()
    applied = {event_id for article in archive.articles.values() for event_id in article.applied}
    saver = Saver(workspace, now)
    for event in reading.saves:
        # A kill may have come between the links of one event.
        if event.id not in applied or len(links_in(event)) > 1:
            saver.save(event)
    to_refetch = []
    for article in list(archive.articles.values()):
        if unapplied := reading.unapplied(article):
            article = write_marks(workspace, reading, article)
            to_refetch += [article] if any(event.type == "refetch" for event in unapplied) else []
    return to_refetch


def write_marks(workspace: Workspace, reading: Reading, article: Article) -> Article:
    retagging = [event.id for event in reading.unapplied(article) if event.type != "refetch"]
    marked = replace(article, tags=reading.tags(article), applied=(*article.applied, *retagging))
    return workspace.archive.update(marked)


def note_refetched(workspace: Workspace, reading: Reading, article: Article) -> None:
    requests = [event.id for event in reading.unapplied(article) if event.type == "refetch"]
    workspace.archive.update(replace(article, applied=(*article.applied, *requests)))


def links_in(save: Event) -> list[str]:
    typed = save.get("url", "")
    links = [typed] if is_web_url(typed) else urls_in(typed) or urls_in(save.get("text", ""))
    return [clean_url(link.strip()) for link in links]


def holder_of(known: Known, url: str) -> Article | None:
    """The article at an address. Where several have had it, the newest."""
    holders = known.at_link(normalize_url(url, keep_fragment=True)) or known.at_link(normalize_url(url))
    return holders[-1] if holders else None


def bare_link(url: str, title: str | None, saved: datetime, now: datetime) -> Article:
    return Article(
        id=make_id(normalize_url(url)),
        title=" ".join((title or "").split()) or stand_in_title("", url),
        url=url,
        normalized_url=normalize_url(url),
        source=SAVED_SOURCE_NAME,
        fetched=now,
        flags=(PENDING, LOW_CONTENT),
        saved=saved.replace(microsecond=0),
    )


class Saver:
    def __init__(self, workspace: Workspace, now: datetime) -> None:
        self._archive = workspace.archive
        self._now = now
        self._forgotten = forgotten_articles(workspace.root)

    @cached_property
    def _known(self) -> Known:
        return Known(self._archive)

    def save(self, event: Event) -> None:
        if event.article:
            article = self._archive.get(event.article)
            if article and (article.saved is None or event.get("tags")):
                self._mark(article, event)
            return
        links = links_in(event)
        for url in links:
            if article := holder_of(self._known, url):
                self._mark(article, event)
            else:
                self._add(
                    bare_link(url, event.get("title") if len(links) == 1 else None, event.at, self._now),
                    event,
                )

    def _mark(self, article: Article, event: Event) -> None:
        if event.id not in article.applied:
            self._archive.update(_with_save(article, event))

    def _add(self, link: Article, event: Event) -> None:
        if holder := self._archive.get(link.id):
            self._mark(holder, event)
        elif link.id not in self._known.damaged_ids and self._undoes_forgetting(link, event):
            self._known.note(self._archive.add(_with_save(link, event), SAVED_SOURCE_KEY, ""))

    def _undoes_forgetting(self, link: Article, event: Event) -> bool:
        """False if the link was forgotten after this save."""
        url_mark = marks_of([url_key(link.normalized_url or "")])[0]
        event_mark = marks_of([event_key(event.id)])[0]
        records = {key: record for key, record in self._forgotten.by_key.items() if url_mark in record.marks}
        if any(event_mark in record.marks or event.at < record.at for record in records.values()):
            return False
        for key in records:
            self._forgotten.remove(key)
        return True


def _with_save(article: Article, event: Event) -> Article:
    return replace(
        article,
        saved=article.saved or event.at.replace(microsecond=0),
        tags=tuple(dict.fromkeys([*article.tags, *event.get("tags", [])])),
        applied=(*article.applied, event.id),
    )
