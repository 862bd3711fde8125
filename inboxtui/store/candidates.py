"""Reads candidates, turns a finding into columns, and forgets long-dismissed ones' words."""

import json
import sqlite3
import time
from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime

from inboxtui.domain import Candidate, Finding, Kind, News, Novelty, Origin, Status
from inboxtui.recurrence import at_next
from inboxtui.store.database import Store

_COLUMNS = "candidates.*, date, first_sync"
_TABLES = "candidates JOIN messages ON messages.id = message_id"
DAY = "coalesce(next_due, due, suggested_due)"
STARTS = "coalesce(next_starts, starts)"
_BY_DUE = f"ORDER BY {DAY} IS NULL, {DAY}, {STARTS}, candidates.id"
_KINDS = {kind.value: kind for kind in Kind}
_STATUSES = {status.value: status for status in Status}
_OLD = "status = 'dismissed' AND purged = 0 AND decided_at < :before"


class Candidates:
    def __init__(self, store: Store) -> None:
        self._store = store

    def with_status(self, status: Status | None) -> list[Candidate]:
        """By due date, the undated last. None is every status."""
        if status is None:
            return self._select(f"NOT purged {_BY_DUE}")
        return self._select(f"status = ? AND purged = 0 {_BY_DUE}", status)

    def count(self, status: Status | None) -> int:
        condition, parameters = ("status = ?", (status,)) if status else ("1", ())
        sql = f"SELECT count(*) FROM candidates WHERE {condition} AND purged = 0"
        return int(self._store.execute(sql, parameters).fetchone()[0])

    def with_ids(self, ids: Collection[int]) -> list[Candidate]:
        return self._select("candidates.id IN (SELECT value FROM json_each(?)) AND NOT purged", json.dumps(list(ids)))

    def of_message(self, message_id: int) -> list[Candidate]:
        return self._select("message_id = ? AND NOT purged ORDER BY candidates.id", message_id)

    def open_from(self, sender: bytes) -> list[Candidate]:
        return self._select("sender = ? AND status IN ('pending', 'snoozed')", sender)

    def proposals_for(self, candidate_id: int) -> list[Candidate]:
        """The undecided changes to an accepted candidate."""
        return self._select("revises = ? AND status IN ('pending', 'snoozed')", candidate_id)

    def mark_seen(self, ids: Collection[int]) -> None:
        self._store.execute(
            "UPDATE candidates SET novelty = '' WHERE id IN (SELECT value FROM json_each(?)) AND novelty != ''",
            (json.dumps(list(ids)),),
        )

    def revision(self) -> int:
        return int(self._store.state("revision") or 0)

    def changed_since(self, revision: int) -> list[Candidate]:
        return self._select("revision > ? AND NOT purged", revision)

    def rows(self, ids: Iterable[int]) -> list[sqlite3.Row]:
        """Purged ones too, with their mail's sender and thread, the latest first."""
        return self._store.execute(
            f"SELECT {_COLUMNS}, sender, thread FROM {_TABLES}"
            " WHERE candidates.id IN (SELECT value FROM json_each(?)) ORDER BY candidates.id DESC",
            (json.dumps(list(ids)),),
        ).fetchall()

    def advance_series(self) -> None:
        """Moves each series on to its next meeting. What the sinks were given stays as it is."""
        today = date.today()
        for series in self._select("recurrence != '' AND coalesce(next_due, due) < ? AND NOT purged", str(today)):
            upcoming = at_next(series.finding, today)
            if upcoming.due != series.upcoming.due:
                starts = upcoming.starts and upcoming.starts.isoformat()
                self._store.update("candidates", series.id, {"next_due": str(upcoming.due), "next_starts": starts})

    def wake_snoozed(self) -> None:
        condition, now = "status = 'snoozed' AND purged = 0 AND snoozed_until <= ?", (time.time(),)
        # Looking first keeps a plain read from taking the write lock.
        if self._store.execute(f"SELECT 1 FROM candidates WHERE {condition}", now).fetchone():
            self._store.execute(
                "UPDATE candidates SET status = 'pending', snoozed_until = NULL,"
                f" novelty = iif(novelty = 'new', 'new', 'changed') WHERE {condition}",
                now,
            )

    def mark_elsewhere(self, message_id: int, mark: str) -> None:
        """Notes what another client did to the mail."""
        sql = "UPDATE candidates SET elsewhere = :mark WHERE message_id = :id AND elsewhere != :mark"
        self._store.execute(sql, {"mark": mark, "id": message_id})

    def marked_elsewhere(self) -> set[int]:
        """The ids of the messages whose open candidates have such a mark."""
        sql = "SELECT message_id FROM candidates WHERE status IN ('pending', 'snoozed') AND elsewhere != ''"
        return {row["message_id"] for row in self._store.execute(sql)}

    def _select(self, condition: str, *parameters: object) -> list[Candidate]:
        rows = self._store.execute(f"SELECT {_COLUMNS} FROM {_TABLES} WHERE {condition}", parameters)
        return [candidate_of(row) for row in rows]


def candidate_of(row: sqlite3.Row) -> Candidate:
    finding = Finding(
        _KINDS[row["kind"]],
        row["text"],
        row["confidence"],
        _day(row["due"]),
        _time(row["starts"]),
        _time(row["ends"]),
        row["place"],
        sequence=row["sequence"],
        cancelled=bool(row["cancelled"]),
        origin=Origin(row["origin"]),
        suggested_due=_day(row["suggested_due"]),
        recurrence=row["recurrence"],
    )
    return Candidate(
        id=row["id"],
        message_id=row["message_id"],
        finding=finding,
        status=_STATUSES[row["status"]],
        evidence=row["evidence"],
        source=row["source"],
        mail_date=datetime.fromisoformat(row["date"]),
        decided_at=_moment(row["decided_at"]),
        snoozed_until=_moment(row["snoozed_until"]),
        relative=bool(row["relative"]),
        first_sync=bool(row["first_sync"]),
        changed=bool(row["changed"]),
        elsewhere=row["elsewhere"],
        news=News(row["news"]) if row["news"] else None,
        news_subject=row["news_subject"],
        news_message_id=row["news_message_id"],
        chased_at=_moment(row["chased_at"]),
        suspect=row["suspect"],
        revises=row["revises"],
        novelty=Novelty(row["novelty"]),
        done_in=row["done_in"],
        next_due=_day(row["next_due"]),
        next_starts=_time(row["next_starts"]),
    )


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def purge_dismissed(store: Store, before: float) -> int:
    old = f"SELECT id FROM candidates WHERE {_OLD}"
    with store.transaction():
        # Undo holds earlier wordings too, and could not bring a purged candidate back.
        store.execute(
            "DELETE FROM step_rows WHERE table_name = 'candidates'"
            f" AND row_id IN ({old} UNION SELECT id FROM candidates WHERE purged AND revises IN ({old}))",
            {"before": before},
        )
        store.execute(
            f"DELETE FROM clues WHERE candidate_id IN ({old}) AND sort IN ('names', 'blanks', 'openings', 'words')",
            {"before": before},
        )
        store.execute("DELETE FROM steps WHERE NOT EXISTS (SELECT 1 FROM step_rows WHERE step_id = steps.id)")
        count = store.execute(
            "UPDATE candidates SET text = '', found_text = '', place = '', evidence = '', source = '', lesson = 0,"
            f" news_subject = '', unmoved = NULL, corrected_at = NULL, purged = 1 WHERE {_OLD}",
            {"before": before},
        ).rowcount
    if count:
        # The old pages are still in the write-ahead log.
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return count
