"""An empty queue that fills before the owner's eyes, as in a first sync: the one time that arrivals move the cursor."""

from datetime import datetime, timedelta

from inboxtui.engine.worker.requests.status import ConnectionState, WorkerStatus

_REACTION = timedelta(seconds=0.5)
"""A key that comes sooner than this after a change was on its way before the owner saw the change."""


def has_caught_up(status: WorkerStatus | None) -> bool:
    if status is None or status.backlog:
        return False
    states = {account.connection for account in status.accounts}
    return ConnectionState.WATCHING in states and ConnectionState.CONNECTING not in states


class FirstFill:
    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        """The cursor keeps to the top."""
        self._left: list[tuple[datetime, list[int]]] = []

    def leave(self, near: list[int], now: datetime) -> None:
        """These were shown under the cursor and after it, until now."""
        self._left = [*self._recent(now), (now, near)]

    def hand_over(self, now: datetime) -> list[int]:
        """The owner takes the cursor. Returns the candidates that they aimed at, if it has only just left them."""
        recent, self._left, self.is_on = self._recent(now), [], False
        return recent[0][1] if recent else []

    def _recent(self, now: datetime) -> list[tuple[datetime, list[int]]]:
        return [(until, near) for until, near in self._left if abs(now - until) < _REACTION]
