"""The dates written in a text, each settled to a day of the calendar and joined with its time and its end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Literal

from inboxtui.extract.dates.clock import Clock, find_clocks
from inboxtui.extract.dates.spacing import DASH
from inboxtui.extract.dates.spellings import BETWEEN, Spelling, find_spellings
from inboxtui.extract.dates.zones import where_read, zone_at
from inboxtui.lang.calendars import Calendar, calendar_of
from inboxtui.lang.detection import any_language_of
from inboxtui.lang.patterns import Pattern

DateOrder = Literal["dmy", "mdy"]

_FORMAT_NOTE = Pattern(r"\b(?:(?P<dmy>dd[-/.]mm)|mm[-/.]dd)[-/.]yy")
_US_ZONE = Pattern(r"\d\ ?[ap]\.?m\.?\ \(?(?:[ECMP][SD]?T|(?!<ZONE_PLACES>)<US_ZONES>)\b")
_HABITS = Pattern(r"""
    (?P<month_first>\d:\d\d(?::\d\d)?\ (?-i:[AP]M)\b) | £\ ?\d | \b(?:GBP|AUD|NZD)\b | \b(?:1[3-9]|2[0-3]):[0-5]\d\b
""")
_DATE_TO_TIME = Pattern(rf"(?:T|[\s,.|@()·•]|{DASH}|\b(?:<ANY_WEEKDAY>|<AT>|<FROM>|<UNTIL>|<BEFORE_TIME>)(?!\w))*+")
_TIME_TO_DATE = Pattern(r"[\s,]*+(?:(?:<TIME_TO_DATE>|<THE>)\s++){0,2}")
_RANGE = Pattern(rf"\s*+ (?:{DASH}{{1,2}}|/|→|(?:<THROUGH>|(?P<and><words.AND>))(?:\ <THE>)?) \s*+")
_NO_RANGE = Pattern(r"(?:\b<MOVED>\b [^.\n]* \b(?:<FROM>|<MOVED_FROM>)|\ <ISSUED>)\ \Z")
_LOOKS_BACK = Pattern(r"\b<BEFORE_A_DAY_GONE>:?\s(?:<THE>\s)?\Z")
_DUE = Pattern(r"\b<FELL_DUE>\b [^.\n]{0,20} \s? \Z")
_OVERDUE = Pattern(r"\A[^\n]{0,200}?\b<OVERDUE>\b | \b<IS_OVERDUE>\b(?!\ <NOT_YET>\b)")

_NEAR = range(-7, 46)
_PLAUSIBLE = range(-45, 91)
"""In days from the mail's date. A reading that is near wins over one that is not even plausible."""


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
    either_half: bool = False
    """Nothing near its time says whether that is in the morning."""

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
        return replace(self, begins=clock.begins, until=clock.until, either_half=clock.either_half)


def find_dates(text: str, sent: datetime, date_order: DateOrder | None = None) -> list[WrittenDate]:
    """Every date in the text, in order. Give it the whole mail: one part may settle how another is read."""
    calendar = calendar_of(any_language_of(text))
    today = where_read(sent).date()
    spellings = list(find_spellings(text, calendar, today.year))
    order = _order(text, spellings, calendar) or date_order
    dates = [found for spelling in spellings if (found := _settle(spelling, order, today))]
    dates = _add_times(text, _share_years(dates), sent)
    return _look_back(text, _join_ranges(text, _settle_by_evidence(text, dates, today)), today)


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


def _order(text: str, spellings: Sequence[Spelling], calendar: Calendar) -> DateOrder | None:
    numeric = [spelling for spelling in spellings if spelling.numeric]
    day_first = any(each.month <= 12 < each.day <= 31 for each in numeric)
    # In a language that puts the day first, 10.15 with no year is more likely a time than a date the other way round.
    month_first = any(each.day <= 12 < each.month <= 31 and (each.year or not calendar.day_first) for each in numeric)
    if day_first != month_first:
        return "dmy" if day_first else "mdy"
    if numeric and (note := _FORMAT_NOTE.within(text)):
        return "dmy" if note["dmy"] else "mdy"
    return "dmy" if calendar.day_first else None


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
    if len(days) == 2 and not order and not spelling.dotted:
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


def _look_back(text: str, dates: list[WrittenDate], sent: date) -> list[WrittenDate]:
    """In December, a bill that "was due on 5 July" is five months late, and not seven months early."""
    far = [at for at, found in enumerate(dates) if found.year_guessed and found.day and _is_far(found.day, sent)]
    if not far:
        return dates
    gone = [at for at in far if _LOOKS_BACK.before(text, dates[at].start)]
    due = [at for at, found in enumerate(dates) if _DUE.before(text, found.start, 48)]
    # An overdue notice has a day that was missed. If none of its due days is past, it is the first that could be.
    if all(day >= sent and at not in gone for at in due for day in dates[at].days) and _OVERDUE.within(text):
        gone += sorted({*far} & {*due})[:1]
    days = {dates[at].day for at in gone}
    return [_a_year_before(found) if found.year_guessed and found.day in days else found for found in dates]


def _is_far(day: date, sent: date) -> bool:
    return (day - sent).days >= _PLAUSIBLE.stop


def _a_year_before(found: WrittenDate) -> WrittenDate:
    days = valid_days((day.year - 1, day.month, day.day) for day in found.days)
    if len(days) < len(found.days):
        return found
    return replace(found, day=days[0], last_day=days[-1] if found.last_day else None)


def _settle_by_evidence(text: str, dates: list[WrittenDate], sent: date) -> list[WrittenDate]:
    """The strongest evidence that the mail gives of which way round it writes, if that evidence agrees with itself."""
    unsettled = [found for found in dates if found.choices]
    if not unsettled:
        return dates
    settled = {sent} | {found.day for found in dates}
    readings = (
        {index for found in unsettled for index, day in enumerate(found.choices) if day in settled}
        or {index for pair in pairwise(dates) for index in _overnight_readings(*pair)}
        or {1 for found in unsettled if _US_ZONE.within(text[found.start : found.end])}
        or {index for found in unsettled for index in _near_readings(found, sent)}
        or _habitual_readings(text, unsettled, sent)
    )
    if len(readings) != 1:
        return dates
    (index,) = readings
    return [replace(found, day=found.choices[index], choices=()) if found.choices else found for found in dates]


def _near_readings(found: WrittenDate, sent: date) -> Iterator[int]:
    ahead = [(day - sent).days for day in found.choices]
    return (index for index in (0, 1) if ahead[index] in _NEAR and ahead[1 - index] not in _PLAUSIBLE)


def _habitual_readings(text: str, unsettled: list[WrittenDate], sent: date) -> set[int]:
    """ "3:00 PM" hints at America, and pounds or 15:00 at elsewhere. A hint counts if it gives the next day to come."""
    hints = {int(bool(habit["month_first"])) for habit in _HABITS.regex.finditer(text)}
    coming = [(day, index) for found in unsettled for index, day in enumerate(found.choices) if day >= sent]
    return hints if coming and hints == {min(coming)[1]} and (min(coming)[0] - sent).days in _NEAR else set()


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
        offset = max(0, found.end - 160)
        around, date_end = text[offset : min(ceiling, found.end + 120)], found.end - offset
        later = next(find_clocks(around, sent, date_end, date_end + 40), None)
        if earlier and earlier[0].end <= found.start and _joins(_TIME_TO_DATE, text[earlier[0].end : found.start]):
            found = replace(found.at(earlier[0]), start=earlier[0].start)
            if not earlier[0].begins.tzinfo and (zone := zone_at(text, found.end, sent)):
                found = replace(found, begins=earlier[0].begins.replace(tzinfo=zone[0]), end=min(zone[1], ceiling))
        elif later and _joins(_DATE_TO_TIME, around[date_end : later.start]):
            found = replace(found.at(later), end=offset + later.end)
        timed.append(found)
    return timed


def stands_beside(text: str, clock: Clock, found: WrittenDate) -> bool:
    if clock.end <= found.start:
        return _joins(_TIME_TO_DATE, text[clock.end : found.start])
    return found.end <= clock.start and _joins(_DATE_TO_TIME, text[found.end : clock.start])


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
    if not joint or is_list or _NO_RANGE.before(text, first.start, 80):
        return None
    if joint["and"] and not BETWEEN.before(text, first.start):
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
