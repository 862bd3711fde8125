"""What a wording is built from."""

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from inboxtui.domain import Kind


class Act(StrEnum):
    """What is to be done with a row's thing."""

    PAY = auto()
    RENEW = auto()
    RETURN = auto()
    COLLECT = auto()
    REPLY = auto()
    CONFIRM = auto()
    SIGN = auto()
    SUBMIT = auto()
    REVIEW = auto()
    APPROVE = auto()
    FIX = auto()
    BOOK = auto()
    ATTEND = auto()
    TRAVEL = auto()
    EXPIRE = auto()
    OPEN = auto()
    """The substance is in an attachment that could not be read."""
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Parts:
    """Every string is the mail's own words."""

    DAY: ClassVar[str] = "\ue000"
    """Stands where the mail wrote the date that the row shows."""

    kind: Kind
    act: Act = Act.OTHER
    """OTHER unless the reader is sure of it."""
    say: str = ""
    """The words that state the matter."""
    things: tuple[str, ...] = ()
    amount: str = ""
    party: str = ""
    """Whom it is about, where that is not the sender."""
    deadline: str = ""
    """One that the row cannot show, such as "by Friday"."""
    deadline_follows: bool = True
    """It is from the same sentence as `say`, so it reads well straight after it."""
    sentence: str = ""
    """The whole sentence that states it most surely."""
    subject: str = ""
    subject_is_apt: bool = True
    """It speaks of the matter."""
    subject_leads: bool = False
    """It states the matter better than `say` does."""
    is_personal: bool = False
    """A person wrote it, so their own verb is the right one."""
    is_an_order: bool = True
    """`say` tells what to do, and not how things stand."""
    is_a_route: bool = False
    """The things are a leg's number, origin and destination."""
    guess: str = ""
    """A name or a number that the reader only suspects of being the thing."""

    @property
    def is_prose(self) -> bool:
        """Its sentences count for more than its subject."""
        return self.is_personal or self.kind is Kind.FACT


def is_a_name(thing: str) -> bool:
    """Whether it is more than a common noun, which may have a capital of its own."""
    return bool(re.search(r"\d|[\"“„«]|\w[./_]\w", thing)) or (" " in thing and not thing.islower())
