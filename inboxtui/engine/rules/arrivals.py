"""Runs the rules on one account's new mail, once extraction is done with it."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence

from inboxtui.config import Account, Rule
from inboxtui.domain import ModelMissing, Problem
from inboxtui.engine.connections import Lane
from inboxtui.engine.hosting.jobs import Priority
from inboxtui.engine.logs import as_problem
from inboxtui.engine.rules.deciding import Decider
from inboxtui.engine.rules.hearing import Heard
from inboxtui.engine.rules.mail import Mail, find_mail
from inboxtui.engine.rules.soundness import RECHECK_SECONDS, Soundness
from inboxtui.engine.worker.requests import MessageHandled, StoreChanged
from inboxtui.engine.worker.service import Context, rest
from inboxtui.rules.matching import same_mailbox, time_until_due
from inboxtui.sources.base import MailboxMissing, MessageGone, Refused, SourceProblem
from inboxtui.store.rules_log import RuleLog
from inboxtui.store.rules_queue import Queued, RuleQueue

log = logging.getLogger(__name__)

_STALL_SECONDS = (5, 15, 60, 300, 900)
_FAILURE_SHOWN_SECONDS = 300
# A mail that seems gone may only have moved between being found and being fetched.
_SEARCH_WAITS = (0, 2, 30)


class Arrivals:
    def __init__(self, context: Context, account: Account, decider: Decider, soundness: Soundness) -> None:
        self._context = context
        self._account = account
        self._decider = decider
        self._soundness = soundness
        self._queue = RuleQueue(context.store)
        self._news = context.bus.signal(MessageHandled, StoreChanged)
        self._working = asyncio.Lock()
        self._outages = 0
        """In a row."""
        self._searches: Counter[int] = Counter()
        self._stalled = ""
        self._failure, self._failed_at = "", 0.0

    def problems(self) -> list[str]:
        """Why mail is waiting, and for a while why the latest one failed. The error log keeps the rest."""
        recent = time.monotonic() - self._failed_at < _FAILURE_SHOWN_SECONDS
        return [problem for problem in (self._stalled, self._failure if recent else "") if problem]

    async def run(self) -> None:
        while True:
            await self.catch_up()
            due_at = self._queue.next_due_at(self._account.name)
            waits = [max(0.0, due_at - time.time())] if due_at is not None else []
            waits += [RECHECK_SECONDS] if self._soundness.problems() else []
            await rest(self._news, min(waits, default=None))

    async def catch_up(self, *, afresh: bool = False) -> None:
        async with self._working:
            # If the account is down, its watcher says so.
            with contextlib.suppress(SourceProblem):
                await self._soundness.rules_for(self._account.name, afresh=afresh)
            while queued := self._queue.next(self._account.name):
                try:
                    await self._handle(queued)
                except sqlite3.Error:
                    raise
                except Exception as error:
                    problem = as_problem(error, self._context.home)
                    with self._context.store.transaction():
                        if not isinstance(problem, MessageGone):
                            RuleLog(self._context.store).fail(queued.message_id, "", str(problem))
                        self._failed(queued, problem)

    async def _handle(self, queued: Queued) -> None:
        rules = [rule for rule in await self._soundness.rules_for(self._account.name) if rule.name in queued.rules]
        if not rules:
            self._queue.remove(queued.message_id)
            return
        mail = await find_mail(self._context, queued.message_id, Lane.BACKGROUND, self._account.name)
        if not any(same_mailbox(name, mail.location.mailbox) for name in self._account.mailboxes):
            # Someone has filed it already, so it is left to the rules that are meant for that mailbox.
            rules = [rule for rule in rules if rule.mailboxes]
        await self._decider.decide(mail, rules, Priority.NEW_MAIL, lambda heard: self._done(queued, mail, rules, heard))

    def _done(self, queued: Queued, mail: Mail, rules: Sequence[Rule], heard: Heard) -> None:
        if heard.error:
            self._failed(queued, heard.error, heard.failed_rule)
            return
        self._stalled, self._outages = "", 0
        del self._searches[queued.message_id]
        too_new = (rule for rule, verdict in zip(rules, heard.verdicts, strict=False) if verdict.obstacle)
        waits = [wait for rule in too_new if (wait := time_until_due(rule, mail.summary.headers, mail.standing))]
        if waits:
            self._queue.postpone(queued.message_id, min(waits).total_seconds())
        else:
            self._queue.remove(queued.message_id)

    def _failed(self, queued: Queued, problem: Problem, rule: str = "") -> None:
        log.warning("rules on message %d: %s", queued.message_id, problem)
        if isinstance(problem, MessageGone):
            self._search_again(queued.message_id)
        elif isinstance(problem, ModelMissing):
            self._queue.postpone(queued.message_id, _stall_seconds(queued.stalls), queued.stalls + 1)
            self._stalled = str(problem)
        elif isinstance(problem, SourceProblem) and not isinstance(problem, MailboxMissing | Refused):
            # Each further mail would wait for the same timeout. This one goes last, in case it is the cause.
            wait = _stall_seconds(self._outages)
            self._queue.hold(self._account.name, wait)
            self._queue.postpone(queued.message_id, wait, max(queued.stalls, 1))
            self._stalled, self._outages = str(problem), self._outages + 1
        else:
            self._queue.remove(queued.message_id)
            doer = f'Rule "{rule}"' if rule else "The rules"
            self._failure, self._failed_at = f"{doer} failed on a mail. {problem}", time.monotonic()

    def _search_again(self, message_id: int) -> None:
        if (done := self._searches.pop(message_id, 0)) < len(_SEARCH_WAITS):
            self._searches[message_id] = done + 1
            self._queue.postpone(message_id, _SEARCH_WAITS[done], stalls=1)
        else:
            self._queue.remove(message_id)


def _stall_seconds(stalls: int) -> float:
    return _STALL_SECONDS[min(stalls, len(_STALL_SECONDS) - 1)]
