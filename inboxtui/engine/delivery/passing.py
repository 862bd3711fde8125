"""One pass over all that the sinks are owed. It blocks, and one process at a time makes it."""

import logging
import threading
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, field

from filelock import FileLock, Timeout

from inboxtui.config import Settings, Sink
from inboxtui.domain import Problem
from inboxtui.engine.delivery.outbox import Outbox
from inboxtui.engine.delivery.reconciling import Reconciler
from inboxtui.engine.logs import as_problem
from inboxtui.home import Home
from inboxtui.sinks.base import ItemRefused, PasswordRefused, Target
from inboxtui.sinks.opening import open_sink
from inboxtui.store.database import Store
from inboxtui.store.deliveries import Deliveries, Entry, State

log = logging.getLogger(__name__)
Passwords = Callable[[str, Sink], str]
_LOCK_SECONDS = 30


@dataclass
class Result:
    problems: dict[str, str] = field(default_factory=dict)
    """By sink, why it is still behind."""
    refused: set[str] = field(default_factory=set)
    """The sinks whose password is wrong."""
    notices: list[str] = field(default_factory=list)


def deliver(
    home: Home,
    settings: Settings,
    passwords: Passwords,
    skip: Collection[str] = (),
    stopping: threading.Event | None = None,
) -> Result:
    # Flushed, because the journal must reach the disk before the change that it announces.
    with Store.open(home.store, flush=True) as store:
        try:
            with FileLock(home.data / "delivery.lock", timeout=_LOCK_SECONDS, mode=0o600):
                return _Pass(home, store, Outbox(store, settings), stopping or threading.Event()).run(passwords, skip)
        except Timeout:
            busy = "Another inboxtui is still writing to the sinks. The rest follows when it has finished."
            return Result(dict.fromkeys(Outbox(store, settings).sinks, busy))


def sink_problem(name: str, problem: Problem) -> str:
    text = str(problem)
    return text if text.startswith(f"{name}: ") else f"{name}: {text}"


class _Pass:
    def __init__(self, home: Home, store: Store, outbox: Outbox, stopping: threading.Event) -> None:
        self._home, self._store, self._outbox, self._stopping = home, store, outbox, stopping
        self._deliveries = Deliveries(store)
        self._result = Result()

    def run(self, passwords: Passwords, skip: Collection[str]) -> Result:
        self._plan()
        behind = self._outbox.behind()
        # A server may be slow to fail, and files need not wait for that.
        for name, sink in sorted(self._outbox.sinks.items(), key=lambda named: bool(named[1].url)):
            entries = [entry for entry in behind if entry.sink == name]
            if entries and name not in skip:
                self._serve(name, sink, entries, passwords)
        return self._result

    def _plan(self) -> None:
        if self._outbox.unplanned():
            with self._store.transaction():
                for accepted in self._outbox.unplanned():
                    for name, sink in self._outbox.sinks.items():
                        if sink.takes(accepted.kind):
                            self._deliveries.plan(accepted, name)

    def _serve(self, name: str, sink: Sink, entries: list[Entry], passwords: Passwords) -> None:
        down = ""
        with closing(open_sink(sink, lambda: passwords(name, sink))) as target:
            for entry in entries:
                if self._stopping.is_set():
                    return
                try:
                    self._settle(entry, target, down)
                except Exception as error:
                    text = self._result.problems[name] = sink_problem(name, as_problem(error, self._home))
                    self._note(entry, text)
                    if isinstance(error, PasswordRefused):
                        self._result.refused.add(name)
                    if isinstance(error, Problem) and not isinstance(error, ItemRefused):
                        down = text

    def _settle(self, entry: Entry, target: Target, down: str) -> None:
        wanted = self._outbox.wanted(entry)
        never_sent = entry.state is State.ABSENT and (wanted.item is None or wanted.item.done)
        if entry.doing or not (never_sent or wanted.digest == entry.wanted):
            if down:
                self._note(entry, down)
                return
            # Until the sink is in line again, it is not known to be in line with anything.
            entry.wanted = None
            Reconciler(self._store, target, entry).bring_in_line(wanted.item)
            log.debug("%s: candidate %d is %s", entry.sink, entry.candidate_id, entry.state)
            if entry.state is State.CHANGED:
                self._result.notices.append(f"{entry.sink}: you changed {entry.candidate_id} there, so it stays as is.")
        entry.wanted, entry.revision, entry.error = wanted.digest, wanted.revision, ""
        self._deliveries.save(entry)

    def _note(self, entry: Entry, error: str) -> None:
        if entry.error != error:
            entry.error = error
            self._deliveries.save(entry)
