"""The app's connection to the worker, kept up for as long as the app runs."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from inboxtui.domain import Problem
from inboxtui.home import Home

Connect = Callable[[Home], Awaitable[Any]]

_RETRY_SECONDS = (0.2, 1, 2, 5, 15, 30)
_PATIENCE_SECONDS = 20


class Link:
    def __init__(self, home: Home, secrets: dict[str, str], connect: Connect | None) -> None:
        self._home, self._secrets, self._connect = home, secrets, connect
        self._client: Any = None
        self._tried = asyncio.Event()
        self.problem = ""

    async def keep(self, on_event: Callable[[Any], None]) -> None:
        try:
            if self._connect is None:
                from inboxtui.engine.worker.client import connect

                self._connect = connect
            self._client = await self._connect(self._home)
        except (Problem, ImportError) as problem:
            self.problem = str(problem)
            return
        finally:
            self._tried.set()
        async for event in self._client.events():
            on_event(event)

    async def ask(self, request: Any, on_event: Any = None) -> Any:
        await self._tried.wait()
        if self._client is None:
            raise Problem(self.problem)
        return await self._client.ask(request, on_event)
