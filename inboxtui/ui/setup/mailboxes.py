"""The third step: which mailboxes to watch. Only here is the account written to the settings."""

from collections.abc import Sequence

from textual.app import ComposeResult

from inboxtui.domain import Problem
from inboxtui.engine.admin.accounts import AccountDraft, save_account
from inboxtui.sources.base import Mailbox, MailboxRole
from inboxtui.sources.roles import takes_new_mail
from inboxtui.text import one_line
from inboxtui.translation import N_, _, ngettext
from inboxtui.ui.keys import dispatch
from inboxtui.ui.setup.destinations import DestinationStep
from inboxtui.ui.setup.step import Step, start_watching
from inboxtui.ui.widgets.cells import Cell, Line
from inboxtui.ui.widgets.row_list import RowList

_REMARKS = {MailboxRole.ALL: N_("holds every mail again"), MailboxRole.JUNK: N_("its mail counts as junk")}
_SENT = N_("read anyway, for promises and waits")


class Mailboxes(RowList[Mailbox]):
    SCOPES = ("watched", "list")

    def __init__(self, ticked: list[str], *, reads_sent: bool) -> None:
        super().__init__()
        self.ticked = ticked
        self._remarks = _REMARKS | ({MailboxRole.SENT: _SENT} if reads_sent else {})

    def draw(self, row: Mailbox, width: int) -> list[Line]:
        if row.name not in self.ticked:
            remark = _(self._remarks[row.role]) if row.role in self._remarks else ""
            return [[Cell("[ ] ", "muted"), Cell(row.name, grow=1), Cell(remark, "muted")]]
        pace = _("new mail at once") if row.name == self.ticked[0] else _("checked every few minutes")
        return [[Cell("[x] ", "good"), Cell(row.name, "strong", grow=1), Cell(f" {pace}", "muted")]]

    def empty_text(self) -> str:
        return _("No mailboxes\nThis account has none to watch.")

    def activate(self) -> None:
        self.action_tick()

    def action_tick(self) -> None:
        if (mailbox := self.current) is None:
            return
        if mailbox.name in self.ticked:
            self.ticked.remove(mailbox.name)
        else:
            self.ticked.insert(0 if mailbox.role is MailboxRole.INBOX else len(self.ticked), mailbox.name)
        self.redraw()


class MailboxStep(Step):
    DEFAULT_CSS = "MailboxStep #step RowList { margin: 1 0; }"

    def __init__(self, draft: AccountDraft, mailboxes: Sequence[Mailbox], password: str) -> None:
        account = draft.account
        super().__init__(_("Mailboxes of {account}", account=one_line(account.name)), 3)
        self._draft, self._mailboxes, self._password = draft, mailboxes, password
        names = [mailbox.name for mailbox in mailboxes]
        self._usual = [mailbox.name for mailbox in takes_new_mail(mailboxes)]
        wanted = self._usual if account.watches_every_folder else account.mailboxes
        self._first_ticked = [name for name in wanted if name in names] or names[:1]
        self._list = Mailboxes(list(self._first_ticked), reads_sent=account.read_sent)

    def content(self) -> ComposeResult:
        account = self._draft.account
        found = _("Found the Maildir.") if account.maildir else _("The login works.")
        yield self.text(Cell(f"{found} ", "good"), Cell(_("Which mailboxes should be watched?"), "strong"))
        yield self._list
        first = ngettext(
            "The last {n} day is read first. Mail stays unread and in place.",
            "The last {n} days are read first. Mail stays unread and in place.",
            account.first_sync_days,
        )
        later = _("If you leave the ticks as they are, folders that you make later are watched too.")
        yield self.text(Cell(f"{first} {later}" if account.watches_every_folder else first, "muted"))

    def on_mount(self) -> None:
        self._list.set_rows(self._mailboxes)

    def action_save(self) -> None:
        if not self._list.ticked:
            raise Problem(_("Tick at least one mailbox with {key}.", key=self.session.keymap.key("watched.tick")))
        session, name = self.session, self._draft.account.name
        ticked, is_first = self._list.ticked, not session.settings.accounts
        if ticked != self._first_ticked:
            self._draft = self._draft.having(mailboxes=None if set(ticked) == set(self._usual) else ticked)
        elif not self._draft.account.watches_every_folder:
            self._draft = self._draft.having(mailboxes=ticked)
        save_account(session.home, self._draft)
        self.app.notify(_("Saved {account} in {file}.", account=name, file=session.home.config.name))
        secrets = {name: self._password} if self._password else {}
        dispatch.attempt(self.app, lambda: start_watching(session, secrets))
        if is_first and not session.settings.sinks:
            self.app.push_screen(DestinationStep())
        else:
            self.finish()
