"""Has the model process give way to short bursts of work, such as the app's keys, but not to a lasting load.

Linux shares the cores between sessions first, and this process has a session of its own. A process may never lower
its own niceness again, but it may lower its session's.
"""

import contextlib
import os
import threading
import time
from pathlib import Path

from inboxtui.models.cores import Usage

_GIVING_WAY = 10
_LOOK_SECONDS = 1
# The share of a look that was spent waiting for a core.
_STARVED = 0.6
# The app's start fills one look at most.
_PATIENT_LOOKS = 2


class CoreShare:
    def __init__(self) -> None:
        self.working = threading.Event()
        """Set while a job runs. Nothing is looked at in between."""
        self.gives_way = True
        self._starved_looks = 0

    def take_look(self, waiting: float, is_crowded: bool) -> None:
        """A fair share ends the waits while the load goes on, so only the load's own end brings the giving way back."""
        self._starved_looks = self._starved_looks + 1 if waiting > _STARVED else 0
        self.gives_way = self._starved_looks < _PATIENT_LOOKS and (self.gives_way or not is_crowded)

    def follow(self) -> None:
        """Runs in a thread. Where the system cannot tell the waits, or has no such sessions, it changes nothing."""
        with contextlib.suppress(OSError):
            while self.working.wait():
                before, waited = Usage.now(), _seconds_waited()
                own = os.getpriority(os.PRIO_PROCESS, os.getpid())
                # The kernel refuses a second change within a tenth of a second, whoever made the first.
                with contextlib.suppress(BlockingIOError):
                    Path("/proc/self/autogroup").write_text(str(max(own, _GIVING_WAY if self.gives_way else 0)))
                time.sleep(_LOOK_SECONDS)
                if self.working.is_set():
                    after = Usage.now()
                    self.take_look((_seconds_waited() - waited) / (after.at - before.at), after.is_crowded(before))


def _seconds_waited() -> float:
    """How long the main thread has been ready to run with no core to run on."""
    return int(Path("/proc/self/schedstat").read_text().split()[1]) / 1e9
