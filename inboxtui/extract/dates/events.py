"""Gathers an event's hours, end, zone and place, which mail often writes apart from its day."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, tzinfo

from inboxtui.extract.dates.clock import Clock, find_clocks
from inboxtui.extract.dates.layout import NEARBY, Span, sentence_around
from inboxtui.extract.dates.patterns import Pattern
from inboxtui.extract.dates.places import labelled_place, place_in
from inboxtui.extract.dates.roles import Mention, Role
from inboxtui.extract.dates.written import WrittenDate
from inboxtui.extract.dates.zones import zone_at

_TIME_LABEL = Pattern(r"""
    \b(?:(?:start(?:ing)?\ )?time|when|(?:starts?|begins?|starting|kicks\ off)(?:\ at)?|время(?:\ \w+)?
      |начало(?:\ в)?|сбор\ в
      |uhrzeit|zeit|beginn(?:\ um|\ ist\ um)?|hora(?:rio)?|heure|horaire)\b [\s:*|—–-]{1,24} (?:(?:с|from|von
      |de)\ )? (?=\d|noon)
""")
_END_LABEL = Pattern(r"\b(?:end(?:s|ing)?(?:\ time|\ at)?|окончание(?:\ в)?|ende|fin)\b[\s:*|—–-]{1,24}(?=\d)")
_ZONE_NOTE = Pattern(r"\b(?:time\ ?zone\**\ ?:|(?:all\ )?times\ (?:are\ |shown\ |listed\ |given\ )+(?:in)?)[*|\ ]*")
_NEXT_CELL = Pattern(r"\ *[|\t]\ *")


@dataclass(frozen=True, slots=True)
class Schedule:
    due: date | None = None
    starts: datetime | None = None
    ends: datetime | None = None
    """With no `starts`, the end of the last day of an event that takes whole days."""
    place: str = ""


class EventDetails:
    def __init__(self, text: str, mentions: Sequence[Mention], sent: datetime) -> None:
        self._text = text
        self._mentions = mentions
        self._sent = sent

    def schedule(self, written: WrittenDate | None, where: Span) -> Schedule:
        sentences = [where, sentence_around(self._text, written.start, written.end)] if written else [where]
        place = (
            labelled_place(self._text, addresses=False)
            or next(filter(None, map(self._place_in, sentences)), "")
            or labelled_place(self._text, addresses=True)
        )
        if not written or not written.day:
            return Schedule(place=place)
        if written.begins is None and (clock := self._clock_for(written, sentences)):
            written = written.at(clock)
        written = self._with_zone(self._with_end(written))
        if written.begins is None and written.last_day:
            return Schedule(written.day, None, datetime.combine(written.last_day, time(23, 59)), place)
        return Schedule(written.day, written.starts, written.ends, place)

    def _place_in(self, span: Span) -> str:
        letters = list(self._text[slice(*span)])
        moments: list[WrittenDate | Clock] = [*self._dates_in(span), *find_clocks(self._text, self._sent, *span)]
        for found in moments:
            start, end = max(found.start, span[0]) - span[0], min(found.end, span[1]) - span[0]
            letters[start:end] = ";" * (end - start)
        return place_in("".join(letters))

    def _dates_in(self, span: Span) -> list[WrittenDate]:
        return [each.written for each in self._mentions if each.written.start < span[1] and span[0] < each.written.end]

    def _clock_for(self, written: WrittenDate, sentences: list[Span]) -> Clock | None:
        label = _TIME_LABEL.regex.search(self._text, max(0, written.start - NEARBY // 3), written.end + NEARBY)
        for span in [*reversed(sentences), *([(label.end(), label.end() + 8)] if label else [])]:
            others = self._dates_in(span)
            for clock in find_clocks(self._text, self._sent, *span):
                taken = any(other.start < clock.end and clock.start < other.end for other in others)
                if not taken and (clock.sure or (label and clock.start == label.end())):
                    return clock
        return None

    def _with_end(self, written: WrittenDate) -> WrittenDate:
        if written.until is not None or written.last_day or not written.day:
            return written
        later = [each for each in self._mentions if 0 <= each.written.start - written.end <= NEARBY]
        closing = next((each for each in later[:2] if each.role is Role.END), None)
        label = _END_LABEL.regex.search(self._text, written.end, written.end + NEARBY)
        if not closing and label:
            clock = next(find_clocks(self._text, self._sent, label.end(), label.end() + 2), None)
            return replace(written, until=clock.begins) if clock else written
        if not closing or not closing.written.day or closing.written.day < written.day:
            return written
        last = closing.written.day if closing.written.day > written.day else None
        return replace(written, last_day=last, until=closing.written.begins, end=closing.written.end)

    def _with_zone(self, written: WrittenDate) -> WrittenDate:
        if written.begins is None or written.begins.tzinfo:
            return written
        zone = (written.until and written.until.tzinfo) or self._noted_zone(written)
        return replace(written, begins=written.begins.replace(tzinfo=zone))

    def _noted_zone(self, written: WrittenDate) -> tzinfo | None:
        for note in (_NEXT_CELL.at(self._text, written.end), _ZONE_NOTE.within(self._text)):
            if note and (zone := zone_at(self._text, note.end(), self._sent)):
                return zone[0]
        return None
