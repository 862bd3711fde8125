"""Just enough of each candidate to group, sort and filter a long queue without reading it whole."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from inboxtui.domain import Status
from inboxtui.store.database import Store

_UNIX_EPOCH = 2440587.5
_MARKS = f"""
    SELECT candidates.id, iif(purged, '', status), kind, due,
        coalesce(julianday(substr(starts, 1, 19)), julianday(due) + 0.9999), substr(ends, 1, 10),
        julianday(date), created_at / 86400 + {_UNIX_EPOCH}, coalesce(snoozed_until, decided_at),
        confidence, relative, first_sync, elsewhere
    FROM candidates JOIN messages ON messages.id = message_id
"""
_OF_STATUS = "status IN (SELECT value FROM json_each(?)) AND purged = 0"


class Mark(NamedTuple):
    """Moments named *_day are Julian days, which subtract to days."""

    id: int
    status: str
    """Empty once purged."""
    kind: str
    due: str | None
    due_day: float | None
    ends: str | None
    sent_day: float
    found_day: float
    settled_at: float | None
    """When its snooze ends, or else when it was decided."""
    confidence: float
    relative: bool
    first_sync: bool
    elsewhere: str


class Outline:
    def __init__(self, store: Store) -> None:
        self._store = store

    def with_status(self, statuses: Collection[Status]) -> Iterable[Mark]:
        return map(Mark._make, self._store.execute(f"{_MARKS} WHERE {_OF_STATUS}", (json.dumps(list(statuses)),)))

    def changed_since(self, revision: int) -> Iterable[Mark]:
        return map(Mark._make, self._store.execute(f"{_MARKS} WHERE revision > ?", (revision,)))

    def searchable(self, statuses: Collection[Status], since: int = -1) -> Iterable[tuple[int, str]]:
        """The text that a filter looks through, for candidates changed since a revision."""
        return self._store.execute(
            "SELECT id, text || ' ' || place || ' ' || evidence || ' ' || source || ' ' || kind"
            f" FROM candidates WHERE {_OF_STATUS} AND revision > ?",
            (json.dumps(list(statuses)), since),
        )
