"""The queue's views, their groups, and one view's candidates in order.

A view follows the store by revision, so a key costs the same in any size of queue.
"""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import Enum
from functools import partial
from math import inf
from typing import NamedTuple

from inboxtui.domain import Status
from inboxtui.engine.queue.review import Review
from inboxtui.store.database import Store
from inboxtui.store.outline import Outline
from inboxtui.text import fold
from inboxtui.translation import N_, pgettext
from inboxtui.ui.queue.unseen import Unseen


class View(Enum):
    QUEUE = (Status.PENDING,)
    ACCEPTED = (Status.ACCEPTED, Status.DONE)
    SNOOZED = (Status.SNOOZED,)
    DISMISSED = (Status.DISMISSED,)

    @property
    def title(self) -> str:
        return {
            View.QUEUE: pgettext("view", "Queue"),
            View.ACCEPTED: pgettext("view", "Accepted"),
            View.SNOOZED: pgettext("view", "Snoozed"),
            View.DISMISSED: pgettext("view", "Dismissed"),
        }[self]


class Group(Enum):
    """In the order shown."""

    JUST_IN = N_("Just in")
    OVERDUE = N_("Overdue")
    TODAY = N_("Today")
    WEEK = N_("This week")
    LATER = N_("Later")
    UNDATED = N_("Undated")
    SETTLED = N_("Settled")
    SUSPECT = N_("Suspect")
    UNLIKELY = N_("Less likely")
    OLDER = N_("Older")
    DONE = N_("Done")
    SNOOZED = N_("Back in the queue soonest")
    WAITING = N_("Waiting for an answer")
    DISMISSED = N_("Latest first")

    # Enum's own is written in Python, and this one runs for every candidate.
    __hash__ = object.__hash__


FOLDING = frozenset({Group.UNLIKELY, Group.OLDER})
_DATED = (Group.OVERDUE, Group.TODAY, Group.WEEK, Group.LATER)
_GROUPS = {group.name.lower(): group for group in Group}
"""By the names that the store gives them."""


class Slot(NamedTuple):
    """A candidate's row. Slots sort into the order of their group."""

    lead: float
    """The best rank among its mail's rows in the group, which keeps those together."""
    message_id: int
    rank: float
    id: int


_new_slot = partial(tuple.__new__, Slot)
"""Slot's own constructor is written in Python, and the first frame waits for every slot."""
_Seat = tuple[Group, Slot]


def _together(alone: Collection[_Seat]) -> Iterator[_Seat]:
    """A row with a day stays in that day's group. One with none follows the mail's most urgent row."""
    leads: dict[Group, float] = {}
    for group, slot in alone:
        leads[group] = min(slot.rank, leads.get(group, inf))
    host = next((group for group in _DATED if group in leads), Group.UNDATED)
    for own, (_lead, message_id, rank, candidate_id) in alone:
        group = host if own is Group.UNDATED else own
        yield group, Slot(leads[group], message_id, rank if group is own else inf, candidate_id)


@dataclass(frozen=True)
class Heading:
    group: Group
    count: int
    folded: bool | None
    """Whether it hides any row. None for a group that does not fold."""


QueueRow = Slot | Heading


class Arrangement:
    def __init__(self, store: Store, view: View, today: date, fold_below: float, unseen: Unseen | None = None) -> None:
        self.view = view
        self.unfolded: set[Group] = set()
        self.filter = ""
        self.senders: Mapping[int, str] = {}
        """By message id, as folded text."""
        self._unseen = unseen if unseen and view is View.QUEUE else Unseen(store)
        self._review, self._outline = Review(store), Outline(store)
        self._placements = partial(self._outline.placements, view.value, today, fold_below)
        self._texts: dict[int, str] = {}
        self._texts_revision = -1
        self._load()

    def __len__(self) -> int:
        return len(self._seats)

    def __contains__(self, candidate_id: object) -> bool:
        return candidate_id in self._mail_of

    def _load(self) -> None:
        self.revision = self._review.revision()
        self._groups: dict[Group, list[Slot]] = {group: [] for group in Group}
        self._displaced: dict[int, _Seat] = {}
        """Where candidates belong that were kept away from there, so as not to move under the cursor."""
        self._mail_of: dict[int, int] = {}
        self.settled: set[int] = set()
        self._seats, novel = self._read()
        for group, slot in self._seats.values():
            self._groups[group].append(slot)
        for slots in self._groups.values():
            slots.sort()
        self._unseen.add(novel)
        self._unseen.marked.intersection_update(self._mail_of)

    def _read(self, message_ids: Collection[int] | None = None) -> tuple[dict[int, _Seat], list[int]]:
        """Where the candidates of these mails, or of all, belong; and those of them that are new or changed."""
        seats, mail_of, novel = {}, {}, []
        for candidate_id, message_id, group, rank, is_novel in self._placements(message_ids):
            seats[candidate_id] = _GROUPS[group], _new_slot((rank, message_id, rank, candidate_id))
            mail_of[candidate_id] = message_id
            if is_novel:
                novel.append(candidate_id)
            if group == "settled":
                self.settled.add(candidate_id)
        self._mail_of.update(mail_of)
        if self.view is View.QUEUE:
            sizes, siblings = Counter(mail_of.values()), defaultdict(list)
            for candidate_id, message_id in mail_of.items():
                if sizes[message_id] > 1:
                    siblings[message_id].append(seats[candidate_id])
            seats.update((seat[1].id, seat) for alone in siblings.values() for seat in _together(alone))
        return seats, novel

    def is_behind(self) -> bool:
        return self._review.revision() != self.revision

    def take_changes(self) -> list[int]:
        """Drops what has left the view, and returns the ids of all that changed. The rest wait for `settle`."""
        since, self.revision = self.revision, self._review.revision()
        changed = self._outline.changed_since(since, until=self.revision)
        self.settled.difference_update(changed)
        earlier_mails = {self._mail_of.pop(each) for each in changed if each in self._mail_of}
        seats, novel = self._read(earlier_mails.union(changed.values()))
        self._unseen.add(changed.keys() & novel)
        self._displaced.update(seats)
        for gone in changed.keys() - seats.keys():
            self._unseen.marked.discard(gone)
            self._displaced.pop(gone, None)
            self._take_out(gone)
        # A candidate that undo deleted takes a revision and leaves no row that has it.
        if len(changed) != self.revision - since and len(self._mail_of) > sum(map(self._review.count, self.view.value)):
            self._load()
        return list(changed)

    def settle(self, current: int | None = None, following: int | None = None) -> None:
        """Puts candidates where they belong, except that the two given stay put and nothing comes between them."""
        is_reading_arrivals = self.group_of(current) is Group.JUST_IN
        for candidate_id, seat in list(self._displaced.items()):
            is_held = self.group_of(candidate_id) is Group.JUST_IN
            if candidate_id in (current, following) or (is_held and is_reading_arrivals):
                continue
            if not self._lies_between(seat, current, following):
                self._put(*self._displaced.pop(candidate_id))
            elif not is_held:
                self._put(Group.JUST_IN, seat[1]._replace(lead=-self.revision))

    def close_up(self, current: int, following: int | None = None) -> None:
        """Takes out from between the two what was already put there."""
        seats = self._seats.items()
        self._displaced.update((each, seat) for each, seat in seats if self._lies_between(seat, current, following))
        self.settle(current, following)

    def group_of(self, candidate_id: int | None) -> Group | None:
        return self._seats[candidate_id][0] if candidate_id in self._seats else None

    def ids_in(self, group: Group) -> list[int]:
        return [slot.id for slot in self._matching(group)]

    def message_ids(self) -> list[int]:
        return list(dict.fromkeys(self._mail_of.values()))

    def reveal(self, candidate_id: int | None) -> None:
        """Opens the fold that hides it, if one does."""
        if (group := self.group_of(candidate_id)) in FOLDING and candidate_id not in self._unseen.exposed:
            self.unfolded.add(group)

    def rows(self) -> list[QueueRow]:
        rows: list[QueueRow] = []
        for group in Group:
            if slots := self._matching(group):
                # A filter looks inside folds: what it finds must not stay hidden.
                shown, folds = slots, group in FOLDING and not self.filter
                if folds and group not in self.unfolded:
                    shown = [slot for slot in slots if slot.id in self._unseen.exposed]
                rows.append(Heading(group, len(slots), len(shown) < len(slots) if folds else None))
                rows += shown
        return rows

    def matching(self, ids: Collection[int]) -> list[int]:
        """Those of the ids that the filter lets through."""
        terms, texts, senders, mail_of = fold(self.filter).split(), self._texts, self.senders, self._mail_of
        if terms and self._texts_revision != self.revision:
            changed = self._outline.searchable(self.view.value, self._texts_revision)
            texts.update((candidate_id, fold(text)) for candidate_id, text in changed)
            self._texts_revision = self.revision
        found = list(ids)
        for term in terms:
            found = [each for each in found if term in texts.get(each, "") or term in senders.get(mail_of[each], "")]
        return found

    def _matching(self, group: Group) -> list[Slot]:
        slots = self._groups[group]
        if not self.filter:
            return slots
        return [self._seats[candidate_id][1] for candidate_id in self.matching([slot.id for slot in slots])]

    def _lies_between(self, seat: _Seat, first: int | None, second: int | None) -> bool:
        if first not in self._seats or second not in self._seats:
            return False
        order = list(Group)
        before, this, after = (
            (order.index(group), slot) for group, slot in (self._seats[first], seat, self._seats[second])
        )
        return before < this < after

    def _put(self, group: Group, slot: Slot) -> None:
        self._take_out(slot.id)
        self._seats[slot.id] = group, slot
        insort(self._groups[group], slot)

    def _take_out(self, candidate_id: int) -> None:
        if candidate_id in self._seats:
            group, slot = self._seats.pop(candidate_id)
            del self._groups[group][bisect_left(self._groups[group], slot)]
