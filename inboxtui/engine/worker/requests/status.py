"""What any front end can ask of the worker, and what the worker announces."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from inboxtui.domain import Extraction, Location, Outcome
from inboxtui.engine.worker.protocol import Event, Request


class ConnectionState(StrEnum):
    CONNECTING = "connecting"
    WATCHING = "watching"
    OFFLINE = "offline"
    """It failed, and is tried again by itself."""
    LOCKED = "locked"
    """The password is wrong or out of reach. `Watch` with a password tries again."""


@dataclass(frozen=True)
class AccountStatus:
    name: str
    connection: ConnectionState
    problem: str = ""
    """Can be set while watching too, when one mailbox of several is missing."""
    last_sync: datetime | None = None


@dataclass(frozen=True)
class Download:
    """How far `PullModels` is."""

    step: str
    done: int = 0
    total: int = 0
    """0 when the step has no known size."""


@dataclass(frozen=True)
class ModelStatus:
    name: str = ""
    """The language model, once it is loaded."""
    problem: str = ""
    missing: bool = False
    """`PullModels` would help."""
    download: Download | None = None
    remote: bool = False
    """Mail is sent to a server on another machine."""
    reading: bool = False
    """Mail can be read, though the language model may still be on its way."""


@dataclass(frozen=True)
class WorkerStatus(Event):
    """Sent whenever any of it changes."""

    accounts: tuple[AccountStatus, ...] = ()
    backlog: int = 0
    failed: int = 0
    """Mails whose outcome is an error."""
    model: ModelStatus = ModelStatus()
    problems: tuple[str, ...] = ()
    """What else is wrong, such as a rule that is off."""
    permanent: bool = False
    """It is `inboxtui watch`, and outlives its clients."""


@dataclass(frozen=True)
class StoreChanged(Event):
    """Candidates may have changed, or another process wrote to the store."""


@dataclass(frozen=True)
class MessageHandled(Event):
    """A watched mail got its outcome. Junk found in one batch of headers is announced once, by its last mail."""

    message_id: int
    outcome: Outcome


@dataclass(frozen=True)
class MailboxChanged(Event):
    account: str
    mailbox: str


@dataclass(frozen=True)
class MailChanged(Event):
    """Changes were made or undone in these mailboxes, so their listings and counts are stale."""

    account: str
    mailboxes: tuple[str, ...]


@dataclass(frozen=True)
class ChangeFailed(Event):
    """A rule's change, or an undo, could not be carried out."""

    sentence: str


@dataclass(frozen=True)
class Tally:
    seen: int = 0
    """Mails that were new."""
    junk: int = 0
    extracted: int = 0
    """Mails that were read to the end, with or without candidates."""
    errors: int = 0
    """Mails that failed, and `problems`."""
    problems: tuple[str, ...] = ()
    """Accounts, mailboxes, models and rules that could not be used."""
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class GetStatus(Request[WorkerStatus]):
    pass


@dataclass(frozen=True)
class Watch(Request[WorkerStatus]):
    """Starts watching and loads the models. Asked again, it wakes accounts that were given a password."""

    secrets: dict[str, str] = field(default_factory=dict, repr=False)
    """Passwords by account name."""


@dataclass(frozen=True)
class CatchUp(Request[Tally]):
    """Checks every mailbox now, and answers when nothing is left to do."""

    secrets: dict[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Reload(Request[None]):
    """Reads config.toml again. If it is wrong, the old settings stay."""

    secrets: dict[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class PullModels(Request[None]):
    """Downloads what is missing. Progress shows in `WorkerStatus`, and the download outlives the request."""


@dataclass(frozen=True)
class ExtractAgain(Request[Extraction]):
    """Extracts any mail now, junk or not. What was already found or dismissed is not queued again."""

    location: Location | None = None
    message_id: int | None = None
    """In place of a location."""


@dataclass(frozen=True)
class StepDown(Request[bool]):
    """Asks a worker that a front end started to make way. `inboxtui watch` answers no."""
