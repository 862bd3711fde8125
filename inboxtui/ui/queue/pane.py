"""The review queue, and its views of what was accepted, snoozed and dismissed."""

from collections.abc import Sequence
from datetime import date
from itertools import chain, islice

from inboxtui.domain import Candidate, Problem
from inboxtui.text import plural
from inboxtui.ui.cells import Cell, Line
from inboxtui.ui.here import MailRef, Subject
from inboxtui.ui.pane import Pane
from inboxtui.ui.queue.arrangement import Arrangement, Heading, Row, Slot
from inboxtui.ui.queue.drawing import candidate_lines, heading_line
from inboxtui.ui.queue.empty import empty_view
from inboxtui.ui.queue.groups import FOLDING, Group, View, placer

_KEPT_CANDIDATES = 500
_POINTLESS = {
    View.QUEUE: {"queue.restore"},
    View.ACCEPTED: {"queue.accept", "queue.snooze"},
    View.SNOOZED: set(),
    View.DISMISSED: {"queue.dismiss", "queue.done", "queue.snooze", "queue.edit", "queue.date"},
}


class QueuePane(Pane[Row]):
    SCOPES = ("queue", "mail", "list")
    NUMBER = 1

    def __init__(self, view: View = View.QUEUE, start_at: int | None = None) -> None:
        super().__init__()
        self._read: dict[int, Candidate] = {}
        self._places: dict[View, int | None] = {}
        self._day: date | None = None
        self.arrangement = self._arrange(view)
        self._start_at = start_at

    def on_mount(self) -> None:
        session = self.session
        session.store_changed.subscribe(self, lambda _: self._follow_store(), immediate=True)
        session.acted.subscribe(self, self._follow_owner, immediate=True)
        session.settings_changed.subscribe(self, lambda _: self._open(self.view))
        session.status_changed.subscribe(self, lambda _: None if self.rows else self.redraw(), immediate=True)
        self._show([self._start_at], reveal=True)

    @property
    def view(self) -> View:
        return self.arrangement.view

    @property
    def current_id(self) -> int | None:
        return self.current.id if isinstance(self.current, Slot) else None

    def label(self) -> str:
        return f"{self.view.title} {len(self.arrangement):,}"

    def title(self) -> Line:
        tabs = [Cell(self.label()) if view is self.view else Cell(view.title, "plain") for view in View]
        return [cell for tab in tabs for cell in (Cell(" · ", "plain"), tab)][1:]

    def note(self) -> str:
        handled = len(self.arrangement.elsewhere) if self.view is View.QUEUE else 0
        notes = [f"filter: {self.arrangement.filter}"] if self.arrangement.filter else []
        notes += [f"{self.session.registry.key('queue.clear_handled')} clears {handled:,} handled elsewhere"] * bool(
            handled
        )
        return " · ".join(notes)

    def pointless(self) -> set[str]:
        """Actions that the footer leaves out here."""
        if self.current_id is None:
            return {action.name for action in self.session.registry.in_scope("queue")} - {
                "queue.next_view",
                "queue.filter",
            }
        return _POINTLESS[self.view]

    def pointed_at(self) -> Subject:
        return self._subject_of([] if self.current_id is None else [self.current_id])

    def subject(self) -> Subject:
        selected = (
            [row.id for row in self.rows if isinstance(row, Slot) and row.id in self.selection]
            if self.selection
            else []
        )
        return self._subject_of(selected) if selected else self.pointed_at()

    def identify(self, row: Row) -> int | None:
        return row.id if isinstance(row, Slot) else None

    def is_stop(self, row: Row) -> bool:
        return isinstance(row, Slot) or row.folded is not None

    def empty_text(self) -> str:
        return empty_view(self.session, self.view, self.arrangement.filter)

    def draw(self, row: Row, width: int) -> Sequence[Line]:
        if isinstance(row, Slot):
            found = self._candidates([row.id])
            return candidate_lines(found[0], width, self.session.now()) if found else [[]]
        key = self.session.registry.key
        hints = [f"{key('queue.read')} shows"] if row.folded else []
        hints += [f"{key('queue.clear_older')} clears"] if row.group is Group.OLDER else []
        hints += [f"{key('queue.date')} sets the day"] if row.group is Group.RELATIVE else []
        return [heading_line(row, " · ".join(hints), width)]

    def back_out(self) -> bool:
        if super().back_out():
            return True
        had_filter = bool(self.arrangement.filter)
        if had_filter:
            self._filter("")
        elif self.view is not View.QUEUE:
            self._open(View.QUEUE)
            return True
        return had_filter

    def action_read(self) -> None:
        if isinstance(self.current, Heading):
            self.arrangement.unfolded ^= {self.current.group}
            self.set_rows(self.arrangement.rows())
        else:
            super().action_read()

    def action_next_view(self, step: int = 1) -> None:
        views = list(View)
        self._open(views[(views.index(self.view) + step) % len(views)])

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
        from inboxtui.ui.dialogs import ask_text

        before = self.arrangement.filter

        def preview(text: str) -> str:
            self._filter(text)
            count = sum(row.count for row in self.rows if isinstance(row, Heading))
            return plural(count, "candidate") if text else "Words from the wording, subject, source or kind."

        text = await ask_text(self.app, "Filter", before, preview=preview, low=True)
        self._filter(before if text is None else text)

    def action_clear_older(self) -> None:
        self._clear(self.arrangement.ids_in(Group.OLDER), "from Older", "There is nothing in Older here.")

    def action_clear_handled(self) -> None:
        ids = self.arrangement.matching(self.arrangement.elsewhere) if self.view is View.QUEUE else []
        self._clear(ids, "handled elsewhere", "Nothing here was answered or trashed elsewhere.")

    def _clear(self, ids: list[int], which: str, otherwise: str) -> None:
        if not ids:
            raise Problem(otherwise)
        self.session.review.dismiss(ids, bulk=True)
        self.session.did(f"Cleared {plural(len(ids), 'candidate')} {which}")

    def _candidates(self, ids: list[int]) -> list[Candidate]:
        if len(self._read) > _KEPT_CANDIDATES:
            self._read.clear()
        if missing := [candidate_id for candidate_id in ids if candidate_id not in self._read]:
            self._read.update((candidate.id, candidate) for candidate in self.session.review.get(missing))
        return [self._read[candidate_id] for candidate_id in ids if candidate_id in self._read]

    def _subject_of(self, ids: list[int]) -> Subject:
        candidates = tuple(self._candidates(ids))
        return Subject(candidates, tuple(dict.fromkeys(MailRef(each.evidence, each.message_id) for each in candidates)))

    def _arrange(self, view: View) -> Arrangement:
        session = self.session
        self._day = session.now().date()
        self._read.clear()
        return Arrangement(session.store, view, placer(self._day, session.settings.extract.fold_below))

    def _open(self, view: View) -> None:
        old = self.arrangement
        self._places[old.view] = self.current_id
        self.arrangement = self._arrange(view)
        self.arrangement.filter, self.arrangement.unfolded = old.filter, old.unfolded
        if view is not old.view:
            self.selection, self.cursor = set(), 0
        self._show([self._places.get(view)])

    def _filter(self, text: str) -> None:
        if text != self.arrangement.filter:
            self.arrangement.filter, self.selection = text, set()
            place, self.cursor = self.current_id, 0
            self._show([place])

    def _survivors(self) -> list[int]:
        """The candidate under the cursor and the one after it, or those that take their places."""
        nearby = chain(self.rows[self.cursor :], reversed(self.rows[: self.cursor]))
        ids = (row.id for row in nearby if isinstance(row, Slot))
        return list(islice((each for each in ids if each in self.arrangement), 2))

    def _follow_store(self) -> None:
        if self._day != self.session.now().date():
            self._open(self.view)
        elif self.arrangement.is_behind():
            self._catch_up()
        else:
            self.redraw()

    def _follow_owner(self, restored: Sequence[int]) -> None:
        """The cursor goes with a candidate that the owner changed, and to one that undo brought back."""
        if self.arrangement.is_behind():
            self.selection = set()
            self._catch_up(restored, by_owner=True)

    def _catch_up(self, restored: Sequence[int] = (), by_owner: bool = False) -> None:
        self._read.clear()
        self.arrangement.take_changes()
        wanted = [each for each in restored if each in self.arrangement]
        near = [] if wanted or (isinstance(self.current, Heading) and not by_owner) else self._survivors()
        is_same = near[:1] == [self.current_id]
        self.arrangement.settle(*([] if by_owner and is_same else near))
        if wanted or near:
            self._show(wanted or near[:1], reveal=bool(wanted) or is_same, steady=not by_owner)
        else:
            self._show_heading()

    def _show_heading(self) -> None:
        """Arrivals leave the cursor on a fold, unless there was nothing else to be on."""
        group = self.current.group if isinstance(self.current, Heading) else None
        had_candidates = any(isinstance(row, Slot) for row in self.rows)
        rows = self.arrangement.rows()
        at = (index for index, row in enumerate(rows) if isinstance(row, Heading) and row.group is group)
        self.set_rows(rows, next(at, 0) if had_candidates else 0, steady=True)

    def _show(self, wanted: Sequence[int | None], reveal: bool = False, steady: bool = False) -> None:
        """Puts the cursor on the first of the wanted candidates that has a row."""
        arrangement = self.arrangement
        if reveal and (group := arrangement.group_of(wanted[0])) in FOLDING:
            arrangement.unfolded.add(group)
        rows, slots = arrangement.rows(), {arrangement.slot_of(each) for each in wanted}
        found = (index for index, row in enumerate(rows) if isinstance(row, Slot) and row in slots)
        self.set_rows(rows, next(found, self.cursor), steady=steady)
