"""Marks the open candidates whose mail another client answered or trashed."""

from inboxtui.domain import Location
from inboxtui.engine.worker.requests import StoreChanged
from inboxtui.engine.worker.service import Context
from inboxtui.sources.base import ANSWERED, DELETED, Mailbox, Role, Source
from inboxtui.store.candidates import Candidates
from inboxtui.store.locations import Locations


class Marks:
    def __init__(self, context: Context, account: str, source: Source) -> None:
        self._context, self._account, self._source = context, account, source
        self._locations, self._candidates = Locations(context.store), Candidates(context.store)
        self._trash: set[str] = set()

    async def update(self, mailbox: Mailbox) -> None:
        """Looks at a mailbox that changed. Locations that it no longer has are dropped on the way."""
        if mailbox.role is Role.TRASH:
            self._trash.add(mailbox.name)
        if awaiting := self._locations.awaiting_review(self._account, mailbox.name):
            await self._look(mailbox.name, awaiting)

    async def update_one(self, message_id: int, location: Location) -> None:
        """Looks at a mail that was just queued: it may have been answered or trashed while it waited."""
        if location.mailbox not in self._context.settings.account(self._account).mailboxes:
            self._trash = {box.name for box in await self._source.mailboxes() if box.role is Role.TRASH}
        await self._look(location.mailbox, {location.key: message_id})

    async def _look(self, mailbox: str, awaiting: dict[str, int]) -> None:
        flags = await self._source.flags(mailbox, list(awaiting))
        marked = self._candidates.marked_elsewhere()
        revision = self._candidates.revision()
        with self._context.store.transaction():
            for key, message_id in awaiting.items():
                location, here = Location(self._account, mailbox, key), flags.get(key)
                if here is None:
                    self._locations.remove(location)
                if here is None or here & {ANSWERED, DELETED} or message_id in marked or mailbox in self._trash:
                    self._mark(message_id, location, here)
        if self._candidates.revision() != revision:
            self._context.bus.publish(StoreChanged())

    def _mark(self, message_id: int, location: Location, flags: frozenset[str] | None) -> None:
        places = self._locations.of(message_id)
        deleted = location if flags and DELETED in flags else None
        # A mail with no location left may only have been filed somewhere that is not watched.
        if places and all(place.mailbox in self._trash or place == deleted for place in places):
            self._candidates.mark_elsewhere(message_id, "trashed")
        elif flags is not None and location.mailbox not in self._trash:
            self._candidates.mark_elsewhere(message_id, "answered" if ANSWERED in flags else "")
