"""The date of a mail as its reader's program printed it."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from inboxtui.text import words

_MONTH_STEMS = (
    "jan jän ene янв",
    "feb fév fev фев",
    "mar mär mrz мар",
    "apr abr avr апр",
    "may mai мая май",
    "jun juin июн",
    "jul juil июл",
    "aug ago aoû aou авг",
    "sep set сен",
    "oct okt окт",
    "nov ноя",
    "dec dez dic déc дек",
)
_ZONE_HOURS = {"utc": 0, "gmt": 0, "z": 0, "bst": 1, "cet": 1, "mez": 1, "cest": 2, "mesz": 2, "eet": 2, "eest": 3}
_ZONE_HOURS |= {"oez": 2, "oesz": 3, "msk": 3, "мск": 3, "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6}
_ZONE_HOURS |= {"mst": -7, "pdt": -7, "pst": -8}
_TIME = re.compile(r"(?i)(\d\d?):(\d\d)(?::(\d\d))?(?:\s*([ap])\.? ?m\b)?(?:\s*(?:gmt|utc)?\s*([+-]\d\d?):?(\d\d)?\b)?")
_ISO = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_NUMERIC = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)\b")


def parse_printed_date(value: str) -> datetime | None:
    """None if it names no full date, or one such as 03/04/2026 that reads both ways."""
    value = value[:200]
    time = _TIME.search(value)
    with suppress(ValueError, OverflowError):
        if day := _day(_TIME.sub(" ", value)):
            hour, minute, second = (int(number or 0) for number in time.group(1, 2, 3)) if time else (0, 0, 0)
            if time and time[4]:
                hour = hour % 12 + 12 * (time[4].lower() == "p")
            if 1970 <= day[0] < 3000:
                return datetime(*day, hour, minute, second, tzinfo=_zone(value, time))
    return None


def _day(text: str) -> tuple[int, int, int] | None:
    if iso := _ISO.search(text):
        return int(iso[1]), int(iso[2]), int(iso[3])
    if numeric := _NUMERIC.search(text):
        first, second, year = int(numeric[1]), int(numeric[3]), _year(numeric[4])
        if numeric[2] == "." or first > 12 or first == second:
            return year, second, first
        return (year, first, second) if second > 12 else None
    # The last name, because "mar." is also Tuesday in French and Spanish.
    months = [
        n for word in words(text) for n, stems in enumerate(_MONTH_STEMS, 1) if word.startswith((*stems.split(),))
    ]
    numbers = re.findall(r"\d+", text)
    if not months or len(numbers) < 2:
        return None
    day, year_digits = numbers[1::-1] if len(numbers[0]) == 4 else numbers[:2]
    return _year(year_digits), months[-1], int(day)


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


def _zone(value: str, time: re.Match[str] | None) -> tzinfo:
    """Without one the time is taken as UTC, so that a file's identity does not depend on where it is imported."""
    if time and time[5]:
        minutes = int(time[6] or 0) * (-1 if time[5].startswith("-") else 1)
        return timezone(timedelta(hours=int(time[5]), minutes=minutes))
    hours = next((_ZONE_HOURS[word] for word in words(value) if word in _ZONE_HOURS), 0)
    return timezone(timedelta(hours=hours)) if hours else UTC
