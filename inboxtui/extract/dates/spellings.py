"""Finds what is spelt like a date, and tells it from versions, amounts, fractions and other numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from inboxtui.extract.dates.language import Language
from inboxtui.extract.dates.names import ANY_WEEKDAYS, EVERYDAY_WORDS, MONTHS, any_of
from inboxtui.extract.dates.patterns import DASH, GAP, LETTER, MAYBE_GAP, SPACE, Pattern

_NUMBER = re.compile(r"(?<!\d)\d+")
_ORDINAL = r"(?:st|nd|rd|th|er|re|ème|\.?[º°]|-?(?:го|ое|е|му))"
_YEAR = r"(?:19|20)\d\d"
_NO_MORE_DIGITS = r"(?!\d|[.,:/]\d|\ ?%)"
_MONTH = rf"(?P<month>{LETTER}{{3,10}})(?!{LETTER})"
_THEN_YEAR = rf"""(?: \.?,? {GAP} (?:(?:del?|of){GAP})? (?P<year>{_YEAR}) (?!\d|[.:/]\d|\ ?(?:hrs|руб|[€₽]))
    (?:\ ?(?:года|г\b\.?))? | \.?\ ['’](?P<short_year>\d\d)\b )"""
_THROUGH = rf"""(?: {SPACE}{DASH}{SPACE} | {GAP}(?P<word>to|through|thru|until|по|до|bis(?:\ zum)?|al|au
    |(?P<and>and|&|и|und|y|et)){GAP}(?:(?:the|el|le|dem){GAP})? )"""

_YEAR_FIRST = Pattern(rf"""
    (?P<year>{_YEAR}) (?P<mark>[-/.]|\ (?={LETTER})) (?P<month>\d\d?|{LETTER}{{3,9}}) (?P=mark) (?P<day>\d\d?)
    (?!\d|\.\d|[-/]\d(?!\d{{3}}-)) (?:(?=T\d)|(?!{LETTER}))
""")
_NUMERIC = Pattern(rf"""
    (?P<first>\d\d?) (?P<mark>[-/.]|\.\ (?=\d\d?\.\ {_YEAR})) (?P<second>\d\d?)
    (?: (?P=mark) (?P<year>{_YEAR}|\d\d) | (?P<stop>(?<=\d)\.(?!\d)) )?
    (?!\d|[./:]\d|,\d\d\b|-\d++(?![./]\d)) (?:\ ?г\b\.?|(?!{LETTER}))
""")
_PACKED = Pattern(rf"(?P<day>\d\d?) (?P<mark>[-/.]?) {_MONTH} (?:(?P=mark) (?P<year>{_YEAR}|\d\d) (?![\d:]))? (?!\w)")
_DAY_FIRST = Pattern(rf"""
    (?P<day>\d\d?) (?P<ordinal>{_ORDINAL}|\.|»)? (?: {_THROUGH} (?P<last>\d\d?) (?:{_ORDINAL}|\.)? )?
    (?:{GAP}|(?<=\.)) (?P<of>(?:day\ of|of|de){GAP})? {_MONTH} {_THEN_YEAR}?
""")
_MONTH_BEFORE = Pattern(rf"(?<![\w/]) {_MONTH} (?:\.?{GAP}(?:the{GAP})?|[-/.]|) \Z")
_AFTER_MONTH = Pattern(rf"""
    (?P<day>\d\d?) (?P<ordinal>st|nd|rd|th)? (?!{LETTER}|\d|[.:]\d|,\d{{3}}\b|\ ?%|\ ?[ap]\.?m\b)
    (?: {_THROUGH} (?P<last>\d\d?) (?:st|nd|rd|th)? {_NO_MORE_DIGITS}
        (?!{LETTER}|\ ?[ap]\.?m\b|\ ?{DASH}\ ?\d|\ {any_of(MONTHS)}\b
          |\ (?-i:[a-z]+(?:s|ple|ren))\b(?<!\ is)(?<!\ was)(?<!\ as)) )?
    (?: [-/,](?P<joined_year>{_YEAR})\b | {_THEN_YEAR}
      | (?=\ \d\d:\d\d:\d\d\ (?:[A-Z]{{3,4}}\ )?(?P<late_year>{_YEAR})\b) )?
""")
_OWN_DAY = Pattern(rf"\.?\ \d\d?(?:(?:st|nd|rd|th)\b|,?\ {_YEAR}\b)")
_WEEKDAY = Pattern(rf"""
    \b(?P<name>{any_of(ANY_WEEKDAYS)}) \.?,? {MAYBE_GAP} (?:(?:the|den|dem|der|le|el){GAP}|\()? \Z
""")
_LEADS_TO_DATE = Pattern(rf"""
    \b(?: by|due|on|until|till|before|after|from|through|thru|since|starting|effective|than|deadline|dated?|expires?
      |when|до|к|с|со|по|от|на|срок|дата|когда|позднее|позже|оплаты|am|bis|zum|vom|ab|den|dem|frist|datum|termin
      |el|del|al|hasta|fecha|límite|vence|día|le|du|au|limite|échéance
    ) (?:\ is)? :? {GAP} \Z
""")
_LEADS_TO_NUMBER = Pattern(rf"""
    (?: \b(?: v|ver|version|versión|release|build|firmware|update|python|ios|android|macos|верси[яиюей]+|order|заказа?
      |ref|reference|no|nr|id|code|код|tel|phone|fax|call|тел|телефону?|section|clause|item|пункта?|п|page|стр|seite
      |score[ds]?|rated|rating|won|lost|size|ratio|part|step|sku|model|ip|isbn|account|счёт|счет|apt|д|дом|кв
    ) [.:]? | [\#№$€£₽§] ) {SPACE} \Z
""")
_MEASURE = Pattern(r"""
    \ ?(?: [%$€£₽"″°] | (?: of|off|cups?|tsp|tbsp|inch(?:es)?|miles?|lbs?|oz|kg|km|mm|cm|gb|mb|stars?|points?|hours?
      |eur|euros?|usd|руб\w*|р|кг|км|час\w*|ч|uhr|h|[ap]m|мск|de\ l[ao]s?|des|der ) \b )
""")
_TIME_FOLLOWS = Pattern(r",?\ (?:(?:at|в|um|à|a\ las)\ )?\d\d?(?::\d\d|\ ?[ap]m\b)")
_HOURS_BEFORE = Pattern(rf"\b\d\d?[.:](?:00|1[3-9]|[2-5]\d) {SPACE} (?:до|bis|{DASH}) {SPACE} \Z")
_CARD = Pattern(r"\b(?:card|visa|mastercard|карт[аы]|karte|kreditkarte|tarjeta|carte)\b [^\n]* \Z")
_ENDS_PHRASE = Pattern(r"[^\S\n]*+(?:[^\w\s]|\n|\Z|(?:at|from|to|and|or|a|à)\b)")
_INSIDE_LINK = Pattern(r"(?:://|www\.|@)\S*\Z")
_BETWEEN = Pattern(r"\b(?:between|zwischen(?:\ dem)?|entre(?:\ el|\ le)?|между)\ \Z")
_DAY_TO = Pattern(rf"(?<![\w.:/-]) (?P<day>\d\d?) (?:\.?{DASH}|\.?\ (?:по|bis(?:\ zum)?|al|au)\ ) \Z")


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


def find_spellings(text: str, language: Language, this_year: int) -> Iterator[Spelling]:
    position = 0
    for number in _NUMBER.finditer(text):
        if number.start() < position or len(number[0]) not in (1, 2, 4):
            continue
        found = _spelling_at(text, number.start(), position, language, this_year)
        if not found or _INSIDE_LINK.before(text, found[0].start, 120):
            continue
        if (weekday := _WEEKDAY.before(text, found[0].start, 24)) and weekday.start() >= position:
            found[0] = replace(found[0], start=weekday.start(), weekday=ANY_WEEKDAYS.get(weekday["name"].lower()))
        position = found[-1].end
        yield from found


def _spelling_at(text: str, at: int, previous_end: int, language: Language, this_year: int) -> list[Spelling]:
    before = text[max(0, at - 2) : at].rjust(2)
    # The second date of "01.03-05.03" follows a digit and a dash, as the middle of a phone number does.
    continues = at == previous_end + 1 and before[1] in "-/"
    glued = before[1].isalnum() or before[1] == "_" or (before[1] in "-/.:," and before[0].isdigit())
    glued = glued or (before[1] in "-/" and before[0].isalpha())
    if continues or not glued:
        found = _year_first(text, at) or _numeric(text, at, language, this_year, continues) or _packed(text, at)
        if spellings := [found] if found else _day_first(text, at):
            return spellings
    return _month_first(text, at, previous_end)


def _year_first(text: str, at: int) -> Spelling | None:
    found = _YEAR_FIRST.at(text, at)
    if not found or _LEADS_TO_NUMBER.before(text, at):
        return None
    month = int(found["month"]) if found["month"].isdecimal() else MONTHS.get(found["month"].lower())
    return Spelling(at, found.end(), int(found["day"]), month, int(found["year"])) if month else None


def _numeric(text: str, at: int, language: Language, this_year: int, continues: bool) -> Spelling | None:
    found = _NUMERIC.at(text, at)
    if not found or _LEADS_TO_NUMBER.before(text, at):
        return None
    first, mark, second, year = found["first"], found["mark"], found["second"], found["year"]
    end = found.end("second") if found["stop"] and language != "de" else found.end()
    weekday = bool(_WEEKDAY.before(text, at, 24))
    led = continues or weekday or bool(_LEADS_TO_DATE.before(text, at) or _TIME_FOLLOWS.at(text, found.end()))
    if year and len(year) == 4:
        is_date = True
    elif year:
        near = -10 <= (int(year) - this_year + 50) % 100 - 50 <= 15
        is_date = near and (led or mark == "/" or (mark == "." and language != "en" and len(first + second) == 4))
    elif mark == "-" or _MEASURE.at(text, found.end("second")):
        is_date = False
    elif mark == "/":
        expiry = 0 <= int(second) - this_year % 100 <= 8 and _CARD.before(text, at, 80)
        padded = len(first + second) == 4 and "0" in (first[0], second[0])
        is_date = (led or padded) and not expiry and (first, second) != ("24", "7")
    elif language == "de":
        is_date = led and (bool(found["stop"]) or len(second) == 2) and not _HOURS_BEFORE.before(text, at)
    else:
        # In English, 12.05 after "due" is an amount.
        is_date = len(second) == 2 and (weekday if language == "en" else led) and not _HOURS_BEFORE.before(text, at)
    if not is_date:
        return None
    spelling = Spelling(at, end, int(first), int(second), int(year) if year else None, numeric=True)
    if language != "en" and not continues and (opening := _DAY_TO.before(text, at, 16)):
        return replace(spelling, start=opening.start(), day=int(opening["day"]), last=spelling.day, numeric=False)
    return spelling


def _packed(text: str, at: int) -> Spelling | None:
    found = _PACKED.at(text, at)
    month = MONTHS.get(found["month"].lower()) if found else None
    if not found or not month or _LEADS_TO_NUMBER.before(text, at) or (found["mark"] == "." and not found["year"]):
        return None
    return Spelling(at, found.end(), int(found["day"]), month, int(found["year"]) if found["year"] else None)


def _day_first(text: str, at: int) -> list[Spelling]:
    found = _DAY_FIRST.at(text, at)
    month = MONTHS.get(found["month"].lower()) if found else None
    if not found or not month or _OWN_DAY.at(text, found.end("month")):
        return []
    year = found["year"] or found["short_year"]
    if not year and not found["of"]:
        if _LEADS_TO_NUMBER.before(text, at):
            return []
        led = found["ordinal"] or _LEADS_TO_DATE.before(text, at) or _WEEKDAY.before(text, at, 24)
        if found["month"] in EVERYDAY_WORDS and not (led and _ENDS_PHRASE.at(text, found.end())):
            return []
        if found["month"] == "May" and text.startswith((" I ", " we "), found.end()):
            return []
    return _one_or_two(text, found, Spelling(at, found.end(), int(found["day"]), month, int(year) if year else None))


def _month_first(text: str, at: int, previous_end: int) -> list[Spelling]:
    name = _MONTH_BEFORE.before(text, at, 24)
    month = MONTHS.get(name["month"].lower()) if name and name.start() >= previous_end else None
    # Only English puts the month first; "января 15 человек" is not a date.
    found = _AFTER_MONTH.at(text, at) if name and month and name["month"].isascii() else None
    if not name or not month or not found:
        return []
    year = found["year"] or found["short_year"] or found["joined_year"] or found["late_year"]
    if not year and not found["ordinal"]:
        led = _LEADS_TO_DATE.before(text, name.start()) or _WEEKDAY.before(text, name.start(), 24)
        ends_sentence = "." in name[0] and (len(name["month"]) > 4 or name["month"] in ("May", "June", "July"))
        if ends_sentence or _MEASURE.at(text, found.end()) or (name["month"] in EVERYDAY_WORDS and not led):
            return []
    spelling = Spelling(name.start(), found.end(), int(found["day"]), month, int(year) if year else None)
    return _one_or_two(text, found, spelling)


def _one_or_two(text: str, found: re.Match[str], spelling: Spelling) -> list[Spelling]:
    """ "3–5 March" is one date with a last day, and "3 and 10 March" is two."""
    if not found["last"]:
        return [spelling]
    last = int(found["last"])
    if last <= spelling.day:
        # The number is something else, as in "Room 12 - 5 March".
        return [] if found.re is _DAY_FIRST.regex else [replace(spelling, end=found.end("day"))]
    if found["and"] and last != spelling.day + 1 and not _BETWEEN.before(text, spelling.start):
        return [replace(spelling, end=found.end("day")), replace(spelling, start=found.start("last"), day=last)]
    return [replace(spelling, last=last)]
