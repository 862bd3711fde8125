"""What the engine needs from an account, whether IMAP or Maildir, and how both read the owner's search text."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Protocol, Self, TypeVar

from inboxtui.domain import Headers, Message, Problem
from inboxtui.text import one_line
from inboxtui.translation import _

SEEN, FLAGGED, ANSWERED, DELETED, DRAFT = "\\Seen", "\\Flagged", "\\Answered", "\\Deleted", "\\Draft"
T = TypeVar("T")
_TERM = re.compile(r'(?:(from|to|subject):)?(?:"([^"]*)"|(\S+))', re.IGNORECASE)


class SourceProblem(Problem):
    """The account cannot be used. The text starts with its name."""


class Unreachable(SourceProblem):
    """The connection failed, or the server is busy. Trying again later may work."""


class LoginRefused(SourceProblem):
    """The password is wrong. Trying it again would only get the account locked."""


class SecretUnavailable(SourceProblem):
    """The password or token could not be got."""


class MailboxMissing(SourceProblem):
    """There is no such mailbox."""

    @classmethod
    def among(cls, account: str, mailbox: str, names: Iterable[str]) -> Self:
        known = {name.casefold(): name for name in names}
        wanted = mailbox.casefold()
        near = [name for name in known if name.endswith(wanted)] or difflib.get_close_matches(wanted, known, 1)
        remedy = _('Did you mean "{name}"?', name=known[near[0]]) if near else _("Check its name, or create it.")
        return cls(
            _('{account}: there is no mailbox "{mailbox}". {remedy}', account=account, mailbox=mailbox, remedy=remedy)
        )


class MessageGone(SourceProblem):
    """The mail is no longer at that key."""

    @classmethod
    def of(cls, account: str) -> Self:
        return cls(_("{account}: that mail has been moved or deleted. Open its mailbox again.", account=account))


class Refused(SourceProblem):
    """The account works, but will not do this one thing. Trying again would not help."""


class MailboxRole(StrEnum):
    INBOX = "inbox"
    ARCHIVE = "archive"
    ALL = "all"
    JUNK = "junk"
    TRASH = "trash"
    DRAFTS = "drafts"
    SENT = "sent"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Mailbox:
    name: str
    """The full name as a person writes it, which is what every other call takes."""
    role: MailboxRole = MailboxRole.OTHER
    delimiter: str = "/"
    selectable: bool = True
    personal: bool = True
    """False for another user's or a public mailbox, and for a view of mail that is kept elsewhere."""


@dataclass(frozen=True, slots=True)
class Summary:
    """What is known of a mail before its body is fetched."""

    key: str
    headers: Headers
    flags: frozenset[str]
    received: datetime
    size: int
    category: str = ""
    """Gmail's "promotions" or "social"."""


@dataclass(frozen=True, slots=True)
class Scan:
    arrivals: tuple[str, ...]
    """Keys that are new since the cursor, newest first. A key may be reported more than once."""
    cursor: str
    """To pass next time, once the arrivals are recorded. It differs whenever the source can tell that anything
    in the mailbox changed, flags and removals included, and holds no mail text."""
    reset: bool = False
    """Earlier keys are void (UIDVALIDITY changed), and the arrivals are all mail received from `since` on."""
    downloads: tuple[str, ...] = ()
    """Keys of old mail that has just been downloaded or moved into a Maildir's folder."""


@dataclass(frozen=True, slots=True)
class Query:
    """Every given test must hold. The empty query finds all mail."""

    text: str = ""
    message_id: str = ""
    sent_since: date | None = None
    sent_before: date | None = None
    unread: bool = False

    def spans(self, sent: date) -> bool:
        return (self.sent_since or date.min) <= sent < (self.sent_before or date.max)


class Source(Protocol):
    """One connection. It connects when first used and again after a failure, and runs one call at a time.

    Only the methods after `close` change anything. Any call may be cancelled, and a call made during `wait` ends it.
    """

    async def mailboxes(self) -> list[Mailbox]: ...

    async def counts(self, mailbox: str) -> tuple[int, int]:
        """All and unread."""

    async def scan(self, mailbox: str, cursor: str | None, since: datetime | None) -> Scan:
        """What arrived after the cursor. Without a usable one: what was received from `since` on (None: nothing)."""

    async def wait(self, mailbox: str, cursor: str, seconds: float) -> None:
        """Returns when the mailbox may have changed since the cursor (at once if it has), or after `seconds`."""

    async def search(self, mailbox: str, query: Query, on_headers_only: Callable[[], None] | None = None) -> list[str]:
        """Keys, newest first. `on_headers_only` is called if the mails' text was to be searched and could not be."""

    async def summaries(self, mailbox: str, keys: Sequence[str]) -> list[Summary]:
        """In the order of `keys`, without those that are gone."""

    async def flags(self, mailbox: str, keys: Sequence[str]) -> dict[str, frozenset[str]]:
        """By key, without those that are gone."""

    async def message(self, mailbox: str, key: str, *, documents: bool = False) -> Message:
        """The mail. Its PDF, Word and text attachments are downloaded and read only with `documents`."""

    async def raw(self, mailbox: str, key: str) -> bytes:
        """The whole mail, attachments included."""

    async def close(self) -> None: ...

    async def create(self, mailbox: str) -> None: ...

    async def set_flags(self, mailbox: str, key: str, add: Collection[str], remove: Collection[str]) -> None: ...

    async def copy(self, mailbox: str, key: str, target: str) -> str | None:
        """The copy's key, where the server tells."""

    async def move(self, mailbox: str, key: str, target: str) -> str | None:
        """The new key, where the server tells."""

    async def append(self, mailbox: str, raw: bytes, flags: Collection[str]) -> str | None: ...

    async def expunge(self, mailbox: str, key: str) -> None:
        """Removes this one mail for good: only ever our own copy or draft."""


def as_tag(text: str) -> str:
    """The text as a flag that every source can keep, and never a system flag: "_" replaces what IMAP forbids."""
    return re.sub(r'[(){%*"\\\] ]', "_", one_line(text))


def batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


@dataclass(frozen=True, slots=True)
class Term:
    field: str
    """"from", "to" or "subject"; "text" is anywhere in the mail."""
    phrase: str

    def matches(self, headers: Headers, body: str = "") -> bool:
        fields = {
            "from": str(headers.sender or ""),
            "to": " ".join(map(str, headers.to)),
            "subject": headers.subject,
        }
        haystack = fields[self.field] if self.field in fields else " ".join([*fields.values(), *body.split()])
        return self.phrase.casefold() in haystack.casefold()


def parse_terms(text: str) -> list[Term]:
    found = _TERM.findall(one_line(text))
    return [Term(field.lower() or "text", quoted or word) for field, quoted, word in found if quoted or word]
