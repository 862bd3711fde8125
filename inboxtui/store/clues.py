"""The keyed hashes by which later mail finds its matter, and the candidates that they lead to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date
from typing import Self

from inboxtui.domain import Candidate, Kind
from inboxtui.store.candidates import Candidates, candidate_of
from inboxtui.store.database import Store

Hashes = frozenset[bytes]


@dataclass(frozen=True, slots=True)
class Clues:
    threads: Hashes = frozenset()
    parties: Hashes = frozenset()
    """Who the owner deals with: the sender, or those to whom the owner wrote."""
    firms: Hashes = frozenset()
    """A sender's domain and name, which its billing and its payment addresses share."""
    domains: Hashes = frozenset()
    calendars: Hashes = frozenset()
    organisers: Hashes = frozenset()
    series: Hashes = frozenset()
    """The series that this entry was moved out of."""
    meetings: Hashes = frozenset()
    """The day that it had there. This one is no hash."""
    references: Hashes = frozenset()
    """Each is the hash of what it numbers, such as "invoice", followed by the hash of its value."""
    headline: Hashes = frozenset()
    """Those of the references that stand in the subject or the wording."""
    amounts: Hashes = frozenset()
    names: Hashes = frozenset()
    blanks: Hashes = frozenset()
    """Each is the hash of a sentence without its names and numbers, followed by the hash of the whole sentence."""
    openings: Hashes = frozenset()
    """The same with the first word left out too, which may or may not be a name."""
    words: Hashes = frozenset()
    """The wording's stems, each hashed with a party. They only serve to look candidates up."""
    wordings: Hashes = frozenset()
    """The same for the whole wording, which is all that stays of its words once it is purged."""

    def __or__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, sort) | getattr(other, sort) for sort in _SORTS))


_SORTS = [field.name for field in fields(Clues)]


@dataclass(frozen=True, slots=True)
class Matter:
    """A candidate, with what is needed to tell whether a mail speaks of it."""

    candidate: Candidate
    found_kind: Kind
    found_text: str
    found_due: date | None
    fingerprint: bytes
    sender: bytes | None
    thread: bytes | None
    calendar: bytes | None
    """The hash of its calendar UID, in a row from a store that had no clues."""
    purged: bool
    clues: Clues


class ClueIndex:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, candidate_id: int, clues: Clues) -> None:
        for sort in _SORTS:
            for clue in getattr(clues, sort):
                self._store.execute("INSERT OR IGNORE INTO clues VALUES (?, ?, ?)", (candidate_id, sort, clue))

    def latest(self, clues: Iterable[bytes], limit: int) -> set[int]:
        """The latest candidates of each clue. The time taken does not depend on how many there are."""
        sql = "SELECT candidate_id FROM clues WHERE clue = ? ORDER BY candidate_id DESC LIMIT ?"
        return {row[0] for clue in clues for row in self._store.execute(sql, (clue, limit))}

    def matters(self, ids: Iterable[int]) -> list[Matter]:
        """The latest first. A proposal that was carried out is none, because its item now says the same."""
        return [
            Matter(
                candidate_of(row),
                Kind(row["found_kind"]),
                row["found_text"],
                date.fromisoformat(row["found_due"]) if row["found_due"] else None,
                row["fingerprint"],
                row["sender"],
                row["thread"],
                row["calendar"],
                bool(row["purged"]),
                self._of(row["id"]),
            )
            for row in Candidates(self._store).rows(ids)
            if not (row["purged"] and row["revises"])
        ]

    def of_message(self, message_id: int) -> set[int]:
        return {row[0] for row in self._store.execute("SELECT id FROM candidates WHERE message_id = ?", (message_id,))}

    def unindexed(self, limit: int) -> list[int]:
        """Candidates from before there were clues, and those that the owner made by hand."""
        sql = "SELECT id FROM candidates WHERE id > ? ORDER BY id LIMIT ?"
        return [row[0] for row in self._store.execute(sql, (int(self._store.state("indexed") or 0), limit))]

    def mark_indexed(self, up_to: int) -> None:
        self._store.set_state("indexed", str(up_to))

    def _of(self, candidate_id: int) -> Clues:
        found = defaultdict(list)
        sql = "SELECT sort, clue FROM clues WHERE candidate_id = ? AND sort NOT IN ('words', 'wordings')"
        for sort, clue in self._store.execute(sql, (candidate_id,)):
            found[sort].append(clue)
        return Clues(**{sort: frozenset(clues) for sort, clues in found.items()})
