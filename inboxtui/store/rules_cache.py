"""The models' answers, by the mail's identity and a fingerprint of all else that they depend on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inboxtui.store.database import Store


class Cached(NamedTuple):
    identity: bytes
    fingerprint: bytes
    probability: float
    model: str
    reason: str = ""


class AnswerCache:
    def __init__(self, store: Store) -> None:
        self._store = store

    def about(self, identity: bytes) -> dict[bytes, Cached]:
        """By fingerprint."""
        rows = self._store.execute("SELECT * FROM rule_answers WHERE identity = ?", (identity,))
        return {row["fingerprint"]: Cached(*row) for row in rows}

    def all(self) -> Iterator[Cached]:
        return (Cached(*row) for row in self._store.execute("SELECT * FROM rule_answers"))

    def add(self, entries: Iterable[Cached]) -> None:
        with self._store.transaction():
            for entry in entries:
                self._store.execute("INSERT OR IGNORE INTO rule_answers VALUES (?, ?, ?, ?, ?)", entry)

    def clear(self, identity: bytes | None = None) -> int:
        """Forgets the answers about one mail, or about all. Returns how many there were."""
        if identity is None:
            return self._store.execute("DELETE FROM rule_answers").rowcount
        return self._store.execute("DELETE FROM rule_answers WHERE identity = ?", (identity,)).rowcount

    def drop_reasons(self) -> None:
        self._store.execute("UPDATE rule_answers SET reason = '' WHERE reason != ''")

    def count(self) -> int:
        return int(self._store.execute("SELECT count(*) FROM rule_answers").fetchone()[0])
