"""The worker: holds the store, the secrets and the models, and runs the services."""

import asyncio
import contextlib
import sqlite3
import time
from collections import Counter
from dataclasses import replace
from typing import Any

from inboxtui.config import Settings, load_settings
from inboxtui.engine.worker.connections import Connections
from inboxtui.engine.worker.model_host import ModelHost
from inboxtui.engine.worker.protocol import Request
from inboxtui.engine.worker.readiness import Readiness
from inboxtui.engine.worker.requests import status as requests
from inboxtui.engine.worker.requests.status import StoreChanged, Tally, WorkerStatus
from inboxtui.engine.worker.server import Server
from inboxtui.engine.worker.service import Bus, Context, Report
from inboxtui.engine.worker.supervisor import Services
from inboxtui.home import Home
from inboxtui.sources.secrets import Secrets
from inboxtui.store.database import Store
from inboxtui.store.messages import Messages, failed_messages
from inboxtui.text import plural

_TICK_SECONDS = 0.5
_MODEL_LOOK_SECONDS = 20
_FIRST_CLIENT_SECONDS = 60
_RELOAD_GRACE_SECONDS = 3


class Worker:
    def __init__(self, home: Home, settings: Settings, store: Store, *, permanent: bool) -> None:
        self._home, self._store, self._permanent = home, store, permanent
        self._secrets = Secrets()
        self._models = ModelHost(settings)
        self._readiness = Readiness(self._models, settings)
        self._server = Server(home, self.answer, self._deserted)
        self._services = self._assemble(settings)
        self._reloading = asyncio.Lock()
        self._warm = asyncio.Event()
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        self._stopping.set()

    async def run(self) -> None:
        await self._server.start()
        chores = [asyncio.create_task(self._announce_changes()), asyncio.create_task(self._keep_models_loaded())]
        asyncio.get_running_loop().call_later(_FIRST_CLIENT_SECONDS, self._deserted)
        try:
            await self._stopping.wait()
        finally:
            self._server.stop()
            for chore in chores:
                chore.cancel()
            try:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._services.stop(), 3)
            finally:
                self._models.stop()

    def watch(self, secrets: dict[str, str]) -> None:
        self._begin(secrets)
        self._services.watching.retry_accounts()
        self._warm.set()

    async def answer(self, request: Request[Any], report: Report) -> Any:
        match request:
            case requests.GetStatus():
                return self._status()
            case requests.Watch(secrets):
                await self._reload({})
                self.watch(secrets)
                return self._status()
            case requests.CatchUp(secrets):
                return await self._catch_up(secrets)
            case requests.Reload(secrets):
                await self._reload(secrets)
                # A new sign-in changes no setting.
                return self._services.watching.retry_accounts()
            case requests.PullModels():
                return await self._readiness.pull(lambda: self._services.watching.resume())
            case requests.StepDown():
                if not self._permanent:
                    self.stop()
                return not self._permanent
        async with self._reloading:
            services = self._services
        return await services.answer(request, report)

    def _assemble(self, settings: Settings) -> Services:
        bus = Bus()
        bus.subscribe(self._server.announce)
        connections = Connections(settings, self._secrets)
        context = Context(self._home, settings, self._store, self._models, connections, self._secrets, bus)
        return Services(context, self._readiness)

    def _offer(self, secrets: dict[str, str]) -> None:
        for name, password in secrets.items():
            self._secrets.offer(name, password)

    def _begin(self, secrets: dict[str, str]) -> None:
        self._offer(secrets)
        self._services.start()

    async def _reload(self, secrets: dict[str, str]) -> None:
        settings = load_settings(self._home.config)
        self._offer(secrets)
        async with self._reloading:
            old = self._services.context.settings
            if settings.model_copy(update={"ui": old.ui}) != old:
                await asyncio.shield(self._replace_services(settings))

    async def _replace_services(self, settings: Settings) -> None:
        old = self._services
        await old.stop(_RELOAD_GRACE_SECONDS)
        self._readiness.configure(settings)
        self._services = self._assemble(settings)
        if old.started:
            self._services.start()

    async def _catch_up(self, secrets: dict[str, str]) -> Tally:
        since = time.time()
        await self._reload({})
        settled = None
        while settled is not self._services:
            self._begin(secrets)
            settled = self._services
            await settled.settle()
        model = self._readiness.status().problem
        notices = [model] if self._readiness.only_language_is_missing else []
        found = (*settled.watching.account_problems(), *settled.problems(), model)
        problems = tuple(problem for problem in dict.fromkeys(found) if problem and problem not in notices)
        tally = settled.watching.tally(since)
        reasons = Counter(message.reason for message in failed_messages(self._store, tally.errors))
        notices += settled.watching.notices()
        notices += [f"{plural(count, 'mail')} failed. {reason}" for reason, count in reasons.items()]
        return replace(tally, errors=tally.errors + len(problems), problems=problems, notices=tuple(notices))

    def _status(self) -> WorkerStatus:
        messages, accounts, model = Messages(self._store), self._services.watching.accounts(), self._readiness.status()
        shown = {model.problem, *self._services.watching.account_problems()}
        return WorkerStatus(
            accounts=accounts,
            backlog=messages.backlog([account.name for account in accounts]),
            failed=messages.failures(),
            model=model,
            problems=tuple(problem for problem in self._services.problems() if problem not in shown),
            permanent=self._permanent,
        )

    async def _announce_changes(self) -> None:
        version, status = self._store.data_version(), WorkerStatus()
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            with contextlib.suppress(sqlite3.Error):
                if version != (version := self._store.data_version()):
                    self._services.context.bus.publish(StoreChanged())
                if self._server.has_clients and status != (status := self._status()):
                    self._server.announce(status)

    async def _keep_models_loaded(self) -> None:
        await self._warm.wait()
        while True:
            await self._readiness.load()
            await asyncio.sleep(_MODEL_LOOK_SECONDS)

    def _deserted(self) -> None:
        if not self._permanent and not self._server.has_clients:
            self.stop()
