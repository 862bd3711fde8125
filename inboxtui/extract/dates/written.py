"""The dates written in a text, each settled to a day of the calendar and joined with its time and its end."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import islice, pairwise
from typing import Literal

from inboxtui.extract.dates.clock import Clock, find_clocks
from inboxtui.extract.dates.language import Language, language_of
from inboxtui.extract.dates.names import ANY_WEEKDAYS, any_of
from inboxtui.extract.dates.ordinals import find_ordinals
from inboxtui.extract.dates.patterns import DASH, Pattern
from inboxtui.extract.dates.spellings import Spelling, find_spellings
from inboxtui.extract.dates.zones import zone_at

DateOrder = Literal["dmy", "mdy"]

MAX_DATES = 500
"""Nobody's deadline is the 501st date of a mail."""

_FORMAT_NOTE = Pattern(r"\b(?:(?P<dmy>dd[-/.]mm)|mm[-/.]dd)[-/.]yy")
_US_ZONE = Pattern(r"\d\ ?[ap]\.?m\.?\ \(?(?:[ECMP][SD]?T|eastern|central(?!\ eur)|mountain|pacific)\b")
_DATE_TO_TIME = Pattern(rf"""
    (?:T|[\s,.|@()]|{DASH}|\b(?:{any_of(ANY_WEEKDAYS)}|at|from|between|by|before|starting|beginning|starts|around|time:
      |в|с|со|до|к|начало|время:|um|von|ab|zwischen|gegen|bis|à|de|dès|entre|partir|vers|a|las?|desde)(?!\w))*+
""")
_TIME_TO_DATE = Pattern(r"[\s,]*+(?:(?:on|this|next|the|am|le|el|del|du|día|в|во)\s++){0,2}")
_RANGE = Pattern(rf"""
    \s*+ (?:{DASH}{{1,2}}|/|to|through|thru|until|till|по|до|bis(?:\ zum)?|al|au|hasta\ el|jusqu['’]au
      |(?P<and>and|и|und(?:\ dem)?|y\ el|et\ le)) \s*+
""")
_BETWEEN = Pattern(r"\b(?:between|между|zwischen|entre)\ (?:(?:the|dem|el|le)\ )?\Z")
_MOVED = Pattern(r"""
    \b(?:moved?|moving|resched\w+|postponed?|changed?|extended|pushed|shifted|forward|reporté\w*|déplacé\w*|aplaz\w+)\b
    [^.\n]* \b(?:from|du|del)\ \Z
""")


@dataclass(frozen=True, slots=True)
class WrittenDate:
    start: int
    end: int
    """Its span in the text, with its weekday and times."""
    day: date | None
    """None when nothing settles whether the day or the month comes first."""
    choices: tuple[date, ...] = ()
    """The two readings of an unsettled date, the day-first one first."""
    last_day: date | None = None
    """The end of a range of days."""
    begins: time | None = None
    until: time | None = None
    year_guessed: bool = False
    weekday: int | None = None
    """The weekday written with it, if any. Monday is 0."""

    @property
    def days(self) -> tuple[date, ...]:
        return tuple(day for day in (self.day, self.last_day) if day)

    @property
    def starts(self) -> datetime | None:
        return datetime.combine(self.day, self.begins) if self.day and self.begins is not None else None

    @property
    def ends(self) -> datetime | None:
        if not self.day or not self.starts or self.until is None:
            return None
        ends = datetime.combine(self.last_day or self.day, self.until)
        if (ends.tzinfo is None) != (self.starts.tzinfo is None):
            ends = ends.replace(tzinfo=self.starts.tzinfo)
        overnight = ends <= self.starts and not self.last_day
        ends += timedelta(days=overnight and self.day < date.max)
        return ends if ends > self.starts else None

    def at(self, clock: Clock) -> "WrittenDate":
        return replace(self, begins=clock.begins, until=clock.until)


def find_dates(text: str, sent: datetime, date_order: DateOrder | None = None) -> list[WrittenDate]:
    """Every date in the text, in order. Give it the whole mail: one part may settle how another is read."""
    language = language_of(text)
    spellings = list(islice(_spellings(text, language, sent.year), MAX_DATES))
    order = _order(text, spellings, language) or date_order
    dates = [found for spelling in spellings if (found := _settle(spelling, order, sent.date()))]
    return _join_ranges(text, _settle_by_others(text, _add_times(text, _share_years(dates), sent)))


def nearest_year(month: int, day: int, around: date) -> date | None:
    """Mail mostly looks ahead, so a day gone by counts as twice as far as one to come."""
    days = valid_days((year, month, day) for year in range(around.year - 1, around.year + 2))
    return min(days, key=lambda found: max((found - around).days, 2 * (around - found).days), default=None)


def valid_days(numbers: Iterable[tuple[int, int, int]]) -> list[date]:
    days = []
    for year, month, day in numbers:
        try:
            days.append(date(year, month, day))
        except ValueError:
            continue
    return days


def _spellings(text: str, language: Language, this_year: int) -> Iterator[Spelling]:
    position = 0
    for spelling in heapq.merge(
        find_spellings(text, language, this_year), find_ordinals(text), key=lambda each: each.start
    ):
        if spelling.start >= position:
            position = spelling.end
            yield spelling


def _order(text: str, spellings: Sequence[Spelling], language: Language) -> DateOrder | None:
    numeric = [spelling for spelling in spellings if spelling.numeric]
    day_first = any(spelling.month <= 12 < spelling.day <= 31 for spelling in numeric)
    month_first = any(spelling.day <= 12 < spelling.month <= 31 for spelling in numeric)
    if day_first != month_first and (language == "en" or day_first):
        return "dmy" if day_first else "mdy"
    if numeric and (note := _FORMAT_NOTE.within(text)):
        return "dmy" if note["dmy"] else "mdy"
    return None if language == "en" else "dmy"


def _settle(spelling: Spelling, order: DateOrder | None, sent: date) -> WrittenDate | None:
    readings = [_day(spelling.year, spelling.month, spelling.day, sent)]
    if spelling.numeric:
        readings.append(_day(spelling.year, spelling.day, spelling.month, sent))
    days = list(dict.fromkeys(day for day in readings if day))
    if len(days) == 2:
        # "Thursday 03/04" has one reading if only one of the two is a Thursday.
        days = [day for day in days if day.weekday() == spelling.weekday] or days
    if not days:
        return None
    found = WrittenDate(
        spelling.start, spelling.end, None, year_guessed=spelling.year is None, weekday=spelling.weekday
    )
    if len(days) == 2 and not order:
        return replace(found, choices=tuple(days))
    day = days[-1] if order == "mdy" else days[0]
    last = valid_days([(day.year, day.month, spelling.last)]) if spelling.last and spelling.last > day.day else []
    return replace(found, day=day, last_day=last[0] if last else None)


def _day(year: int | None, month: int, day: int, sent: date) -> date | None:
    if year is None:
        return nearest_year(month, day, sent)
    if year < 100:
        year = sent.year + (year - sent.year + 50) % 100 - 50
    return next(iter(valid_days([(year, month, day)])), None)


def _share_years(dates: list[WrittenDate]) -> list[WrittenDate]:
    """ "Thursday 2 Nov" is the "02-NOV-2028" written elsewhere. With no weekday, that may be the end of a term."""
    stated = {(found.day.month, found.day.day): found.day for found in dates if found.day and not found.year_guessed}
    shared = []
    for found in dates:
        same = stated.get((found.day.month, found.day.day)) if found.day and found.year_guessed else None
        is_later = same and found.day and same > found.day and not found.last_day
        fits = same and same.weekday() == found.weekday
        shared.append(replace(found, day=same) if is_later and fits else found)
    return shared


def _settle_by_others(text: str, dates: list[WrittenDate]) -> list[WrittenDate]:
    """A mail shows which way round it writes: by both 03/04 and March 4, by a window overnight, or by a US zone."""
    settled = {found.day for found in dates}
    readings = {index for found in dates for index, day in enumerate(found.choices) if day in settled}
    readings = readings or {index for pair in pairwise(dates) for index in _overnight_readings(*pair)}
    readings = readings or {1 for found in dates if found.choices and _US_ZONE.within(text[found.start : found.end])}
    if len(readings) != 1:
        return dates
    (index,) = readings
    return [replace(found, day=found.choices[index], choices=()) if found.choices else found for found in dates]


def _overnight_readings(first: WrittenDate, second: WrittenDate) -> Iterator[int]:
    """From 03/04 22:00 to 04/04 05:00 is a night, or else a month."""
    if first.begins is None or second.begins is None or second.begins.hour > first.begins.hour:
        return
    for index, (start, end) in enumerate(zip(_readings(first), _readings(second), strict=True)):
        if (first.choices or second.choices) and second.begins != first.begins and end - start == timedelta(1):
            yield index


def _readings(found: WrittenDate) -> tuple[date, ...]:
    return found.choices or found.days[:1] * 2


def _add_times(text: str, dates: list[WrittenDate], sent: datetime) -> list[WrittenDate]:
    timed: list[WrittenDate] = []
    for index, found in enumerate(dates):
        floor = max(timed[-1].end if timed else 0, found.start - 60)
        ceiling = dates[index + 1].start if index + 1 < len(dates) else len(text)
        earlier = [*find_clocks(text, sent, floor, found.start)][-1:]
        # Cut at the next date: in "3 May 22:00 - 4 May 02:00", the 4 is not an hour.
        after = text[found.end - 1 : min(ceiling, found.end + 120)]
        later = next(find_clocks(after, sent, 1, 40), None)
        if earlier and earlier[0].end <= found.start and _joins(_TIME_TO_DATE, text[earlier[0].end : found.start]):
            found = replace(found.at(earlier[0]), start=earlier[0].start)
            if not earlier[0].begins.tzinfo and (zone := zone_at(text, found.end, sent)):
                found = replace(found, begins=earlier[0].begins.replace(tzinfo=zone[0]), end=min(zone[1], ceiling))
        elif later and _joins(_DATE_TO_TIME, after[1 : later.start]):
            found = replace(found.at(later), end=found.end - 1 + later.end)
        timed.append(found)
    return timed


def _joins(pattern: Pattern, gap: str) -> bool:
    return gap.count("\n") <= 1 and bool(pattern.whole(gap))


def _join_ranges(text: str, dates: list[WrittenDate]) -> list[WrittenDate]:
    joined: list[WrittenDate] = []
    for found in dates:
        if joined and (whole := _range(text, joined[-1], found)):
            joined[-1] = whole
        else:
            joined.append(found)
    return joined


def _range(text: str, first: WrittenDate, second: WrittenDate) -> WrittenDate | None:
    if not first.day or not second.day or first.last_day or second.last_day or first.until is not None:
        return None
    gap = text[first.end : second.start]
    joint = _RANGE.whole(gap) if len(gap) < 20 else None
    is_list = "\n" in gap and not any(character.isalpha() for character in gap)
    if not joint or is_list or _MOVED.before(text, first.start, 80):
        return None
    # "Счёт от 3 марта до 10 марта" gives an invoice's date and then its deadline.
    if text[max(0, first.start - 4) : first.start].lower() == " от ":
        return None
    if joint["and"] and not _BETWEEN.before(text, first.start):
        return None
    day, last = first.day, second.day
    if first.year_guessed and not second.year_guessed:
        day = max(
            valid_days((year, day.month, day.day) for year in (last.year - 1, last.year)),
            key=lambda d: (d <= last, d),
            default=day,
        )
    elif second.year_guessed and last < day:
        last = next(iter(valid_days([(last.year + 1, last.month, last.day)])), last)
    if last < day:
        return None
    begins = first.begins
    if begins is not None and not begins.tzinfo and second.begins is not None:
        begins = begins.replace(tzinfo=second.begins.tzinfo)
    guessed = first.year_guessed and second.year_guessed
    return WrittenDate(first.start, second.end, day, (), last if last > day else None, begins, second.begins, guessed)
