"""The queue's views, and which group of a view a candidate belongs in."""

from collections.abc import Callable
from datetime import date, timedelta
from enum import Enum

from inboxtui.domain import Kind, Status
from inboxtui.store.outline import Mark

_WEEK = 7


class View(Enum):
    QUEUE = (Status.PENDING,)
    ACCEPTED = (Status.ACCEPTED, Status.DONE)
    SNOOZED = (Status.SNOOZED,)
    DISMISSED = (Status.DISMISSED,)

    @property
    def title(self) -> str:
        return self.name.capitalize()


class Group(Enum):
    """In the order shown."""

    JUST_IN = "Just in"
    OVERDUE = "Overdue"
    TODAY = "Today"
    RELATIVE = "Relative deadline"
    WEEK = "This week"
    LATER = "Later"
    UNDATED = "Undated"
    UNLIKELY = "Less likely"
    OLDER = "Older"
    DONE = "Done"
    SNOOZED = "Back in the queue soonest"
    DISMISSED = "Latest first"

    # Enum's own is written in Python, and this one runs for every candidate.
    __hash__ = object.__hash__


FOLDING = frozenset({Group.UNLIKELY, Group.OLDER})

Placement = tuple[Group, float]
"""A group, and a rank within it."""


def placer(today: date, fold_below: float) -> Callable[[Mark], Placement]:
    day, week_ago, week_on = (str(today + timedelta(days)) for days in (0, -_WEEK, _WEEK))
    pending, accepted, event = str(Status.PENDING), str(Status.ACCEPTED), str(Kind.EVENT)

    def is_older(mark: Mark) -> bool:
        if mark.kind == event and mark.due and max(mark.due, mark.ends or "") < day:
            return True
        # A bill that is due soon, or only just was, matters however old its mail is.
        was_old = mark.first_sync and mark.found_day - mark.sent_day > _WEEK
        return bool(was_old and (not mark.due or mark.due < week_ago))

    def place(mark: Mark) -> Placement:
        if mark.status == pending:
            if is_older(mark):
                return Group.OLDER, -mark.sent_day
            if mark.confidence < fold_below:
                return Group.UNLIKELY, -mark.confidence
        elif mark.status == Status.SNOOZED:
            return Group.SNOOZED, mark.settled_at or 0
        elif mark.status != accepted:
            return Group.DONE if mark.status == Status.DONE else Group.DISMISSED, -(mark.settled_at or 0)
        if not mark.due:
            return (Group.RELATIVE, mark.sent_day) if mark.relative else (Group.UNDATED, -mark.sent_day)
        rank = mark.due_day or 0
        if mark.due <= day:
            return Group.TODAY if mark.due == day or (mark.ends or "") >= day else Group.OVERDUE, rank
        return Group.WEEK if mark.due < week_on else Group.LATER, rank

    return place
