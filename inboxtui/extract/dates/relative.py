"""Days named by their distance from another: "by Friday", "tomorrow", "within 10 days", "до конца месяца".

These are never a due date by themselves. The owner is offered the day, and confirms it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from inboxtui import lang
from inboxtui.extract.dates.written import find_dates
from inboxtui.extract.dates.zones import where_read
from inboxtui.lang.calendars import calendar_of, months, weekdays
from inboxtui.lang.detection import language_of
from inboxtui.lang.money import SIGNS
from inboxtui.lang.patterns import Pattern

DURATION = r"""
    (?: (?P<count>\d{1,3}|<NUMBERS>\b|<ROUGH_NUMBERS>\b) <COUNT_ENDINGS>? (?:\ \([^()]{1,20}\))? [\ -]? )?
    (?: (?P<working><WORKING_DAYS>) | <DAYS> | (?P<weeks><WEEKS>) | (?P<fortnights><FORTNIGHTS>)
      | (?P<months><MONTHS>) | (?P<hours><HOURS>) | (?P<minutes><MINUTES>) ) \b
"""
"""The source of a pattern for "7 days" or "a week", which `count_of` and `after` read."""

_NOT_AHEAD = Pattern(r"\b<NOT_AHEAD>\ \Z")
_ONE_IMPLIED = Pattern(r"(?!<NEAR_DAYS>)<WITHIN_ONE>")
_NOUN_AFTER_DOT = Pattern(r"\.\ (?!<SENTENCE_OPENERS>\b)(?-i:[A-ZÄÖÜ])")
_GONE_OR_OWNED = Pattern(r"['’]s\b|\ <GONE>\b")


@dataclass(frozen=True, slots=True)
class RelativeDay:
    start: int
    end: int
    day: date
    weekday: int | None = None
    """Set when the day is named as a weekday, which may mean another week's."""


def relative_deadline(wording: str, sent: datetime) -> date | None:
    """The day that the wording's relative deadline means, counted from when the mail was sent."""
    found = find_relative(wording, sent)
    return found.day if found else None


def find_relative(text: str, now: datetime) -> RelativeDay | None:
    """The first relative day in the text. The weekday of "Friday, 3 March" is not one."""
    written: list[range] | None = None
    for pattern, work_out in _PHRASES:
        for found in pattern.regex.finditer(text):
            if written is None:
                written = [range(each.start, each.end) for each in find_dates(text, now)]
            if any(found.start() < span.stop and span.start < found.end() for span in written):
                continue
            owned = work_out is not _after and _GONE_OR_OWNED.at(text, found.end())
            if owned or _NOT_AHEAD.before(text, found.start(), 14):
                continue
            try:
                day = work_out(found, where_read(now).date())
            except (ValueError, OverflowError):
                continue
            return RelativeDay(found.start(), found.end(), day, day.weekday() if work_out is _weekday else None)
    return None


def next_weekday(weekday: int, today: date) -> date:
    """Said on a Friday, "Friday" is a week away: nobody calls today by its name."""
    return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)


def next_day_of_month(number: int, today: date) -> date:
    """The first day with this number, from today on."""
    for ahead in range(3):
        day = today + relativedelta(months=ahead, day=number)
        if day.day == number and day >= today:
            return day
    raise ValueError("no month has such a day")


def count_of(duration: re.Match[str]) -> int:
    said = duration["count"] or "1"
    return int(lang.value("dates", "NUMBERS", said) or lang.value("dates", "ROUGH_NUMBERS", said) or said)


def after(duration: re.Match[str], day: date, count: int) -> date:
    """The day that lies `count` of the duration's units from this one. Hours count only as whole days."""
    if duration["months"]:
        return day + relativedelta(months=count)
    if duration["hours"] or duration["minutes"]:
        return day + timedelta(count // (24 if duration["hours"] else 24 * 60))
    if not duration["working"]:
        return day + timedelta(count * (7 if duration["weeks"] else 14 if duration["fortnights"] else 1))
    for _ in range(abs(count)):
        day += timedelta({4: 3, 5: 2}.get(day.weekday(), 1) if count > 0 else {0: -3, 6: -2}.get(day.weekday(), -1))
    return day


def _after(found: re.Match[str], today: date) -> date:
    # "Через неделю" needs no number, but "in days" names no day.
    if not found["count"] and not _ONE_IMPLIED.at(found[0], 0):
        raise ValueError("no number")
    return after(found, today, count_of(found))


def _day_of_month(found: re.Match[str], today: date) -> date:
    return next_day_of_month(int(found["number"]), today)


def _bare_day(found: re.Match[str], today: date) -> date:
    language = language_of(found.string)
    # "I am 19" is no German day.
    if lang.value("dates", "BEFORE_BARE_DAY", found["lead"], language) is None:
        raise ValueError("another language's word")
    if calendar_of(language).closing_dot and _NOUN_AFTER_DOT.at(found.string, found.end()):
        raise ValueError("it numbers the noun")
    return _day_of_month(found, today)


def _near_day(found: re.Match[str], today: date) -> date:
    return today + timedelta(int(lang.value("dates", "NEAR_DAYS", found[0]) or ""))


def _day_ahead(found: re.Match[str], today: date) -> date:
    if (day := _near_day(found, today)) == today:
        raise ValueError("today")
    return day


def _weekday(found: re.Match[str], today: date) -> date:
    weekday = weekdays().get(found["name"].lower())
    if weekday is None:
        raise ValueError("not a weekday")
    if found["next"] or found["next_after"]:
        return next_weekday(0, today) + timedelta(weekday)
    return today if found["this"] and weekday == today.weekday() else next_weekday(weekday, today)


def _week_end(found: re.Match[str], today: date) -> date:
    monday = today - timedelta(today.weekday()) + timedelta(7 if found["next"] else 0)
    friday = monday + timedelta(4)
    return friday if friday >= today else monday + timedelta(6)


def _phrase(source: str) -> Pattern:
    return Pattern(rf"\b(?:{source})(?!\w)")


_DAY = r"(?<![.,:/-])(?P<number>\d\d?)"
_NO_NOUN = rf"(?![.,:/]\d|\.?[º°ª])(?=\ *(?:[^\w\ %{SIGNS}-]|\Z)|\ <AFTER_DATE>\b)"
_MORE_ORDINALS = r"(?:(?:,|\ <words.AND>)\ \d\d?<DAY_ENDINGS>){0,5}"
_NEAR_DAY = _phrase(r"<NOT_DAYS>|<NEAR_DAYS>")
# The more exact phrase comes first: "Friday next week" is a Friday before it is next week.
_PHRASES: tuple[tuple[Pattern, Callable[[re.Match[str], date], date]], ...] = (
    (
        _phrase(rf"""
            (?:(?P<lead><DAY_OF_MONTH>)\ )? {_DAY} (?P<ending><ORDINAL_ENDINGS>|\.)?
            (?: \ <OF_MONTH> | (?(lead)(?(ending)(?<!\.){_NO_NOUN}|(?!))|(?!)) )
        """),
        _day_of_month,
    ),
    (_phrase(rf"{_DAY} <DAY_ENDINGS> (?!{_MORE_ORDINALS}\ (?!<AFTER_DATE>\b)<NUMBERED>\b)"), _day_of_month),
    (_phrase(rf"(?P<lead><BEFORE_BARE_DAY>)\ {_DAY} {_NO_NOUN}"), _bare_day),
    (_NEAR_DAY, _day_ahead),
    (
        _phrase(r"(?:(?P<next><NEXT>)\ |(?P<this><THIS>)\ )? (?P<name><WEEKDAY>) (?P<next_after>\ <NEXT_AFTER>)?"),
        _weekday,
    ),
    (_phrase(rf"<WITHIN>\ {DURATION}"), _after),
    (_phrase(rf"{DURATION}\ <FROM_NOW>"), _after),
    (
        _phrase(r"(?P<next><NEXT_MONTH_END>)|<MONTH_END>"),
        lambda found, today: today + relativedelta(months=1 if found["next"] else 0, day=31),
    ),
    (_phrase(r"<YEAR_END>"), lambda _, today: date(today.year, 12, 31)),
    (
        _phrase(r"<END_OF>\ (?P<name><MONTH>)(?!\ \d)"),
        lambda found, today: (
            today + relativedelta(months=(months().get(found["name"].lower(), 0) - today.month) % 12, day=31)
        ),
    ),
    (_phrase(r"<WEEKEND>"), lambda _, today: today + timedelta(max(0, 5 - today.weekday()))),
    (_phrase(r"(?P<next><NEXT_WEEK>)|<WEEK_END>"), _week_end),
    # "Sign up today" is often only urging, so any other deadline wins.
    (_NEAR_DAY, _near_day),
)
