"""What the network learns from: runs of sentences, each with a target and a weight for every head."""

from dataclasses import dataclass

import numpy as np

from inboxtui.extract.spotter import Floats, Head


@dataclass(frozen=True)
class Line:
    text: str
    targets: Floats
    weights: Floats
    """Zero for a head about which the source says nothing."""

    @classmethod
    def of(cls, text: str, yes: tuple[Head, ...] = (), weights: dict[Head, float] | None = None) -> "Line":
        """Heads that `weights` does not name count in full."""
        targets = np.array([head in yes for head in Head], np.float32)
        return cls(text, targets, np.array([(weights or {}).get(head, 1.0) for head in Head], np.float32))


@dataclass(frozen=True)
class Example:
    source: str
    lines: list[Line]
    junk: bool | None = None
    asks: bool | None = None
    """A label for the whole mail, which its best sentence is trained to meet."""


NOT_SPEECH = dict.fromkeys((Head.ASSIGNMENT, Head.AGREEMENT, Head.REFUSAL), 0.0)
ONLY_TASK = dict.fromkeys(Head, 0.0) | {Head.TASK: 1.0}
