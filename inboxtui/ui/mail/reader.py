"""Shows a mail and its thread, live from the server. Showing it never marks it as read."""

import asyncio
import contextlib
import sys
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from textual.message import Message

from inboxtui.domain import Candidate, Location, Problem
from inboxtui.engine.worker.requests.browse import MAX_THREAD, OpenedMail, ReadMail, ReadThread
from inboxtui.text import one_line
from inboxtui.translation import _, retell
from inboxtui.ui.keys.here import MailRef, Subject
from inboxtui.ui.mail.layout import card, mail_lines, placeholder, thread_lines, trimmed
from inboxtui.ui.session import session_of, start
from inboxtui.ui.widgets.canvas import TextView
from inboxtui.ui.widgets.cells import Cell, Line, ruled, wrap
from inboxtui.ui.widgets.row_list import RowList

# A cursor that is only passing over a mail should not fetch it.
_DWELL_SECONDS = 0.08
_THREAD_DWELL_SECONDS = 0.2
_DOCUMENT_DWELL_SECONDS = 1
_KEPT_MAILS = 16
_MAX_MEASURE = 110


class ReaderPane(TextView):
    SCOPES = ("reader", "list")

    class Closed(Message):
        pass

    def __init__(self, acts_for: RowList[Any], classes: str = "") -> None:
        super().__init__(classes=classes)
        self.acts_for = acts_for
        """The list that the mail is from. Its actions work from here too."""
        self._shown = Subject()
        self._kept: dict[Location | int, OpenedMail] = {}
        self._thread: list[OpenedMail] = []
        """Never kept, since it grows."""
        self._problem = ""
        self._has_scrolled = False

    def on_mount(self) -> None:
        session_of(self).reachable.subscribe(self, lambda _none: self._fetch() if self._problem else None)

    def on_focus(self) -> None:
        if self._mail:
            start(self, partial(self._read, self._shown.mails[0]), "read")

    def show(self, subject: Subject) -> None:
        before, self._shown = self._shown, subject
        targets = [[mail.target for mail in each.mails] for each in (subject, before)]
        if targets[0] != targets[1] or _news(subject) != _news(before):
            self._fetch()
        elif subject != before:
            self.redraw(rewind=subject.candidates != before.candidates)

    def subject(self) -> Subject:
        sender = self._mail.message.headers.sender if self._mail else None
        if not sender:
            return self._shown
        return replace(self._shown, mails=(replace(self._shown.mails[0], sender=sender.email),))

    def pointless(self) -> set[str]:
        return (
            {"queue.select", "queue.filter", "queue.next_view", "messages.select", "messages.search"}
            | (set() if self._mail and self._mail.message.links else {"reader.links"})
            | (set() if self._mail and self._mail.message.attachments else {"reader.attachments"})
        )

    def compose_lines(self, width: int) -> list[Line]:
        width, now = min(width, _MAX_MEASURE), session_of(self).now()
        candidate = next(iter(self._shown.candidates), None)
        lines = list(card(candidate, width, session_of(self))) if candidate else []
        if self._mail:
            lines += self._in_thread(self._mail, candidate, width, now)
        elif self._shown.mails:
            remark = Cell(retell(self._problem), "warn") if self._problem else Cell(_("Fetching the mail…"), "muted")
            lines += placeholder(self._shown.mails[0].subject, remark, width)
        else:
            lines += [[], [Cell(_("The mail under the cursor shows here, and stays unread."), "muted")]]
        return lines

    def _in_thread(self, mail: OpenedMail, candidate: Candidate | None, width: int, now: datetime) -> list[Line]:
        later = self._later()
        lines = list(thread_lines(later, mail.row.subject, width, now))
        own = list(mail_lines(mail, candidate.finding.text if candidate else "", width, now))
        if later:
            lines.append(ruled([Cell(_("The mail that this row is from"), "muted")], "", width))
        rest = self._thread[len(later) :]
        heading: list[Line] = [[], [Cell(_("In the same thread, newest first"), "muted")]] if rest else []
        remark = Cell(_("Only the latest {n} other mails of a thread are shown.", n=MAX_THREAD), "warn")
        cut = wrap([remark], width) if len(self._thread) >= MAX_THREAD else []
        return [*lines, *own, *heading, *thread_lines(rest, mail.row.subject, width, now), *cut]

    def redraw(self, rewind: bool = False) -> None:
        super().redraw(rewind)
        # The view opens at the marked sentence, which would leave a warning or the latest word out of sight.
        is_told = any(candidate.suspect or candidate.news for candidate in self._shown.candidates)
        if rewind and (is_told or self._later() or (self._mail and self._mail.message.unread)):
            super().step(-sys.maxsize)

    def _later(self) -> list[OpenedMail]:
        """What has been said since a candidate's mail. A mail that was chosen from a list has nothing over it."""
        if not (self._mail and self._shown.candidates):
            return []
        return [other for other in self._thread if other.row.date.timestamp() > self._mail.row.date.timestamp()]

    def step(self, steps: int) -> None:
        self._has_scrolled = True
        super().step(steps)

    def action_onward(self) -> None:
        self.action_page_down()

    def action_next(self) -> None:
        self.acts_for.action_down()

    def action_previous(self) -> None:
        self.acts_for.action_up()

    def action_close(self) -> None:
        self.post_message(self.Closed())

    async def action_links(self) -> None:
        from inboxtui.ui.mail.link import show_link
        from inboxtui.ui.widgets.dialogs import Choice, choose

        if not self._mail or not self._mail.message.links:
            raise Problem(_("This mail has no links."))
        choices = [
            Choice(link.url, link.url, "" if link.label == link.url else link.label[:24])
            for link in self._mail.message.links
        ]
        if url := await choose(self.app, _("Copy a link"), choices):
            show_link(self.app, _("The link leads to:"), url)

    @property
    def _mail(self) -> OpenedMail | None:
        return self._kept.get(self._shown.mails[0].target) if self._shown.mails else None

    def _fetch(self) -> None:
        self._problem, self._thread, self._has_scrolled = "", [], False
        self.redraw(rewind=True)
        self.workers.cancel_group(self, "read")
        if self._shown.mails:
            start(self, partial(self._read, self._shown.mails[0]), "read")

    async def _read(self, ref: MailRef) -> None:
        if not self._mail:
            await self._read_mail(ref)
        if mail := self._mail:
            await asyncio.sleep(0 if self.has_focus else _THREAD_DWELL_SECONDS)
            headers = mail.message.headers
            request = ReadThread(
                mail.row.location, headers.message_id, headers.references, _news(self._shown), search=self.has_focus
            )
            with contextlib.suppress(Problem):
                self._thread = await session_of(self).ask(request) or []
            if self._thread:
                self.redraw(rewind=not self._has_scrolled)
            if mail.message.attachments and not mail.has_documents:
                await self._try_documents(ref)

    async def _try_documents(self, ref: MailRef) -> None:
        """Only reading the attachments tells which of them cannot be read, and that is too slow to wait for."""
        await asyncio.sleep(0 if self.has_focus else _DOCUMENT_DWELL_SECONDS)
        with contextlib.suppress(Problem):
            self._kept[ref.target] = trimmed(await session_of(self).ask(ReadMail(ref.target, documents=True)))
            self.redraw(rewind=not self._has_scrolled)

    async def _read_mail(self, ref: MailRef) -> None:
        await asyncio.sleep(0 if self.has_focus else _DWELL_SECONDS)
        try:
            self._kept[ref.target] = trimmed(await session_of(self).ask(ReadMail(ref.target)))
        except Problem as problem:
            self._problem = one_line(str(problem))
        if len(self._kept) > _KEPT_MAILS:
            del self._kept[next(iter(self._kept))]
        self.redraw(rewind=True)
        session_of(self).status_changed.publish(None)


def _news(subject: Subject) -> tuple[int, ...]:
    return tuple(candidate.news_message_id for candidate in subject.candidates[:1] if candidate.news_message_id)
