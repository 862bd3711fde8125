"""The message list's keys that change mail. Each change shows at once, before the server has made it."""

from collections.abc import Sequence
from dataclasses import replace

from inboxtui.domain import Problem
from inboxtui.engine.worker.requests.browse import ListMailboxes, MailRow
from inboxtui.engine.worker.requests.journal import Change, ChangeMail, MailAction
from inboxtui.sources.base import FLAGGED, SEEN
from inboxtui.translation import _, retell
from inboxtui.ui.keys.here import Here
from inboxtui.ui.mail.message_list import MessageList
from inboxtui.ui.widgets.dialogs import Choice, choose
from inboxtui.ui.widgets.names import NO_SUBJECT

_FLAGS = {MailAction.READ: SEEN, MailAction.UNREAD: SEEN, MailAction.FLAG: FLAGGED, MailAction.UNFLAG: FLAGGED}


async def archive(here: Here) -> None:
    await _change(here, _at_hand(here), Change(MailAction.ARCHIVE))


async def trash(here: Here) -> None:
    await _change(here, _at_hand(here), Change(MailAction.TRASH))


async def mark(here: Here) -> None:
    mails = _at_hand(here)
    await _change(here, mails, Change(MailAction.READ if any(mail.unread for mail in mails) else MailAction.UNREAD))


async def flag(here: Here) -> None:
    mails = _at_hand(here)
    await _change(here, mails, Change(MailAction.UNFLAG if all(mail.flagged for mail in mails) else MailAction.FLAG))


async def move(here: Here) -> None:
    mails = _at_hand(here)
    place, known = mails[0].location, here.nearest(MessageList).known_mailboxes
    rows = known.get(place.account) or await here.session.ask(ListMailboxes(place.account, False))
    names = [row.mailbox.name for row in rows if row.mailbox.selectable and row.mailbox.name != place.mailbox]
    if target := await choose(here.app, _("Move to"), [Choice(name, name) for name in names]):
        await _change(here, mails, Change(MailAction.MOVE, target))


def _at_hand(here: Here) -> list[MailRow]:
    if mails := here.nearest(MessageList).mails_at_hand():
        return mails
    raise Problem(_("There is no mail under the cursor."))


async def _change(here: Here, mails: Sequence[MailRow], change: Change) -> None:
    """If the server refuses it, fetching the list again puts the rows back."""
    session, pane = here.session, here.nearest(MessageList)
    assert pane.listing
    keys = {mail.location.key for mail in mails}
    if changed := _FLAGS.get(change.action):
        added = {changed} if change.action in (MailAction.READ, MailAction.FLAG) else set()
        pane.listing.amend(keys, lambda mail: replace(mail, flags=mail.flags - {changed} | added))
    else:
        pane.listing.remove(keys)
    pane.selection = set()
    pane.show_listing()
    try:
        async with session.changing:
            label = await session.ask(ChangeMail(tuple(mail.location for mail in mails), change))
            session.did(f"{retell(label)}: “{mails[0].subject or _(NO_SUBJECT)}”" if len(mails) == 1 else label)
    finally:
        pane.list_again()
