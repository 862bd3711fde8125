"""A list of candidates that follows the store, and decides where the cursor goes when they change."""

from collections.abc import Sequence
from datetime import date
from itertools import chain, islice

from textual.geometry import Region
from textual.strip import Strip

from inboxtui.domain import Address, Candidate
from inboxtui.ui.keys.here import MailRef, Subject
from inboxtui.ui.queue.first_fill import FirstFill, has_caught_up
from inboxtui.ui.queue.senders import SenderCache
from inboxtui.ui.queue.unseen import Unseen
from inboxtui.ui.queue.views import FOLDING, Arrangement, Heading, QueueRow, Slot, View
from inboxtui.ui.widgets.pane import Pane

_KEPT_CANDIDATES = 500
_SENDERS_AROUND = 60


class CandidateList(Pane[QueueRow]):
    KEEPS_TOP = True

    def __init__(self, view: View = View.QUEUE, start_at: int | None = None) -> None:
        super().__init__()
        self._read: dict[int, Candidate] = {}
        self._places: dict[View, int | None] = {}
        self._day: date | None = None
        self.unseen, self.senders = Unseen(self.session.store), SenderCache(self, self._take_senders)
        self.arrangement = self._arrange(view)
        self._start_at = start_at
        self._has_shown_rows = False
        self._fill = FirstFill(is_on=view is View.QUEUE and not self.arrangement)

    def on_mount(self) -> None:
        session = self.session
        session.store_changed.subscribe(self, self._follow_store, immediate=True)
        session.settings_changed.subscribe(self, lambda _: self.open(self.view))
        session.status_changed.subscribe(self, lambda _: self._follow_status(), immediate=True)
        session.reachable.subscribe(self, lambda _: self._ask_senders_again())
        self._show([self._start_at], reveal=True)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._has_shown_rows |= bool(self.rows) and self.screen.is_active
        return super().render_lines(crop)

    @property
    def view(self) -> View:
        return self.arrangement.view

    @property
    def current_id(self) -> int | None:
        return self.current.id if isinstance(self.current, Slot) else None

    def pointed_at(self) -> Subject:
        return self._subject_of([] if self.current_id is None else [self.current_id])

    def subject(self) -> Subject:
        selected = (
            [row.id for row in self.rows if isinstance(row, Slot) and row.id in self.selection]
            if self.selection
            else []
        )
        return self._subject_of(selected) if selected else self.pointed_at()

    def identify(self, row: QueueRow) -> int | None:
        return row.id if isinstance(row, Slot) else None

    def is_stop(self, row: QueueRow) -> bool:
        return isinstance(row, Slot) or row.folded is not None

    def candidates(self, ids: list[int]) -> list[Candidate]:
        if len(self._read) > _KEPT_CANDIDATES:
            self._read.clear()
        if missing := [candidate_id for candidate_id in ids if candidate_id not in self._read]:
            self._read.update((candidate.id, candidate) for candidate in self.session.review.get(missing))
        return [self._read[candidate_id] for candidate_id in ids if candidate_id in self._read]

    def sender_of(self, slot: Slot) -> Address | None:
        """If it is not here yet, it is fetched with those of the rows that the cursor may reach next."""
        if not self.senders.is_asked_for(slot.message_id):
            around = self.rows[max(0, self.cursor - _SENDERS_AROUND) : self.cursor + _SENDERS_AROUND]
            self.senders.want(row.message_id for row in (slot, *around) if isinstance(row, Slot))
        return self.senders.known.get(slot.message_id)

    def before_action(self) -> None:
        """A key that crossed with an arrival meets the rows that the owner was looking at."""
        aimed_at = self._fill.hand_over(self.session.now()) if self.rows else []
        if near := [each for each in aimed_at if each in self.arrangement]:
            self.arrangement.close_up(*near)
            self._show(near[:1], reveal=True, steady=True)

    def move_to(self, index: int, direction: int = 1) -> None:
        if self.rows:
            self._fill.hand_over(self.session.now())
        self.take_in_view()
        super().move_to(index, direction)

    def take_in_view(self) -> None:
        """The owner pressed a key, so they have seen the rows in view, and read the one under the cursor."""
        if self.view is not View.QUEUE or not self.unseen.marked:
            return
        if self.display or self._is_in_reader():
            seen = [row.id for row in (*(self.in_view if self.display else ()), self.current) if isinstance(row, Slot)]
            self.unseen.notice(seen, self.arrangement.revision)
            self.unseen.marked.discard(self.current_id or 0)

    def open(self, view: View) -> None:
        self.unseen.save()
        old = self.arrangement
        self._places[old.view] = self.current_id
        self.arrangement = self._arrange(view)
        self.arrangement.filter, self.arrangement.unfolded = old.filter, old.unfolded
        if view is not old.view:
            self.selection, self.cursor = set(), 0
        self._show([self._places.get(view)])
        self.senders.want(self.arrangement.message_ids() if old.filter else ())

    def filter_by(self, text: str) -> None:
        if text != self.arrangement.filter:
            self.arrangement.filter, self.selection = text, set()
            place, self.cursor = self.current_id, 0
            self._show([place])

    def _is_in_reader(self) -> bool:
        return getattr(self.app.focused, "acts_for", None) is self

    def _subject_of(self, ids: list[int]) -> Subject:
        candidates = tuple(self.candidates(ids))
        return Subject(candidates, tuple(dict.fromkeys(MailRef(each.evidence, each.message_id) for each in candidates)))

    def _arrange(self, view: View) -> Arrangement:
        session = self.session
        self._day = session.now().date()
        self._read.clear()
        arrangement = Arrangement(session.store, view, self._day, session.settings.extract.fold_below, self.unseen)
        arrangement.senders = self.senders.searchable
        return arrangement

    def _take_senders(self) -> None:
        if self.arrangement.filter:
            self._show([self.current_id], steady=True)
        else:
            self.redraw()

    def _ask_senders_again(self) -> None:
        self.senders.forget_failures()
        self.senders.want(self.arrangement.message_ids() if self.arrangement.filter else ())
        self.redraw()

    def _survivors(self, without: int | None) -> list[int]:
        """The candidate under the cursor and the one after it, or those that take their places."""
        nearby = (self.rows[at] for at in chain(range(self.cursor, len(self.rows)), reversed(range(self.cursor))))
        ids = (row.id for row in nearby if isinstance(row, Slot) and row.id != without)
        near = list(islice((each for each in ids if each in self.arrangement), 2))
        # Nearly every arrival belongs between the last real row and a fold, so a first sync would be all "Just in".
        return near[:1] if [self.arrangement.group_of(each) in FOLDING for each in near] == [False, True] else near

    def _follow_status(self) -> None:
        if self._fill.is_on and has_caught_up(self.session.status):
            # The status can overtake the news of the last mail's rows.
            self._follow_store(None)
            self._fill.is_on = False
        if not self.rows:
            self.redraw()

    def _follow_store(self, restored: Sequence[int] | None) -> None:
        """The cursor goes with a candidate that the owner edited, and to one that undo brought back."""
        if not self.arrangement.is_behind():
            self.redraw()
        elif restored is None:
            self._catch_up()
        else:
            self.take_in_view()
            self.selection = set()
            self._catch_up(restored, by_owner=True)
        if self._day != self.session.now().date():
            self.open(self.view)

    def _catch_up(self, restored: Sequence[int] = (), by_owner: bool = False) -> None:
        before = self._read.get(self.current_id or 0)
        if by_owner or (self.rows and self._is_in_reader()):
            self._fill.hand_over(self.session.now())
        for changed in self.arrangement.take_changes():
            self._read.pop(changed, None)
        self.selection = {each for each in self.selection if each in self.arrangement}
        is_behind_set_up = not (self._has_shown_rows or self.screen.is_active or by_owner or self._start_at)
        if is_behind_set_up or (self._fill.is_on and self.view is View.QUEUE):
            # The owner has not begun, so they will start at the top.
            if self.current_id is not None and self.display and self.screen.is_active:
                self._fill.leave(self._survivors(without=None), self.session.now())
            self.arrangement.settle()
            self.set_rows(self.arrangement.rows(), 0)
            return
        # Marked as done, a candidate stays in its view but leaves the cursor behind.
        is_decided = before and [each.status for each in self.candidates([before.id])] != [before.status]
        wanted = [each for each in restored if each in self.arrangement]
        rests_on_fold = isinstance(self.current, Heading) and not by_owner
        near = [] if wanted or rests_on_fold else self._survivors(without=self.current_id if is_decided else None)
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
        if reveal:
            arrangement.reveal(wanted[0])
        rows, ids = arrangement.rows(), {each for each in wanted if each in arrangement}
        found = (index for index, row in enumerate(rows) if isinstance(row, Slot) and row.id in ids)
        self.set_rows(rows, next(found, self.cursor) if ids else self.cursor, steady=steady)
