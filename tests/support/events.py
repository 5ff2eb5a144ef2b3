"""Reading events for tests: single ones, and seeded heaps that collide in every way."""

import random
from datetime import timedelta

from feedkeep.model import Article
from feedkeep.reading.events import STATUSES, new_event
from tests.support.workspace import NOW

ARTICLE_IDS = ["a", "b", "c"]
FORMER_IDS = {"was-a": "a"}
TAGS = ["db", "数据库", "__proto__", "7"]
PLAIN_TYPES = ["read", "unread", "star", "unstar", "boost", "unboost", "refetch", "constructor"]


def event(type, minute=0, **fields):
    about = {} if type in ("read-all", "undo") or "url" in fields else {"article": "a"}
    return new_event(type, NOW + timedelta(minutes=minute), **about | fields)


def article(id="a", **fields):
    return Article(id=id, title=id, fetched=NOW, **fields)


def resolve(article_id):
    return FORMER_IDS.get(article_id, article_id)


def random_events(seed, count=60):
    """The events, and the articles that they are about."""
    dice = random.Random(seed)
    events = []
    for _ in range(count):
        type, fields = _random_content(dice, events)
        # Few times and few ids, so that some are shared.
        made = event(type, dice.randrange(12), id=f"e{dice.randrange(count * 5)}", **fields)
        events.append(made.after(dice.choice(events).order) if events and dice.random() < 0.3 else made)
    # A saved link becomes one article, so no two articles share an applied event.
    applied = sorted({made.id for made in events})
    dice.shuffle(applied)
    articles = [
        article(
            id,
            tags=tuple(dice.sample(TAGS, 2)),
            applied=tuple(applied[number::4]),
            saved=dice.choice([None, NOW]),
            backlog=dice.random() < 0.5,
            published=NOW - timedelta(days=30),
            former_ids=tuple(former for former, present in FORMER_IDS.items() if present == id),
        )
        for number, id in enumerate(ARTICLE_IDS)
    ]
    return events, articles


def _random_content(dice, events):
    def earlier(*types):
        return dice.choice([made.id for made in events if made.type in types or not types] or ["none"])

    about = {"article": dice.choice([*ARTICLE_IDS, *FORMER_IDS])}
    note = {"note": dice.choice(["", "one", "二", "two\nlines 🙂"])}
    replaces = dice.choice([None, [earlier("highlight", "note")]])
    return dice.choice(
        [
            *[(type, about) for type in PLAIN_TYPES],
            ("read-all", {"articles": dice.sample([*ARTICLE_IDS, *FORMER_IDS], 2)}),
            ("tag", about | {"tag": dice.choice(TAGS)}),
            ("untag", about | {"tag": dice.choice(TAGS)}),
            ("position", about | {"position": dice.choice([0, 0.25, 1])}),
            ("highlight", about | note | {"quote": dice.choice([None, "a quote"])}),
            ("highlight", {"quote": "another"}),
            ("note", note | {"highlight": earlier("highlight"), "replaces": replaces}),
            ("unhighlight", {"highlight": earlier("highlight")}),
            ("save", {"url": "https://example.org/", "boost": dice.choice([None, True, False])}),
            ("save", about),
            ("status", about | {"status": dice.choice([*STATUSES, "from the future"])}),
            ("remind", {"due": dice.choice([None, NOW])}),
            ("reminded", {"reminder": earlier("remind"), "where": dice.choice(["site", "terminal"])}),
            ("undo", {"event": earlier()}),
        ]
    )


BAD_LINES = [
    b"<<<<<<< HEAD",
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"re',
    b"null",
    b"[]",
    b"[" * 5000,
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"read"}',
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":["read"]}',
    b'{"id":7,"at":"2026-03-10T12:00:00.000Z","type":"read","article":"a"}',
    b'{"id":"x","at":"2026-02-30T12:00:00.000Z","type":"read","article":"a"}',
    b'{"id":"x","at":"2026-03-10T24:00:00.000Z","type":"read","article":"a"}',
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"read","article":"a","order":1.5}',
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"read","article":"a","order":true}',
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"read-all","articles":[1]}',
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"position","article":"a","position":2}',
    b'{"id":"x","at":"2026-03-10T12:00:00.000Z","type":"tag","article":"a","tag":"\xff"}',
]
