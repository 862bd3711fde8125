"""Lets others wait for a background loop."""

import asyncio
import contextlib
import random
from collections.abc import Iterator

from inboxtui.engine.worker.service import rest

_FIRST_WAIT, _LONGEST_WAIT = 1.0, 300.0


class Passes:
    """A loop works inside `running()` and pauses in `rest()`."""

    def __init__(self) -> None:
        self._wanted = asyncio.Event()
        self._next = asyncio.Event()

    def wake(self) -> None:
        self._wanted.set()

    async def complete_one(self) -> None:
        """Returns after a whole pass that began after this call."""
        self.wake()
        await self._next.wait()

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        finished, self._next = self._next, asyncio.Event()
        self._wanted.clear()
        try:
            yield
        finally:
            finished.set()

    async def rest(self, seconds: float | None) -> None:
        await rest(self._wanted, seconds)


class Backoff:
    def __init__(self) -> None:
        self._wait = _FIRST_WAIT

    def next(self) -> float:
        """Doubles each time, with jitter so that accounts on one server do not reconnect together."""
        wait, self._wait = self._wait, min(self._wait * 2, _LONGEST_WAIT)
        return wait * random.uniform(0.75, 1)

    def reset(self) -> None:
        self._wait = _FIRST_WAIT
