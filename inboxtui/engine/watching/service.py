"""A watcher and a pipeline for each account, so that one that is down holds up no other."""

import asyncio
import logging
import time

from inboxtui.domain import Extraction, Outcome, Problem
from inboxtui.engine.browsing.locating import locate
from inboxtui.engine.connections import Lane
from inboxtui.engine.hosting.jobs import Priority
from inboxtui.engine.hosting.readiness import Readiness
from inboxtui.engine.watching.pipeline import Pipeline, extract_into_queue, fetch
from inboxtui.engine.watching.watcher import Watcher
from inboxtui.engine.worker.requests import AccountStatus, ExtractAgain, StoreChanged, Tally
from inboxtui.engine.worker.service import Context, Route, Service, route
from inboxtui.store.messages import Messages

log = logging.getLogger(__name__)


class Watching(Service):
    def __init__(self, context: Context, readiness: Readiness) -> None:
        super().__init__(context)
        self._messages = Messages(context.store)
        self._logged_at = time.time()
        accounts = context.settings.accounts
        self._pipelines = [Pipeline(context, account, readiness, self._log_pass) for account in accounts]
        self._watchers = [
            Watcher(context, account, pipeline.passes.wake)
            for account, pipeline in zip(accounts, self._pipelines, strict=True)
        ]
        # Extraction starts on the first batch of headers, not after the last.
        context.bus.subscribe(lambda event: self.resume() if isinstance(event, StoreChanged) else None)

    def routes(self) -> list[Route]:
        return [route(ExtractAgain, self._extract_again)]

    async def run(self) -> None:
        async with asyncio.TaskGroup() as group:
            for watcher, pipeline in zip(self._watchers, self._pipelines, strict=True):
                group.create_task(watcher.run())
                group.create_task(pipeline.run())

    async def settle(self) -> None:
        await asyncio.gather(*(watcher.check_all() for watcher in self._watchers))
        await asyncio.gather(*(pipeline.passes.complete_one() for pipeline in self._pipelines))

    def resume(self) -> None:
        for pipeline in self._pipelines:
            pipeline.passes.wake()

    def retry_accounts(self) -> None:
        for watcher in self._watchers:
            watcher.retry()

    def accounts(self) -> tuple[AccountStatus, ...]:
        return tuple(watcher.status() for watcher in self._watchers)

    def account_problems(self) -> list[str]:
        return [problem for watcher in self._watchers for problem in watcher.problems]

    def problems(self) -> list[str]:
        return [pipeline.problem for pipeline in self._pipelines if pipeline.problem]

    def tally(self, since: float) -> Tally:
        outcomes = self._messages.outcomes_since(since)
        junk, errors = outcomes[Outcome.JUNK], outcomes[Outcome.ERROR]
        return Tally(self._messages.arrivals_since(since), junk, outcomes.total() - junk - errors, errors)

    def _log_pass(self) -> None:
        tally, self._logged_at = self.tally(self._logged_at), time.time()
        level = logging.DEBUG if tally == Tally() else logging.INFO
        log.log(
            level, "seen %d, junk %d, extracted %d, errors %d", tally.seen, tally.junk, tally.extracted, tally.errors
        )

    async def _extract_again(self, request: ExtractAgain) -> Extraction:
        if request.location is None and request.message_id is None:
            raise Problem("Choose a mail to extract.")
        location = request.location or await locate(self.context, request.message_id or 0, Lane.OWNER)
        location, message = await fetch(self.context, location, Lane.OWNER)
        stored = self._messages.at(location) or self._messages.record(message.headers, location, message.text)
        return await extract_into_queue(self.context, stored, location, message, Priority.OWNER)
