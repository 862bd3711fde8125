"""Keeps a live pane fresh without asking the server more than it must."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.widget import Widget
from textual.worker import Worker

from inboxtui.engine.worker.requests.status import MailboxChanged, MailChanged
from inboxtui.ui.session import start

_REST_SECONDS = 0.5


def stale_mailboxes(event: object) -> set[tuple[str, str]]:
    """The accounts and mailboxes whose contents this event puts in doubt."""
    if isinstance(event, MailChanged):
        return {(event.account, mailbox) for mailbox in event.mailboxes}
    if isinstance(event, MailboxChanged):
        return {(event.account, event.mailbox)}
    return set()


class Refresher:
    """Runs a fetch once for any number of requests, with a rest between runs, and only while the pane is in view."""

    def __init__(self, pane: Widget, fetch: Callable[[], Awaitable[None]], rest: float = _REST_SECONDS) -> None:
        self._pane, self._fetch, self._rest = pane, fetch, rest
        self._wanted = self._in_view = False
        self._worker: Worker[None] | None = None

    def ask(self) -> None:
        self._wanted = True
        self._start()

    def set_in_view(self, in_view: bool) -> None:
        self._in_view = in_view
        self._start()

    def restart(self) -> None:
        """Gives up a fetch whose answer is of no more use."""
        self._worker = None
        self.ask()

    def _start(self) -> None:
        if self._wanted and self._in_view and (self._worker is None or self._worker.is_finished):
            self._worker = start(self._pane, self._run, self._fetch.__name__)

    async def _run(self) -> None:
        while self._wanted and self._in_view:
            self._wanted = False
            await self._fetch()
            await asyncio.sleep(self._rest)
