"""Lists of what the store knows about mails, with subjects and senders fetched for the rows in view."""

from typing import TypeVar

from inboxtui.domain import Problem
from inboxtui.engine.browsing.requests import DescribeMessages, MailRow
from inboxtui.ui.cells import Cell
from inboxtui.ui.here import MailRef, Subject
from inboxtui.ui.mail.drawing import NO_SUBJECT, short_name
from inboxtui.ui.mail.reading import MailList
from inboxtui.ui.shell.dispatch import attempt

Row = TypeVar("Row")

_WIDE = 140
_MOVED = "A mail that has been moved or deleted"
_OFFLINE = "A mail whose server cannot be reached"


class StoredMailList(MailList[Row]):
    """Subclasses `load` their rows, and say which mail each is about."""

    def __init__(self) -> None:
        super().__init__()
        self._headers: dict[int, MailRow | str] = {}
        """By message id: the headers, or what stands in for them."""
        self._wanted: list[int] = []

    def load(self) -> None:
        raise NotImplementedError

    def message_of(self, row: Row) -> int | None:
        raise NotImplementedError

    def on_mount(self) -> None:
        for signal in (self.session.store_changed, self.session.settings_changed):
            signal.subscribe(self, lambda _: self._refresh())
        self.session.reachable.subscribe(self, lambda _: self._refresh())
        self.load()

    def subject(self) -> Subject:
        if self.current is None or (message_id := self.message_of(self.current)) is None:
            return Subject()
        known = self._headers.get(message_id)
        return Subject(mails=(MailRef(known.subject if isinstance(known, MailRow) else "", message_id),))

    def title(self, message_id: int, width: int) -> list[Cell]:
        """Cells that grow to fill the line."""
        if message_id not in self._headers:
            self._headers[message_id] = "…"
            self._wanted.append(message_id)
            if len(self._wanted) == 1:
                self.call_later(attempt, self, self._fetch)
        known = self._headers[message_id]
        if isinstance(known, str):
            return [Cell(known, "muted", grow=1)]
        sender = short_name(known.sender)
        subject = known.subject or NO_SUBJECT
        if width > _WIDE:
            return [Cell(subject, width=_WIDE // 2), Cell(f"  {sender}", "muted", grow=1)]
        return [Cell(subject, grow=1), Cell(f"  {sender}", "muted", width=width // 4)]

    def _refresh(self) -> None:
        # What could not be found may have been on its way between mailboxes.
        self._headers = {key: known for key, known in self._headers.items() if known not in (_MOVED, _OFFLINE)}
        self.load()

    async def _fetch(self) -> None:
        wanted, self._wanted = tuple(self._wanted), []
        try:
            rows, absent = await self.session.ask(DescribeMessages(wanted)) or [], _MOVED
        except Problem:
            rows, absent = [], _OFFLINE
        self._headers |= dict.fromkeys(wanted, absent)
        self._headers |= {row.message_id: row for row in rows if row.message_id is not None}
        self.redraw()
