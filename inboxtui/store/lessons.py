"""The owner's decisions and edits, as far as they teach. They are columns of candidates, so undo unlearns."""

from dataclasses import dataclass

from inboxtui.domain import Correction
from inboxtui.store.database import Store
from inboxtui.store.history import Step


@dataclass(frozen=True, slots=True)
class Lesson:
    candidate_id: int
    wording: str
    evidence: str
    sender: bytes | None
    right: bool


class Lessons:
    def __init__(self, store: Store) -> None:
        self._store = store

    def latest(self, limit: int) -> list[Lesson]:
        rows = self._store.execute(
            "SELECT candidates.id, found_text, evidence, sender, lesson > 0"
            " FROM candidates JOIN messages ON messages.id = message_id"
            " WHERE lesson != 0 AND NOT purged ORDER BY decided_at DESC LIMIT ?",
            (limit,),
        )
        return [Lesson(row[0], row[1], row[2], row[3], bool(row[4])) for row in rows]

    def corrections(self, limit: int) -> tuple[Correction, ...]:
        rows = self._store.execute(
            "SELECT found_text, text FROM candidates WHERE corrected_at IS NOT NULL AND text != found_text"
            " ORDER BY corrected_at DESC LIMIT ?",
            (limit,),
        )
        return tuple(Correction(*row) for row in rows)

    def forget_all(self, step: Step) -> None:
        rows = self._store.execute(
            "SELECT id, score FROM candidates WHERE lesson != 0 OR corrected_at IS NOT NULL OR confidence != score"
        )
        for row in rows.fetchall():
            step.update("candidates", row["id"], lesson=0, corrected_at=None, confidence=row["score"])
