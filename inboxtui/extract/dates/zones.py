"""Time zones as mail writes them: offsets, abbreviations, names in words, and IANA names."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from inboxtui import lang
from inboxtui.extract.dates.spacing import SPACE
from inboxtui.lang.patterns import Pattern
from inboxtui.recurrence import as_shown

_ABBREVIATIONS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT",
    -4: "EDT",
    -3: "ADT BRT",
    0: "UTC GMT WET",
    1: "WEST BST CET MEZ",
    2: "CEST MESZ EET SAST",
    3: "EEST MSK",
    5: "PKT",
    7: "ICT WIB",
    8: "SGT HKT AWST",
    9: "JST KST",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_HOURS = {name: hours for hours, names in _ABBREVIATIONS.items() for name in names.split()}
# One abbreviation, several zones: only the sender's own offset tells which.
_SHARED = {"IST": (5.5, 1, 2), "CST": (8,), "AST": (-4, -3, 3), "GST": (4,)}
_REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
# People write their zone's winter name all year.
_WINTER_NAMES = {
    "CET": "Europe/Berlin",
    "MEZ": "Europe/Berlin",
    "EET": "Europe/Athens",
    "EST": "America/New_York",
    "CST": "America/Chicago",
    "PST": "America/Los_Angeles",
    "AKST": "America/Anchorage",
    "NZST": "Pacific/Auckland",
}
# So do those who live in these, but many others use the name and never change their clocks.
_DOUBTFUL_WINTER_NAMES = {
    "GMT": "Europe/London",
    "WET": "Europe/Lisbon",
    "MST": "America/Denver",
    "AEST": "Australia/Sydney",
    "ACST": "Australia/Adelaide",
}

_ZONE = Pattern(rf"""
    (?P<z>(?-i:Z))\b
  | {SPACE} (?P<open>[(\[]\ ?)? (?:
        (?P<base>UTC|GMT|MSK|<ZONE_LETTERS>) {SPACE} (?P<sign>[-+−]) {SPACE}
        (?P<hours>[01]?\d) (?::?(?P<minutes>00|30|45))?
        (?![\d:/]|[.-]\d|{SPACE}[ap]m)
      | (?P<bare_sign>[-+]) (?P<bare_hours>[01]\d) (?P<colon>:)? (?P<bare_minutes>00|30|45) (?![\d:])
      | (?P<iana>(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific|US|Etc)(?:/[A-Za-z_]{{2,20}}){{1,2}})
      | (?P<named><ZONE_PLACES>|<ZONES>) \ <ZONE_TIME>\b
      | (?P<alone><ZONES>|(?-i:[ECMP]T)) \b (?!\ (?-i:[A-Z][a-z]))
      | (?P<short>(?-i:[A-Z]{{3,4}})|<ZONE_LETTERS>|utc|gmt|cest|(?:cet|[ecmp][sd]t)(?!\ [a-zà-ü]))\b
    ) (?(open)(?:\ ?[)\]])?)
""")


def where_read(sent: datetime) -> datetime:
    """The moment that a mail's days count from. A stamp in UTC names no place, so the owner's day holds."""
    with suppress(OverflowError, ValueError):
        return as_shown(sent)
    return sent


def zone_at(text: str, position: int, sent: datetime, *, stamp: bool = False) -> tuple[tzinfo, int] | None:
    """The zone written at `position`, and where it ends.

    "10:00-11:00" is a range, so an offset of that shape counts only in a `stamp`: a time written with seconds.
    """
    found = _ZONE.at(text, position)
    if not found:
        return None
    zone: tzinfo | None
    if found["z"]:
        zone = UTC
    elif found["base"]:
        base = timedelta(hours=_HOURS[_in_latin(found["base"])])
        zone = _offset(found["sign"], found["hours"], found["minutes"], base)
    elif found["bare_sign"]:
        if found["bare_sign"] == "-" and found["colon"] and not stamp:
            return None
        zone = _offset(found["bare_sign"], found["bare_hours"], found["bare_minutes"])
    elif found["iana"]:
        zone = _region(found["iana"])
    elif name := found["named"] or found["alone"]:
        zone = _region(
            lang.value("dates", "ZONES", name) or lang.value("dates", "ZONE_PLACES", name) or _REGIONS.get(name, "")
        )
    else:
        zone = _abbreviated(_in_latin(found["short"]), sent)
    return (zone, found.end()) if zone else None


def _in_latin(abbreviation: str) -> str:
    return lang.value("dates", "ZONE_LETTERS", abbreviation) or abbreviation.upper()


def _offset(sign: str, hours: str, minutes: str | None, base: timedelta = timedelta()) -> tzinfo | None:
    shift = timedelta(hours=int(hours), minutes=int(minutes or 0))
    return timezone(base + (shift if sign == "+" else -shift)) if int(hours) <= 14 else None


def _region(name: str) -> tzinfo | None:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def _abbreviated(name: str, sent: datetime) -> tzinfo | None:
    own = sent.utcoffset()
    if own is not None and own / timedelta(hours=1) in _SHARED.get(name, ()):
        return timezone(own)
    if name not in _HOURS:
        return None
    winter = timedelta(hours=_HOURS[name])
    region_name = _WINTER_NAMES.get(name) or _DOUBTFUL_WINTER_NAMES.get(name)
    if region_name and (region := _region(region_name)):
        now = region.utcoffset(sent.replace(tzinfo=None))
        # Only in summer does the sender's offset show whether their clocks change.
        changes, stays = now != winter and own == now, now != winter and own == winter
        if changes or (name in _WINTER_NAMES and not stays):
            return region
    return timezone(winter)
