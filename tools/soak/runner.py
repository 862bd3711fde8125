"""One soak from start to finish."""

import contextlib
import math
import random
import statistics
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

from inboxtui.engine.worker.requests.status import CatchUp
from tests.servers.dovecot import Dovecot
from tests.servers.proxy import Proxy
from tools.soak.apps import App
from tools.soak.audit import audit, unextracted
from tools.soak.world import World, environment

# Longer than the second wait before a failed mail is tried again.
_SETTLING_SECONDS = 180


@dataclass
class Result:
    rounds: int = 0
    mails: int = 0
    verdicts: int = 0
    struck: Counter = field(default_factory=Counter)
    seconds: Counter = field(default_factory=Counter)
    """Spent on each kind of fault, and on recovering from it."""
    slowest_recovery: float = 0
    memory: list[int] = field(default_factory=list)
    """The worker's resident bytes after each round of the second half."""
    wrong: list[str] = field(default_factory=list)

    @property
    def memory_span(self):
        fifth = max(1, len(self.memory) // 5)
        return statistics.median(self.memory[:fifth]), statistics.median(self.memory[-fifth:])


def soak(folder, *, seed, mail_count, plan, old_mails=5000, hang_seconds=15, report=lambda line: None, stop=None):
    result, verdicts, turn = Result(), {}, threading.Lock()
    with Dovecot() as server, Proxy(server.port, record=False) as proxy, contextlib.ExitStack() as stack:
        world = World(server, proxy, folder, random.Random(seed))
        world.prepare(old_mails, hang_seconds)
        stack.enter_context(world.store)
        stack.enter_context(environment(world.environment))
        stack.callback(world.stop)
        world.daemon()
        # Rules leave the first sync's mail alone.
        result.wrong += world.ask(CatchUp()).problems
        apps = [App(world, random.Random(f"{seed} {number}"), verdicts, turn) for number in range(2)]
        for app in apps:
            app.start()
            stack.callback(app.quit)
        try:
            _run_rounds(world, mail_count, plan, result, report, stop or threading.Event())
        except TimeoutError:
            result.wrong.append("the worker did not recover from the last fault")
        for app in apps:
            app.quit()
        result.wrong += [f"a front end crashed: {app.crash!r}" for app in apps if app.crash]
        _settle(world, lambda: unextracted(world), report)
        result.wrong += _settle(world, lambda: audit(world, verdicts), report)
        result.wrong += world.wrong
        result.mails, result.verdicts = len(world.mails), len(verdicts)
    return result


def _run_rounds(world, mail_count, plan, result, report, stop):
    fault_count = len(plan)
    for index, fault in enumerate(plan):
        if stop.is_set():
            break
        result.rounds += 1
        began = time.monotonic()
        before = len(world.mails)
        world.deliver(mail_count // fault_count // 2)
        if fault(world):
            result.struck[fault.__name__] += 1
        ended = time.monotonic()
        world.deliver(max(1, mail_count * (index + 1) // fault_count - len(world.mails)))
        world.keep_daemon_running()
        world.await_intake(world.mails[before:])
        result.slowest_recovery = max(result.slowest_recovery, time.monotonic() - ended)
        world.await_backlog()
        result.seconds[fault.__name__] += time.monotonic() - began
        if index >= fault_count // 2:
            result.memory.append(world.daemon().memory_info().rss)
        report(f"{index + 1}/{fault_count} {fault.__name__}: {ended - began:.1f} s + {time.monotonic() - ended:.1f} s")


def _settle(world, check, report):
    """What is still wrong once it has stopped getting better."""
    fewest, deadline = math.inf, math.inf
    while (wrong := check()) and time.monotonic() < deadline:
        if len(wrong) < fewest:
            fewest, deadline = len(wrong), time.monotonic() + _SETTLING_SECONDS
            report(f"{len(wrong)} still to settle, such as: {wrong[0]}")
        # The last fault may have killed it.
        world.keep_daemon_running()
        time.sleep(1)
    return wrong
