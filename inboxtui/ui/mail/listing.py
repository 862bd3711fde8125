"""One mailbox's mail: every key, and the headers of only those that have been in view."""

from collections.abc import Callable, Collection
from dataclasses import replace

from inboxtui.engine.browsing.requests import FetchRows, MailRow, OpenListing
from inboxtui.store.messages import Messages
from inboxtui.ui.session import Session

_MARGIN = 10
_MAX_ROWS = 2000


class Listing:
    def __init__(self, session: Session, account: str, mailbox: str, search: str = "") -> None:
        self._session, self.account, self.mailbox, self.search = session, account, mailbox, search
        self.keys: list[str] = []
        """Newest first."""
        self.rows: dict[str, MailRow] = {}
        self.is_open = False
        self._fresh: set[str] = set()
        self._edits = 0

    async def open(self) -> None:
        """Lists the keys again. Rows already fetched stay on screen until newer ones replace them."""
        edits = self._edits
        keys = await self._session.ask(OpenListing(self.account, self.mailbox, self.search)) or []
        if edits == self._edits:
            self.keys, self.is_open, self._fresh = keys, True, set()

    def row(self, key: str) -> MailRow | None:
        """With the outcome as the store now has it, which spares asking the server about each mail that is handled."""
        row = self.rows.get(key)
        if row and (stored := Messages(self._session.store).at(row.location)):
            return replace(row, message_id=stored.id, outcome=stored.outcome, reason=stored.reason)
        return row

    def is_fresh(self, key: str) -> bool:
        return key in self._fresh

    async def fetch_around(self, index: int, height: int, keep: Collection[object]) -> None:
        near = self.keys[max(0, index - height - _MARGIN) : index + height + _MARGIN]
        wanted, edits = tuple(key for key in near if key not in self._fresh), self._edits
        if not wanted:
            return
        fresh = self._fresh
        rows = await self._session.ask(FetchRows(self.account, self.mailbox, wanted)) or []
        if edits != self._edits:
            return
        if len(self.rows) > _MAX_ROWS:
            self.rows = {key: row for key, row in self.rows.items() if key in keep or key in near}
            fresh.intersection_update(self.rows)
        self.rows.update((row.location.key, row) for row in rows)
        fresh.update(wanted)
        if gone := set(wanted) - {row.location.key for row in rows}:
            self.keys = [key for key in self.keys if key not in gone]

    def remove(self, keys: Collection[str]) -> None:
        self._edits += 1
        self.keys = [key for key in self.keys if key not in keys]

    def amend(self, keys: Collection[str], change: Callable[[MailRow], MailRow]) -> None:
        """Shows a change before the server has made it. Answers that were asked for before it are dropped."""
        self._edits += 1
        self.rows.update({key: change(self.rows[key]) for key in keys if key in self.rows})
