"""Mail that extraction failed on."""

from inboxtui.store.database import Store
from inboxtui.store.messages import StoredMessage, stored_message


def failed_messages(store: Store, limit: int) -> list[StoredMessage]:
    """The latest failure first."""
    rows = store.execute("SELECT * FROM messages WHERE outcome = 'error' ORDER BY handled_at DESC LIMIT ?", (limit,))
    return [stored_message(row) for row in rows]
