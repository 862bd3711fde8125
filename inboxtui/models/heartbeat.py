"""Signs of life from the models, by which the worker tells a slow model from a hung one."""

import threading
from collections.abc import Callable

cancelled = threading.Event()
"""Set while the result of the running job is no longer wanted. The listener then raises at the next beat."""
_listeners: list[Callable[[float], None]] = []


def listen(listener: Callable[[float], None]) -> None:
    _listeners.append(listener)


def is_heard() -> bool:
    return bool(_listeners)


def beat(patience: float = 0) -> None:
    """Says that a step begins. `patience` is how many seconds longer than usual it may be silent."""
    for listener in _listeners:
        listener(patience)
