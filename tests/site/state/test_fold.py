"""The browser and Python read and fold events alike, and the state in a build loses nothing public."""

import random
from dataclasses import asdict

import msgspec
import pytest

from feedkeep.reading.log import parse_log
from feedkeep.reading.state import distinct, fold
from feedkeep.site.pages.reader_state import baseline
from tests.support.events import BAD_LINES, FORMER_IDS, event, random_events, resolve
from tests.support.site import StaticHost

FOLD = """async ({ lines, built, subjects, formerIds }) => {
  const { Reading } = await import("./state/fold.js");
  const { parseLog } = await import("./state/events.js");
  const { unpackBaseline } = await import("./state/baseline.js");
  const events = built ? unpackBaseline(JSON.parse(built)).events : parseLog(lines).events;
  const reading = new Reading(events, (id) => formerIds[id] ?? id);
  return JSON.stringify(subjects.map((subject) => reading.of(subject)));
}"""
PARSE = """async (bytes) => {
  const { decodeLog, parseLog } = await import("./state/events.js");
  return parseLog(decodeLog(Uint8Array.from(bytes))).damaged;
}"""
SEEDS = range(60)


@pytest.fixture(scope="module")
def page(browser, built):
    with StaticHost(built / "public") as host, browser.new_page() as tab:
        tab.goto(host.url("static/custom.css"))
        yield tab


def written(moment):
    return moment and event("read", at=moment).fields["at"]


def in_python(reading, article):
    state = reading.of(article)
    return {
        "read": state.read,
        "starred": state.starred,
        "position": state.position,
        "tags": list(reading.tags(article)),
        "refetchAsked": any(waiting.type == "refetch" for waiting in reading.unapplied(article)),
        "status": state.status,
        "boost": state.boost,
        "timesSaved": state.times_saved,
        "savedAt": written(state.saved_at),
        "doneAt": written(state.done_at),
        "reminder": state.reminder
        and {
            "id": state.reminder.id,
            "due": written(state.reminder.due),
            "shown": list(state.reminder.shown),
        },
        "highlights": [asdict(found) | {"at": written(found.at)} for found in state.highlights],
    }


def in_browser(page, articles, **given):
    subjects = [
        {
            "id": article.id,
            "arrivedRead": article.arrived_read,
            "tags": article.tags,
            "applied": article.applied,
            "saved": written(article.saved),
        }
        for article in articles
    ]
    arguments = msgspec.json.decode(
        msgspec.json.encode(given | {"subjects": subjects, "formerIds": FORMER_IDS})
    )
    states = msgspec.json.decode(page.evaluate(FOLD, arguments))
    for state in states:
        state["highlights"] = [
            {key: found[key] for key in ("id", "at", "quote", "note")} for found in state["highlights"]
        ]
    return states


def test_browser_folds_shuffled_and_repeated_events_to_the_state_that_python_gives(page):
    for seed in SEEDS:
        events, articles = random_events(seed)
        reading = fold(events, resolve)
        mixed = events + events[::3]
        random.Random(seed).shuffle(mixed)
        lines = b"".join(each.line() for each in mixed).decode()
        assert in_browser(page, articles, lines=lines) == [in_python(reading, each) for each in articles], (
            seed
        )


def test_state_in_a_build_is_the_whole_state_but_for_highlights(page):
    for seed in SEEDS:
        events, articles = random_events(seed)
        reading = fold(distinct(events).values(), resolve)
        built = msgspec.json.encode(baseline(reading, articles)).decode()
        expected = [in_python(reading, article) | {"highlights": []} for article in articles]
        assert in_browser(page, articles, built=built) == expected, seed


def test_both_refuse_the_same_lines(page):
    content = b"\n".join([event("read").line().strip(), *BAD_LINES, b"", event("star").line()])
    numbers = list(range(2, len(BAD_LINES) + 2))
    assert page.evaluate(PARSE, list(content)) == numbers
    assert [problem.partition(":")[0] for problem in parse_log(content)[1]] == [f"line {n}" for n in numbers]
