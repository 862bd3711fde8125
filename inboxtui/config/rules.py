"""[[rules]] and [rule_defaults]"""

from typing import Literal

from pydantic import Field

from inboxtui.config.base import Probability, Table


class RuleAction(Table):
    move: str | None = None
    """Move the mail to this mailbox."""


class Rule(Table):
    name: str = Field(min_length=1)
    """What the rule is called."""
    question: str = ""
    """A yes/no question about a mail."""
    threshold: Probability | None = None
    """The probability from which a mail matches."""
    mode: Literal["suggest", "auto"] = "suggest"
    """Whether a match waits for your key or acts at once."""
    actions: tuple[RuleAction, ...] = ()
    """What to do with a match."""


class RuleDefaults(Table):
    threshold: Probability = 0.5
    """For rules that set none."""
