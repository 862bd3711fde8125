"""Every mail that was seen, by identity, and what became of it, including mail that failed or was passed over."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, date, datetime

from inboxtui.domain import Address, Headers, Location, Outcome
from inboxtui.recurrence import as_shown
from inboxtui.store.database import Store
from inboxtui.store.locations import Locations

# A failed mail is tried again after each of these waits, in seconds, and then set aside.
RETRY_WAITS = (0, 60, 600)


@dataclass(frozen=True, slots=True)
class StoredMessage:
    id: int
    identity: bytes
    date: datetime
    sender: bytes | None
    thread: bytes | None
    account: str | None
    """Whose watcher took it in. None for mail that was imported or only browsed."""
    first_sync: bool
    waiting: bool
    """It is still to be extracted, or to be tried again."""
    attempts: int
    outcome: Outcome | None
    reason: str
    own: bool = False
    """The owner wrote it to others."""


class Messages:
    def __init__(self, store: Store) -> None:
        self._store = store

    def identity(self, headers: Headers, text: str = "") -> bytes:
        """What a mail is known by wherever it moves. The text counts only where the headers are not enough."""
        if not (headers.message_id or headers.date):
            return self._store.digest("text", " ".join(f"{headers.subject} {text}".split()))
        # It must not depend on the zone in which a mail is read.
        written = headers.date if headers.has_zone else headers.date and headers.date.replace(tzinfo=UTC)
        sent = str(int(written.timestamp())) if written else ""
        sender = headers.sender.email if headers.sender else ""
        by_headers = self._store.digest("message", "\n".join((headers.message_id, sent, sender, headers.subject)))
        # The first release knew such a mail by its headers alone.
        if has_identity(headers) or not text or self.find(by_headers):
            return by_headers
        return self._store.digest("text", " ".join(f"{by_headers.hex()} {text}".split()))

    def sender_hash(self, headers: Headers) -> bytes | None:
        return self.address_hash(headers.sender) if headers.sender else None

    def address_hash(self, address: Address) -> bytes:
        return self._store.digest("sender", address.email or address.name)

    def knows_sender(self, message: StoredMessage) -> bool:
        """Whether its sender wrote before, other than mail that was suspect too."""
        sql = (
            "SELECT 1 FROM messages WHERE sender = ? AND id != ? AND outcome IN ('candidates', 'nothing')"
            " AND NOT EXISTS (SELECT 1 FROM candidates WHERE message_id = messages.id AND suspect != '') LIMIT 1"
        )
        return self._store.execute(sql, (message.sender, message.id)).fetchone() is not None

    def find(self, identity: bytes) -> StoredMessage | None:
        return self._one("SELECT * FROM messages WHERE identity = ?", identity)

    def get(self, message_id: int) -> StoredMessage | None:
        return self._one("SELECT * FROM messages WHERE id = ?", message_id)

    def at(self, location: Location) -> StoredMessage | None:
        return self._one(
            "SELECT messages.* FROM locations JOIN messages ON id = message_id"
            " WHERE locations.account = ? AND mailbox = ? AND key = ?",
            location.account,
            location.mailbox,
            location.key,
        )

    def record(self, headers: Headers, location: Location | None = None, text: str = "") -> StoredMessage:
        """Makes the mail known, with this location, and queues nothing. A known mail keeps its row."""
        identity = self.identity(headers, text)
        root = headers.references[0] if headers.references else headers.message_id
        with self._store.transaction():
            self._store.execute(
                "INSERT OR IGNORE INTO messages (identity, date, sender, thread) VALUES (?, ?, ?, ?)",
                (
                    identity,
                    as_shown(headers.date or datetime.now(UTC)).isoformat(timespec="seconds"),
                    self.sender_hash(headers),
                    self._store.digest("thread", root) if root else None,
                ),
            )
            message = self.find(identity)
            assert message is not None
            if location:
                Locations(self._store).add(location, message.id)
        return message

    def admit(self, message_id: int, account: str, received: datetime, first_sync: bool, *, own: bool = False) -> None:
        """Puts the mail in the account's backlog."""
        self._store.execute(
            "UPDATE messages SET account = ?, received_at = ?, first_sync = ?, own = ?, extract_at = 0,"
            " arrived_at = coalesce(arrived_at, ?) WHERE id = ?",
            (account, received.timestamp(), first_sync, own, time.time(), message_id),
        )

    def withdraw(self, message_id: int) -> None:
        """Takes a mail that is nowhere to be found out of the backlog. It is admitted again if it turns up."""
        self._store.update("messages", message_id, {"extract_at": None})

    def postpone(self, message_id: int, seconds: float) -> None:
        self._store.update("messages", message_id, {"extract_at": time.time() + seconds})

    def next_waiting(self, account: str) -> StoredMessage | None:
        """New mail goes ahead of the first sync's, and within each the newest goes first.

        But what a mail may settle or move is read before it: earlier mail of its thread, its sender and the owner.
        """
        message = self._one(
            "SELECT * FROM messages INDEXED BY messages_waiting WHERE account = ? AND extract_at <= ?"
            " ORDER BY first_sync, received_at DESC LIMIT 1",
            account,
            time.time(),
        )
        while message and (earlier := self._waiting_before(message)):
            message = earlier
        return message

    def outcomes_by_day(self, day: date) -> list[tuple[date, Outcome, int, int, float]]:
        """For each local day and outcome: the mails, how many of them were timed, and their seconds together."""
        rows = self._store.execute(
            "SELECT date(handled_at, 'unixepoch', 'localtime'), outcome, count(*), count(seconds), total(seconds)"
            " FROM messages WHERE handled_at >= ? AND outcome IS NOT NULL GROUP BY 1, 2",
            (datetime(day.year, day.month, day.day).timestamp(),),
        )
        return [(date.fromisoformat(row[0]), Outcome(row[1]), row[2], row[3], row[4]) for row in rows]

    def _waiting_before(self, message: StoredMessage) -> StoredMessage | None:
        for index, condition, *values in (
            ("messages_waiting_by_thread", "thread = ?", message.thread),
            ("messages_waiting_by_sender", "sender = ? AND first_sync = ?", message.sender, message.first_sync),
            ("messages_waiting_own", "own"),
        ):
            sql = (
                f"SELECT * FROM messages INDEXED BY {index} WHERE {condition} AND account = ? AND extract_at <= ?"
                " AND julianday(date) < julianday(?) ORDER BY julianday(date) LIMIT 1"
            )
            if earlier := self._one(sql, *values, message.account, time.time(), message.date.isoformat()):
                return earlier
        return None

    def read_replies_again(self, message: StoredMessage) -> None:
        """A reply can be read before the mail that it answers, if that lies in a folder that was checked later."""
        self._store.execute(
            "UPDATE messages SET extract_at = 0 WHERE thread = ? AND account = ?"
            " AND outcome IN ('candidates', 'nothing') AND julianday(date) > julianday(?)",
            (message.thread, message.account, message.date.isoformat()),
        )

    def next_retry_at(self, account: str) -> float | None:
        sql = "SELECT min(extract_at) FROM messages WHERE account = ? AND extract_at IS NOT NULL"
        moment: float | None = self._store.execute(sql, (account,)).fetchone()[0]
        return moment

    def settle(self, message_id: int, outcome: Outcome, reason: str = "", seconds: float | None = None) -> None:
        columns = {"outcome": outcome, "reason": reason, "seconds": seconds}
        self._store.update("messages", message_id, {**columns, "handled_at": time.time(), "extract_at": None})

    def fail(self, message: StoredMessage, reason: str, *, final: bool = False) -> None:
        """Records a failure, and when to try again unless the attempts are used up."""
        again = message.waiting and not final and message.attempts < len(RETRY_WAITS)
        with self._store.transaction():
            self.settle(message.id, Outcome.ERROR, reason)
            retry_at = time.time() + RETRY_WAITS[message.attempts] if again else None
            self._store.update("messages", message.id, {"attempts": message.attempts + 1, "extract_at": retry_at})

    def backlog(self, accounts: Collection[str]) -> int:
        return self._count(
            "extract_at IS NOT NULL AND account IN (SELECT value FROM json_each(?))", json.dumps(list(accounts))
        )

    def failures(self) -> int:
        return self._count("outcome = 'error'")

    def arrivals_since(self, moment: float) -> int:
        return self._count("arrived_at >= ?", moment)

    def outcomes_since(self, moment: float) -> Counter[Outcome]:
        """What became of the watched mail that was handled from this time on."""
        rows = self._store.execute(
            "SELECT outcome, count(*) FROM messages WHERE handled_at >= ? AND account IS NOT NULL GROUP BY 1", (moment,)
        )
        return Counter({Outcome(outcome): count for outcome, count in rows})

    def _count(self, condition: str, *parameters: object) -> int:
        return int(self._store.execute(f"SELECT count(*) FROM messages WHERE {condition}", parameters).fetchone()[0])

    def _one(self, sql: str, *parameters: object) -> StoredMessage | None:
        row = self._store.execute(sql, parameters).fetchone()
        return stored_message(row) if row else None


def has_identity(headers: Headers) -> bool:
    """Whether the headers alone tell this mail from others. A printed mail's date has no seconds, or no time at all."""
    return bool(headers.message_id or (headers.date and headers.date.second))


def stored_message(row: sqlite3.Row) -> StoredMessage:
    return StoredMessage(
        id=row["id"],
        identity=row["identity"],
        date=datetime.fromisoformat(row["date"]),
        sender=row["sender"],
        thread=row["thread"],
        account=row["account"],
        first_sync=bool(row["first_sync"]),
        waiting=row["extract_at"] is not None,
        attempts=row["attempts"],
        outcome=Outcome(row["outcome"]) if row["outcome"] else None,
        reason=row["reason"],
        own=bool(row["own"]),
    )


def failed_messages(store: Store, limit: int) -> list[StoredMessage]:
    """The latest failure first."""
    rows = store.execute("SELECT * FROM messages WHERE outcome = 'error' ORDER BY handled_at DESC LIMIT ?", (limit,))
    return [stored_message(row) for row in rows]


def recently_skipped(store: Store, limit: int) -> list[int]:
    """The ids of watched mail that was junk or failed, newest first."""
    rows = store.execute(
        "SELECT id FROM messages WHERE outcome IN ('junk', 'error') AND account IS NOT NULL"
        " ORDER BY received_at DESC, id DESC LIMIT ?",
        (limit,),
    )
    return [row["id"] for row in rows]


def news_of_open_rows(store: Store) -> set[int]:
    """The mails that last chased, moved or settled a row that is still to be reviewed."""
    sql = "SELECT news_message_id FROM candidates WHERE status IN ('pending', 'snoozed') AND news_message_id NOT NULL"
    return {row[0] for row in store.execute(sql)}


def in_thread(store: Store, root: str, limit: int) -> list[int]:
    """The ids of the known mail in the thread that began with this Message-ID, newest first."""
    sql = "SELECT id FROM messages WHERE thread = ? ORDER BY julianday(date) DESC LIMIT ?"
    return [row["id"] for row in store.execute(sql, (store.digest("thread", root), limit))]
