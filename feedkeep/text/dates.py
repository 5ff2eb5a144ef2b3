"""Dates as feeds, pages and exports spell them. A date is right or absent, never guessed."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from feedkeep.text.date_names import AMBIGUOUS_ZONES, MONTHS, ZONE_HOURS

LONGEST_DATE = 100
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# From 1990 to 2100. A number outside them is an id or a placeholder, and the range tells the unit.
TIMESTAMP_SECONDS = range(631_152_000, 4_102_444_800)

NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
COMPACT = re.compile(r"^((?:19|20)\d\d)(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)?)?(?!\d)")
CLOCK = re.compile(
    r"(?P<before>上午|下午|凌晨|早上|中午|晚上|傍晚)?\s*(?<![\d:+])"
    r"(?P<hour>\d{1,2}):(?P<minute>\d{1,2})(?::(?P<second>\d{1,2})(?:[.,]\d+)?)?(?!\d)"
    r"(?:\s*(?P<after>[ap])\.?m\b\.?)?"
)
OFFSET = re.compile(r"\s*(?:gmt|utc?|z)?\s*([+-])\s?(\d{1,2}?):?(\d\d)?(?![\d:])")
ZONE_NAME = re.compile(r"\s*[(\[]?([a-z][a-z_]*(?:/[a-z_+\d-]+)*)[)\]]?")
YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})\s?[-/.]\s?(\d{1,2})\s?[-/.]\s?(\d{1,2})(?!\d)")
YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
CHINESE_DIGITS = {digit: value for value, digit in enumerate("〇一二三四五六七八九")} | {"零": 0}


def parse_date(
    value: str | int | float, zone: tzinfo, *, lang: str | None = None, day_first: bool | None = None
) -> datetime | None:
    """The moment in UTC. `zone` applies where the value names none.

    `lang`, the language around the date, tells China's CST from Chicago's. `day_first` settles 01/02/2026.
    """
    spelled = str(value).strip()
    if len(spelled) > LONGEST_DATE:
        return None
    text = unicodedata.normalize("NFKC", spelled).lower().replace("−", "-")
    try:
        if NUMBER.fullmatch(text) and not COMPACT.fullmatch(text):
            return _from_timestamp(int(text.partition(".")[0]))
        moment = _from_text(text, zone, "zh" if "年" in text else (lang or "").lower(), day_first)
    except (ValueError, OverflowError):
        return None
    # Programs write the start of their calendar, in any zone, for "no date".
    is_placeholder = moment.year <= 1900 or abs(moment - EPOCH) <= timedelta(days=1)
    return None if is_placeholder else moment


def _from_timestamp(number: int) -> datetime | None:
    for per_second in (1, 10**3, 10**6, 10**9):
        if number // per_second in TIMESTAMP_SECONDS:
            return EPOCH + timedelta(seconds=number // per_second)
    return None


def _from_text(text: str, zone: tzinfo, lang: str, day_first: bool | None) -> datetime:
    text = _with_plain_separators(text)
    clock = CLOCK.search(text)
    if clock is None:
        text, _, offset = re.sub(r"\s*(z|gmt|utc|[+-]\d\d:\d\d| [+-]\d{4})$", r"|\1", text).partition("|")
        return datetime.combine(_day(text, day_first), time(), _zone(offset, zone, lang)[0]).astimezone(UTC)
    stated_zone, rest = _zone(text[clock.end() :], zone, lang)
    midnight = datetime.combine(_day(f"{text[: clock.start()]} {rest}", day_first), time(), stated_zone)
    return (midnight + _time_of_day(clock)).astimezone(UTC)


def _with_plain_separators(text: str) -> str:
    text = COMPACT.sub(_spell_out_compact, text)
    text = re.sub(r"(星期|礼拜|周|週)[一二三四五六日天]", " ", text)
    text = re.sub(r"[〇零一二三四五六七八九十]+", _arabic_number, text)
    text = re.sub(r"(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日号號일]?", r"\1-\2-\3 ", text)
    text = re.sub(r"(\d+)\s*[时時点點]\s*(\d+)\s*分?\s*(?:(\d+)\s*秒)?", _spell_out_clock, text)
    text = re.sub(r"(\d+)\s*[点點]半", r"\1:30", text)
    text = re.sub(r"(\d+)\s*[时時点點]", r"\1:00", text)
    text = re.sub(r"(?<![\d:])(\d{1,2})\s*(?=[ap]\.?m\b)", r"\1:00 ", text)
    text = re.sub(r"(?<=\d)h(?=\d\d)", ":", text)
    text = re.sub(r"(?<=\d)t(?=\d)", " ", text)
    return re.sub(r"(.*?)\(?北京时间\)?(.*)", r"\1 \2 +0800", text)


def _spell_out_compact(match: re.Match[str]) -> str:
    year, month, day, hour, minute, second = match.groups("00")
    return f"{year}-{month}-{day}" + (f" {hour}:{minute}:{second}" if match[4] else "")


def _spell_out_clock(match: re.Match[str]) -> str:
    return ":".join(match.groups("00")) + " "


def _arabic_number(match: re.Match[str]) -> str:
    tens, has_ten, units = match[0].partition("十")
    if has_ten:
        return str(CHINESE_DIGITS.get(tens, 1) * 10 + CHINESE_DIGITS.get(units, 0))
    return "".join(str(CHINESE_DIGITS[digit]) for digit in match[0])


def _time_of_day(clock: re.Match[str]) -> timedelta:
    hour, minute, second = int(clock["hour"]), int(clock["minute"]), int(clock["second"] or 0)
    if hour > 24 or minute > 59 or second > 60:
        raise ValueError("no time of day")
    half = clock["after"] or clock["before"]
    if half in ("a", "上午", "凌晨", "早上") and hour == 12:
        hour = 0
    elif half == "晚上" and hour == 12:
        hour = 24
    elif (half in ("p", "下午", "晚上", "傍晚") and hour < 12) or (half == "中午" and hour < 3):
        hour += 12
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _zone(after_clock: str, default: tzinfo, lang: str) -> tuple[tzinfo, str]:
    """The zone that follows the time, and the text that is left."""
    if offset := OFFSET.match(after_clock):
        distance = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        if distance > timedelta(hours=14):
            raise ValueError("no such offset")
        rest = re.sub(r"\(.*?\)|\[.*?\]", "", after_clock[offset.end() :])
        return timezone(distance if offset[1] == "+" else -distance), rest
    if after_clock.strip() == "0000":
        return UTC, ""
    name = ZONE_NAME.match(after_clock)
    if name is None or name[1] in MONTHS or name[1] in ("on", "uhr", "h"):
        return default, after_clock
    rest = after_clock[name.end() :]
    if OFFSET.match(rest):
        return _zone(rest, default, lang)
    return _named_zone(name[1], default, lang), rest


def _named_zone(name: str, default: tzinfo, lang: str) -> tzinfo:
    if name in ZONE_HOURS:
        return timezone(timedelta(hours=ZONE_HOURS[name]))
    if hours_by_language := AMBIGUOUS_ZONES.get(name):
        home_offset = datetime(2026, 1, 1, tzinfo=default).utcoffset()
        by_language = [hours for code, hours in hours_by_language.items() if lang.startswith(code)]
        by_home = [hours for hours in hours_by_language.values() if timedelta(hours=hours) == home_offset]
        if fitting := by_language or by_home:
            return timezone(timedelta(hours=fitting[0]))
    if name in _zone_keys():
        return ZoneInfo(_zone_keys()[name])
    raise ValueError("an unknown zone")


@cache
def _zone_keys() -> dict[str, str]:
    american = {"et": "New_York", "ct": "Chicago", "mt": "Denver", "pt": "Los_Angeles"}
    keys = {key.lower(): key for key in available_timezones() if "/" in key}
    return keys | {name: f"America/{city}" for name, city in american.items()}


def _day(text: str, day_first: bool | None) -> date:
    if match := YEAR_FIRST.search(text):
        return date(int(match[1]), int(match[2]), int(match[3]))
    if match := YEAR_LAST.search(text):
        return _day_in_figures(match, day_first)
    return _day_with_month_name(text)


def _day_in_figures(match: re.Match[str], day_first: bool | None) -> date:
    first, separator, second, year = int(match[1]), match[2], int(match[3]), match[4]
    if day_first is None:
        if len(year) == 2:
            raise ValueError("the year may come first or last")
        if separator != "." and first != second and max(first, second) <= 12:
            raise ValueError("the day may come first or second")
        day_first = second <= 12
    day, month = (first, second) if day_first else (second, first)
    return date(_full_year(year), month, day)


def _day_with_month_name(text: str) -> date:
    if chinese := re.search(r"(\d{1,2})\s+(\d{1,2})\s?月,?\s+(\d{4})", text):
        return date(int(chinese[3]), int(chinese[2]), int(chinese[1]))
    months = [MONTHS[word] for word in re.findall(r"[^\W\d_]+", text) if word in MONTHS]
    numbers = re.findall(r"\d+", text)
    if not months or len(numbers) != 2:
        raise ValueError("no day, month and year")
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    # A weekday comes first and may look like a month: `mar, 06 gen` is a Tuesday in January.
    return date(_full_year(year), months[-1], int(day))


def _full_year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if int(digits) < 69 else 1900)
