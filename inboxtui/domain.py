"""The nouns that every layer shares. Strings in them are already cleaned (see `inboxtui.text`)."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Self

MAX_WORDING = 120
MAX_CANDIDATES = 3


class Problem(Exception):
    """A failure that the owner can mend. Its text names the cause and the remedy, and never quotes a mail."""

    @classmethod
    def saying(cls, text: str) -> Self:
        """One that came from another process as its class and text, whatever its constructor takes."""
        problem = cls.__new__(cls)
        problem.args = (text,)
        return problem


class UsageProblem(Problem):
    """Bad usage or settings: exit status 2."""


class ModelMissing(Problem):
    """A model is not downloaded, or cannot be loaded. No mail is to blame, so it costs none an attempt."""


class ModelFailed(Problem):
    """A model gave no usable answer for this mail."""


class Kind(StrEnum):
    TASK = "task"
    EVENT = "event"
    REMINDER = "reminder"
    FACT = "fact"


class Origin(StrEnum):
    ASKED = "asked"
    """Of the owner."""
    PROMISED = "promised"
    """By the owner."""
    WAITING = "waiting"
    """The owner asked someone else."""


class News(StrEnum):
    """What a mail can say about an earlier matter."""

    PAID = "paid"
    DONE = "done"
    CANCELLED = "cancelled"
    MOVED = "moved"
    ANSWERED = "answered"
    CHASED = "chased"


SETTLING = frozenset({News.PAID, News.DONE, News.CANCELLED, News.ANSWERED})
"""The news that leaves nothing to do."""


class Novelty(StrEnum):
    """What a row has to tell the owner since they last saw it."""

    SEEN = ""
    NEW = "new"
    CHANGED = "changed"


class Sort(StrEnum):
    """What sort of mail the reader takes it for."""

    PERSON = "person"
    NOTICE = "notice"
    RECEIPT = "receipt"
    SIGN_IN = "sign-in"
    PROMOTION = "promotion"
    COLD = "cold"
    LIST = "list"


class Outcome(StrEnum):
    CANDIDATES = "candidates"
    NOTHING = "nothing"
    JUNK = "junk"
    EMPTY = "empty"
    ERROR = "error"


class Status(StrEnum):
    PENDING = "pending"
    SNOOZED = "snoozed"
    ACCEPTED = "accepted"
    DONE = "done"
    DISMISSED = "dismissed"


@dataclass(frozen=True, slots=True)
class Address:
    name: str
    email: str
    """In lower case."""

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>" if self.name and self.email else self.name or self.email


@dataclass(frozen=True, slots=True)
class Headers:
    subject: str = ""
    sender: Address | None = None
    to: tuple[Address, ...] = ()
    cc: tuple[Address, ...] = ()
    date: datetime | None = None
    """With the sender's own offset."""
    message_id: str = ""
    references: tuple[str, ...] = ()
    """The thread's message ids, oldest first."""
    fields: tuple[tuple[str, str], ...] = ()
    """Every header, decoded, with its name in lower case."""
    has_zone: bool = True
    """False if the date was written with none, and so has the owner's."""

    def get(self, name: str) -> str:
        """The first header of this lower-case name, or an empty string."""
        return next((value for key, value in self.fields if key == name), "")


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content_type: str
    size: int


@dataclass(frozen=True, slots=True)
class Document:
    """An attached PDF, Word or text file, read. Its text is mail text."""

    name: str
    text: str = ""
    sealed: bool = False
    """It is scanned, locked, damaged or past a limit, so only a person can read it."""


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True, slots=True)
class Message:
    """One mail, read. It lives in memory only."""

    headers: Headers
    text: str = ""
    """All that a person would see."""
    own_text: str = ""
    """The text without quoted history or signature. A forward's content counts as its own."""
    html: str = ""
    """The source of the HTML body, if there is one, without embedded pictures. Never shown as it is."""
    links: tuple[Link, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    calendars: tuple[str, ...] = ()
    """The source of each text/calendar part."""
    documents: tuple[Document, ...] = ()
    unread: tuple[str, ...] = ()
    """A sentence for each part that was not read, with the cause. It may name an attachment, so it is not stored."""


@dataclass(frozen=True, slots=True)
class Turn:
    """What one person said in a transcript."""

    speaker: str
    """Empty where the transcript names nobody."""
    text: str


@dataclass(frozen=True, slots=True)
class Location:
    account: str
    mailbox: str
    key: str
    """The source's own name for the mail there. An IMAP key includes UIDVALIDITY, so a stale one matches nothing."""


@dataclass(frozen=True, slots=True)
class Finding:
    """What extraction proposes. Once queued it is the content of a candidate."""

    kind: Kind
    text: str
    confidence: float
    due: date | None = None
    """A day written in the mail, or set by the owner."""
    starts: datetime | None = None
    """An event's time on that day; naive when the mail names no zone."""
    ends: datetime | None = None
    place: str = ""
    calendar_uid: str = ""
    """From a calendar part. Only a keyed hash of it is stored, so a stored finding has none."""
    sequence: int = 0
    """The calendar entry's revision."""
    cancelled: bool = False
    origin: Origin = Origin.ASKED
    suggested_due: date | None = None
    """The day that code counted from a deadline such as "by Friday". It is set only while `due` is not."""
    recurrence: str = ""
    """The days of a series (see `inboxtui.recurrence`). `due`, `starts` and `ends` are those of one of its meetings."""
    occurrence: date | None = None
    """The day of a series that this entry moves or cancels."""
    onward: bool = False
    """With `occurrence`: every later meeting is cancelled or moved too."""
    series_uid: str = ""
    """With `occurrence`: that series' `calendar_uid`. It is never stored."""
    organiser: str = ""
    """The calendar entry's ORGANIZER. Only a keyed hash of it is stored."""


@dataclass(frozen=True, slots=True)
class Update:
    """One piece of news in a mail. It lives in memory only."""

    news: News
    text: str
    """The sentences that bring it, which help to tell which matter is meant."""
    confidence: float
    due: date | None = None
    """The new day of a matter that moved, if the mail writes one."""
    starts: datetime | None = None
    ends: datetime | None = None
    suggested_due: date | None = None
    thing: str = ""
    """The words of `text` that name what the news is about. "Never mind" has none."""


@dataclass(frozen=True, slots=True)
class Extraction:
    outcome: Outcome
    findings: tuple[Finding, ...] = ()
    reason: str = ""
    """Why it is junk, or what failed, in our own words: it is stored."""
    updates: tuple[Update, ...] = ()
    sort: Sort | None = None
    """None where the reader did not run."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A wording that the owner edited: an example for the model."""

    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Candidate:
    """A finding in the queue."""

    id: int
    message_id: int
    finding: Finding
    status: Status
    evidence: str
    """The mail's subject line."""
    source: str
    """`email:MAILBOX` or `file:NAME`."""
    mail_date: datetime
    """When the mail was written, or else when it was first seen."""
    decided_at: datetime | None = None
    snoozed_until: datetime | None = None
    relative: bool = False
    """The wording holds a deadline such as "by Friday"."""
    first_sync: bool = False
    """The mail was already there when the mailbox was first watched."""
    changed: bool = False
    """A later mail changed the deadline, the amount or the event."""
    elsewhere: str = ""
    """What another client did to the mail: "answered", "trashed" or nothing."""
    news: News | None = None
    """What later mail said. A chaser sets `chased_at` instead."""
    news_subject: str = ""
    """The subject of the latest mail that settled, moved or chased it."""
    news_message_id: int | None = None
    chased_at: datetime | None = None
    suspect: str = ""
    """Why its mail may be forged, in our own words. Empty for honest mail."""
    revises: int | None = None
    """The accepted candidate that this one proposes to change. Accepting this one carries the change out."""
    novelty: Novelty = Novelty.SEEN
    done_in: str = ""
    """The type of the sink in which the owner finished it."""
    next_due: date | None = None
    """A series' next occurrence, once its first has passed."""
    next_starts: datetime | None = None

    @property
    def settled(self) -> bool:
        return self.news in SETTLING

    @property
    def upcoming(self) -> Finding:
        """The finding as it is shown: a series at its next occurrence."""
        first = self.finding
        if self.next_due is None or first.due is None:
            return first
        shift = self.next_starts - first.starts if self.next_starts and first.starts else self.next_due - first.due
        return replace(first, due=self.next_due, starts=self.next_starts, ends=first.ends and first.ends + shift)
