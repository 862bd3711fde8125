"""How far each mailbox has been read."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime

from inboxtui.store.database import Store


@dataclass(frozen=True, slots=True)
class Place:
    since: datetime
    """Where the first sync began."""
    cursor: str | None
    """None until the first sync is complete."""


class Cursors:
    def __init__(self, store: Store, account: str) -> None:
        self._store = store
        self._account = account

    def place(self, mailbox: str, since: datetime) -> Place:
        """The mailbox's place. One not seen before starts at `since`."""
        row = self._store.execute(
            "SELECT since_at, cursor FROM mailboxes WHERE account = ? AND mailbox = ?", (self._account, mailbox)
        ).fetchone()
        if row:
            return Place(datetime.fromtimestamp(row["since_at"], UTC), row["cursor"])
        self._store.insert("mailboxes", {"account": self._account, "mailbox": mailbox, "since_at": since.timestamp()})
        return Place(since, None)

    def has_cursor(self, mailbox: str) -> bool:
        sql = "SELECT 1 FROM mailboxes WHERE account = ? AND mailbox = ? AND cursor IS NOT NULL"
        return self._store.execute(sql, (self._account, mailbox)).fetchone() is not None

    def advance(self, mailbox: str, cursor: str) -> None:
        self._store.execute(
            "UPDATE mailboxes SET cursor = ?, synced_at = ? WHERE account = ? AND mailbox = ?",
            (cursor, time.time(), self._account, mailbox),
        )

    def last_sync(self) -> datetime | None:
        sql = "SELECT max(synced_at) FROM mailboxes WHERE account = ?"
        moment = self._store.execute(sql, (self._account,)).fetchone()[0]
        return datetime.fromtimestamp(moment, UTC) if moment else None
