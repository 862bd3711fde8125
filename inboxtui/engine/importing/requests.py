"""What a front end asks of the worker for each mail that it has read."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from inboxtui.domain import Extraction, Location, Message, Turn
from inboxtui.engine.worker.protocol import Event, Request

if TYPE_CHECKING:
    from inboxtui.sources.files import Item


@dataclass(frozen=True)
class Document:
    """A mail or a transcript that came from no account."""

    name: str
    message: Message
    turns: tuple[Turn, ...] | None = None
    location: Location | None = None
    """A file's place: no account, its path for a mailbox, and the mail's offset in it for a key."""

    @classmethod
    def of(cls, item: "Item") -> Self:
        path = os.path.realpath(item.path)
        location = Location("", path, str(item.offset)) if item.on_disk and path.isprintable() else None
        return cls(item.name, item.message, item.turns, location)


@dataclass(frozen=True)
class Imported:
    message_id: int
    extraction: Extraction
    added: int = 0
    """Candidates that are new in the queue."""
    known: bool = False
    """It had been handled before, and `extraction` is what became of it then."""


@dataclass(frozen=True)
class Examine(Request[Extraction]):
    """Stores nothing."""

    document: Document
    everyone: bool = False


@dataclass(frozen=True)
class Import(Request[Imported]):
    document: Document
    everyone: bool = False
    """Keep a transcript's to-dos whoever they fall to."""
    insist: bool = False
    """Extract even from junk, or from what was imported before."""


@dataclass(frozen=True)
class TranscriptProgress(Event):
    share: float
