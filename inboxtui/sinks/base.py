"""What delivery needs from a to-do tool."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Protocol

from inboxtui.domain import Finding, Problem
from inboxtui.text import one_line

_END_OF_DAY = time(23, 59)


class SinkProblem(Problem):
    """The sink cannot be used just now."""


class PasswordRefused(SinkProblem):
    pass


class ItemRefused(SinkProblem):
    """The sink works, but did not take this one change. The other items need not wait."""

    @classmethod
    def changed_meanwhile(cls) -> "ItemRefused":
        return cls("an item was being changed by another program. It will be looked at again.")


@dataclass(frozen=True, slots=True)
class Item:
    """A candidate as a to-do tool gets it."""

    uid: str
    """A UUID, by which the item is found again in the sink."""
    finding: Finding
    evidence: str
    created: date
    done: date | None = None

    @property
    def title(self) -> str:
        return one_line(f"Cancelled: {self.finding.text}" if self.finding.cancelled else self.finding.text)

    @property
    def day(self) -> date | None:
        """The day on this machine's clock."""
        return _local(self.finding.starts).date() if self.finding.starts else self.finding.due

    @property
    def sentence(self) -> str:
        """The title with the time and place, for tools that have no fields for those."""
        details = ", ".join(filter(None, (self._times(), one_line(self.finding.place))))
        return f"{self.title} ({details})" if details else self.title

    def _times(self) -> str:
        starts, ends = (_local(moment) if moment else None for moment in (self.finding.starts, self.finding.ends))
        start = f"{starts:%H:%M}" if starts else ""
        if ends is None:
            return start
        if starts and ends.date() == starts.date():
            return f"{start} - {ends:%H:%M}"
        end = f"{ends:%Y-%m-%d}" if ends.time() == _END_OF_DAY else f"{ends:%Y-%m-%d %H:%M}"
        return f"{start} until {end}".lstrip()


@dataclass(frozen=True, slots=True)
class Found:
    """An item as it is in the sink now."""

    uid: str
    content: str
    """All of it but whether it is done, in the form that `Target.content` gives."""
    done: bool
    raw: str
    version: str = ""


class Target(Protocol):
    """An open sink. Its calls block. A change to a `Found` is refused if the item has changed since it was found."""

    def content(self, item: Item) -> str:
        """What `find` would report once the item is written."""

    def find(self, uid: str) -> Found | None: ...

    def write(self, item: Item, over: Found | None) -> None: ...

    def mark(self, found: Found, done: date | None) -> None:
        """Completes or reopens the item, and keeps whatever else the owner did to it."""

    def remove(self, found: Found) -> None: ...

    def check(self) -> str:
        """Says where items would go, or raises why they could not. It writes nothing."""

    def close(self) -> None: ...


def _local(moment: datetime) -> datetime:
    return moment.astimezone() if moment.tzinfo else moment
