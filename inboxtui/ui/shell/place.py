"""Where the owner was, kept in the store so that a dropped connection loses nothing."""

import contextlib
import json
import sqlite3
from dataclasses import asdict, dataclass

from inboxtui.store.database import Store

_STATE = "ui.place"


@dataclass(frozen=True)
class Place:
    pane: int = 0
    view: str = "QUEUE"
    candidate: int | None = None
    account: str = ""
    mailbox: str = ""
    key: str = ""

    @classmethod
    def load(cls, store: Store) -> "Place":
        try:
            return cls(**json.loads(store.state(_STATE) or "{}"))
        except (ValueError, TypeError):
            return cls()

    def save(self, store: Store) -> None:
        # A full disk is reported by the first change that matters.
        with contextlib.suppress(sqlite3.Error):
            store.set_state(_STATE, json.dumps(asdict(self)))
