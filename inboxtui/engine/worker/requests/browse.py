"""What a front end asks in order to show mail. None of it marks a mail as read."""

from dataclasses import dataclass
from datetime import datetime

from inboxtui.domain import Address, Location, Message, Outcome
from inboxtui.engine.worker.protocol import Event, Request
from inboxtui.sources.base import FLAGGED, SEEN, Mailbox

MAX_THREAD = 12


@dataclass(frozen=True, slots=True)
class MailboxRow:
    account: str
    mailbox: Mailbox
    watched: bool
    total: int | None = None
    unread: int | None = None
    """None where it was not counted."""


@dataclass(frozen=True, slots=True)
class MailRow:
    location: Location
    """All empty for imported mail."""
    subject: str
    sender: Address | None
    date: datetime
    flags: frozenset[str]
    size: int
    message_id: int | None = None
    """None for mail that the store does not know, such as mail from before the first sync."""
    outcome: Outcome | None = None
    """None for mail that has not been through extraction."""
    reason: str = ""
    """Why it is junk, or what failed."""
    recipient: Address | None = None
    """The first one, for the owner's own mail."""

    @property
    def unread(self) -> bool:
        return SEEN not in self.flags

    @property
    def flagged(self) -> bool:
        return FLAGGED in self.flags

    @property
    def tags(self) -> list[str]:
        return sorted(flag for flag in self.flags if not flag.startswith(("\\", "$")))


@dataclass(frozen=True, slots=True)
class OpenedMail:
    row: MailRow
    message: Message
    """Without its HTML and calendar sources."""
    has_documents: bool = False
    """Its attachments were read too."""


@dataclass(frozen=True)
class ListMailboxes(Request[list[MailboxRow]]):
    """One account's mailboxes in tree order, INBOX first. Counting takes a round trip for each."""

    account: str
    counts: bool = True


@dataclass(frozen=True)
class CountMailbox(Request[tuple[int, int]]):
    """All and unread."""

    account: str
    mailbox: str


@dataclass(frozen=True)
class OpenListing(Request[list[str]]):
    """The keys of a mailbox's mail, newest first. No header is fetched: ask `FetchRows` for the visible ones."""

    account: str
    mailbox: str
    search: str = ""
    """Words and "quoted phrases" that must all occur, each optionally after from:, to: or subject:."""
    unread: bool = False


@dataclass(frozen=True)
class SearchedHeadersOnly(Event):
    """Reported to `OpenListing` when the server would not search the mails' text."""


@dataclass(frozen=True)
class FetchRows(Request[list[MailRow]]):
    """In the order of `keys`, without mail that has gone since the listing was opened."""

    account: str
    mailbox: str
    keys: tuple[str, ...]


@dataclass(frozen=True)
class ReadMail(Request[OpenedMail]):
    """The mail at a location, or a stored message (a candidate's `message_id`) wherever it now is."""

    mail: Location | int
    documents: bool = False


@dataclass(frozen=True)
class ListSkipped(Request[list[MailRow]]):
    """Recent junk and failed mail from every account that answers, newest first."""

    limit: int = 200


@dataclass(frozen=True)
class DescribeMessages(Request[list[MailRow]]):
    """Live headers of stored messages, in the given order, without those that are not where they were last seen."""

    message_ids: tuple[int, ...]


@dataclass(frozen=True)
class FetchSenders(Request[dict[int, Address]]):
    """Who wrote these stored messages, or to whom the owner wrote, without those that cannot be found out now.

    The worker keeps the answers in memory, so asking again costs no round trip. Thousands may be asked for at once:
    other requests are served between the batches.
    """

    message_ids: tuple[int, ...]


@dataclass(frozen=True)
class ListSpent(Request[list[MailRow]]):
    """A mailbox's mail that gave nothing, or whose rows are all decided, newest first."""

    account: str
    mailbox: str
    limit: int = 1000


@dataclass(frozen=True)
class ReadAttachment(Request[str]):
    """The text of one of a mail's `attachments`, or nothing if it has none."""

    mail: Location | int
    index: int


@dataclass(frozen=True)
class ReadThread(Request[list[OpenedMail]]):
    """The other mail of an opened mail's thread, newest first. Each has its own words for its text."""

    location: Location
    message_id: str
    references: tuple[str, ...]
    also: tuple[int, ...] = ()
    """Stored messages that speak of the same matter, in the thread or not."""
    search: bool = True
    """Look for mail from before the first sync too, which is slow in a large archive."""
