"""Finds what is spelt like a date, and tells it from versions, amounts, fractions and other numbers."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from inboxtui import lang
from inboxtui.extract.dates.spacing import DASH, GAP, LETTER, MAYBE_GAP, SPACE
from inboxtui.lang.calendars import Calendar, any_weekdays, full_months
from inboxtui.lang.money import SIGNS
from inboxtui.lang.patterns import Pattern

_NUMBER = re.compile(r"(?<!\d)\d+")
_YEAR = r"(?:19|20)\d\d"
_GLUED = r"(?=[/,]?\d\d?:\d\d|(?-i:[A-ZА-Я][^\W\dA-ZА-Я]))"
"""A time or a word that follows with no space, as it does where a table was turned into text."""
_APART = r"(?:\ [-/|]\ |\n\n)"
_MONTH = rf"(?P<month>{LETTER}{{3,12}})(?!{LETTER})"
_THEN_YEAR = rf"""(?: \.?\ ?,? {MAYBE_GAP} (?:<OF>{GAP})? (?P<year>{_YEAR})
    (?:{_GLUED}|(?!\d|[.:/]\d)) (?!\ ?(?:hrs\b|(?!<AFTER_YEAR>)<words.CURRENCIES>|[{SIGNS}](?!\ ?\d)))
    (?:\ ?<AFTER_YEAR>(?!\w))?
  | \.?,?\ ['’](?P<short_year>\d\d)\b )"""
_THROUGH = rf"""(?: {SPACE}{DASH}{SPACE} | {GAP}(?:<THROUGH>|(?P<and><words.AND>)){GAP}(?:<THE>{GAP})? )
    (?:<ANY_WEEKDAY>\.?,?\ )?"""

_YEAR_FIRST = Pattern(rf"""
    (?P<year>{_YEAR}) (?P<mark>[-/.‐‑–]|\.\ |\ ?(?={LETTER})) (?P<month>\d\d?|{LETTER}{{3,12}}) (?P=mark)
    (?P<day>\d\d?)
    (?: (?<=\d\d){_GLUED} | (?!\d|\.\d|[-/]\d(?!\d{{3}}-|\d?:\d\d)) (?:(?=T\d)|(?!{LETTER})) )
""")
_NUMERIC = Pattern(rf"""
    (?P<first>\d\d?) (?P<mark>[-/.‐‑]|\ ?[-/.]\ (?=\d\d?\ ?[-/.]\ {_YEAR})) (?P<second>\d\d?)
    (?: (?P=mark) (?P<year>{_YEAR}|\d\d) | (?P<stop>(?<=\d)\.(?!\d)) )?
    (?: (?<={_YEAR}){_GLUED} | (?!\d|[./:]\d|,\d\d\b(?!:)|-\d++(?![./:]\d)) (?:\ ?<AFTER_YEAR>(?!\w)|(?!{LETTER})) )
""")
_PACKED = Pattern(rf"""
    (?P<day>\d\d?) (?P<ordinal><ORDINAL_ENDINGS>)? (?P<mark>[-/.‐‑]?|(?P<apart>{_APART})) {_MONTH}
    (?: \.?(?P=mark) (?P<year>{_YEAR}|\d\d) (?![\d:]) | (?(apart)(?!)) ) (?!\w)
""")
_DAY_FIRST = Pattern(rf"""
    (?P<day>\d\d?) (?P<ordinal>\ ?<ORDINAL_ENDINGS>|\.|[»"”])?
    (?: {_THROUGH} (?P<last>\d\d?) (?:<ORDINAL_ENDINGS>|\.)? )?
    (?:{GAP}|(?<=\.)|(?(ordinal),\ |(?!))) (?P<of><OF>{GAP})? {_MONTH} {_THEN_YEAR}?
""")
_MONTH_BEFORE = Pattern(rf"(?<![\w/]) {_MONTH} (?:\.?{GAP}(?:<THE>{GAP})?|\.?[-/]|\.|(?P<apart>,\ |{_APART})|) \Z")
_AFTER_MONTH = Pattern(rf"""
    (?P<day>\d\d?) (?P<ordinal><ORDINAL_ENDINGS>)? (?!{LETTER}|\d|[.:]\d|,\d{{3}}\b|\ ?%|\ ?[ap]\.?m\b)
    (?: (?<=[-/]\d\d)[-/](?P<packed_year>\d\d)\b | {_THROUGH} (?P<last>\d\d?) <ORDINAL_ENDINGS>?
        (?!\w|[.,:/]\d|\ ?%|\ ?[ap]\.?m\b|\ ?{DASH}\ ?\d|\ (?:<MONTH>|<COUNTED>|<MEASURES>|<OCLOCK>)\b) )?
    (?: (?:[-/]|{_APART})(?P<joined_year>{_YEAR})\b | {_THEN_YEAR}
      | (?=\ \d\d:\d\d:\d\d\ (?:[A-Z]{{3,4}}\ )?(?P<late_year>{_YEAR})\b) )?
""")
_IN_WORDS = Pattern(r"\b(?:(?P<tens><TENS>)[-\ ])?(?P<day><ORDINALS>)\b")
_IN_ANY_WORDS = Pattern(r"\b(?:(?P<day><ORDINALS>)|(?P<count><NUMBERS>))\b")
_WORD_PARTS = {"tens": "TENS", "day": "ORDINALS", "count": "NUMBERS"}
_ALL_FIGURES = Pattern(rf"({_YEAR})(0[1-9]|1[0-2])([0-3]\d)(?![\w-]|[.,]\d)")
_MONTH_AFTER = Pattern(rf"{GAP} (?P<of><OF>{GAP})? {_MONTH}")
_YEAR_AFTER = Pattern(_THEN_YEAR)

_IN_FULL = Pattern(rf"(?:\d\d[./]\d\d[./]{_YEAR}|{_YEAR}-\d\d-\d\d|\d\d?\.?\ <MONTH>\.?\ {_YEAR}) (?![-.]\w)")
_GLUED_TO = Pattern(r"(?:(?-i:[^\W\dA-ZА-Я_]{2})|\b<BEFORE_DATE>-|\b\d\d?:\d\d[-/,]|(?<!\w)_+)\Z")
_OWN_DAY = Pattern(rf"\.?\ \d\d?(?:<ORDINAL_ENDINGS>\b|,?\ {_YEAR}\b)")
_NOT_MONTH = Pattern(r"(?-i:<NOT_MONTHS>)\b")
_WEEKDAY = Pattern(rf"(?<![\w'’ʼ])(?P<name><ANY_WEEKDAY>) \.?,? {MAYBE_GAP} (?:<THE>{GAP}|\()? \Z")
_LEADS_TO_DATE = Pattern(rf"\b<BEFORE_DATE> :? {GAP} \Z")
_LEADS_TO_NUMBER = Pattern(rf"(?: \b(?P<word><BEFORE_NUMBER>)[.:]? | [\#№§{SIGNS}] ) {SPACE} \Z")
_MEASURE = Pattern(rf"""\ ?(?: [%"″°{SIGNS}] | (?:<MEASURES>|<words.CURRENCIES>)(?!\w) )""")
_FOLLOWS_A_DATE = Pattern(rf"""
    ,?\ (?:<AT>\ )?\d\d?(?::\d\d|\ ?[ap]m\b) | {SPACE}(?:{DASH}|<THROUGH>){SPACE} \d\d?[./]\d\d?[./]{_YEAR}
""")
_HOURS_BEFORE = Pattern(rf"\b\d\d?[.:](?:00|1[3-9]|[2-5]\d) {SPACE} (?:<UNTIL>|{DASH}) {SPACE} \Z")
_GROUP_BEFORE = Pattern(r"\d{3}\ \d{3,4}\ \Z")
_AT = Pattern(r"\b<AT>\ \Z")
_CARD = Pattern(r"\b<CARDS>\b [^\n]* \Z")
_INSIDE_LINK = Pattern(r"(?:://|www\.|@)\S*\Z")
_DAY_TO = Pattern(rf"(?<![\w.:/-]) (?P<day>\d\d?) (?:\.?{DASH}|\.?\ <THROUGH>\ ) \Z")

ENDS_PHRASE = Pattern(r"[^\S\n]*+(?:[^\w\s-]|-\s|\n|\Z|<AFTER_DATE>\b)")
BETWEEN = Pattern(r"\b<BETWEEN>\ (?:<THE>\ )?\Z")


@dataclass(frozen=True, slots=True)
class Spelling:
    """A date's numbers as written. It may not be in the calendar."""

    start: int
    end: int
    day: int
    month: int
    year: int | None = None
    """Possibly two digits."""
    numeric: bool = False
    """Written like 03/04, so `day` and `month` may be the other way round."""
    last: int | None = None
    """The last day of "3–5 March"."""
    weekday: int | None = None
    dotted: bool = False
    """Written like 03.04."""


def find_spellings(text: str, calendar: Calendar, this_year: int) -> Iterator[Spelling]:
    """In order, with their weekdays, and never overlapping."""
    position = 0
    for found in heapq.merge(_in_figures(text, calendar, this_year), _in_words(text, calendar), key=lambda s: s.start):
        if found.start < position or _INSIDE_LINK.before(text, found.start, 120):
            continue
        if (weekday := _WEEKDAY.before(text, found.start, 24)) and weekday.start() >= position:
            found = replace(found, start=weekday.start(), weekday=any_weekdays().get(weekday["name"].lower()))
        position = found.end
        yield found


def _in_figures(text: str, calendar: Calendar, this_year: int) -> Iterator[Spelling]:
    position = 0
    for number in _NUMBER.finditer(text):
        if number.start() >= position and len(number[0]) in (1, 2, 4):
            for found in _spelling_at(text, number.start(), position, calendar, this_year):
                position = found.end
                yield found
        elif len(number[0]) == 8 and (figures := _ALL_FIGURES.at(text, number.start())):
            year, month, day = map(int, figures.groups())
            if abs(year - this_year) <= 1 and _is_led(text, number.start()):
                yield Spelling(*figures.span(), day, month, year)


def _in_words(text: str, calendar: Calendar) -> Iterator[Spelling]:
    """ "The fifteenth of January", "до первого марта", "le premier mars"."""
    for found in (_IN_ANY_WORDS if calendar.cardinal_days else _IN_WORDS).regex.finditer(text):
        # Where the month may come first, "the first May meeting" counts something other than days.
        name = _MONTH_AFTER.at(text, found.end())
        if not name or name["month"].lower() not in calendar.months or not (name["of"] or calendar.day_first):
            may_follow = found["day"] and ENDS_PHRASE.at(text, found.end())
            name = _MONTH_BEFORE.before(text, found.start(), 20) if may_follow else None
        month = calendar.months.get(name["month"].lower()) if name else None
        if name and month and (calendar.day_first or name["month"] not in calendar.doubtful):
            parts = found.groupdict()
            day = sum(int(lang.value("dates", _WORD_PARTS[part], said or "") or 0) for part, said in parts.items())
            end = max(found.end(), name.end())
            year = _YEAR_AFTER.at(text, end)
            start = min(found.start(), name.start())
            yield Spelling(start, year.end() if year else end, day, month, _year(year) if year else None)


def _year(found: re.Match[str]) -> int | None:
    return next((int(value) for name, value in found.groupdict().items() if name.endswith("year") and value), None)


def _is_led(text: str, at: int) -> bool:
    return bool(_LEADS_TO_DATE.before(text, at) or _WEEKDAY.before(text, at, 24))


def _is_other_number(text: str, found: re.Match[str]) -> bool:
    """ "Release 2026.1.5" is a version, and "Release: 2026-01-05" a date: only dates are written out in full."""
    lead = _LEADS_TO_NUMBER.before(text, found.start())
    in_full = len(found["year"] or "") == 4 and len(found[0]) >= 10 and not text.startswith("-", found.end())
    return lead is not None and not (lead["word"] and in_full)


def _spelling_at(text: str, at: int, previous_end: int, calendar: Calendar, this_year: int) -> list[Spelling]:
    before = text[max(0, at - 2) : at].rjust(2)
    # The second date of "01.03-05.03" follows a digit and a dash, as the middle of a phone number does.
    continues = at == previous_end + 1 and before[1] in "-/"
    glued = before[1].isalnum() or before[1] == "_" or (before[1] in "-/.:," and before[0].isdigit())
    glued = glued or (before[1] in "-/" and before[0].isalpha())
    if continues or not glued or (_GLUED_TO.before(text, at, 16) and _IN_FULL.at(text, at)):
        found = (
            _year_first(text, at, calendar)
            or _numeric(text, at, calendar, this_year, continues)
            or _packed(text, at, calendar)
        )
        if spellings := [found] if found else _day_first(text, at, calendar):
            return spellings
    return _month_first(text, at, previous_end, calendar)


def _year_first(text: str, at: int, calendar: Calendar) -> Spelling | None:
    found = _YEAR_FIRST.at(text, at)
    if not found or _is_other_number(text, found):
        return None
    month = int(found["month"]) if found["month"].isdecimal() else calendar.months.get(found["month"].lower())
    return Spelling(at, found.end(), int(found["day"]), month, int(found["year"])) if month else None


def _numeric(text: str, at: int, calendar: Calendar, this_year: int, continues: bool) -> Spelling | None:
    found = _NUMERIC.at(text, at)
    if not found or _is_other_number(text, found):
        return None
    first, mark, second, year = found["first"], found["mark"], found["second"], found["year"]
    end = found.end("second") if found["stop"] and not calendar.closing_dot else found.end()
    weekday = bool(_WEEKDAY.before(text, at, 24))
    led = continues or weekday or bool(_LEADS_TO_DATE.before(text, at) or _FOLLOWS_A_DATE.at(text, found.end()))
    padded = len(first + second) == 4
    if year and len(year) == 4:
        is_date = True
    elif year:
        ahead = (int(year) - this_year + 50) % 100 - 50
        dotted = mark == "." and not calendar.decimal_point
        is_likely = (padded and dotted) or ((padded or dotted) and abs(ahead) <= 1)
        is_date = -10 <= ahead <= 15 and (led or mark == "/" or is_likely)
    elif mark not in "./" or _MEASURE.at(text, found.end("second")):
        is_date = False
    elif mark == "/":
        expiry = 0 <= int(second) - this_year % 100 <= 8 and _CARD.before(text, at, 80)
        has_a_zero = padded and "0" in (first[0], second[0])
        is_date = (led or has_a_zero) and not expiry and (first, second) != ("24", "7")
    elif calendar.closing_dot:
        is_closed = bool(found["stop"]) and padded and not _AT.before(text, at)
        is_date = (is_closed or (led and bool(found["stop"] or second[1:]))) and not _HOURS_BEFORE.before(text, at)
    else:
        # In English, 12.05 after "due" is an amount.
        is_date = (
            len(second) == 2 and (weekday if calendar.decimal_point else led) and not _HOURS_BEFORE.before(text, at)
        )
    if not is_date:
        return None
    spelling = Spelling(at, end, int(first), int(second), int(year) if year else None, numeric=True, dotted="." in mark)
    if calendar.day_first and not continues and (opening := _DAY_TO.before(text, at, 16)):
        return replace(spelling, start=opening.start(), day=int(opening["day"]), last=spelling.day, numeric=False)
    return spelling


def _packed(text: str, at: int, calendar: Calendar) -> Spelling | None:
    found = _PACKED.at(text, at)
    month = calendar.months.get(found["month"].lower()) if found else None
    if not found or not month or _is_other_number(text, found):
        return None
    if found["mark"] == "." and not (found["year"] or found["ordinal"]):
        return None
    return Spelling(at, found.end(), int(found["day"]), month, int(found["year"]) if found["year"] else None)


def _day_first(text: str, at: int, calendar: Calendar) -> list[Spelling]:
    found = _DAY_FIRST.at(text, at)
    month = calendar.months.get(found["month"].lower()) if found else None
    if not found or not month or _OWN_DAY.at(text, found.end("month")):
        return []
    # In "IBAN … 0130 00 bis 5. Februar", the number's last group opens no range.
    if found["last"] and (not int(found["day"]) or _GROUP_BEFORE.before(text, at)):
        return []
    year = _year(found)
    if not year and not found["of"]:
        if _LEADS_TO_NUMBER.before(text, at) or _NOT_MONTH.at(text, found.start("month")):
            return []
        led = found["ordinal"] or _is_led(text, at)
        if found["month"] in calendar.doubtful - calendar.after_a_day and not (
            led and ENDS_PHRASE.at(text, found.end())
        ):
            return []
    return _one_or_two(text, found, Spelling(at, found.end(), int(found["day"]), month, year))


def _month_first(text: str, at: int, previous_end: int, calendar: Calendar) -> list[Spelling]:
    name = _MONTH_BEFORE.before(text, at, 24)
    month = calendar.months.get(name["month"].lower()) if name and name.start() >= previous_end else None
    found = _AFTER_MONTH.at(text, at) if month else None
    if not name or not month or not found:
        return []
    year = _year(found)
    if not year and (name["apart"] or name["month"].lower() in calendar.foreign):
        return []
    if not year and not found["ordinal"]:
        led = _is_led(text, name.start())
        # "Января 15 человек" is no date, but a template that was written for English may give "до Январь 15".
        unusual = not name["month"].isascii() or name["month"] in calendar.doubtful
        ends_sentence = "." in name[0] and name["month"].lower() in full_months()
        if _MEASURE.at(text, found.end()) or (unusual and not led):
            return []
        if ends_sentence and not (led and ENDS_PHRASE.at(text, found.end())):
            return []
    return _one_or_two(text, found, Spelling(name.start(), found.end(), int(found["day"]), month, year))


def _one_or_two(text: str, found: re.Match[str], spelling: Spelling) -> list[Spelling]:
    """ "3–5 March" is one date with a last day, and "3 and 10 March" is two."""
    if not found["last"]:
        return [spelling]
    last = int(found["last"])
    if last <= spelling.day:
        # The number is something else, as in "Room 12 - 5 March".
        return [] if found.re is _DAY_FIRST.regex else [replace(spelling, end=found.end("day"))]
    if found["and"] and last != spelling.day + 1 and not BETWEEN.before(text, spelling.start):
        return [replace(spelling, end=found.end("day")), replace(spelling, start=found.start("last"), day=last)]
    return [replace(spelling, last=last)]
