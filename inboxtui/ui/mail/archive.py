"""Archives from the queue: along with a decision, or all of a mailbox's mail that asks nothing.

The changes go straight into the journal, so the key takes effect at once, even while the server is away.
"""

import contextlib
from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from inboxtui.domain import Candidate, Origin, Outcome, Problem, Status
from inboxtui.engine.worker.protocol import WorkerGone
from inboxtui.engine.worker.requests.browse import ListSpent, MailRow
from inboxtui.engine.worker.requests.journal import AwaitChanges, Change, MailAction
from inboxtui.mail.limits import PARTLY_READ
from inboxtui.store.history import History
from inboxtui.store.journal import Journal
from inboxtui.store.locations import Locations
from inboxtui.store.messages import Messages, news_of_open_rows
from inboxtui.text import one_line
from inboxtui.translation import _, ngettext, retell
from inboxtui.ui.keys.dispatch import attempt
from inboxtui.ui.keys.here import Here
from inboxtui.ui.mail.mail_list import FetchedList
from inboxtui.ui.mail.rows import mail_line
from inboxtui.ui.session import Session
from inboxtui.ui.widgets.cells import Cell, Line
from inboxtui.ui.widgets.dialogs import Choice, choose
from inboxtui.ui.widgets.page import Page

_IN_MAILBOX = "email:"


async def decide_and_archive(here: Here, decide: Callable[[Here], object]) -> None:
    session, history = here.session, History(here.session.store)
    candidates = here.subject.candidates
    mails = {candidate.message_id: candidate for candidate in candidates}
    with history.joined():
        decide(here)
        stays = {message_id: _why_it_stays(session, candidate) for message_id, candidate in mails.items()}
        going = {message_id: candidate for message_id, candidate in mails.items() if not stays[message_id]}
        going = _later_mail(session, candidates) | going
        with history.step("") as step:
            entries = [
                Journal(session.store).add(message_id, account, _archive_from(candidate), step=step)
                for message_id, candidate in going.items()
                for account in _accounts_of(session, message_id)
            ]
    done = ngettext("{n} mail archived", "{n} mails archived", len(going)) if going else next(iter(stays.values()))
    session.did(f"{done} · {session.notice.text}" if session.notice else done)
    await _see_through(session, entries)


def _archive_from(candidate: Candidate) -> Change:
    return Change(MailAction.ARCHIVE, candidate.source.removeprefix(_IN_MAILBOX))


def _why_it_stays(session: Session, candidate: Candidate) -> str:
    if candidate.finding.origin is not Origin.ASKED:
        return _("Your own mail stays in Sent")
    if not candidate.source.startswith(_IN_MAILBOX) or not _accounts_of(session, candidate.message_id):
        return _("Its mail is in no mailbox")
    if candidate.elsewhere == "trashed":
        return _("Its mail stays in Trash")
    if _has_open_row(session, candidate.message_id):
        return _("Mail kept for its other rows")
    return ""


def _later_mail(session: Session, decided: Sequence[Candidate]) -> dict[int, Candidate]:
    """The reminders, receipts and answers that these rows showed, and that no other row needs."""
    later = {row.news_message_id: row for row in decided if row.news_message_id not in (None, row.message_id)}
    needed, messages = news_of_open_rows(session.store) if later else set(), Messages(session.store)
    return {
        mail.id: row
        for message_id, row in later.items()
        if message_id and (mail := messages.get(message_id)) and not mail.own and _accounts_of(session, mail.id)
        if mail.id not in needed and not _has_open_row(session, mail.id)
    }


def _has_open_row(session: Session, message_id: int) -> bool:
    return any(row.status in (Status.PENDING, Status.SNOOZED) for row in session.review.of_message(message_id))


def _accounts_of(session: Session, message_id: int) -> list[str]:
    seen_in = {location.account for location in Locations(session.store).of(message_id)}
    return [account.name for account in session.settings.accounts if account.name in seen_in]


async def _see_through(session: Session, entries: Sequence[int]) -> None:
    if entries:
        # The next worker finds them in the journal.
        with contextlib.suppress(WorkerGone):
            await session.ask(AwaitChanges(tuple(entries)))


class Spent(FetchedList):
    SCOPES = ("sweep", "list")

    def __init__(self, account: str, mailbox: str, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._request, self._on_change = ListSpent(account, mailbox), on_change
        self.ticked: set[str] = set()

    def draw(self, row: MailRow, width: int) -> list[Line]:
        box = Cell("[x]", "good") if row.location.key in self.ticked else Cell("[ ]", "muted")
        outcome = Cell(_("decided"), "good") if row.outcome is Outcome.CANDIDATES else None
        return [[box, *mail_line(row, width - 3, self.session.now(), outcome)]]

    def action_tick(self) -> None:
        if self.current:
            self._tick(self.ticked ^ {self.current.location.key})
            self.action_down()

    def action_tick_all(self) -> None:
        every = {row.location.key for row in self.rows}
        self._tick(set() if self.ticked == every else every)

    def action_archive(self) -> None:
        session, change = self.session, Change(MailAction.ARCHIVE)
        if not (rows := [row for row in self.rows if row.location.key in self.ticked]):
            raise Problem(_("No mail is ticked."))
        with History(session.store).step(change.summary(len(rows))) as step:
            entries = [
                Journal(session.store).add(
                    row.message_id, row.location.account, change, step=step, location=row.location
                )
                for row in rows
                if row.message_id
            ]
        app, page = self.app, self.screen
        # The reader may lie over the list.
        while page in app.screen_stack:
            app.pop_screen()
        session.did(change.summary(len(rows)))
        attempt(app, lambda: _see_through(session, entries))

    def _tick(self, keys: set[str]) -> None:
        self.ticked = keys
        self.redraw()
        self._on_change()

    async def _load(self) -> None:
        try:
            rows = await self.session.ask(self._request)
            self._empty = _("Nothing to archive\nAll the mail here has an open row, or has not been read by inboxtui.")
        except Problem as problem:
            rows, self._empty = [], _("The list cannot be shown\n{reason}", reason=retell(one_line(str(problem))))
        self.set_rows(sorted(rows, key=lambda row: not _gave_nothing(row)))
        self._tick({row.location.key for row in rows if _gave_nothing(row)})


def _gave_nothing(row: MailRow) -> bool:
    """A flag is the owner's own way to say that a mail is not done with."""
    return row.outcome is not Outcome.CANDIDATES and row.reason != PARTLY_READ and not row.flagged


class SweepPage(Page[None]):
    def __init__(self, account: str, mailbox: str) -> None:
        self._heading = _("Archive what gave nothing in {mailbox} ({account})", mailbox=mailbox, account=account)
        super().__init__(self._heading)
        self._list = Spent(account, mailbox, self._count)

    def body(self) -> ComposeResult:
        yield self._list

    def _count(self) -> None:
        counts = _("{ticked} of {total} ticked", ticked=len(self._list.ticked), total=len(self._list.rows))
        self.set_heading(self._heading, counts if self._list.rows else "")


async def sweep(here: Here) -> None:
    inboxes = [Choice(account.name, (account.name, account.mailboxes[0])) for account in here.session.settings.accounts]
    if not inboxes:
        raise Problem(_("There is no account, so there is no mail to archive."))
    place = here.subject.mailbox or (
        inboxes[0].value if len(inboxes) == 1 else await choose(here.app, _("Which account's inbox?"), inboxes)
    )
    if place:
        here.app.push_screen(SweepPage(*place))
