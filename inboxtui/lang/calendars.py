"""The names of months and weekdays, and how a language writes a date in numbers. They come from Babel."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from inboxtui import lang
from inboxtui.translation import current_language


@dataclass(frozen=True, slots=True)
class Calendar:
    months: dict[str, int]
    """The language's own names of months, and those of every language that has a folder."""
    doubtful: frozenset[str]
    """The spellings that are as likely to be some other word, such as "may"."""
    foreign: frozenset[str]
    """Other languages' abbreviations: "Gen 3" and "Set 2" are no dates in English."""
    after_a_day: frozenset[str]
    """The names that a number before them puts beyond doubt in this language, such as Spanish "mar"."""
    day_first: bool
    """Whether 03/04 is the third of April to all who write the language."""
    decimal_point: bool
    """Whether 12.05 is usually an amount."""
    closing_dot: bool
    """Whether "15.1." is how a day and a month are written."""
    cardinal_days: bool
    """Whether a day is said as "quince de mayo"."""


@cache
def calendar_of(language: str) -> Calendar:
    """For any language that Babel knows, whether or not it has a folder."""
    own, locale = _names(language, "months", "wide", "abbreviated"), _locale(language)
    short = {name for code in lang.gather("dates") for name in _names(code, "months", "abbreviated")}
    foreign = short - own.keys() - _names(lang.DEFAULT, "months", "abbreviated").keys()
    order = locale.date_formats["short"].pattern
    day_first = order.find("d") < order.find("M")
    return Calendar(
        months() | own,
        frozenset(
            [*lang.phrases("dates", "EVERYDAY_MONTHS"), *foreign, *map(str.title, foreign), *map(str.upper, foreign)]
        ),
        frozenset(foreign),
        frozenset(own if day_first else ()),
        day_first=day_first,
        decimal_point=locale.number_symbols["latn"]["decimal"] == ".",
        closing_dot=getattr(lang.of(language, "dates"), "CLOSING_DOT", False),
        cardinal_days=getattr(lang.of(language, "dates"), "CARDINAL_DAYS", False),
    )


@cache
def months() -> dict[str, int]:
    """In lower case and with no dot, in every language that has a folder."""
    return _all_names("months", "MORE_MONTHS", "wide", "abbreviated")


@cache
def full_months() -> frozenset[str]:
    """The names that are no abbreviation."""
    return frozenset(name for code in lang.gather("dates") for name in _names(code, "months", "wide"))


@cache
def weekdays() -> dict[str, int]:
    """Monday is 0."""
    return _all_names("days", "MORE_WEEKDAYS", "wide")


@cache
def any_weekdays() -> dict[str, int]:
    """With abbreviations, which are weekdays only beside a date or when typed as one."""
    taken = {*months(), *lang.phrases("dates", "NO_WEEKDAYS")}
    short = _all_names("days", "MORE_SHORT_WEEKDAYS", "abbreviated")
    return weekdays() | {name: number for name, number in short.items() if name not in taken}


def weekday_name(day: date, *, full: bool = False) -> str:
    """In the interface's language."""
    return _shown("WEEKDAYS" if full else "SHORT_WEEKDAYS")[day.weekday()]


def month_name(day: date, *, full: bool = False) -> str:
    """In the interface's language, as it is written beside a day's number."""
    return _shown("MONTHS" if full else "SHORT_MONTHS")[day.month - 1]


def lone_month_name(day: date) -> str:
    """The short name where no day is given, which is in another case in Russian."""
    return _shown("LONE_MONTHS")[day.month - 1]


def names_to_show(language: str) -> dict[str, list[str]]:
    """What `tools.catalogues` writes to calendar_names.py. Loading Babel would take a tenth of the first frame."""
    locale = _locale(language)
    tables = {
        "WEEKDAYS": locale.days["format"]["wide"],
        "SHORT_WEEKDAYS": locale.days["format"]["abbreviated"],
        "MONTHS": locale.months["format"]["wide"],
        "SHORT_MONTHS": locale.months["format"]["abbreviated"],
        "LONE_MONTHS": locale.months["stand-alone"]["abbreviated"],
    }
    return {name: [table[number].rstrip(".") for number in sorted(table)] for name, table in tables.items()}


def _shown(name: str) -> tuple[str, ...]:
    return lang.phrases("calendar_names", name, current_language())


def _all_names(unit: str, more: str, *widths: str) -> dict[str, int]:
    names = {name: number for code in lang.gather("dates") for name, number in _names(code, unit, *widths).items()}
    return names | {name: int(lang.value("dates", more, name) or 0) for name in lang.phrases("dates", more)}


def _names(language: str, unit: str, *widths: str) -> dict[str, int]:
    table = getattr(_locale(language), unit)
    return {
        spelling: number
        for context in ("format", "stand-alone")
        for width in widths
        for number, name in table[context][width].items()
        for spelling in _spellings(name.lower().rstrip("."))
    }


def _spellings(name: str) -> Iterator[str]:
    yield name
    yield name.replace("ʼ", "'").replace("’", "'")
    yield name.replace("ʼ", "’")
    # People leave the accents off Latin letters.
    if (bare := "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))).isascii():
        yield bare


@cache
def _locale(language: str) -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        return Locale(lang.DEFAULT)
