"""How many threads the models may use at this moment.

llama.cpp's threads meet hundreds of times in each step, and spin until all have come. If one of them has to share its
core with another program, they all spend most of their time waiting for it. So each step takes only the cores that
are free.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from inboxtui.config.settings import ModelSettings

_MAX_THREADS = 8
# The kernel counts idle time in hundredths of a second.
_SHORTEST_LOOK_SECONDS = 0.1
_LOOK_SECONDS = 0.25
_STALE_SECONDS = 5
# The worker itself needs this much of a core to fetch and parse mail, which is too little to give a thread up for.
_TOLERATED = 0.35


def most_threads(settings: ModelSettings) -> int:
    if settings.threads:
        return settings.threads
    cores = len(_allowed_cores())
    # Past four, half of them are usually second threads of the same cores, which slow llama.cpp down.
    return cores if cores <= 4 else min(max(cores // 2, 4), _MAX_THREADS)


def _allowed_cores() -> set[int]:
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set(range(os.cpu_count() or 1))


@dataclass(frozen=True, slots=True)
class Usage:
    at: float
    spare: float
    """The seconds so far in which one of our cores was idle or worked for this process."""

    @classmethod
    def now(cls) -> "Usage":
        allowed, cores = _allowed_cores(), psutil.cpu_times(percpu=True)
        # A container may list only its own cores, under other numbers.
        ours = [cores[number] for number in allowed] if max(allowed) < len(cores) else cores
        idle = sum(core.idle + getattr(core, "iowait", 0) for core in ours)
        return cls(time.monotonic(), idle + time.process_time())

    def free_since(self, before: "Usage") -> float:
        return (self.spare - before.spare) / (self.at - before.at)

    def is_crowded(self, before: "Usage") -> bool:
        """Whether other programs have left this process no more than the core that it runs on, or a part of it."""
        return self.free_since(before) < min(len(_allowed_cores()), 2) - _TOLERATED


class FreeCores:
    """Follows how much of the processor other programs have left over lately."""

    def __init__(self) -> None:
        self._usage: Usage | None = None
        self._used_at = 0.0
        self._free = 1

    @contextmanager
    def take(self, most: int) -> Iterator[int]:
        """The number of threads for one step of a model."""
        if most > 1:
            self._look()
        yield min(self._free, most)
        self._used_at = time.monotonic()

    def _look(self) -> None:
        if self._usage is None or time.monotonic() - self._used_at > _STALE_SECONDS:
            self._usage = Usage.now()
            time.sleep(_SHORTEST_LOOK_SECONDS)
        elif time.monotonic() - self._usage.at < _LOOK_SECONDS:
            return
        before, self._usage = self._usage, Usage.now()
        self._free = max(1, int(self._usage.free_since(before) + _TOLERATED))
