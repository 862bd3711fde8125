"""The journal of changes to mail."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    READ = "read"
    UNREAD = "unread"
    FLAG = "flag"
    UNFLAG = "unflag"
    TAG = "tag"
    MOVE = "move"
    ARCHIVE = "archive"
    JUNK = "junk"
    TRASH = "trash"
    COPY = "copy"
    FORWARD = "forward"
    REPLY = "reply"


@dataclass(frozen=True, slots=True)
class Change:
    action: Action
    argument: str = ""
    """The owner's own words: the tag, the mailbox to move or copy to, the address to forward to, or the reply."""
