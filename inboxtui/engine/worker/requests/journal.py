"""What a front end asks in order to change mail.

Undoing needs no request: the one undo history, or `Journal.undo`, marks the change unwanted and the worker follows.
"""

from dataclasses import dataclass

from inboxtui.domain import Location
from inboxtui.engine.worker.protocol import Request
from inboxtui.store.journal import Change, MailAction

__all__ = [
    "AwaitChanges",
    "Change",
    "ChangeMail",
    "Draft",
    "MailAction",
    "SaveAttachment",
    "SaveDraft",
    "SettleChanges",
    "StartReply",
]


@dataclass(frozen=True)
class ChangeMail(Request[str]):
    """One step of undo history. Answers once the server has done it, with the step's label: "Archived 2 mails"."""

    mails: tuple[Location | int, ...]
    """Locations, or the ids of stored messages."""
    change: Change


@dataclass(frozen=True)
class AwaitChanges(Request[None]):
    """Answers once these entries, which the front end put in the journal itself, are carried out."""

    entries: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """As the owner sees and types it."""

    to: str
    subject: str
    body: str
    cc: str = ""
    bcc: str = ""


@dataclass(frozen=True)
class StartReply(Request[tuple[int, Draft]]):
    """The mail's id, and a reply that quotes it. For the owner's own mail it is a follow-up, to the same people."""

    mail: Location | int


@dataclass(frozen=True)
class SaveDraft(Request[str]):
    """One step of undo history. Answers with the mailbox, of this mail's account, that the draft is in."""

    mail: Location | int
    draft: Draft
    in_thread: bool = True


@dataclass(frozen=True)
class SaveAttachment(Request[str]):
    """One step of undo history. Answers with the file's path."""

    mail: Location | int
    index: int
    folder: str


@dataclass(frozen=True)
class SettleChanges(Request[list[str]]):
    """Carries out what the journal holds, even in a worker that is not watching. Answers with what went wrong."""
