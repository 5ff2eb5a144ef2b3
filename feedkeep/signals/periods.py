"""The days and weeks that digests cover. Weeks begin on Monday, at midnight in the site's time zone."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal

Length = Literal["day", "week"]
DAYS = {"day": 1, "week": 7}


@dataclass(frozen=True, order=True)
class Period:
    first_day: date
    length: Length

    @classmethod
    def around(cls, day: date, length: Length) -> "Period":
        return cls(day - timedelta(days=day.weekday() if length == "week" else 0), length)

    @property
    def name(self) -> str:
        year, week, _ = self.first_day.isocalendar()
        return f"{year}-W{week:02}" if self.length == "week" else self.first_day.isoformat()

    def shifted(self, periods: int) -> "Period":
        return Period(self.first_day + timedelta(days=periods * DAYS[self.length]), self.length)

    def start(self, zone: tzinfo) -> datetime:
        return datetime.combine(self.first_day, time(), zone).astimezone(UTC)

    def end(self, zone: tzinfo) -> datetime:
        return self.shifted(1).start(zone)
