"""A date as its owner types it: "fri", "tomorrow", "15", "15 jan", "3/4", "+3", "2w", "через неделю"."""

from datetime import date, datetime, time, timedelta

from inboxtui.domain import Problem
from inboxtui.extract.dates.names import ANY_WEEKDAYS, MONTHS, WEEKDAYS
from inboxtui.extract.dates.patterns import LETTER, Pattern
from inboxtui.extract.dates.relative import add_months, find_relative, next_day_of_month, next_weekday
from inboxtui.extract.dates.written import DateOrder, find_dates, nearest_year
from inboxtui.text import one_line

_LONGEST = 80
_LEAD = Pattern(r"(?:(?:by|on|due|until|before|the|до|к|на|во?|bis|am|zum|el|le)\ )*")
_OFFSET = Pattern(r"""
    (?:in\ |\+)?\ ?(?P<count>\d{1,3})\ ?
    (?:d|days?|д|дн\w*|день|(?P<weeks>w|wks?|weeks?|н|нед\w*)|(?P<months>m|mos?|months?|м|мес\w*)|(?P<years>y|years?))
  | \+\ ?(?P<days>\d{1,3})
""")
_DAY_OF_MONTH = Pattern(r"(?P<number>\d\d?)(?:st|nd|rd|th|\.|-?го|-?е|-?му)?(?:\ числ[оау])?")
_NUMERIC = Pattern(r"(?P<first>\d\d?)(?P<mark>[-/.\ ])(?P<second>\d\d?)(?:(?P=mark)(?P<year>\d\d|\d{4})|\.)?")
_COMPACT = Pattern(r"(20\d\d)(\d\d)(\d\d)")
_NEXT_WEEKDAY = Pattern(rf"(?P<next>next\ |след\w*\.?\ )?(?P<name>{LETTER}{{2,12}})\.?")
_NEXT_WEEK = Pattern(r"next\ week|след\w*\.?\ недел\w")
_NEXT_MONTH = Pattern(r"next\ month|след\w*\.?\ месяц\w?")
_END_OF_MONTH = Pattern(rf"(?:end\ of|конец|конц[ауе])\ (?P<name>{LETTER}+)")
_END_OF_YEAR = Pattern(r"eoy|end\ of\ (?:the\ )?year|кон(?:ец|ца)\ года")
_LOOK_AHEAD = timedelta(92)
"""Whoever types a day means one to come, or one just past: the year is the one nearest to three months from now."""
_SHORT = {"tod": 0, "now": 0, "tom": 1, "tmr": 1, "tmrw": 1, "tmw": 1, "yesterday": -1, "вчера": -1, "eod": 0}


class UnclearDate(Problem):
    """A typed date with two readings."""

    def __init__(self, choices: tuple[date, ...]) -> None:
        first, second = (f"{day.day} {day:%b}" for day in choices)
        super().__init__(f"That could be {first} or {second}. Type one of those, or set date_order in config.toml.")
        self.choices = choices


def parse_typed(text: str, today: date, date_order: DateOrder | None = None) -> date:
    """The day that the owner means. Raises Problem if there is none, and UnclearDate if there are two."""
    typed = one_line(text[:_LONGEST]).lower().strip(" ,!")
    lead = _LEAD.at(typed, 0)
    try:
        day = _parse(typed[lead.end() if lead else 0 :], today, date_order)
    except (ValueError, OverflowError):
        raise Problem("The calendar has no such day. Check the day and the month.") from None
    if day is None or len(text) > _LONGEST:
        raise Problem("That is not a date. Try tomorrow, fri, 15, 15 jan, +3, 2w or 2027-01-15.")
    return day


def _parse(typed: str, today: date, order: DateOrder | None) -> date | None:
    if typed in _SHORT:
        return today + timedelta(_SHORT[typed])
    if found := _OFFSET.whole(typed):
        count = int(found["count"] or found["days"])
        if found["months"] or found["years"]:
            return add_months(today, count * (12 if found["years"] else 1))
        return today + timedelta(count * (7 if found["weeks"] else 1))
    if found := _DAY_OF_MONTH.whole(typed):
        return next_day_of_month(int(found["number"]), today)
    if found := _COMPACT.whole(typed):
        return date(*map(int, found.groups()))
    if found := _NUMERIC.whole(typed):
        # Whoever types dots puts the day first.
        order = order or ("dmy" if found["mark"] == "." else None)
        return _numeric(int(found["first"]), int(found["second"]), found["year"], today, order)
    if _NEXT_WEEK.whole(typed):
        return next_weekday(0, today)
    if _NEXT_MONTH.whole(typed):
        return add_months(today.replace(day=1), 1)
    if (found := _NEXT_WEEKDAY.whole(typed)) and (weekday := _weekday(found["name"])) is not None:
        return next_weekday(0, today) + timedelta(weekday) if found["next"] else next_weekday(weekday, today)
    if _END_OF_YEAR.whole(typed):
        return date(today.year, 12, 31)
    if typed in MONTHS:
        return _coming_month(MONTHS[typed], today)
    if (found := _END_OF_MONTH.whole(typed)) and found["name"] in MONTHS:
        month = _coming_month(MONTHS[found["name"]], add_months(today.replace(day=1), -1))
        return add_months(month, 1) - timedelta(1)
    return _phrase(typed, today, order)


def _phrase(typed: str, today: date, order: DateOrder | None) -> date | None:
    now = datetime.combine(today, time())
    # "on" tells the scanner that a date follows, so "may 3" needs no capital.
    for written in find_dates(f"on {typed}", now + _LOOK_AHEAD, order):
        if not written.day:
            raise UnclearDate(written.choices)
        return written.day
    if any(word in MONTHS for word in typed.split()) and any(character.isdigit() for character in typed):
        raise ValueError("not in the calendar")
    for phrase in (typed, typed.upper(), f"this {typed}"):
        if relative := find_relative(phrase, now):
            return relative.day
    return None


def _numeric(first: int, second: int, year: str | None, today: date, order: DateOrder | None) -> date:
    readings: list[date] = []
    for day, month in dict.fromkeys([(first, second), (second, first)]):
        try:
            reading = (
                date(int(year.rjust(4, "x").replace("xx", "20")), month, day)
                if year
                else nearest_year(month, day, today + _LOOK_AHEAD)
            )
        except ValueError:
            continue
        readings += [reading] if reading else []
    if not readings:
        raise ValueError("not in the calendar")
    if len(readings) == 2 and not order:
        raise UnclearDate(tuple(readings))
    return readings[-1] if order == "mdy" else readings[0]


def _weekday(name: str) -> int | None:
    if name in ANY_WEEKDAYS:
        return ANY_WEEKDAYS[name]
    begun = {number for full, number in WEEKDAYS.items() if full.startswith(name)}
    return begun.pop() if len(begun) == 1 and name not in MONTHS else None


def _coming_month(month: int, today: date) -> date:
    return date(today.year + (month <= today.month), month, 1)
