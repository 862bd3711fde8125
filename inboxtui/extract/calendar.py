"""A mail's calendar entries as findings: invitations, their updates and cancellations, and to-dos."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import TYPE_CHECKING

from inboxtui import lang
from inboxtui.domain import MAX_CANDIDATES, Finding, Kind, Message
from inboxtui.extract.wording.lines import storable
from inboxtui.mail.calendar.entries import calendars, day_of, entries_of, first, method_of, moment_of, text_of, value_of
from inboxtui.mail.calendar.series import listed, series_day, series_of
from inboxtui.mail.limits import MAX_CALENDAR_ENTRIES
from inboxtui.recurrence import Series, as_shown, at_next, carried_on, ended_before, on_day, without

if TYPE_CHECKING:
    from icalendar import Component

_CONFIDENCE = 0.99
# What attendees send to an organiser: the owner already has that event.
_ANSWERS = ("REPLY", "REFRESH", "COUNTER", "DECLINECOUNTER")
_STATUS_PREFIX = re.compile(rf"(?i)^{lang.pattern('mail', 'CANCELLED')} ?: ?")


def calendar_findings(message: Message) -> list[Finding]:
    """The entries that the mail's calendar parts put before the owner.

    The few that deserve a row come first, by day. The rest of those still to come follow, so that they can be counted.
    """
    sent = as_shown(message.headers.date or datetime.now(UTC)).date()
    findings: list[Finding] = []
    for finding in sorted(_every_finding(message, sent), key=lambda each: -each.sequence):
        if not any(_is_same_entry(finding, other) for other in findings):
            findings.append(finding)
    for series in [one for one in findings if one.recurrence and one.calendar_uid and not one.occurrence]:
        family = [each for each in findings if each is series or each.series_uid == series.calendar_uid]
        findings = [each for each in findings if each not in family] + _with_exceptions(series, family, sent)
    # A series is worth more than any one of its meetings.
    findings.sort(key=lambda each: ((each.due or sent) < sent, not each.recurrence, each.due or date.max))
    best = sorted(findings[:MAX_CANDIDATES], key=lambda each: ((each.due or sent) < sent, each.due or date.max))
    return best + [each for each in findings[MAX_CANDIDATES:] if (each.due or sent) >= sent]


def is_calendar_answer(message: Message) -> bool:
    """Whether the mail is a guest's answer to an invitation. Its text repeats the event, which is no news."""
    methods = [method_of(calendar) for calendar in calendars(message.calendars)]
    return bool(methods) and all(method == "REPLY" for method in methods)


def _every_finding(message: Message, sent: date) -> Iterator[Finding]:
    room = MAX_CALENDAR_ENTRIES
    for calendar in calendars(message.calendars):
        if (method := method_of(calendar)) not in _ANSWERS:
            entries = entries_of(calendar)[:room]
            room -= len(entries)
            for entry in entries:
                if finding := _finding(entry, method, message.headers.subject, sent):
                    yield from (finding, *_at_other_times(finding, entry))


def _at_other_times(series: Finding, entry: "Component") -> list[Finding]:
    """A meeting that an RDATE adds at another time of day is like one that was moved."""
    start = moment_of(entry, "DTSTART")
    if not (series.recurrence and series.starts and start):
        return []
    days, others = Series.parse(series.recurrence), []
    for moment in listed(entry, "RDATE")[:MAX_CALENDAR_ENTRIES]:
        day = series_day(moment, start)
        usual = on_day(series, days, day)
        if isinstance(moment, datetime) and usual.starts and bool(moment.tzinfo) == bool(usual.starts.tzinfo):
            starts, uid = as_shown(moment), series.calendar_uid
            ends = usual.ends and starts + (usual.ends - usual.starts)
            one = replace(usual, due=starts.date(), starts=starts, ends=ends, recurrence="", occurrence=day)
            others += [replace(one, calendar_uid=f"{uid}/{day}", series_uid=uid)] if starts != usual.starts else []
    return others[: MAX_CANDIDATES - 1]


def _is_same_entry(one: Finding, other: Finding) -> bool:
    """Clients attach an invitation twice, inline and as a file. Booking sites give both legs of a trip one UID."""
    if not one.calendar_uid or one.calendar_uid != other.calendar_uid:
        return one == other
    is_revision = one.sequence != other.sequence and one.text == other.text
    return is_revision or one.occurrence is not None or (one.due, one.starts) == (other.due, other.starts)


def _split(series: Finding, turn: Finding, others: list[Finding], sent: date) -> list[Finding]:
    """A series that is cancelled or moved from one meeting on: what comes before that, and what follows."""
    day = turn.occurrence or date.max
    later = [one for one in others if one.occurrence and one.occurrence > day]
    before = _with_exceptions(ended_before(series, day), [one for one in others if one not in later], sent)
    if turn.cancelled or turn.due is None:
        return before
    if not (rest := carried_on(series, turn)).recurrence:
        return [*before, rest]
    # An exception names its meeting by the day that it had at first.
    shifted = [replace(one, occurrence=one.occurrence and one.occurrence + (turn.due - day)) for one in later]
    named = {one.calendar_uid: one.occurrence for one in (turn, *later)}
    after = [replace(one, occurrence=named[one.calendar_uid]) for one in _with_exceptions(rest, shifted, sent)]
    return [one for one in before if (one.due or sent) >= sent] + after


def _with_exceptions(series: Finding, family: list[Finding], sent: date) -> list[Finding]:
    """The series less the days that its own mail moves or cancels, and the moved meetings that are still to come."""
    if onward := [one for one in family if one.onward and one.occurrence and not series.cancelled]:
        turn = min(onward, key=lambda one: one.occurrence or date.max)
        return _split(series, turn, [one for one in family if one is not turn], sent)
    days, moved, gone = Series.parse(series.recurrence), [], []
    for one in sorted(family, key=lambda each: each.due or date.max):
        if one.occurrence is None or one.due is None or series.cancelled:
            continue
        usual = on_day(series, days, days.meant(one.occurrence))
        if one.cancelled or any(
            getattr(one, name) != getattr(usual, name) for name in ("due", "starts", "ends", "place")
        ):
            gone.append(one.occurrence)
            moved += [one] if one.due >= sent and not one.cancelled else []
    # Meetings for which the mail has no candidate left keep at least their day.
    kept, rest = moved[: MAX_CANDIDATES - 1], {one.due for one in moved[MAX_CANDIDATES - 1 :] if one.due}
    days = Series.parse(without(series, gone).recurrence)
    days = replace(days, added=days.added | rest, skipped=days.skipped - rest)
    return [at_next(replace(series, recurrence=str(days)), sent), *kept] if any(days.days()) else kept


def _finding(entry: "Component", method: str, subject: str, sent: date) -> Finding | None:
    status = text_of(entry, "STATUS").upper()
    if status == "COMPLETED":
        return None
    cancelled = method == "CANCEL" or status == "CANCELLED"
    title = storable(text_of(entry, "SUMMARY")) or storable(subject) or "Calendar entry"
    sequence, uid = text_of(entry, "SEQUENCE"), text_of(entry, "UID")
    finding = Finding(
        Kind.EVENT if entry.name == "VEVENT" else Kind.TASK,
        _STATUS_PREFIX.sub("", title) or title,
        _CONFIDENCE,
        calendar_uid=uid,
        sequence=int(sequence) if sequence.isdecimal() and len(sequence) < 10 else 0,
        cancelled=cancelled,
        organiser=text_of(entry, "ORGANIZER").lower().removeprefix("mailto:"),
    )
    replaced = moment_of(entry, "RECURRENCE-ID")
    start = moment_of(entry, "DTSTART") or replaced
    if uid and replaced and start:
        # One meeting of a series has its own identity, so that cancelling it leaves the series alone.
        identity, day = f"{uid}/{day_of(replaced)}", series_day(replaced, start)
        onward = str(first(entry, "RECURRENCE-ID").params.get("RANGE")).upper() == "THISANDFUTURE"
        finding = replace(finding, calendar_uid=identity, series_uid=uid, occurrence=day, onward=onward)
    if entry.name == "VTODO":
        due = moment_of(entry, "DUE")
        return replace(finding, due=as_shown(due).date() if isinstance(due, datetime) else due)
    if not start:
        # A cancellation may name nothing but the UID.
        return finding if cancelled and uid else None
    try:
        finding = _scheduled(replace(finding, place=storable(text_of(entry, "LOCATION"))), entry, start)
    except (OverflowError, ValueError, TypeError):
        return None
    with suppress(OverflowError, ValueError, TypeError):
        if (not replaced or (finding.onward and not cancelled)) and (
            series := series_of(entry, start if finding.starts else finding.due or start, sent)
        ):
            return at_next(replace(finding, recurrence=str(series)), sent)
    return finding


def _scheduled(finding: Finding, entry: "Component", start: date) -> Finding:
    length = _length(entry, start)
    if isinstance(start, datetime):
        starts, ends = as_shown(start), as_shown(start + length) if length else None
        if text_of(entry, "X-MICROSOFT-CDO-ALLDAYEVENT").upper() != "TRUE":
            return replace(finding, due=starts.date(), starts=starts, ends=ends)
        # The sender's midnight, which in UTC may lie on either side of ours.
        start = (start + timedelta(hours=12)).date()
    # The end of an all-day event is the day after its last.
    last = start + length - timedelta(1)
    return replace(finding, due=start, ends=datetime.combine(last, time(23, 59)) if last > start else None)


def _length(entry: "Component", start: date) -> timedelta:
    end, length = moment_of(entry, "DTEND"), value_of(entry, "DURATION")
    if isinstance(start, datetime) and isinstance(end, datetime):
        length = end - start if end.tzinfo and start.tzinfo else end.replace(tzinfo=start.tzinfo) - start
    elif end:
        length = day_of(end) - day_of(start)
    return max(length, timedelta()) if isinstance(length, timedelta) else timedelta()
