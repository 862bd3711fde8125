"""Times of day and ranges of them: 14:30, 3pm, 9–11 am, 14h30, 9 Uhr, с 10 до 14."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from inboxtui.extract.dates.patterns import DASH, GAP, MAYBE_GAP, SPACE, Pattern
from inboxtui.extract.dates.zones import zone_at

_BEGINNING = re.compile(r"(?<![\d:.,/$€£#№+])(?:(?<![^\W\d])|(?<=\dT))\d|\b(?:[Nn]oon|midi\b|полдень|mediodía)")
_TIME = Pattern(rf"""
    (?P<noon>(?:12\ )?(?:noon|midday)|midi|полдень|полудня|mediodía)\b
  | (?P<midnight>(?:12\ )?midnight|minuit|полуночи|medianoche|mitternacht)\b
  | (?P<hour>\d\d?)
    (?: (?P<mark>[:.]|\ ?h\ ?|(?=\d\d\ ?(?:hrs|UTC|GMT|Z)\b)) (?P<minute>[0-5]\d)
        (?P<second>:[0-5]\d(?:\.\d{{1,9}})?)? )?
    (?!\d|[.,:/]\d)
    (?: {MAYBE_GAP} (?P<unit>uhr|o['’]clock|hrs|h|heures?|horas?|час(?:а|ов|ам)?|ч)\b )?
    (?: {MAYBE_GAP} (?:
        (?P<am>a\.\ ?m\b\.?|am\b(?!\ \d\d?\.)|(?:утра|ночи|in\ the\ morning|de\ la\ mañana|du\ matin|morgens)\b)
      | (?P<pm>p\.\ ?m\b\.?|(?:pm|вечера|дня|in\ the\ (?:afternoon|evening)|de\ la\ (?:tarde|noche)|du\ soir|abends)\b)
    ) )?
""")
_UNTIL = Pattern(rf"""
    {SPACE} {DASH} {MAYBE_GAP}
  | {GAP} (?:to|until|till|through|and|до|по|bis|und|à|et|a\ las|a|y\ las|y|hasta\ las) {GAP}
""")
_AT = Pattern(rf"(?:\b(?:at|from|between|в|к|с|со|um|ab|von|zwischen|à|de|dès|entre|las?)|@) {GAP} \Z")
_FROM = Pattern(rf"\b(?:from|between|с|со|von|de|entre) {GAP} \Z")
_ENDS_CLAUSE = Pattern(r"[^\S\n]*+(?:[,.;!?)\n]|\Z|(?:on|in|at|в|на|у|по|будет|не|im|en)\b)")
_COUNTED = Pattern(r"\ ?(?:%|[$€£₽]|руб|eur|usd|km|kg)")


@dataclass(frozen=True, slots=True)
class Clock:
    start: int
    end: int
    begins: time
    """With its zone, if one is written."""
    until: time | None = None
    sure: bool = True
    """False for "с 10 до 14" and the like, which are hours only beside a date."""


def find_clocks(text: str, sent: datetime, start: int = 0, end: int | None = None) -> Iterator[Clock]:
    """The times that begin between `start` and `end`."""
    end = len(text) if end is None else end
    while beginning := _BEGINNING.search(text, start, end):
        clock = _clock_at(text, beginning.start(), sent)
        start = clock.end if clock else beginning.end()
        if clock:
            yield clock


def _clock_at(text: str, position: int, sent: datetime) -> Clock | None:
    first = _TIME.at(text, position)
    if not first or _COUNTED.at(text, first.end()):
        return None
    zone, end = _zone_after(text, first, sent)
    led = bool(_AT.before(text, position, 12))
    joint = _UNTIL.at(text, end)
    second = _TIME.at(text, joint.end()) if joint else None
    if second and not _COUNTED.at(text, second.end()):
        last_zone, last_end = _zone_after(text, second, sent)
        sure = _is_plain(second) or bool(second["unit"]) or (led and bool(second["minute"]))
        if sure or (_FROM.before(text, position, 12) and _ENDS_CLAUSE.at(text, last_end)):
            begins, until = _range(first, second)
            if begins is not None and until is not None:
                zone = zone or last_zone
                return Clock(
                    position, last_end, begins.replace(tzinfo=zone), until.replace(tzinfo=last_zone or zone), sure
                )
    sure = _is_plain(first) or (led and bool(first["unit"] or first["minute"] or first["pm"]))
    sure = sure or bool(zone and first["minute"])
    moment = _time(first)
    return Clock(position, end, moment.replace(tzinfo=zone)) if sure and moment is not None else None


def _zone_after(text: str, found: re.Match[str], sent: datetime) -> tuple[tzinfo | None, int]:
    stamp = bool(found["second"]) or text[found.start() - 1 : found.start()] == "T"
    return zone_at(text, found.end(), sent, stamp=stamp) or (None, found.end())


def _is_plain(found: re.Match[str]) -> bool:
    """Whether this can only be a time. "2 часа", "3 дня" and "24 h" may be durations, and 10.30 an amount."""
    half = (found["am"] or found["pm"] or "").lower()
    unit = (found["unit"] or "").lower()
    if found["noon"] or found["midnight"] or (half and half not in ("дня", "ночи")):
        return True
    return unit.startswith(("uhr", "o")) or (bool(found["minute"]) and (found["mark"] not in (".", "") or bool(unit)))


def _time(found: re.Match[str]) -> time | None:
    if found["noon"] or found["midnight"]:
        return time(12 if found["noon"] else 0)
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["pm"] and hour < 12:
        hour += 12
    elif found["am"] and hour == 12:
        hour = 0
    elif found["am"] and found["am"].lower() == "ночи" and hour in (10, 11):
        hour += 12
    return time(hour % 24, minute) if (hour, minute) <= (24, 0) else None


def _range(first: re.Match[str], second: re.Match[str]) -> tuple[time | None, time | None]:
    begins, until = _time(first), _time(second)
    if begins is None or until is None or first["pm"] or first["noon"]:
        return begins, until
    # "3–5 pm" shares its "pm"; "11–1 pm" does not.
    if second["pm"] and not first["am"] and begins.hour + 12 <= until.hour:
        begins = begins.replace(hour=begins.hour + 12)
    # "9–5" and "11:30–1:00" end in the afternoon; "11:00–01:00" and "22:00–2:00" do not.
    elif second["hour"] and not second["am"] and second["hour"][0] != "0" and until < begins and begins.hour <= 12:
        until = until.replace(hour=until.hour % 12 + 12)
    return begins, until
