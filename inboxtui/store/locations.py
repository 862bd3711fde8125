"""Where each mail was last seen. A row here is a hint, which rescanning headers repairs."""

import json
from collections.abc import Sequence

from inboxtui.domain import Location
from inboxtui.store.database import Store


class Locations:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, message_id: int) -> list[Location]:
        rows = self._store.execute("SELECT account, mailbox, key FROM locations WHERE message_id = ?", (message_id,))
        return [Location(*row) for row in rows]

    def add(self, location: Location, message_id: int) -> None:
        self._store.execute(
            "INSERT OR REPLACE INTO locations VALUES (?, ?, ?, ?)",
            (location.account, location.mailbox, location.key, message_id),
        )

    def remove(self, location: Location) -> None:
        self._store.execute(
            "DELETE FROM locations WHERE account = ? AND mailbox = ? AND key = ?",
            (location.account, location.mailbox, location.key),
        )

    def clear(self, account: str, mailbox: str) -> None:
        self._store.execute("DELETE FROM locations WHERE account = ? AND mailbox = ?", (account, mailbox))

    def known(self, account: str, mailbox: str, keys: Sequence[str]) -> set[str]:
        """Those of the keys whose mail a watcher has already taken in, or that has an outcome."""
        rows = self._store.execute(
            "SELECT key FROM locations JOIN messages ON id = message_id"
            " WHERE locations.account = ? AND mailbox = ? AND key IN (SELECT value FROM json_each(?))"
            " AND (outcome IS NOT NULL OR extract_at IS NOT NULL)",
            (account, mailbox, json.dumps(list(keys))),
        )
        return {row["key"] for row in rows}

    def awaiting_review(self, account: str, mailbox: str) -> dict[str, int]:
        """Message ids by key, for the mailbox's mail that has a candidate still to be reviewed."""
        rows = self._store.execute(
            "SELECT key, message_id FROM candidates CROSS JOIN locations USING (message_id)"
            " WHERE status IN ('pending', 'snoozed') AND account = ? AND mailbox = ?",
            (account, mailbox),
        )
        return {row["key"]: row["message_id"] for row in rows}
