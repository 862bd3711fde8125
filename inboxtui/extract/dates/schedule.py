"""Chooses which of a mail's dates belongs to one of its sentences."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import cached_property

from inboxtui.domain import Kind
from inboxtui.extract.dates.events import EventDetails, Schedule
from inboxtui.extract.dates.layout import NEARBY, Span, sentence_around
from inboxtui.extract.dates.relative import find_relative
from inboxtui.extract.dates.roles import Mention, Role, find_mentions
from inboxtui.extract.dates.topics import speaks_of_same
from inboxtui.extract.dates.written import DateOrder, WrittenDate


class MailDates:
    """The dates of one mail. Its spans count from the start of `text`."""

    def __init__(self, text: str, sent: datetime, date_order: DateOrder | None = None, subject: str = "") -> None:
        self._offset = len(subject) + 2
        self._text = f"{subject}\n\n{text}"
        self._sent = sent
        self._date_order = date_order

    @cached_property
    def mentions(self) -> list[Mention]:
        """Every date with what it is for, the subject's first. Their spans suit `spelling`, not `text`."""
        return find_mentions(self._text, self._offset, self._sent, self._date_order)

    @cached_property
    def _events(self) -> EventDetails:
        return EventDetails(self._text, self.mentions, self._sent)

    @property
    def days(self) -> list[date]:
        """Every day that the mail names beyond doubt."""
        return sorted({day for mention in self.mentions for day in mention.written.days})

    def spelling(self, written: WrittenDate) -> str:
        return " ".join(self._text[written.start : written.end].split())

    def sentence(self, written: WrittenDate) -> str:
        start, end = sentence_around(self._text, written.start, written.end)
        return " ".join(self._text[start:end].split())

    def schedule(self, span: Span | None, kind: Kind) -> Schedule:
        """When and where for the sentence at `span`, or for the subject if it is None."""
        where = self._shifted(span)
        written = self.choose(span, kind)
        if kind is Kind.EVENT:
            return self._events.schedule(written, where)
        return Schedule(self.due_day(written, kind)) if written else Schedule()

    def on(self, day: date, kind: Kind) -> Schedule:
        """The schedule for a day chosen from `days`."""
        named = [mention for mention in self.mentions if mention.written.day == day]
        if kind is not Kind.EVENT or not named:
            return Schedule(day)
        best = min(named, key=lambda each: (each.role is Role.RECORD, each.written.begins is None)).written
        return self._events.schedule(best, sentence_around(self._text, best.start, best.end))

    def choose(self, span: Span | None, kind: Kind) -> WrittenDate | None:
        """The date that goes with the sentence, settled or not."""
        start, end = where = self._shifted(span)
        usable = [mention for mention in self.mentions if self._may_be_for(mention, kind)]
        inside = [mention for mention in self.within(span) if mention in usable]
        outside = sorted((each for each in usable if each not in inside), key=lambda each: self._distance(each, where))
        if kind is Kind.EVENT:
            chosen = self._start_among(inside, outside, where)
        elif kind is Kind.FACT:
            chosen = None
        else:
            chosen = self._deadline_among(inside, outside, where)
        if chosen and chosen not in inside and (said := find_relative(self._text[start:end], self._sent)):
            # "By Friday" has its own day. A date elsewhere is taken only if it is that very day.
            return next((each.written for each in outside if said.day in each.written.days), None)
        return chosen.written if chosen else None

    def due_day(self, written: WrittenDate, kind: Kind) -> date | None:
        """What is to be done between two days is due on the second, and what has begun is remembered for its end."""
        begun = kind is Kind.REMINDER and written.day is not None and written.day < self._sent.date()
        return written.last_day if written.last_day and (kind is Kind.TASK or begun) else written.day

    def within(self, span: Span | None) -> list[Mention]:
        start, end = self._shifted(span)
        return [mention for mention in self.mentions if mention.written.start < end and start < mention.written.end]

    def _shifted(self, span: Span | None) -> Span:
        return (span[0] + self._offset, span[1] + self._offset) if span else (0, self._offset - 2)

    def _may_be_for(self, mention: Mention, kind: Kind) -> bool:
        if mention.role is Role.RECORD:
            return False
        over = all(day < self._sent.date() for day in mention.written.days or mention.written.choices)
        return not over or kind is Kind.EVENT or mention.role is Role.DEADLINE

    def _distance(self, mention: Mention, where: Span) -> int:
        """What follows a sentence is more often about it than what comes before, and the subject comes last."""
        if mention.written.start < self._offset:
            return 4 * len(self._text) + NEARBY
        return max(mention.written.start - where[1], 3 * (where[0] - mention.written.end))

    def _deadline_among(self, inside: list[Mention], outside: list[Mention], where: Span) -> Mention | None:
        if stated := _first(inside, Role.DEADLINE) or _first(inside, Role.END):
            return stated
        borrowed = next((each for each in outside if self._is_deadline_of(each, where)), None)
        if not inside:
            return borrowed
        # In "Confirm your seat for 10 March. Deadline: 3 March", the deadline is the earlier one.
        earlier = borrowed and borrowed.written.days and borrowed.written.days < inside[0].written.days
        return borrowed if earlier else inside[0]

    def _is_deadline_of(self, mention: Mention, where: Span) -> bool:
        if mention.role not in (Role.DEADLINE, Role.END):
            return False
        if mention.labelled and mention.role is Role.DEADLINE:
            return True
        start, end = sentence_around(self._text, mention.written.start, mention.written.end)
        # The subject speaks for the whole mail, so every sentence is next to it.
        adjacent = 0 <= start - where[1] <= NEARBY or 0 <= where[0] - end <= 3 or min(start, where[0]) < self._offset
        return speaks_of_same(self._text[slice(*where)], self._text[start : mention.written.start], adjacent=adjacent)

    def _start_among(self, inside: list[Mention], outside: list[Mention], where: Span) -> Mention | None:
        own = _first(inside, Role.START) or _first(inside, Role.PLAIN)
        starts = [each for each in outside if each.role is Role.START]
        labelled = next((each for each in starts if each.labelled), None)
        if own:
            # The subject often has the day alone, and the body the same day with its hours.
            same = (each for each in outside if each.written.day == own.written.day and each.role is not Role.END)
            fuller = next((each for each in same if each.written.begins is not None), None)
            return fuller if fuller and where[0] < self._offset else own
        ahead = [each for each in outside if each.role is Role.PLAIN and self._may_be_for(each, Kind.TASK)]
        near = [each for each in outside if each in starts + ahead and self._distance(each, where) <= NEARBY]
        timed = [each for each in outside if each.role is Role.PLAIN and each.written.begins is not None]
        return next(iter([labelled] if labelled else inside or near or starts or ahead or timed), None)


def _first(mentions: Iterable[Mention], role: Role) -> Mention | None:
    return next((mention for mention in mentions if mention.role is role), None)
