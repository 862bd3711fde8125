"""Shows a mail, live from the server. Showing it never marks it as read."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from textual.message import Message

from inboxtui.domain import Location, Problem
from inboxtui.engine.browsing.requests import OpenedMail, ReadMail
from inboxtui.text import one_line
from inboxtui.ui.background import start
from inboxtui.ui.cells import Cell, Line
from inboxtui.ui.here import MailRef, Subject
from inboxtui.ui.mail import document
from inboxtui.ui.rows import RowList
from inboxtui.ui.session import session_of
from inboxtui.ui.sheet import Sheet

# A cursor that is only passing over a mail should not fetch it.
_DWELL_SECONDS = 0.08
_KEPT_MAILS = 16
_MAX_MEASURE = 110


class Reader(Sheet):
    SCOPES = ("reader", "list")

    class Closed(Message):
        pass

    def __init__(self, acts_for: RowList[Any], classes: str = "") -> None:
        super().__init__(classes=classes)
        self.acts_for = acts_for
        """The list that the mail is from. Its actions work from here too."""
        self._shown = Subject()
        self._kept: dict[Location | int, OpenedMail] = {}
        self._problem = ""

    def on_mount(self) -> None:
        session_of(self).reachable.subscribe(self, lambda _: self._fetch() if self._problem else None)

    def show(self, subject: Subject) -> None:
        before, self._shown = self._shown, subject
        if [mail.target for mail in subject.mails] != [mail.target for mail in before.mails]:
            self._fetch()
        elif subject != before:
            self.redraw(rewind=subject.candidates != before.candidates)

    def subject(self) -> Subject:
        sender = self._mail.message.headers.sender if self._mail else None
        if not sender:
            return self._shown
        return replace(self._shown, mails=(replace(self._shown.mails[0], sender=sender.email),))

    def pointless(self) -> set[str]:
        return {"queue.select", "queue.filter", "queue.next_view", "messages.select", "messages.search"} | (
            set() if self._mail and self._mail.message.links else {"reader.links"}
        )

    def compose_lines(self, width: int) -> list[Line]:
        width, now = min(width, _MAX_MEASURE), session_of(self).now()
        candidate = next(iter(self._shown.candidates), None)
        lines = list(document.card(candidate, width, now)) if candidate else []
        if self._mail:
            lines += document.mail_lines(self._mail, candidate.finding.text if candidate else "", width, now)
        elif self._shown.mails:
            remark = Cell(self._problem, "warn") if self._problem else Cell("Fetching the mail…", "muted")
            lines += document.placeholder(self._shown.mails[0].subject, remark, width)
        else:
            lines += [[], [Cell("The mail under the cursor shows here, and stays unread.", "muted")]]
        return lines

    def action_onward(self) -> None:
        self.action_page_down()

    def action_next(self) -> None:
        self.acts_for.action_down()

    def action_previous(self) -> None:
        self.acts_for.action_up()

    def action_close(self) -> None:
        self.post_message(self.Closed())

    async def action_links(self) -> None:
        from inboxtui.ui.dialogs import Choice, choose

        if not self._mail or not self._mail.message.links:
            raise Problem("This mail has no links.")
        choices = [
            Choice(link.url, link.url, "" if link.label == link.url else link.label[:24])
            for link in self._mail.message.links
        ]
        if url := await choose(self.app, "Copy a link", choices):
            self.app.copy_to_clipboard(url)
            self.app.notify(f"Copied, if your terminal allows it: {url}")

    @property
    def _mail(self) -> OpenedMail | None:
        return self._kept.get(self._shown.mails[0].target) if self._shown.mails else None

    def _fetch(self) -> None:
        self._problem = ""
        self.redraw(rewind=True)
        self.workers.cancel_group(self, "read")
        if self._shown.mails and not self._mail:
            start(self, partial(self._read, self._shown.mails[0]), "read")

    async def _read(self, ref: MailRef) -> None:
        await asyncio.sleep(0 if self.has_focus else _DWELL_SECONDS)
        try:
            self._kept[ref.target] = document.trimmed(await session_of(self).ask(ReadMail(ref.target)))
        except Problem as problem:
            self._problem = one_line(str(problem))
        if len(self._kept) > _KEPT_MAILS:
            del self._kept[next(iter(self._kept))]
        self.redraw(rewind=True)
        session_of(self).status_changed.publish(None)
