"""Chooses which of a mail's dates belongs to one of its sentences."""

from dataclasses import dataclass
from datetime import date, datetime

from inboxtui.domain import Kind
from inboxtui.extract.dates.roles import Role, role_of
from inboxtui.extract.dates.written import DateOrder, find_dates


@dataclass(frozen=True, slots=True)
class Schedule:
    due: date | None = None
    starts: datetime | None = None
    ends: datetime | None = None
    place: str = ""


class MailDates:
    def __init__(self, text: str, sent: datetime, date_order: DateOrder | None = None, subject: str = "") -> None:
        self._offset = len(subject) + 2
        self._text = f"{subject}\n\n{text}"
        self._dates = find_dates(self._text, sent, date_order)

    @property
    def days(self) -> list[date]:
        return sorted({day for found in self._dates for day in found.days})

    def schedule(self, span: tuple[int, int] | None, kind: Kind) -> Schedule:
        start, end = (span[0] + self._offset, span[1] + self._offset) if span else (0, self._offset)
        for found in self._dates:
            if start <= found.start < end and found.day and role_of(self._text, found, start) is not Role.RECORD:
                return self.on(found.day, kind)
        return Schedule()

    def on(self, day: date, kind: Kind) -> Schedule:
        timed = next((found for found in self._dates if found.day == day and found.starts), None)
        return Schedule(day, timed.starts, timed.ends) if timed and kind is Kind.EVENT else Schedule(day)
