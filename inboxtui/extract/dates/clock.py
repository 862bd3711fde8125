"""Times of day and ranges of them: 14:30, 3pm, 9–11 am, 14h30, 9 Uhr, с 10 до 14."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from inboxtui import lang
from inboxtui.extract.dates.spacing import DASH, GAP, MAYBE_GAP, SPACE
from inboxtui.extract.dates.spellings import ENDS_PHRASE
from inboxtui.extract.dates.zones import zone_at
from inboxtui.lang.detection import language_of
from inboxtui.lang.money import SIGNS
from inboxtui.lang.patterns import Pattern

_BEGINNING = Pattern(rf"""
    (?<![\d:.,/\#№+{SIGNS}]) (?:(?<![^\W\d])|(?<=\dT)) \d
  | \b(?:<NOON>|<MIDNIGHT>(?=\ <AFTER_HOUR>)|<BEFORE_HOUR><ORDINALS>?|<NUMBERS>|<ORDINALS>)\b
""")
_ENDS_TIME = r"(?:(?<=[-–]\d)|(?<=[-–:]\d\d))"
"""Where "p" is short for "pm": 6:30p and 6-8p, but not 50p."""

_COUNTS = r"\ (?:<COUNTED>|<words.CURRENCIES>)\b | (?<!15|30|45|0\d)\ (?-i:[A-Z])(?![^\W\d]*\.?\ [A-Z]?\d)"
"""A noun that makes a count of the 20 in "10 Uhr 20 Kisten". A room has a number of its own, and 30 is a half hour."""


def _time_pattern(marks: str) -> Pattern:
    return Pattern(rf"""
        (?:(?P<before><BEFORE_HOUR>)(?:[\ -]|(?=<ORDINALS>\b)))?
        (?: (?P<noon><NOON>)\b | (?P<midnight><MIDNIGHT>)\b
          | (?P<hour>\d\d?)
            (?: (?P<mark>[{marks}]|,(?=\d\d\ <OCLOCK>)|\ ?h\ ?|(?=\d\d(?:\ ?(?:hrs|UTC|GMT|Z|<OCLOCK>)|[ap]m)\b))
                (?P<minute>[0-5]\d) (?P<second>:[0-5]\d(?:\.\d{{1,9}})?)? )?
            (?!\d|[.,:/]\d)
          | (?:(?P<word><NUMBERS>)|(?P<ordinal><ORDINALS>))\b )
        (?: {MAYBE_GAP} (?P<unit>(?P<oclock><OCLOCK>)|<HOUR_UNITS>) (?:\b|(?=[0-5]\d\b))
            (?(minute)|(?: (?:\ ?|\.\ ?(?=\d\d\ ?<MINUTES>\b)) (?P<late_minute>[0-5]\d)
              (?:\ ?(?:<MINUTES>|<OCLOCK>)\b|(?![\w%]|[.,:/]\d|\.?\ <MONTH>\b|{_COUNTS})) )?) )?
        (?(minute)|(?: [\ -](?P<after><AFTER_HOUR>)\b (?!\ <MONTH>\b) )?)
        (?: {MAYBE_GAP}
            (?P<half> (?P<pm><PM>|{_ENDS_TIME}p|(?P<by_day><BY_DAY>)) | (?P<night><AT_NIGHT>)
              | (?<=\d)a(?=-[\d:]{{1,5}}[ap]\b) | (?<=:\d\d)a
              | (?(unit)(?!am\b))<AM>(?!(?<=am)\ \d\d?\.) )
            (?!\w) )?
    """)


_TIME, _DASHED_TIME = _time_pattern(":：.'’"), _time_pattern("-")
_DASHED = Pattern(r"""
    (?<!\d-) (?P<hour>\d\d?)-(?P<minute>[0-5][05]) (?!\d|[.,:/]\d|-\d\d?(?!\d|-\d\d)|\ <COUNTED>\b)
    (?P<unit>\ ?(?:<HOUR_UNITS>|<BY_DAY>|<AM>|<PM>|<MONTH>)\b)?
""")
_PACKED = Pattern(rf"""
    (?P<hour>[01]\d|2[0-3]) (?P<minute>[0-5][05])
    (?: (?:\ ?{DASH}\ ?|\ <UNTIL>\ ) (?P<last_hour>[01]\d|2[0-3]) (?P<last_minute>[0-5][05]) )?
    (?![\w%]|[.,:/-]\d) (?:\ <AFTER_PACKED_TIME>\b)?
""")
_BEFORE_PACKED = Pattern(rf"\b<BEFORE_PACKED_TIME> {GAP} \Z")
_ANNOUNCING = Pattern(r"\ <AFTER_TIME>\b")
_ANNOUNCED = Pattern(rf"\b<BEFORE_TIME>:? {GAP} \Z")
_UNTIL = Pattern(rf"{SPACE} {DASH} {MAYBE_GAP} | {GAP} (?:<UNTIL>|(?P<and><words.AND>)) {GAP}")
_LED = Pattern(rf"(?:(?P<at>\b<AT>|@)|\b(?P<from><FROM>)) {GAP} \Z")
_OPEN_END = Pattern(r"\ <OPEN_END>\b")
_NUMBER_TO = Pattern(r"(<NUMBERS>)\ <UNTIL>")
_COUNTED = Pattern(rf"\ ?(?:[%{SIGNS}]|(?:<words.CURRENCIES>|eur|usd|km|kg)(?!\w))")
_HALF_OF_DAY = Pattern(r"\b(?:<GREETINGS>|(?P<early><EARLY>)|(?P<late><LATE>)|(?P<event><LATE_EVENTS>))\b")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{4})[.!?]\s|\n\n")
_NIGHT_HOURS = 5
_EVENING_HOURS = 9
_REACH = 120


@dataclass(frozen=True, slots=True)
class Clock:
    start: int
    end: int
    begins: time
    """With its zone, if one is written."""
    until: time | None = None
    sure: bool = True
    """False for "с 10 до 14" and the like, which are hours only beside a date."""
    either_half: bool = False
    """Nothing near it says whether its 7:30 is in the morning."""


def speaks_of_evening(title: str) -> bool:
    cues = {cue.lastgroup for cue in _HALF_OF_DAY.regex.finditer(title)}
    return "early" not in cues and not cues.isdisjoint(("late", "event"))


def find_clocks(text: str, sent: datetime, start: int = 0, end: int | None = None) -> Iterator[Clock]:
    """The times that begin between `start` and `end`."""
    end = len(text) if end is None else end
    while beginning := _BEGINNING.regex.search(text, start, end):
        clock = _clock_at(text, beginning.start(), sent) or _packed_at(text, beginning.start(), sent)
        start = clock.end if clock else beginning.end()
        if clock:
            yield clock


def _clock_at(text: str, position: int, sent: datetime) -> Clock | None:
    first = _time_at(text, position)
    if not first or _COUNTED.at(text, first.end()) or (begins := _time(first)) is None:
        return None
    zone, end = _zone_after(text, first, sent)
    lead = _LED.before(text, position, 16)
    joint = _UNTIL.at(text, end)
    second = _time_at(text, joint.end(), first["mark"] == "-") if joint else None
    if joint and second and not _COUNTED.at(text, second.end()) and (until := _time(second)) is not None:
        last_zone, last_end = _zone_after(text, second, sent)
        closed = bool(ENDS_PHRASE.at(text, last_end)) and not second["ordinal"]
        sure = _is_plain(second) or bool(second["unit"] or (lead and second["minute"]))
        sure = sure or (closed and _is_plain(first) and not joint["and"] and bool(second["hour"]) and until.hour <= 12)
        is_pair = _is_round(first) and _is_round(second) and begins < until
        if sure or is_pair or (closed and lead and lead["from"] and not first["ordinal"]):
            zone = zone or last_zone
            if is_bare := not second["half"] and until.hour <= 12 and not _is_padded(second):
                begins = _by_day(begins, first, zone)
            begins, until = _range(first, second, begins, until)
            hours = begins.replace(tzinfo=zone), until.replace(tzinfo=last_zone or zone)
            return Clock(position, last_end, *hours, sure, is_bare and _is_either_half(begins, first, zone))
    qualified = any(first[part] for part in ("unit", "minute", "half", "before", "after"))
    sure = _is_plain(first) or bool(lead and qualified) or bool(zone and first["minute"])
    closed = bool(ENDS_PHRASE.at(text, end))
    is_led = lead and ((lead["at"] and closed) or _OPEN_END.at(text, end))
    if sure or ((is_led or (first["before"] and closed)) and not first["ordinal"]):
        # "В 20-30 шагах" is a distance.
        sure = sure and (first["mark"] != "-" or first["minute"] == "00" or closed or bool(zone))
        begins = _by_day(begins, first, zone)
        return Clock(position, end, begins.replace(tzinfo=zone), None, sure, _is_either_half(begins, first, zone))
    return None


def _packed_at(text: str, position: int, sent: datetime) -> Clock | None:
    """ "At 1430" is a time where the phrase ends with it, unlike "at 1430 Main Street"."""
    found = _PACKED.at(text, position)
    if not found or not _BEFORE_PACKED.before(text, position, 16) or _COUNTED.at(text, found.end()):
        return None
    zone, end = zone_at(text, found.end(), sent) or (None, found.end())
    if not (zone or ENDS_PHRASE.at(text, end)):
        return None
    until = time(int(found["last_hour"]), int(found["last_minute"]), tzinfo=zone) if found["last_hour"] else None
    return Clock(position, end, time(int(found["hour"]), int(found["minute"]), tzinfo=zone), until, sure=bool(zone))


def bare_clocks(text: str, start: int, end: int) -> Iterator[Clock]:
    """Figures such as 6.30 with no word before them to make them a time. They may as well be sums."""
    for beginning in _BEGINNING.regex.finditer(text, start, end):
        found = _time_at(text, beginning.start())
        if found and _is_round(found) and not _COUNTED.at(text, found.end()) and (begins := _time(found)) is not None:
            is_announced = bool(_ANNOUNCED.before(text, found.start(), 16))
            if is_announced or ENDS_PHRASE.at(text, found.end()) or _ANNOUNCING.at(text, found.end()):
                yield Clock(*found.span(), _by_day(begins, found, None), sure=is_announced)


def _time_at(text: str, position: int, follows_dashed: bool = False) -> re.Match[str] | None:
    """Russians write 18-30 for half past six, but "с 10-15" and "в 10-15 часов" are ranges."""
    dashed = _DASHED.at(text, position) or (_DASHED_TIME.at(text, position) if follows_dashed else None)
    if dashed and dashed["minute"] and getattr(lang.of(_language_around(dashed), "dates"), "DASHED_MINUTES", False):
        lead = _LED.before(text, position, 16)
        is_no_range = not int(dashed["hour"]) < int(dashed["minute"]) <= 24
        if follows_dashed or is_no_range or (lead and lead["at"] and not dashed["unit"]):
            return _DASHED_TIME.at(text, position)
    found = _TIME.at(text, position)
    # "At ten to eight" is one time, and "from ten to eight" is two.
    if found and (number := _NUMBER_TO.whole(found["before"] or "")):
        lead = _LED.before(text, position, 16)
        if not (lead and lead["at"]):
            return _TIME.regex.match(text, position, position + number.end(1))
    return found


def _is_round(found: re.Match[str]) -> bool:
    return found["mark"] in (".", "-") and found["minute"][-1] in "05"


def _zone_after(text: str, found: re.Match[str], sent: datetime) -> tuple[tzinfo | None, int]:
    stamp = bool(found["second"]) or text[found.start() - 1 : found.start()] == "T"
    return zone_at(text, found.end(), sent, stamp=stamp) or (None, found.end())


def _is_plain(found: re.Match[str]) -> bool:
    """Whether this can only be a time. "2 часа", "3 дня" and "24 h" may be durations, and 10.30 an amount."""
    if found["noon"] or found["midnight"]:
        return True
    if not found["hour"]:
        # "Eine Uhr" is a watch.
        return _hour(found) > 1 and bool(found["oclock"] or (found["pm"] and not found["by_day"]))
    if found["oclock"] or (found["half"] and not found["by_day"] and not found["night"]):
        return True
    return bool(found["minute"]) and (found["mark"] not in (".", "-", "", "'", "’") or bool(found["unit"]))


def _is_padded(found: re.Match[str]) -> bool:
    return (found["hour"] or "").startswith("0")


def _language_around(found: re.Match[str]) -> str:
    return language_of(found.string[max(0, found.start() - _REACH) : found.end() + _REACH])


def _hour(found: re.Match[str]) -> int:
    if found["noon"] or found["midnight"]:
        return 12 if found["noon"] else 0
    table = "NUMBERS" if found["word"] else "ORDINALS"
    return int(found["hour"] or lang.value("dates", table, found["word"] or found["ordinal"]) or 0)


def _time(found: re.Match[str]) -> time | None:
    # A word must be a number in the text's own language: "at once" and "due tonight" hold no Spanish or Italian hour.
    if found["word"] and not lang.value("dates", "NUMBERS", found["word"], _language_around(found)):
        return None
    hour, minute = _hour(found), int(found["minute"] or found["late_minute"] or 0)
    if (hour, minute) > (24, 0):
        return None
    if found["half"] and hour <= 12 and not (found["noon"] or found["midnight"]):
        is_late = found["pm"] or (found["night"] and 6 <= hour < 12)
        hour = hour % 12 + (12 if is_late else 0)
    for part, table in (("before", "BEFORE_HOUR"), ("after", "AFTER_HOUR")):
        minute += int(lang.value("dates", table, found[part]) or 0) if found[part] else 0
    hour, minute = divmod(hour * 60 + minute, 60)
    return time(hour % 24, minute)


def _by_day(moment: time, found: re.Match[str], zone: tzinfo | None) -> time:
    """A bare 3:30 is in the afternoon, and so is 7:30 for a dinner. 03:30, a timestamp and a flight are as written."""
    if moment.hour >= 12 or "early" in (cues := _cues(found, zone)):
        return moment
    latest = 11 if "late" in cues else _EVENING_HOURS if "event" in cues else _NIGHT_HOURS
    if latest == _NIGHT_HOURS and getattr(lang.of(_language_around(found), "dates"), "TWELVE_HOURS", False):
        latest += 1
    return moment.replace(hour=moment.hour + 12) if _hour(found) and moment.hour <= latest else moment


def _is_either_half(moment: time, found: re.Match[str], zone: tzinfo | None) -> bool:
    return _NIGHT_HOURS < moment.hour <= _EVENING_HOURS and "early" not in _cues(found, zone)


def _cues(found: re.Match[str], zone: tzinfo | None) -> set[str | None]:
    """What hints at the half of the day. A time that is to be read as written counts as early."""
    is_exact = any(found[part] for part in ("half", "second", "noon", "midnight")) or _is_padded(found)
    if is_exact or (zone and zone.tzname(None) == "UTC"):
        return {"early"}
    text, start, end = found.string, found.start(), found.end()
    before = _SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]
    after = " ".join(_SENTENCE_END.split(text[end : end + 40])[0].split()[:3])
    return {cue.lastgroup for cue in _HALF_OF_DAY.regex.finditer(f"{before} {after}")}


def _range(first: re.Match[str], second: re.Match[str], begins: time, until: time) -> tuple[time, time]:
    # "3–5 pm" shares its "pm"; "11–1 pm" does not.
    if second["pm"] and not first["half"] and begins.hour + 12 <= until.hour:
        return begins.replace(hour=begins.hour + 12), until
    # "9–5" and "1pm–3" end in the afternoon; "11:00–01:00" and "22:00–2:00" do not.
    if not (second["half"] or second["midnight"] or _is_padded(second)) and until.hour <= 12 and until <= begins:
        later = until.replace(hour=(until.hour + 12) % 24)
        return begins, later if later > begins or until.hour == 12 else until
    return begins, until
