"""Mail that extraction passed over."""

from inboxtui.store.database import Store


def recently_skipped(store: Store, limit: int) -> list[int]:
    """The ids of watched mail that was junk or failed, newest first."""
    rows = store.execute(
        "SELECT id FROM messages WHERE outcome IN ('junk', 'error') AND account IS NOT NULL"
        " ORDER BY received_at DESC, id DESC LIMIT ?",
        (limit,),
    )
    return [row["id"] for row in rows]
