"""Days named by their distance from another: "by Friday", "tomorrow", "within 10 days", "до конца месяца".

These are never a due date by themselves. The owner is offered the day, and confirms it.
"""

import calendar
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from inboxtui.extract.dates.names import WEEKDAYS, any_of
from inboxtui.extract.dates.patterns import Pattern
from inboxtui.extract.dates.written import find_dates

COUNTS = {
    word: count
    for count, row in {
        1: "a an one один одного одной одну einem einer eines un una une",
        2: "two два две двух zwei dos deux",
        3: "three три трёх трех drei tres trois",
        4: "four четыре четырёх четырех vier cuatro quatre",
        5: "five пять пяти fünf cinco cinq",
        6: "six шесть шести sechs seis",
        7: "seven семь семи sieben siete sept",
        10: "ten десять десяти zehn diez dix",
        14: "fourteen vierzehn catorce quatorze",
        30: "thirty тридцать тридцати treinta trente",
    }.items()
    for word in row.split()
}
_NEXT = r"(?:next|следующ\w+|nächste\w?|próxim[ao]|prochaine?)"
_WEEK = r"(?:week|недел[иею]|woche|semana|semaine)"
_END_OF = r"""(?:end\ of|конц[ауе]|конец|ende|fin(?:al(?:es)?)?\ d[eu]l?)
    \ (?:(?:the|this|этой|этого|der|des|dieser|la|esta|este)\ )?"""
_NOT_AHEAD = Pattern(r"""
    \b(?:last|every|each|since|black|cyber|good|прошл\w+|кажд\w+|letzte\w?|jede\w?|cada|los|chaque|les)\ \Z
""")
_GONE_OR_OWNED = Pattern(r"['’]s\b|\ (?:dernier|pasado)\b")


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
            if _NOT_AHEAD.before(text, found.start(), 14) or _GONE_OR_OWNED.at(text, found.end()):
                continue
            try:
                day = work_out(found, now.date())
            except (ValueError, OverflowError):
                continue
            return RelativeDay(found.start(), found.end(), day, day.weekday() if work_out is _weekday else None)
    return None


def next_weekday(weekday: int, today: date) -> date:
    """Said on a Friday, "Friday" is a week away: nobody calls today by its name."""
    return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)


def next_day_of_month(number: int, today: date) -> date:
    """The first day with this number, from today on."""
    for months in range(3):
        month = add_months(today.replace(day=1), months)
        if number <= _month_end(month).day and month.replace(day=number) >= today:
            return month.replace(day=number)
    raise ValueError("no month has such a day")


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = _month_end(date(year, month + 1, 1))
    return last.replace(day=min(day.day, last.day))


def _month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _weekday(found: re.Match[str], today: date) -> date:
    weekday = WEEKDAYS.get(found["name"].lower())
    if weekday is None:
        raise ValueError("not a weekday")
    if found["next"] or found["next_after"]:
        return next_weekday(0, today) + timedelta(weekday)
    return today if found["this"] and weekday == today.weekday() else next_weekday(weekday, today)


def _after(found: re.Match[str], today: date) -> date:
    written = (found["count"] or "1").lower()
    count = COUNTS.get(written) or int(written)
    if found["months"]:
        return add_months(today, count)
    if found["hours"]:
        return today + timedelta(count // 24)
    if not (found["working"] or found["working_after"]):
        return today + timedelta(count * (7 if found["weeks"] else 1))
    for _ in range(count):
        today += timedelta({4: 3, 5: 2}.get(today.weekday(), 1))
    return today


def _week_end(found: re.Match[str], today: date) -> date:
    monday = today - timedelta(today.weekday()) + timedelta(7 if found["next"] else 0)
    friday = monday + timedelta(4)
    return friday if friday >= today else monday + timedelta(6)


def _phrase(source: str) -> Pattern:
    return Pattern(rf"\b(?:{source})\b")


# The more exact phrase comes first: "Friday next week" is a Friday before it is next week.
_PHRASES: tuple[tuple[Pattern, Callable[[re.Match[str], date], date]], ...] = (
    (
        _phrase(r"""
            (?:the(?=\ \d\d?(?:st|nd|rd|th)(?:\ *(?:[^\w\ ]|\Z)
                |\ (?:at|of\ (?:the|this|each)|to|or|and|for|so|if|not|instead)\b))
              |(?:до|к|по)(?=\ \d\d?(?:-?го|-?му|-?е|\ числ[ауо])\b(?!\ (?:класс|этаж|корпус|подъезд)))
              |(?=\d\d?(?:-?го)?\ числа))
            \ ?(?P<number>\d\d?)(?:st|nd|rd|th|-?го|-?му|-?е)?(?:\ числ[ауо])?
        """),
        lambda found, today: next_day_of_month(int(found["number"]), today),
    ),
    (
        _phrase(r"(?:the\ )?day\ after\ tomorrow|послезавтра|übermorgen|pasado\ mañana|après-demain"),
        lambda _, today: today + timedelta(2),
    ),
    (
        _phrase(
            r"""tomorrow|завтра|завтрашнего\ дня|demain
            |(?<!guten\ )(?<!heute\ )(?<!am\ )morgen|(?<!la\ )(?<!esta\ )mañana"""
        ),
        lambda _, today: today + timedelta(1),
    ),
    (
        _phrase(rf"""
            (?:(?P<next>{_NEXT}(?:\ {_WEEK})?(?:\ (?:on|во?|am))?)\ |(?P<this>this|эт\w+|diesen|este|ce)\ )?
            (?P<name>{any_of(WEEKDAYS)}) (?P<next_after>\ (?:(?:of|на)\ )?{_NEXT}\ {_WEEK}|\ prochain|\ que\ viene)?
        """),
        _weekday,
    ),
    (
        _phrase(rf"""
            (?:within|in|через|в\ течение|innerhalb(?:\ von)?|binnen
              |en(?:\ un\ plazo\ de)?|dentro\ de|dans(?:\ les)?|sous|d['’]ici)
            \ (?:the\ next\ )? (?:(?P<count>\d{{1,3}}|{any_of(COUNTS)})\ |(?=[а-я]))
            (?:(?P<working>(?:business|working|рабоч\w+)\ |werk|arbeits)|calendar\ |календарн\w+\ )?
            (?:days?|день|дня|дней|суток|tag(?:en?)?|días?|jours?|(?P<weeks>weeks?|недел[ьиюя]|wochen?|semanas?
              |semaines?)
              |(?P<months>months?|месяц(?:а|ев)?|monat(?:en?|s)?|mes(?:es)?|mois)
              |(?P<hours>hours?|час(?:а|ов)?|stunden?|horas?|heures?))
            (?P<working_after>\ (?:hábiles|laborables|ouvrés|ouvrables))?
        """),
        _after,
    ),
    (
        _phrase(rf"{_END_OF}(?P<next>{_NEXT}\ )?(?:month|месяца|monats?|mes|mois)|month[-\ ]end|monatsende|(?-i:EOM)"),
        lambda found, today: _month_end(add_months(today, 1 if found["next"] else 0)),
    ),
    (
        _phrase(
            r"(?:this|the)\ weekend|(?:на|в|до|к)\ (?:эти\w?\ )?выходны[ехм]|wochenende|fin\ de\ semana|ce\ week-end"
        ),
        lambda _, today: today + timedelta(max(0, 5 - today.weekday())),
    ),
    (
        _phrase(rf"""
            (?:{_END_OF})?(?:(?P<next>{_NEXT}\ {_WEEK}|semaine\ prochaine|semana\ que\ viene)
              |(?:this|этой|diese|esta|cette)\ {_WEEK}) | {_END_OF}{_WEEK} | (?-i:EOW)
        """),
        _week_end,
    ),
    (
        _phrase(rf"""
            today|tonight|this\ (?:morning|afternoon|evening)|(?-i:EOD|COB)|close\ of\ business|{_END_OF}(?:day|дня)
            |сегодня|heute|hoy|esta\ (?:tarde|noche)|aujourd['’]hui|ce\ soir
        """),
        lambda _, today: today,
    ),
)
