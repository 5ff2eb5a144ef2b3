"""When a reminder is meant for, and which have come due."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo

from feedkeep.errors import UsageError
from feedkeep.model import Article
from feedkeep.reading.library import Library
from feedkeep.reading.state import Reminder
from feedkeep.settings.durations import parse_duration
from feedkeep.text.dates import parse_date

DAYS_AHEAD = {"today": 0, "今天": 0, "tomorrow": 1, "明天": 1, "后天": 2, "next week": 7, "下周": 7}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def parse_when(text: str, zone: tzinfo, now: datetime) -> datetime:
    """A length of time counts from now. A day without a time means its start, in `zone`."""
    spelled = " ".join(text.lower().split())
    today = now.astimezone(zone).date()
    days = DAYS_AHEAD.get(spelled)
    for number, weekday in enumerate(WEEKDAYS):
        if spelled in (weekday, weekday[:3]):
            days = (number - today.weekday()) % 7 or 7
    if days is not None:
        return datetime.combine(today + timedelta(days=days), time(), zone).astimezone(UTC)
    with suppress(UsageError, OverflowError):
        return now + parse_duration(re.sub(r"^(in |\+)|后$", "", spelled))
    if moment := parse_date(text, zone):
        return moment
    raise UsageError(f"{text!r} is not a time to remind at. Write 2026-12-24, 3d, friday or tomorrow")


def unshown(library: Library, where: str) -> list[tuple[Article, Reminder]]:
    """The reminders that `where` has not shown yet, earliest first."""
    reading = library.reading
    found = []
    for article in library.articles:
        reminder = reading.of(article).reminder if reading.history(article) else None
        if reminder and where not in reminder.shown:
            found.append((article, reminder))
    return sorted(found, key=lambda pair: pair[1].due)
