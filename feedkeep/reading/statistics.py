"""What was saved against what was read."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from feedkeep.reading.queue import WAITING, Link

WEEKS = 12
LONGEST_RANKING = 10


@dataclass(slots=True)
class Week:
    week: date  # its Monday
    saved: int = 0
    read: int = 0
    minutes: int = 0  # of what was read


@dataclass(frozen=True, slots=True)
class Share:
    name: str
    saved: int
    read: int
    minutes: int


@dataclass(frozen=True, kw_only=True)
class Statistics:
    saved: int
    read: int
    waiting: int
    shelved: int  # without having been read
    minutes_read: int
    minutes_waiting: int
    weeks: list[Week]  # oldest first
    sites: list[Share]
    topics: list[Share]


def statistics(links: list[Link], zone: tzinfo, now: datetime, weeks: int = WEEKS) -> Statistics:
    read = _read(links)
    waiting = [link for link in links if link.state.status in WAITING]
    return Statistics(
        saved=len(links),
        read=len(read),
        waiting=len(waiting),
        shelved=len(links) - len(read) - len(waiting),
        minutes_read=_minutes(read),
        minutes_waiting=_minutes(waiting),
        weeks=_by_week(links, zone, now, weeks),
        sites=_ranking(links, lambda link: link.site),
        topics=_ranking(links, lambda link: link.topic),
    )


def _read(links: list[Link]) -> list[Link]:
    return [link for link in links if link.state.done_at]


def _minutes(links: list[Link]) -> int:
    return sum(link.article.minutes for link in links)


def _monday(moment: datetime, zone: tzinfo) -> date:
    day = moment.astimezone(zone).date()
    return day - timedelta(days=day.weekday())


def _by_week(links: list[Link], zone: tzinfo, now: datetime, count: int) -> list[Week]:
    mondays = [_monday(now, zone) - timedelta(weeks=back) for back in reversed(range(count))]
    weeks = {monday: Week(monday) for monday in mondays}
    for link in links:
        if week := weeks.get(_monday(link.saved, zone)):
            week.saved += 1
        if link.state.done_at and (week := weeks.get(_monday(link.state.done_at, zone))):
            week.read += 1
            week.minutes += link.article.minutes
    return list(weeks.values())


def _ranking(links: list[Link], name_of: Callable[[Link], str]) -> list[Share]:
    groups = defaultdict(list)
    for link in links:
        if name := name_of(link):
            groups[name].append(link)
    shares = [Share(name, len(own), len(_read(own)), _minutes(_read(own))) for name, own in groups.items()]
    return sorted(shares, key=lambda share: (-share.saved, -share.read, share.name))[:LONGEST_RANKING]
