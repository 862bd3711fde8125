"""A mail's dates, and an event's hours, end and zone, which mail often writes apart from its day."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, tzinfo
from functools import cached_property

from inboxtui.extract.dates.clock import Clock, bare_clocks, find_clocks, speaks_of_evening
from inboxtui.extract.dates.written import DateOrder, WrittenDate, find_dates, stands_beside
from inboxtui.extract.dates.zones import where_read, zone_at
from inboxtui.lang.patterns import Pattern
from inboxtui.recurrence import as_shown

Span = tuple[int, int]

_REACH = 200
_ZONE_NOTE = Pattern(r"\b(?:time\ ?zone\**\ ?:|(?:all\ )?times\ (?:are\ |shown\ |listed\ |given\ )+(?:in)?)[*|\ ]*")
_NEXT_CELL = Pattern(r"\ *[|\t]\ *")


@dataclass(frozen=True, slots=True)
class Schedule:
    due: date | None = None
    starts: datetime | None = None
    ends: datetime | None = None
    """With no `starts`, the end of the last day of an event that takes whole days."""


class MailDates:
    """Spans count in `text`, which is the subject, an empty line and the body."""

    def __init__(self, body: str, sent: datetime, date_order: DateOrder | None = None, subject: str = "") -> None:
        self.text = f"{subject}\n\n{body}"
        self.body_start = len(subject) + 2
        self.sent = where_read(sent)
        self._stamp = sent
        """With the sender's own offset, which tells what they mean by "IST"."""
        self._date_order = date_order

    @cached_property
    def written(self) -> list[WrittenDate]:
        return find_dates(self.text, self._stamp, self._date_order)

    @property
    def days(self) -> list[date]:
        """Every day that the mail names beyond doubt."""
        return sorted({day for found in self.written for day in found.days})

    def within(self, span: Span) -> list[WrittenDate]:
        first = bisect_right(self.written, span[0], key=lambda found: found.end)
        return self.written[first : bisect_left(self.written, span[1], key=lambda found: found.start)]

    def spelling(self, written: WrittenDate) -> str:
        return " ".join(self.text[written.start : written.end].split())

    def line(self, written: WrittenDate) -> Span:
        """The line that a date stands in, or the near part of a long one."""
        floor, ceiling = max(0, written.start - _REACH), min(len(self.text), written.end + _REACH)
        end = self.text.find("\n", written.end, ceiling)
        return max(floor, self.text.rfind("\n", floor, written.start) + 1), ceiling if end < 0 else end

    def event_on(self, day: date) -> Schedule:
        """The schedule of an event on one of `days`, when nothing else is known of it."""
        named = [found for found in self.written if found.day == day]
        return self.event(named[0], [self.line(named[0])]) if named else Schedule(day)

    def event(self, start: WrittenDate, hours: Sequence[Span] = (), closings: Sequence[Span] = ()) -> Schedule:
        """`hours` are where its time may stand if not beside its day, and `closings` where its end may."""
        if not start.day:
            return Schedule()
        # The subject often has the day alone, and the body the same day with its hours.
        fuller = (found for found in self.written if found.day == start.day and found.begins is not None)
        if start.begins is None and (clock := self._clock_in(hours) or self._bare_clock(start, hours)):
            start = start.at(clock)
        elif start.begins is None and start.start < self.body_start:
            start = next(fuller, start)
        start = self._with_zone(self._by_subject(self._with_end(start, closings)))
        if start.begins is None and start.last_day:
            return Schedule(start.day, None, datetime.combine(start.last_day, time(23, 59)))
        if start.starts and start.starts.tzname() == "UTC":
            with suppress(OverflowError, ValueError):
                starts = as_shown(start.starts)
                return Schedule(starts.date(), starts, start.ends and as_shown(start.ends))
        return Schedule(start.day, start.starts, start.ends)

    def _clock_in(self, spans: Iterable[Span]) -> Clock | None:
        """The first time of day that is no part of a date. One such as "at 9" counts where it ends the span."""
        clocks = ((span, clock) for span in spans for clock in find_clocks(self.text, self._stamp, *span))
        free = ((span, clock) for span, clock in clocks if not self.within((clock.start, clock.end)))
        return next((clock for span, clock in free if clock.sure or clock.end >= span[1] - 1), None)

    def _bare_clock(self, day: WrittenDate, hours: Sequence[Span]) -> Clock | None:
        """A figure such as 6.30 is an event's time if it is announced as one, is all of a span, or adjoins the day."""
        for start, end in (*hours, self.line(day)):
            for clock in bare_clocks(self.text, start, end):
                is_meant = clock.sure or (clock.start, clock.end) in hours or stands_beside(self.text, clock, day)
                if is_meant and not self.within((clock.start, clock.end)):
                    return clock
        return None

    def _with_end(self, start: WrittenDate, closings: Sequence[Span]) -> WrittenDate:
        if start.until is not None or start.last_day or not start.day:
            return start
        named = (found for span in closings for found in self.within(span) if found.start != start.start)
        last = next((found for found in named if found.day and found.day >= start.day), None)
        clock = self._clock_in(closings)
        until = last.begins if last and last.begins is not None else clock.begins if clock else None
        if until == start.begins and not (last and last.day != start.day):
            return start
        if last and last.day != start.day:
            # A stay keeps its last day, even where only the arrival has an hour.
            return replace(start, last_day=last.day, until=time(23, 59) if until is None else until, end=last.end)
        return replace(start, until=until, end=last.end if last else start.end)

    def _by_subject(self, written: WrittenDate) -> WrittenDate:
        """Under "Quiz night", a bare 7:30 is in the evening."""
        begins, until = written.begins, written.until
        if begins is None or not written.either_half or not speaks_of_evening(self.text[: self.body_start]):
            return written
        if until is not None and (until.hour > 12 or written.last_day):
            return written
        return replace(written, begins=_other_half(begins), until=until and _other_half(until))

    def _with_zone(self, written: WrittenDate) -> WrittenDate:
        if written.begins is None or written.begins.tzinfo:
            return written
        zone = (written.until and written.until.tzinfo) or self._noted_zone(written)
        return replace(written, begins=written.begins.replace(tzinfo=zone))

    def _noted_zone(self, written: WrittenDate) -> tzinfo | None:
        for note in (_NEXT_CELL.at(self.text, written.end), _ZONE_NOTE.within(self.text)):
            if note and (zone := zone_at(self.text, note.end(), self._stamp)):
                return zone[0]
        return None


def _other_half(moment: time) -> time:
    return moment.replace(hour=(moment.hour + 12) % 24)
