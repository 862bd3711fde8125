"""The message list: one mailbox, or a search of it, with headers fetched only for the rows that have been in view."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache

from inboxtui.domain import Problem
from inboxtui.engine.worker.requests.browse import FetchRows, MailboxRow, MailRow, OpenListing, SearchedHeadersOnly
from inboxtui.store.messages import Messages
from inboxtui.text import one_line
from inboxtui.translation import _, current_language, number, retell
from inboxtui.ui.keys.here import Subject
from inboxtui.ui.mail.refresher import Refresher, stale_mailboxes
from inboxtui.ui.mail.rows import mail_line, refer_to
from inboxtui.ui.session import Notice, Session
from inboxtui.ui.widgets.cells import Cell, Line
from inboxtui.ui.widgets.pane import Pane

_MARGIN = 10
_MAX_ROWS = 2000


@lru_cache(maxsize=256)
def _kept_line(_language: str, mail: MailRow, width: int, now: datetime) -> Line:
    """Every key draws all the rows in view, and changes few of them."""
    return mail_line(mail, width, now)


class Listing:
    def __init__(self, session: Session, account: str, mailbox: str, search: str = "") -> None:
        self._session, self.account, self.mailbox, self.search = session, account, mailbox, search
        self.keys: list[str] = []
        """Newest first."""
        self.rows: dict[str, MailRow] = {}
        self.is_open = False
        self._fresh: set[str] = set()
        self._looked_up: set[str] = set()
        self._edits = 0

    async def open(self) -> None:
        """Lists the keys again. Rows already fetched stay on screen until newer ones replace them."""
        edits = self._edits
        keys = await self._session.ask(OpenListing(self.account, self.mailbox, self.search), self._warn) or []
        if edits == self._edits:
            self.keys, self.is_open, self._fresh = keys, True, set()

    def _warn(self, _event: SearchedHeadersOnly) -> None:
        if not self.is_open:
            said = _("The server refused this search, so only senders, recipients and subjects were searched.")
            self._session.say(Notice(said, "warning"))

    def row(self, key: str) -> MailRow | None:
        """With the outcome as the store now has it, which spares asking the server about each mail that is handled."""
        if (row := self.rows.get(key)) and key not in self._looked_up:
            self._looked_up.add(key)
            if stored := Messages(self._session.store).at(row.location):
                row = self.rows[key] = replace(row, message_id=stored.id, outcome=stored.outcome, reason=stored.reason)
        return row

    def forget_outcomes(self) -> None:
        self._looked_up = set()

    def is_fresh(self, key: str) -> bool:
        return key in self._fresh

    async def fetch_around(self, index: int, height: int, keep: Collection[object]) -> None:
        near = self.keys[max(0, index - height - _MARGIN) : index + height + _MARGIN]
        wanted, edits = tuple(key for key in near if key not in self._fresh), self._edits
        if not wanted:
            return
        fresh = self._fresh
        rows = await self._session.ask(FetchRows(self.account, self.mailbox, wanted)) or []
        if edits != self._edits:
            return
        if len(self.rows) > _MAX_ROWS:
            self.rows = {key: row for key, row in self.rows.items() if key in keep or key in near}
            fresh.intersection_update(self.rows)
        self.rows.update((row.location.key, row) for row in rows)
        fresh.update(wanted)
        self.forget_outcomes()
        if gone := set(wanted) - {row.location.key for row in rows}:
            self.keys = [key for key in self.keys if key not in gone]

    def remove(self, keys: Collection[str]) -> None:
        self._edits += 1
        self.keys = [key for key in self.keys if key not in keys]

    def amend(self, keys: Collection[str], change: Callable[[MailRow], MailRow]) -> None:
        """Shows a change before the server has made it. Answers that were asked for before it are dropped."""
        self._edits += 1
        self.rows.update({key: change(self.rows[key]) for key in keys if key in self.rows})


class MessageList(Pane[str]):
    """Its rows are the source's keys."""

    SCOPES = ("messages", "mail", "list")
    NUMBER = 3

    def __init__(self, known_mailboxes: Mapping[str, list[MailboxRow]]) -> None:
        super().__init__()
        self.known_mailboxes = known_mailboxes
        self.listing: Listing | None = None
        self._problem = self._start_at = ""
        self._stamp: tuple[int, date] | None = None
        self._keys = Refresher(self, self._fetch_keys)
        self._headers = Refresher(self, self._fetch_headers, rest=0.05)

    def on_mount(self) -> None:
        self.session.events.subscribe(self, self._hear)
        self.session.store_changed.subscribe(self, lambda _: self._follow_store(), immediate=True)
        self.session.reachable.subscribe(self, lambda _: self.list_again())

    def set_in_view(self, in_view: bool) -> None:
        self._keys.set_in_view(in_view)
        self._headers.set_in_view(in_view)

    def open(self, account: str, mailbox: str, search: str = "", start_at: str = "") -> None:
        self._start_at = start_at
        self.listing, self._problem, self.selection = Listing(self.session, account, mailbox, search), "", set()
        self.set_rows([], 0)
        self._keys.restart()
        self._headers.restart()

    def list_again(self) -> None:
        self._keys.ask()

    def close(self) -> None:
        self.listing = None
        self.set_rows([], 0)

    @property
    def place(self) -> str:
        return self.current or self._start_at

    def label(self) -> str:
        return one_line(self.listing.mailbox, 24) if self.listing else _("Messages")

    def title(self) -> Line:
        if self.listing and len(self.session.settings.accounts) > 1:
            return [Cell(self.label()), Cell(f" · {self.listing.account}", "plain")]
        return super().title()

    def note(self) -> str:
        search = [_("search: {text}", text=self.listing.search)] if self.listing and self.listing.search else []
        return " · ".join(
            search
            + (
                [_("{place} of {total}", place=number(self.cursor + 1), total=number(len(self.rows)))]
                if self.rows
                else []
            )
        )

    def pointed_at(self) -> Subject:
        return self._subject_of([] if self.current is None else [self.current])

    def subject(self) -> Subject:
        return self._subject_of(self._keys_at_hand())

    def mails_at_hand(self) -> list[MailRow]:
        return self._mails(self._keys_at_hand())

    def identify(self, row: str) -> str:
        return row

    def pointless(self) -> set[str]:
        return set() if self.rows else self.session.keymap.names_in("messages", "mail") - {"messages.search"}

    def empty_text(self) -> str:
        listing, key = self.listing, self.session.keymap.key
        if listing is None:
            return _("No mailbox is open\n{key} lists them.", key=key("main.mailboxes"))
        if self._problem:
            return _("{mailbox} cannot be shown\n{reason}", mailbox=self.label(), reason=retell(self._problem))
        if not listing.is_open:
            return "\n" + (_("Searching…") if listing.search else _("Loading…"))
        if listing.search:
            return _(
                "No mail matches “{text}”\n{key} shows the whole mailbox.", text=listing.search, key=key("main.back")
            )
        return _("{mailbox} is empty\nMail that arrives will appear here.", mailbox=self.label())

    def draw(self, row: str, width: int) -> list[Line]:
        assert self.listing
        if not self.listing.is_fresh(row):
            self._headers.ask()
        mail = self.listing.row(row)
        return [_kept_line(current_language(), mail, width, self.minute) if mail else [Cell("   …", "faint")]]

    def back_out(self) -> bool:
        if super().back_out():
            return True
        if self.listing and self.listing.search:
            self.open(self.listing.account, self.listing.mailbox)
            return True
        return False

    async def action_search(self) -> None:
        from inboxtui.ui.widgets.dialogs import ask_text

        if listing := self.listing:
            example = 'lease from:dana subject:"next week"'
            search = await ask_text(
                self.app, _("Search {mailbox}", mailbox=listing.mailbox), listing.search, placeholder=example
            )
            if search is not None:
                self.open(listing.account, listing.mailbox, search)

    def _keys_at_hand(self) -> list[str]:
        selected = [key for key in self.rows if key in self.selection] if self.selection else []
        return selected or ([] if self.current is None else [self.current])

    def _mails(self, keys: list[str]) -> list[MailRow]:
        return [self.listing.rows[key] for key in keys if key in self.listing.rows] if self.listing else []

    def _subject_of(self, keys: list[str]) -> Subject:
        mailbox = (self.listing.account, self.listing.mailbox) if self.listing else None
        return Subject(mails=tuple(map(refer_to, self._mails(keys))), mailbox=mailbox)

    def _follow_store(self) -> None:
        """Outcomes are the worker's to write, so a decision in the queue changes no row here."""
        stamp = self.session.store.data_version(), self.session.now().date()
        if self.listing and stamp != self._stamp:
            self._stamp = stamp
            self.listing.forget_outcomes()
            self.redraw()

    def _hear(self, event: object) -> None:
        if self.listing and (self.listing.account, self.listing.mailbox) in stale_mailboxes(event):
            self.list_again()

    async def _fetch_keys(self) -> None:
        if listing := self.listing:
            # A listing taken while a change is on its way would bring back the row that the change removed.
            async with self.session.changing:
                pass
            try:
                await listing.open()
                self._problem = ""
            except Problem as problem:
                self._problem = one_line(str(problem))
            self.show_listing()

    async def _fetch_headers(self) -> None:
        if (listing := self.listing) and not self._problem:
            try:
                await listing.fetch_around(self.cursor, self.size.height, keep=self.selection)
            except Problem as problem:
                self._problem = one_line(str(problem))
            self.show_listing()

    def show_listing(self) -> None:
        """The cursor stays on its mail, or goes to the next one that is still there."""
        keys = self.listing.keys if self.listing else []
        cursor = self.cursor
        if keys is not self.rows:
            onward = self.rows[self.cursor : self.cursor + 200] or [self._start_at]
            cursor = next((keys.index(key) for key in onward if key in keys), cursor)
        self.set_rows(keys, cursor, steady=keys[cursor : cursor + 1] == [self.current])
