"""Work for the models, and the frames that carry it between the worker and its child."""

import pickle
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from inboxtui.models.resident import Models

T = TypeVar("T")
FRAME_LENGTH = struct.Struct("!Q")


class Priority(IntEnum):
    OWNER = 0
    NEW_MAIL = 1
    BACKLOG = 2


class Job(ABC, Generic[T]):
    """A dataclass that is pickled to the child. It carries whatever settings it needs."""

    @abstractmethod
    def run(self, models: "Models", report: Callable[[Any], None]) -> T:
        """`report` passes progress to whoever asked, and is where a cancelled job stops.

        A job that neither reports nor returns for `model.timeout_seconds` is taken to hang.
        """


def to_frame(value: object) -> bytes:
    # Pickle is safe here: the socket pair joins a process to its own child, and has no name.
    body = pickle.dumps(value)
    return FRAME_LENGTH.pack(len(body)) + body
