"""Forgets the words of candidates that were dismissed long ago. Their fingerprints stay, so they do not come back."""

from inboxtui.store.database import Store

_OLD = "status = 'dismissed' AND purged = 0 AND decided_at < :before"


def purge_dismissed(store: Store, before: float) -> int:
    with store.transaction():
        # Undo holds earlier wordings too, and could not bring a purged candidate back.
        store.execute(
            "DELETE FROM step_rows WHERE table_name = 'candidates'"
            f" AND row_id IN (SELECT id FROM candidates WHERE {_OLD})",
            {"before": before},
        )
        store.execute("DELETE FROM steps WHERE NOT EXISTS (SELECT 1 FROM step_rows WHERE step_id = steps.id)")
        count = store.execute(
            "UPDATE candidates SET text = '', found_text = '', place = '', evidence = '', source = '', lesson = 0,"
            f" corrected_at = NULL, purged = 1 WHERE {_OLD}",
            {"before": before},
        ).rowcount
    if count:
        # The old pages are still in the write-ahead log.
        store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return count
