"""Finds an imported mail again, for the reader and for conversations."""

import asyncio
from collections import OrderedDict

from inboxtui.domain import Message
from inboxtui.engine.worker.service import Context
from inboxtui.store.locations import Locations
from inboxtui.store.messages import Messages

_KEPT = 20
# By identity, which no two stores share. It is the process's, so that it outlives a reload of the settings.
_recent: OrderedDict[bytes, Message] = OrderedDict()


def remember(identity: bytes, message: Message) -> None:
    """Keeps the latest few in memory: a pasted mail is nowhere else."""
    _recent[identity] = message
    _recent.move_to_end(identity)
    if len(_recent) > _KEPT:
        _recent.popitem(last=False)


async def imported_message(context: Context, message_id: int) -> Message | None:
    """None unless it was imported lately, or its file still holds it."""
    from inboxtui.sources.files import read_again

    messages = Messages(context.store)
    if (stored := messages.get(message_id)) is None:
        return None
    if stored.identity in _recent:
        return _recent[stored.identity]
    for location in Locations(context.store).of(message_id):
        for transcript in () if location.account else (False, True):
            item = await asyncio.to_thread(read_again, location.mailbox, int(location.key), transcript=transcript)
            if item is None:
                break
            if messages.identity(item.message.headers, item.message.text) == stored.identity:
                return item.message
    return None
