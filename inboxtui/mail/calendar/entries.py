"""Calendar parts as programs really write them, parsed, and their entries' properties read without raising."""

import binascii
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone, tzinfo
from itertools import islice
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from inboxtui import lang
from inboxtui.mail.limits import MAX_CALENDAR_CHARACTERS, MAX_CALENDAR_ENTRIES

if TYPE_CHECKING:
    from icalendar import Component

# Only these end a line: U+2028 and its like are ordinary text.
_BREAK = re.compile(r"\r\n|\r|\n")
_PROPERTY = re.compile(r'([\w-]+)((?:;(?:"[^"]*"|[^":;])*)*):(.*)', re.DOTALL)
_ENCODING = re.compile(r";(?:ENCODING=)?(QUOTED-PRINTABLE|BASE64)\b", re.IGNORECASE)
_CHARSET = re.compile(r';CHARSET="?([\w-]+)', re.IGNORECASE)
_YEARLY = re.compile(r"RRULE:(?=.*FREQ=YEARLY)(?!.*BY(?:HOUR|MINUTE|SECOND))", re.IGNORECASE)
_NAMED_OFFSET = re.compile(r"(?:UTC|GMT|^) ?([+-])(\d\d?)(?:[:.]?(\d\d))?(?!\d)")
_BARE_OFFSET = re.compile(r"(?i)(;TZID=)((?:UTC|GMT)?[+-]\d\d?:\d\d)(?=:)")
_LOCAL = re.compile(r"\d{8}(?:T\d{6})?")
_METHOD = re.compile(r"(?im)^METHOD:\w+\r\n")
_BLOCK = re.compile(
    r"(?im)^BEGIN:(VEVENT|VTODO|VTIMEZONE)\r\n(?:(?!BEGIN:V(?:EVENT|TODO|TIMEZONE)|END:\1).*\n)*+END:\1\r\n"
)
_ZONE_NAME = re.compile(r"(?im)^TZID:(.+)\r")
_LONGEST_ZONES = 20_000
_TEXTS = ("SUMMARY", "LOCATION")
_MOMENTS = ("DTSTART", "DTEND", "DUE", "RECURRENCE-ID")


def calendars(sources: Iterable[str]) -> Iterator["Component"]:
    room = MAX_CALENDAR_CHARACTERS
    for source in sources:
        room -= len(source)
        if room < 0:
            return
        text = "".join(f"{line}\r\n" for line in _mended(source))
        yield from _parsed(text) or _salvaged(text)


def _parsed(text: str) -> list["Component"]:
    from icalendar import Calendar
    from icalendar.timezone import tzp

    # icalendar remembers zones by name for ever, and Outlook gives every sender's own zone the same name.
    tzp.use_default()
    try:
        # As bytes: icalendar takes a string with no line break for a file's path.
        return [one for one in Calendar.from_ical(text.encode(errors="replace"), True) if one.name == "VCALENDAR"]
    except Exception:
        # icalendar raises many kinds on broken input.
        return []


def _salvaged(text: str) -> Iterator["Component"]:
    """Each whole entry of a calendar that is damaged elsewhere or cut short."""
    method = found[0] if (found := _METHOD.search(text)) else ""
    blocks = list(islice(_BLOCK.finditer(text), MAX_CALENDAR_ENTRIES))
    zones = [block[0] for block in blocks if block[1].upper() == "VTIMEZONE"]
    for entry in (block[0] for block in blocks if block[1].upper() != "VTIMEZONE"):
        zone = "".join([zone for zone in zones if (name := _ZONE_NAME.search(zone)) and name[1] in entry][:2])
        for defined in dict.fromkeys((zone[:_LONGEST_ZONES], "")):
            if parsed := _parsed(f"BEGIN:VCALENDAR\r\n{method}{defined}{entry}END:VCALENDAR\r\n"):
                yield from parsed
                break


def _unfolded(source: str) -> Iterator[str]:
    pieces: list[str] = []
    is_quoted = False
    for line in _BREAK.split(source.strip().lstrip("\ufeff")):
        if is_quoted and pieces[-1].endswith("="):
            pieces[-1:] = pieces[-1][:-1], line
        elif pieces and line[:1] in (" ", "\t"):
            pieces.append(line[1:])
        elif line:
            if pieces:
                yield "".join(pieces)
            pieces, is_quoted = [line], "QUOTED-PRINTABLE" in line.partition(":")[0].upper()
    yield "".join(pieces)


def _mended(source: str) -> Iterator[str]:
    in_zone = False
    for line in _unfolded(_BARE_OFFSET.sub(r'\1"\2"', source)):
        upper = line.strip().upper()
        in_zone = upper == "BEGIN:VTIMEZONE" or (in_zone and upper != "END:VTIMEZONE")
        name, parameters, value = parts.groups() if (parts := _PROPERTY.match(line)) else ("", "", "")
        if in_zone:
            # Following a zone that changes more often than yearly takes hours.
            if not upper.startswith(("RRULE", "EXRULE")) or _YEARLY.match(upper):
                yield line
        elif encoding := _ENCODING.search(parameters):
            if name.upper() in _TEXTS:
                yield f"{name}:{_decoded(value, encoding[1].upper(), parameters)}"
        elif name.upper() in _MOMENTS and not _LOCAL.fullmatch(value):
            yield _standard(name, parameters, value.strip().upper())
        else:
            yield line


def _decoded(value: str, encoding: str, parameters: str) -> str:
    """vCalendar's way, which booking sites still use in iCalendar too."""
    data, charset = value.encode(errors="replace"), _CHARSET.search(parameters)
    with suppress(binascii.Error):
        data = binascii.a2b_base64(data) if encoding == "BASE64" else binascii.a2b_qp(data)
    for name in (*(charset.groups() if charset else ()), "utf-8"):
        with suppress(ValueError, LookupError):
            return _BREAK.sub(" ", data.decode(name))
    # vCalendar's own default is ASCII, and the programs that exceed it unannounced run on Windows.
    return _BREAK.sub(" ", data.decode("cp1252", "replace"))


def _standard(name: str, parameters: str, value: str) -> str:
    """A time in ISO 8601's other forms. iCalendar has no place for an offset, so it becomes a parameter."""
    try:
        moment = datetime.fromisoformat(value.replace("ZZ", "Z"))
    except ValueError:
        return f"{name}{parameters}:{value}"
    if len(value) <= len("YYYY-MM-DD"):
        return f"{name};VALUE=DATE:{moment:%Y%m%d}"
    if value.endswith("Z"):
        return f"{name}:{moment:%Y%m%dT%H%M%S}Z"
    return f"{name}{f';X-OFFSET={moment:%z}' if moment.tzinfo else parameters}:{moment:%Y%m%dT%H%M%S}"


def every(entry: "Component", name: str) -> list[Any]:
    value = entry.get(name, [])
    return value if isinstance(value, list) else [value]


def first(entry: "Component", name: str) -> Any:
    return next(iter(every(entry, name)), None)


def text_of(entry: "Component", name: str) -> str:
    value = first(entry, name)
    return "" if value is None else str(int(value) if isinstance(value, int) else value).strip()


def value_of(entry: "Component", name: str) -> object:
    try:
        return getattr(first(entry, name), "dt", None)
    except ValueError:
        return None


def entries_of(calendar: "Component") -> list["Component"]:
    return [one for one in calendar.subcomponents if one.name in ("VEVENT", "VTODO")]


def method_of(calendar: "Component") -> str:
    return text_of(calendar, "METHOD").upper()


def moment_of(entry: "Component", name: str) -> date | None:
    value = value_of(entry, name)
    if not (isinstance(value, date) and 1900 < value.year < 3000):
        return None
    parameters = first(entry, name).params
    zone = str(parameters.get("X-OFFSET") or parameters.get("TZID", ""))
    if zone and isinstance(value, datetime) and value.tzinfo is None:
        return value.replace(tzinfo=_undefined_zone(zone))
    return value


def _undefined_zone(name: str) -> tzinfo | None:
    """It may say its offset, as "(UTC+03:00) Moscow" does, or be spelt as people do: "Eastern Time (US & Canada)"."""
    if (named := _NAMED_OFFSET.search(name)) and int(named[2]) < 15:
        offset = timedelta(hours=int(named[2]), minutes=int(named[3] or 0))
        return timezone(-offset if named[1] == "-" else offset)
    place = name.lower().partition(" time")[0]
    spoken = lang.value("dates", "ZONES", place) or lang.value("dates", "ZONE_PLACES", place)
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(spoken or name.title().replace(" ", "_"))
    return None


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment
