"""The journal of what went to which sink."""

import json
import time
import uuid
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from enum import StrEnum

from inboxtui.domain import Kind
from inboxtui.store.database import Store

# How long the owner may untick an item in their tool and have it reopened here.
_UNTICK_SECONDS = 30 * 86400
_AMONG = "IN (SELECT value FROM json_each(?))"
# In a store from version 4, a calendar entry's update is an accepted candidate that takes the earlier one's place.
_REVISION = (
    "coalesce((SELECT max(revision) FROM candidates AS same WHERE same.calendar = candidates.calendar),"
    " candidates.revision, 0)"
)
_SUPERSEDED = (
    "EXISTS (SELECT 1 FROM candidates AS later WHERE later.calendar = candidates.calendar AND later.id > candidates.id"
    " AND (later.status = 'accepted'"
    " OR later.status = 'done' AND EXISTS (SELECT 1 FROM deliveries WHERE candidate_id = later.id)))"
)


class DeliveryState(StrEnum):
    ABSENT = "absent"
    PRESENT = "present"
    CHANGED = "changed"
    """The owner changed it in their tool, so a change of ours was not made."""
    REMOVED = "removed"
    """The owner removed it there."""


class Doing(StrEnum):
    NOTHING = ""
    WRITE = "write"
    MARK = "mark"
    REMOVE = "remove"


@dataclass(slots=True)
class DeliveryEntry:
    id: int
    candidate_id: int
    sink: str
    uid: str
    kind: Kind
    accepted_at: float
    state: DeliveryState
    content: bytes | None
    done: bool
    doing: Doing
    intent: bytes | None
    wanted: bytes | None
    revision: int
    error: str
    renew: bool
    ticked: bool
    version: str
    sought: int

    @property
    def sink_type(self) -> str:
        return self.sink.partition(" ")[0]


_SAVED = [field.name for field in fields(DeliveryEntry) if field.name != "id"]


@dataclass(frozen=True, slots=True)
class Unplanned:
    candidate_id: int
    kind: Kind
    accepted_at: float


class Deliveries:
    def __init__(self, store: Store) -> None:
        self._store = store

    def unplanned(self, kinds: Collection[Kind], sinks: Collection[str]) -> list[Unplanned]:
        """Accepted candidates for which no sink is chosen yet. What one sink got is not sent to a later one too."""
        rows = self._store.execute(
            "SELECT id, kind, decided_at FROM candidates WHERE status = 'accepted'"
            " AND kind IN (SELECT value FROM json_each(?)) AND NOT EXISTS ("
            "  SELECT 1 FROM deliveries WHERE candidate_id = candidates.id AND kind = candidates.kind"
            "  AND accepted_at >= decided_at AND (state != 'absent' OR sink IN (SELECT value FROM json_each(?)))"
            ") ORDER BY decided_at, id",
            (json.dumps(list(kinds)), json.dumps(list(sinks))),
        )
        return [Unplanned(candidate_id, Kind(kind), accepted_at) for candidate_id, kind, accepted_at in rows]

    def plan(self, accepted: Unplanned, sink: str) -> None:
        """Only accepting anew, and not undo, brings back an item that the owner removed from the sink."""
        self._store.execute(
            "INSERT INTO deliveries (candidate_id, sink, uid, kind, accepted_at) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (candidate_id, sink) DO UPDATE SET kind = excluded.kind, wanted = NULL, revision = -1,"
            " accepted_at = max(accepted_at, excluded.accepted_at),"
            " renew = renew OR excluded.accepted_at > accepted_at",
            (accepted.candidate_id, sink, self.uid(accepted.candidate_id), accepted.kind, accepted.accepted_at),
        )

    def uid(self, candidate_id: int) -> str:
        """The candidate's name in sinks and exports.

        It follows from the mail and the wording as found, so it is the same when the mail is read again after a
        restore, whatever id the candidate then gets.
        """
        execute = self._store.execute
        if row := execute(
            "SELECT uid FROM deliveries WHERE candidate_id = ? ORDER BY id DESC", (candidate_id,)
        ).fetchone():
            return str(row[0])
        mail, wording, twins = execute(
            "SELECT hex(identity), hex(fingerprint), (SELECT count(*) FROM candidates AS twin"
            "  WHERE twin.message_id = candidates.message_id AND twin.fingerprint = candidates.fingerprint"
            "  AND twin.id < candidates.id)"
            " FROM candidates JOIN messages ON messages.id = message_id WHERE candidates.id = ?",
            (candidate_id,),
        ).fetchone()
        uid = self._named(f"{mail} {wording} {twins}")
        while execute("SELECT 1 FROM deliveries WHERE uid = ?", (uid,)).fetchone():
            uid = self._named(f"{uid} twin")
        return uid

    def next_uid(self, uid: str) -> str:
        """The name for an item that is delivered again, since a server may keep the last one in its bin."""
        return self._named(f"{uid} again")

    def first_release_uid(self, candidate_id: int) -> str:
        """The name that version 0.1 gave the candidate, which an export or a restored store may have left about."""
        row = self._store.execute("SELECT hex(fingerprint) FROM candidates WHERE id = ?", (candidate_id,)).fetchone()
        return self._named(f"{candidate_id} {row[0] if row else ''}")

    def candidate_named(self, beginning: str) -> int | None:
        """The candidate whose uid begins with these hexadecimal digits."""
        sql = "SELECT candidate_id FROM deliveries WHERE replace(uid, '-', '') LIKE ? || '%'"
        row = self._store.execute(sql, (beginning,)).fetchone()
        return int(row[0]) if row else None

    def behind(self) -> list[DeliveryEntry]:
        """Entries whose candidate has changed since the sink was last brought in line with it."""
        return self._select(f"(deliveries.revision != {_REVISION} OR doing != '') AND sought != {_REVISION}")

    def left_to_owner(self) -> list[DeliveryEntry]:
        return self._select("state IN ('changed', 'removed') OR sought >= 0")

    def was_removed(self, candidate_id: int) -> bool:
        sql = "SELECT 1 FROM deliveries WHERE candidate_id = ? AND state = 'removed'"
        return self._store.execute(sql, (candidate_id,)).fetchone() is not None

    def watched(self, sink: str, limit: int = -1) -> list[DeliveryEntry]:
        """Entries about which the sink could have news: that they are done, open again, gone or back."""
        return self._select(
            "sink = ? AND state != 'absent' AND (status = 'accepted' OR ticked AND done_in != '' AND decided_at > ?"
            " OR state = 'removed' AND status IS NOT 'done')",
            sink,
            time.time() - _UNTICK_SECONDS,
            limit=limit,
        )

    def standing(self, candidate_id: int) -> tuple[int, bool]:
        """The revision that `behind` compares with, and whether an accepted update has replaced the candidate."""
        sql = f"SELECT {_REVISION}, {_SUPERSEDED} FROM candidates WHERE id = ?"
        row = self._store.execute(sql, (candidate_id,)).fetchone()
        return (row[0], bool(row[1])) if row else (0, False)

    def save(self, entries: Iterable[DeliveryEntry]) -> None:
        with self._store.transaction():
            for entry in entries:
                self._store.update("deliveries", entry.id, {name: getattr(entry, name) for name in _SAVED})

    def sinks(self) -> list[str]:
        """Every sink that has an entry: by address, or by its name of the time if version 0.1 made the entry."""
        return [sink for (sink,) in self._store.execute("SELECT DISTINCT sink FROM deliveries")]

    def was_used(self, sink: str) -> bool:
        sql = "SELECT 1 FROM deliveries WHERE sink = ? AND content IS NOT NULL"
        return self._store.execute(sql, (sink,)).fetchone() is not None

    def telling(self, old: str, new: str, limit: int) -> list[DeliveryEntry]:
        """The entries of `old` whose items can be in `new` only if they were moved there. The liveliest first."""
        return self._select(
            "sink = ? AND (state != 'absent' OR doing != '') AND NOT EXISTS (SELECT 1 FROM deliveries AS other"
            " WHERE other.candidate_id = deliveries.candidate_id AND other.sink = ? AND other.state != 'absent')",
            old,
            new,
            order=f"deliveries.revision = {_REVISION}, status IS NOT 'accepted', deliveries.id DESC",
            limit=limit,
        )

    def move(self, old: str, new: str, ids: Collection[int] | None = None) -> None:
        """Gives `new` these entries of `old`, or all. One for a candidate that `new` has had already stays behind."""
        which = (old, ids is None, json.dumps(list(ids or ())))
        chosen = f"sink = ? AND (? OR id {_AMONG})"
        with self._store.transaction():
            self._store.execute(
                "DELETE FROM deliveries WHERE sink = ? AND state = 'absent' AND doing = ''"
                f" AND candidate_id IN (SELECT candidate_id FROM deliveries WHERE {chosen})",
                (new, *which),
            )
            moved = f"UPDATE OR IGNORE deliveries SET sink = ?, sought = -1, version = '' WHERE {chosen}"
            if self._store.execute(moved, (new, *which)).rowcount:
                self.remember(new, "stamp", "")

    def recall(self, sink: str, what: str) -> str:
        return self._store.state(f"{what} of {sink}") or ""

    def remember(self, sink: str, what: str, value: str) -> None:
        """Writes only a change, since every write wakes the worker and the app."""
        if self.recall(sink, what) != value:
            self._store.set_state(f"{what} of {sink}", value)

    def _named(self, text: str) -> str:
        return str(uuid.UUID(bytes=self._store.digest("item", text), version=4))

    def _select(
        self, condition: str, *parameters: object, order: str = "deliveries.id", limit: int = -1
    ) -> list[DeliveryEntry]:
        rows = self._store.execute(
            "SELECT deliveries.* FROM deliveries LEFT JOIN candidates ON candidates.id = candidate_id"
            f" WHERE {condition} ORDER BY {order} LIMIT ?",
            (*parameters, limit),
        )
        entries = [DeliveryEntry(**row) for row in rows]
        for entry in entries:
            entry.kind, entry.state, entry.doing = Kind(entry.kind), DeliveryState(entry.state), Doing(entry.doing)
        return entries
