"""How a download or a conversion tells of itself."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    label: str
    """Such as "Downloading OWNER/REPO/FILE"."""
    done: int = 0
    total: int = 0
    """In bytes; 0 where the step has no measure, or the label is only a notice."""


Report = Callable[[Progress], None]
