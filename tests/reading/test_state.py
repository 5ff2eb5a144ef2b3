import random
from datetime import timedelta

import pytest

from feedkeep.reading.state import Reminder, fold
from tests.support.events import article, event, random_events, resolve
from tests.support.workspace import NOW


def state(*events, of=None):
    return fold(events, resolve).of(of or article())


def minutes(count):
    return NOW + timedelta(minutes=count)


@pytest.mark.parametrize("seed", range(30))
def test_any_order_and_any_repeats_give_the_same_state(seed):
    events, articles = random_events(seed)
    mixed = events + events[::3]
    random.Random(seed).shuffle(mixed)
    one, other = fold(events, resolve), fold(mixed, resolve)
    assert one.saves == other.saves
    for each in articles:
        assert (one.of(each), one.tags(each)) == (other.of(each), other.tags(each))


def test_backlog_arrives_read_until_marked_unread():
    old = article(backlog=True, published=NOW - timedelta(days=30))
    assert state(of=old).read
    assert not state(event("unread"), of=old).read


def test_slow_clock_overrides_what_it_has_seen_and_keeps_its_own_time():
    star = event("star", 600)
    unstar = event("unstar", 0).after(star.order)
    assert not state(star, unstar).starred
    assert unstar.at == NOW


def test_mark_all_read_leaves_articles_that_it_does_not_name():
    reading = fold([event("read-all", 5, articles=["a"])])
    assert [reading.of(article(id)).read for id in "ab"] == [True, False]


def test_undoing_mark_all_keeps_what_another_device_read_meanwhile():
    everything = event("read-all", 5, articles=["a", "b"])
    reading = fold([event("read", 1), everything, event("undo", -60, event=everything.id)])
    assert [reading.of(article(id)).read for id in "ab"] == [True, False]


def test_events_follow_a_former_id():
    assert state(event("star", article="was-a")).starred


def test_hand_edit_after_a_tag_was_written_stands():
    tag = event("tag", tag="db")
    reading = fold([tag, event("untag", 1, tag="old")])
    assert reading.tags(article(tags=("old", "own"))) == ("own", "db")
    edited = article(tags=("own",), applied=(tag.id,))
    assert reading.tags(edited) == ("own",)
    assert [waiting.type for waiting in reading.unapplied(edited)] == ["untag"]


def test_saving_again_counts_and_brings_a_finished_link_back():
    first = event("save", url="https://example.org/", boost=True)
    done = event("status", 1, status="done")
    saved = article(saved=NOW, applied=(first.id,))
    finished = state(first, done, of=saved)
    assert (finished.status, finished.read, finished.done_at) == ("done", True, minutes(1))
    again = state(first, done, event("save", 2), of=saved)
    assert (again.status, again.times_saved, again.saved_at, again.boost) == ("inbox", 2, minutes(2), True)


def test_import_with_one_time_for_save_and_done_is_done():
    assert state(event("status", id="1", status="done"), event("save", id="2")).status == "done"


def test_shelving_keeps_the_done_time_and_can_be_undone():
    done, shelved = event("status", 1, status="done"), event("status", 2, status="shelved")
    assert state(done, shelved).done_at == minutes(1)
    assert state(done, shelved, event("undo", 3, event=shelved.id)).status == "done"


def test_new_reminder_is_not_yet_shown():
    first = event("remind", due=minutes(5))
    shown = event("reminded", 6, reminder=first.id, where="site")
    second = event("remind", 7, due=minutes(9))
    assert state(first, shown).reminder == Reminder(first.id, minutes(5), ("site",))
    assert state(first, shown, second).reminder == Reminder(second.id, minutes(9))
    assert state(first, event("remind", 1)).reminder is None


def test_notes_edited_apart_both_stay_until_one_edit_replaces_them():
    made = event("highlight", quote="q", note="first")
    phone = event("note", 1, highlight=made.id, note="phone", replaces=[made.id])
    laptop = event("note", 2, highlight=made.id, note="laptop", replaces=[made.id])
    joined = event("note", 3, highlight=made.id, note="joined", replaces=[phone.id, laptop.id])
    assert state(made, phone, laptop).highlights[0].note == "phone\n\nlaptop"
    assert state(made, phone, laptop, joined).highlights[0].note == "joined"


def test_note_written_after_a_removal_elsewhere_brings_the_highlight_back():
    made = event("highlight", quote="q")
    removed = event("unhighlight", 1, highlight=made.id)
    assert state(made, removed).highlights == ()
    assert state(made, removed, event("note", 2, highlight=made.id, note="kept")).highlights[0].note == "kept"


def test_unknown_type_and_status_change_nothing():
    assert state(event("rate", stars=5), event("status", status="lent")) == state()
