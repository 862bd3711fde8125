"""The review queue, its views of what was accepted, snoozed and dismissed, and what an empty view says."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from itertools import chain

from inboxtui.domain import Address, Candidate, Problem, Status
from inboxtui.engine.worker.requests.status import ConnectionState
from inboxtui.translation import _, current_language, ngettext, number, retell
from inboxtui.ui.queue.candidate_list import CandidateList
from inboxtui.ui.queue.rows import candidate_lines, heading_line
from inboxtui.ui.queue.views import Group, Heading, QueueRow, Slot, View
from inboxtui.ui.session import Session
from inboxtui.ui.widgets.cells import Cell, Line

_POINTLESS = {
    View.QUEUE: {"queue.restore"},
    View.ACCEPTED: {"queue.accept", "queue.snooze"},
    View.SNOOZED: set(),
    View.DISMISSED: {"queue.dismiss", "queue.done", "queue.snooze", "queue.edit", "queue.date"},
}
_UNSEEN = Cell("•", "key")


@lru_cache(maxsize=256)
def _kept_lines(
    _language: str, candidate: Candidate, sender: Address | None, width: int, now: datetime, remarks: tuple[Cell, ...]
) -> list[Line]:
    """Every key draws all the rows in view, and changes few of them."""
    return candidate_lines(candidate, sender, width, now, remarks)


def empty_view(session: Session, view: View, filtered_by: str) -> str:
    key = session.keymap.key
    if filtered_by:
        return _("Nothing matches “{words}”\n{key} drops the filter.", words=filtered_by, key=key("main.back"))
    if view is View.ACCEPTED and session.settings.sinks:
        return _(
            "Nothing accepted yet\n{key} accepts a candidate, which then also goes to your to-do tool.",
            key=key("queue.accept"),
        )
    if view is View.ACCEPTED:
        return _(
            "Nothing accepted yet\n{key} accepts a candidate, which then waits here until it is done.",
            key=key("queue.accept"),
        )
    if view is View.SNOOZED:
        return _(
            "Nothing is snoozed\n{key} puts a candidate aside until a day that you choose. "
            "What you asked of others waits here too.",
            key=key("queue.snooze"),
        )
    if view is View.DISMISSED:
        return _(
            "Nothing dismissed\nWhat you dismiss stays here for a while, and {key} brings it back.",
            key=key("queue.restore"),
        )
    return _empty_queue(session)


def _empty_queue(session: Session) -> str:
    key, status = session.keymap.key, session.status
    stalled = _("The queue is empty\nNew mail is not being read; {key} says why.", key=key("main.problems"))
    if not session.settings.accounts:
        return _(
            "No mail is being watched\n{add} adds an account.\n{browse} imports saved mail or a transcript.",
            add=key("main.accounts"),
            browse=key("main.import"),
        )
    if session.link.problem:
        return stalled
    if status is None or any(account.connection is ConnectionState.CONNECTING for account in status.accounts):
        return _("Connecting…\nWhat your mail asks of you will appear here.")
    if status.model.download and not status.model.reading:
        return _("Getting the models\nThis happens once. Mail is read as soon as they are here.")
    if status.backlog and (status.model.reading or not status.model.problem):
        return ngettext(
            "Reading {n} mail…\nCandidates appear here as they are found.",
            "Reading {n} mails…\nCandidates appear here as they are found.",
            status.backlog,
        )
    if status.backlog or all(account.connection is not ConnectionState.WATCHING for account in status.accounts):
        return stalled
    return _(
        "All clear\nNew mail is being watched. What it asks of you will appear here.\n"
        "{views} shows what you accepted.\n{sweep} lists the mail that gave nothing, to archive it.",
        views=key("queue.next_view"),
        sweep=key("main.sweep"),
    )


class QueuePane(CandidateList):
    SCOPES = ("queue", "mail", "list")
    NUMBER = 1

    def label(self) -> str:
        return f"{self.view.title} {number(len(self.arrangement))}"

    def title(self) -> Line:
        tabs = [Cell(self.label()) if view is self.view else Cell(view.title, "plain") for view in View]
        return [cell for tab in tabs for cell in (Cell(" · ", "plain"), tab)][1:]

    def note(self) -> str:
        key, arrangement, notes = self.session.keymap.key, self.arrangement, []
        if arrangement.filter:
            notes.append(_("filter: {words}", words=arrangement.filter))
        if new := len(self.unseen.marked):
            notes.append(
                ngettext("{key} steps through {n} new", "{key} steps through {n} new", new, key=key("queue.next_new"))
            )
        if settled := len(arrangement.settled):
            notes.append(
                ngettext(
                    "{key} clears {n} settled", "{key} clears {n} settled", settled, key=key("queue.clear_handled")
                )
            )
        return " · ".join(notes)

    def pointless(self) -> set[str]:
        if self.current_id is None:
            return self.session.keymap.names_in("queue", "mail") - {"queue.next_view", "queue.filter"}
        return _POINTLESS[self.view]

    def empty_text(self) -> str:
        return empty_view(self.session, self.view, self.arrangement.filter)

    def badge(self, row: QueueRow) -> Cell | None:
        return _UNSEEN if isinstance(row, Slot) and self.view is View.QUEUE and row.id in self.unseen.marked else None

    def draw(self, row: QueueRow, width: int) -> Sequence[Line]:
        if isinstance(row, Heading):
            return [heading_line(row, self._hint(row), width)]
        for candidate in self.candidates([row.id]):
            remarks = tuple(self._remarks(candidate))
            return _kept_lines(current_language(), candidate, self.sender_of(row), width, self.minute, remarks)
        return [[]]

    def back_out(self) -> bool:
        if super().back_out():
            return True
        if self.arrangement.filter:
            self.filter_by("")
        elif self.view is not View.QUEUE:
            self.open(View.QUEUE)
        else:
            return False
        return True

    def action_read(self) -> None:
        if not isinstance(heading := self.current, Heading):
            super().action_read()
            return
        arrangement, ids = self.arrangement, self.arrangement.ids_in(heading.group)
        if heading.folded:
            arrangement.unfolded.add(heading.group)
        else:
            arrangement.unfolded.discard(heading.group)
            self.unseen.put_away(ids, arrangement.revision)
        self.selection.difference_update(ids)
        self.set_rows(arrangement.rows())

    def action_next_new(self) -> None:
        start = self.cursor + 1 if self.view is View.QUEUE else 0
        if self.view is not View.QUEUE:
            self.open(View.QUEUE)
        rows, marked = self.rows, self.unseen.marked
        for index in chain(range(start, len(rows)), range(min(start - 1, len(rows)))):
            if isinstance(row := rows[index], Slot) and row.id in marked:
                self.move_to(index)
                return
        self.move_to(self.cursor)
        self.app.notify(_("Nothing else here is new or changed."))

    def action_next_view(self, step: int = 1) -> None:
        views = list(View)
        self.open(views[(views.index(self.view) + step) % len(views)])

    def action_previous_view(self) -> None:
        self.action_next_view(-1)

    def action_select_group(self) -> None:
        row = self.current
        group = row.group if isinstance(row, Heading) else self.arrangement.group_of(self.current_id)
        if group:
            ids = set(self.arrangement.ids_in(group))
            self.selection = self.selection - ids if ids <= self.selection else self.selection | ids
            self.arrangement.unfolded.add(group)
            self.set_rows(self.arrangement.rows())

    async def action_filter(self) -> None:
        from inboxtui.ui.widgets.dialogs import ask_text

        before = self.arrangement.filter

        def preview(text: str) -> str:
            self.filter_by(text)
            if not text:
                return _("Words from the wording, subject, sender or kind.")
            count = sum(row.count for row in self.rows if isinstance(row, Heading))
            if self.senders.is_fetching:
                return ngettext(
                    "{n} candidate, and more as senders are fetched",
                    "{n} candidates, and more as senders are fetched",
                    count,
                )
            return ngettext("{n} candidate", "{n} candidates", count)

        self.senders.want(self.arrangement.message_ids())
        text = await ask_text(self.app, _("Filter"), before, preview=preview, low=True)
        self.filter_by(before if text is None else text)

    def action_clear_older(self) -> None:
        if not (ids := self.arrangement.ids_in(Group.OLDER)):
            raise Problem(_("There is nothing in Older here."))
        self.session.review.dismiss(ids, bulk=True)
        self.session.did(ngettext("Cleared {n} candidate from Older", "Cleared {n} candidates from Older", len(ids)))

    def action_clear_handled(self) -> None:
        if not (ids := self.arrangement.matching(self.arrangement.settled)):
            raise Problem(_("Nothing here is settled."))
        cleared = len(self.session.review.clear_settled(ids))
        self.session.did(ngettext("Cleared {n} settled candidate", "Cleared {n} settled candidates", cleared))

    def _hint(self, heading: Heading) -> str:
        key = self.session.keymap.key
        hints = [_("{key} shows", key=key("queue.read"))] if heading.folded else []
        if heading.group is Group.OLDER:
            hints.append(_("{key} clears", key=key("queue.clear_older")))
        elif heading.group is Group.SETTLED:
            hints += [_("{key} clears", key=key("queue.clear_handled"))]
            hints += [_("{key} keeps one open", key=key("queue.restore"))]
        elif heading.group is Group.SUSPECT:
            hints.append(_("may be forged · {key} says why", key=key("queue.read")))
        return " · ".join(hints)

    def _remarks(self, candidate: Candidate) -> list[Cell]:
        waiting = self.session.waiting
        if candidate.revises and candidate.status is Status.PENDING:
            return [Cell(_("{key} updates it", key=self.session.keymap.key("queue.accept")), "key")]
        if candidate.id in waiting.deliveries:
            return [Cell(_("not delivered"), "bad") if waiting.deliveries[candidate.id] else Cell(_("sending"), "key")]
        is_left = candidate.id in waiting.left_alone and not candidate.done_in
        return [Cell(retell(waiting.left_alone[candidate.id]), "muted")] if is_left else []
