"""What decides where a candidate is listed, read without its text, and the group and rank that follow from it.

The app's first frame waits for every pending candidate's place, so SQLite works it out and no Python runs for a row.
"""

import json
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from functools import partial
from math import inf
from typing import Any, NamedTuple

from inboxtui.domain import Status
from inboxtui.store.candidates import DAY, STARTS
from inboxtui.store.database import Store

_WEEK = 7
_UNIX_EPOCH = 2440587.5
_OF_STATUS = "status IN (SELECT value FROM json_each(:statuses)) AND purged = 0"
_OF_MAILS = "message_id IN (SELECT value FROM json_each(:mails))"
_ENTRIES = f"""
    SELECT candidates.id, status, kind, {DAY} AS day,
        coalesce(julianday(substr({STARTS}, 1, 19)), julianday({DAY}) + 0.9999) AS due_day,
        coalesce(substr(ends, 1, 10), '') AS last_day,
        julianday(date) AS sent_day, created_at / 86400 + {_UNIX_EPOCH} AS found_day,
        coalesce(snoozed_until, decided_at, 0) AS settled_at, confidence, first_sync, elsewhere, message_id, origin,
        iif(news IN ('paid', 'done', 'cancelled', 'answered'), 1, 0) AS settled, suspect != '' AS suspect,
        chased_at / 86400 + {_UNIX_EPOCH} AS chased_day, novelty, revises
    FROM candidates JOIN messages ON messages.id = message_id
"""
_BY_DAY = """CASE
    WHEN day IS NULL THEN 'undated'
    WHEN day >= :week_on THEN 'later'
    WHEN day > :today THEN 'week'
    WHEN day = :today OR last_day >= :today THEN 'today'
    ELSE 'overdue'
END"""
_APART = f"""CASE
    WHEN status = 'accepted' THEN NULL
    WHEN status != 'pending' THEN iif(status = 'snoozed' AND origin = 'waiting', 'waiting', status)
    WHEN settled OR elsewhere = 'trashed' THEN 'settled'
    WHEN suspect THEN 'suspect'
    WHEN kind = 'event' AND max(day, last_day) < :today THEN 'older'
    WHEN chased_day IS NOT NULL THEN NULL
    -- A bill that is due soon, or only just was, matters however old its mail is.
    WHEN first_sync AND found_day - sent_day > {_WEEK} AND coalesce(day, '') < :week_ago THEN 'older'
    WHEN confidence < :fold_below AND revises IS NULL THEN 'unlikely'
END"""
"""The group of a candidate that is not listed by its day."""
_RANK = """CASE
    WHEN apart IS NULL THEN
        -- A chased one comes before any Julian day or its negative.
        iif(chased_day IS NOT NULL AND status = 'pending', -1e8 - chased_day, coalesce(due_day, -sent_day))
    WHEN status = 'pending' THEN iif(apart = 'unlikely', -confidence, -sent_day)
    ELSE iif(status = 'snoozed', settled_at, -settled_at)
END"""

Placement = tuple[int, int, str, float, bool]
"""A candidate's id, its mail's, its group, its rank in the group, and whether the owner has yet to see it."""


class OutlineEntry(NamedTuple):
    """Moments named *_day are Julian days, which subtract to days."""

    id: int
    status: str
    kind: str
    due: str | None
    """The day that it is sorted by: a series' next, or else the due day, or else the suggested one."""
    due_day: float | None
    ends: str
    sent_day: float
    found_day: float
    settled_at: float
    """When its snooze ends, or else when it was decided."""
    confidence: float
    first_sync: bool
    elsewhere: str
    message_id: int
    origin: str
    settled: bool
    """Later mail said that it is paid, done, cancelled or answered."""
    suspect: bool
    chased_day: float | None
    novelty: str
    revises: int | None


class Outline:
    def __init__(self, store: Store) -> None:
        self._store = store

    def with_status(self, statuses: Collection[Status]) -> Iterable[OutlineEntry]:
        rows = self._rows(f"{_ENTRIES} WHERE {_OF_STATUS}", statuses)
        return map(partial(tuple.__new__, OutlineEntry), rows)

    def placements(
        self, statuses: Collection[Status], today: date, fold_below: float, message_ids: Collection[int] | None = None
    ) -> Iterable[Placement]:
        """Of these mails' candidates, or else of all."""
        # The plus keeps SQLite from reading a whole view by its index, to find one mail.
        condition = _OF_STATUS if message_ids is None else f"{_OF_MAILS} AND +{_OF_STATUS}"
        return self._rows(
            f"SELECT id, message_id, coalesce(apart, {_BY_DAY}), {_RANK}, novelty != ''"
            f" FROM (SELECT *, {_APART} AS apart FROM ({_ENTRIES} WHERE {condition}))",
            statuses,
            mails=json.dumps(list(message_ids or ())),
            fold_below=fold_below,
            today=str(today),
            week_ago=str(today - timedelta(_WEEK)),
            week_on=str(today + timedelta(_WEEK)),
        )

    def changed_since(self, revision: int, until: float = inf) -> dict[int, int]:
        """The mail's id for each candidate, of any status, that is new or changed."""
        sql = "SELECT id, message_id FROM candidates WHERE revision > ? AND revision <= ?"
        return dict(self._store.execute(sql, (revision, until)).fetchall())

    def searchable(self, statuses: Collection[Status], since: int = -1) -> Iterable[tuple[int, str]]:
        """The text that a filter looks through, for candidates changed since a revision."""
        return self._rows(
            "SELECT id, text || ' ' || place || ' ' || evidence || ' ' || source || ' ' || kind || ' ' || news_subject"
            f" FROM candidates WHERE {_OF_STATUS} AND revision > :since",
            statuses,
            since=since,
        )

    def _rows(self, sql: str, statuses: Collection[Status], **parameters: object) -> Iterable[Any]:
        rows = self._store.execute(sql, {"statuses": json.dumps(list(statuses)), **parameters})
        rows.row_factory = None
        return rows
