"""Which mailbox a change goes to."""

from inboxtui.domain import Problem
from inboxtui.sources.base import Mailbox, MailboxMissing, Role, Source, as_tag
from inboxtui.sources.roles import canonical
from inboxtui.store.changes import Action, Change

# Gmail has no Archive: a mail is archived when All Mail is its only mailbox.
_ROLES = {
    Action.ARCHIVE: (Role.ARCHIVE, Role.ALL),
    Action.JUNK: (Role.JUNK,),
    Action.TRASH: (Role.TRASH,),
    Action.FORWARD: (Role.DRAFTS,),
    Action.REPLY: (Role.DRAFTS,),
}


class Targets:
    """An account's mailboxes, listed once for a run of changes."""

    def __init__(self, account: str, source: Source) -> None:
        self._account = account
        self._source = source
        self._listed: list[Mailbox] | None = None

    async def check(self, change: Change) -> None:
        """Raises for a change that could never be made."""
        if change.action is Action.TAG and not as_tag(change.argument):
            raise Problem("A tag needs a name. Type one.")
        if change.action in (Action.MOVE, Action.COPY):
            await self.of(change)

    async def of(self, change: Change) -> str:
        """A named mailbox must exist. Archive, Junk, Trash and Drafts are created when first needed."""
        boxes = await self._mailboxes()
        if change.action not in _ROLES:
            if canonical(change.argument) not in (names := [box.name for box in boxes]):
                raise MailboxMissing.among(self._account, change.argument, names)
            return canonical(change.argument)
        roles = _ROLES[change.action]
        if name := next((box.name for role in roles for box in boxes if box.role is role), None):
            return name
        # Some servers keep every mailbox under INBOX.
        nested = len(boxes) > 1 and all(box.name.startswith("INBOX") for box in boxes)
        name = (f"INBOX{boxes[0].delimiter}" if nested else "") + roles[0].title()
        await self._source.create(name)
        self._listed = None
        return name

    async def keeps_its_copy(self, origin: str, target: str) -> bool:
        """Mail leaves Gmail's All Mail only for Trash or Junk. Removing it from there otherwise could delete it."""
        roles = {box.name: box.role for box in await self._mailboxes()}
        return roles.get(origin) is Role.ALL and roles.get(target) not in (Role.TRASH, Role.JUNK)

    async def _mailboxes(self) -> list[Mailbox]:
        if self._listed is None:
            self._listed = [box for box in await self._source.mailboxes() if box.selectable]
        return self._listed
