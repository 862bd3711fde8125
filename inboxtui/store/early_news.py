"""Mail whose news fitted no row, such as a receipt that was read before its bill. It is read again when one may fit."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta

from inboxtui.store.database import Store
from inboxtui.store.messages import StoredMessage, stored_message

_PER_CLUE = 3
_WITHIN = timedelta(days=180)


class EarlyNews:
    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, message: StoredMessage, clues: Iterable[bytes]) -> None:
        """In place of those that the mail had."""
        self._store.execute("DELETE FROM early_news WHERE message_id = ?", (message.id,))
        for clue in clues:
            self._store.execute("INSERT INTO early_news VALUES (?, ?, ?)", (clue, message.date.timestamp(), message.id))

    def read_again(self, clues: Iterable[bytes], after: datetime) -> None:
        """Puts the next few mails of each clue back in their backlog."""
        for clue in clues:
            self._store.execute(
                "UPDATE messages SET extract_at = 0 WHERE outcome IN ('candidates', 'nothing') AND id IN (SELECT"
                " message_id FROM early_news WHERE clue = ? AND sent_at > ? AND sent_at < ? ORDER BY sent_at LIMIT ?)",
                (clue, after.timestamp(), after.timestamp() + _WITHIN.total_seconds(), _PER_CLUE),
            )

    def next_unwatched(self) -> StoredMessage | None:
        """The oldest that is to be read again and is in no account's backlog."""
        row = self._store.execute(
            "SELECT * FROM messages INDEXED BY messages_waiting WHERE account IS NULL AND extract_at <= 0"
            " ORDER BY julianday(date) LIMIT 1"
        ).fetchone()
        return stored_message(row) if row else None

    def leave_waiting(self, message: StoredMessage) -> None:
        """Until it is imported again, or another row may fit it."""
        self._store.update("messages", message.id, {"extract_at": math.inf})

    def forget(self, read_before: float) -> None:
        self._store.execute(
            "DELETE FROM early_news WHERE (SELECT handled_at FROM messages WHERE id = message_id) < ?", (read_before,)
        )
