"""Carries out the steps that waited for the writing to end."""

import asyncio
import logging
from dataclasses import replace
from datetime import datetime, timedelta

from feedkeep.archive.records import Records
from feedkeep.errors import FeedkeepError
from feedkeep.model import Article
from feedkeep.pipeline.workspace import Workspace
from feedkeep.reading.log import EventLog
from feedkeep.settings.schema import LlmSettings
from feedkeep.settings.secrets import redact
from feedkeep.signals.rules.chores import EVENT_STEPS, Chore, waiting_chores
from feedkeep.signals.rules.language_model import LanguageModel, NoUsableAnswerError

log = logging.getLogger(__name__)

# With a cap that never keeps up, the line would otherwise grow for ever.
LONGEST_WAIT = timedelta(days=30)


def do_chores(workspace: Workspace, now: datetime) -> None:
    chores, archive = waiting_chores(workspace.root), workspace.archive
    if not chores.by_key:
        return
    with archive.writing():
        events, for_model = [], []
        for key, chore in chores.by_key.items():
            article = archive.get(chore.article)
            if article and chore.step in EVENT_STEPS:
                # Dated at its arrival, so that whatever the reader has done since stands.
                events.append(chore.event(article.fetched))
            elif article and now - (article.updated or article.fetched) < LONGEST_WAIT:
                for_model.append((key, article))
        EventLog(archive).append(events)
        for key in chores.by_key.keys() - {key for key, _ in for_model}:
            chores.remove(key)
        if for_model and workspace.settings.llm:
            for_model.sort(key=lambda waiting: waiting[1].listed_at, reverse=True)
            asyncio.run(_ask_model(workspace, workspace.settings.llm, chores, for_model))


async def _ask_model(
    workspace: Workspace, settings: LlmSettings, chores: Records[Chore], waiting: list[tuple[str, Article]]
) -> None:
    from feedkeep.net.client import Client

    archive = workspace.archive
    async with Client(workspace.settings.fetch, workspace.settings.sites) as client:
        model = LanguageModel(settings, client, workspace.settings.site.language)
        for key, listed in waiting:
            chore, article = chores.by_key[key], archive.articles[listed.id]
            try:
                body = archive.body(article)
                if model.cost(chore, article, body) > model.requests_left:
                    continue
                written = await model.carry_out(chore, article, body)
                archive.update(replace(article, generated=article.generated | written))
            except NoUsableAnswerError as error:
                log.warning("The language model could not do `%s` for %s: %s", chore.step, article.id, error)
            except FeedkeepError as error:
                log.warning("The language model failed: %s", redact(str(error)))
                break
            chores.remove(key)
    if chores.by_key:
        log.info("Steps that wait for the language model until the next run: %d", len(chores.by_key))
