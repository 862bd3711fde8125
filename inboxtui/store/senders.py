"""Senders that the owner muted or allowed."""

from dataclasses import dataclass
from enum import StrEnum

from inboxtui.store.database import Store
from inboxtui.store.history import Step


class Choice(StrEnum):
    MUTED = "muted"
    ALLOWED = "allowed"


@dataclass(frozen=True, slots=True)
class ChosenSender:
    id: int
    choice: Choice
    address: str
    """Empty when the sender was chosen with no server to ask."""
    evidence: str
    """The subject of their latest candidate, to know them by when there is no address."""


class Senders:
    def __init__(self, store: Store) -> None:
        self._store = store

    def choice(self, sender: bytes | None) -> Choice | None:
        row = self._store.execute("SELECT choice FROM senders WHERE sender = ?", (sender,)).fetchone()
        return Choice(row["choice"]) if row else None

    def choose(self, step: Step, sender: bytes, address: str, choice: Choice) -> None:
        if row := self._store.execute("SELECT id, address FROM senders WHERE sender = ?", (sender,)).fetchone():
            step.update("senders", row["id"], choice=choice, address=address or row["address"])
        else:
            step.insert("senders", sender=sender, address=address, choice=choice)

    def all(self) -> list[ChosenSender]:
        rows = self._store.execute(
            "SELECT id, choice, address, (SELECT evidence FROM candidates JOIN messages ON messages.id = message_id"
            " WHERE messages.sender = senders.sender ORDER BY candidates.id DESC) AS evidence"
            " FROM senders ORDER BY id DESC"
        )
        return [ChosenSender(row["id"], Choice(row["choice"]), row["address"], row["evidence"] or "") for row in rows]
