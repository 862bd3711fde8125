"""What goes into the reader beside the words, and what comes out. Training and reading share these columns."""

from enum import IntEnum, IntFlag, auto

from inboxtui.domain import Kind

ROW_KINDS = (Kind.TASK, Kind.EVENT, Kind.REMINDER)


class Mark(IntFlag):
    """Facts that code knows about a token. Each has a trained vector, which is added to the token's own."""

    SENDER = auto()
    SUBJECT = auto()
    NEW_SENTENCE = auto()
    NEW_LINE = auto()
    DAY_AHEAD = auto()
    DAY_GONE = auto()
    OWNER_NAME = auto()
    CONTINUED = auto()
    """In a window after the first."""
    BULK = auto()
    COPIED = auto()
    """The owner is only in Cc."""
    OWN = auto()
    """The owner wrote the mail."""
    SEALED = auto()
    """The mail has an attachment that could not be read."""
    SPOKEN = auto()


class Tag(IntEnum):
    """What a word is to its row. A word may be several things."""

    SAY = 0
    """It is among the mail's own words for what is to be done."""
    THING = 1
    AMOUNT = 2
    PLACE = 3
    PARTY = 4
    DUE = 5
    START = 6
    END = 7
    SECRET = 8


class Cue(IntEnum):
    """What a sentence does, apart from bringing news."""

    STATES = 0
    """It states a task, an event or a reminder."""
    PROMISE = 1
    """The writer or speaker will do something."""
    FACT = 2
    ASSIGNMENT = 3
    """In speech: somebody is given work for later."""
    AGREEMENT = 4
    REFUSAL = 5
    """In speech: the work is turned down, called off or already done."""
    ORDERS = 6
    """Its marked words say what to do ("renew the plan"), and not how things stand ("the plan has expired")."""
