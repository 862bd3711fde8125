"""What all screens share: settings, the store, the worker, the keys, what waits, and work in the background."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, cast

from textual.app import App
from textual.dom import DOMNode
from textual.signal import Signal
from textual.worker import Worker

from inboxtui.config import Settings, load_settings
from inboxtui.domain import Problem
from inboxtui.engine.queue.review import Review
from inboxtui.engine.worker.protocol import Event, Request
from inboxtui.engine.worker.requests.status import ChangeFailed, PullModels, Reload, StoreChanged, WorkerStatus
from inboxtui.home import Home
from inboxtui.store.database import Store
from inboxtui.text import one_line
from inboxtui.translation import retell, set_language
from inboxtui.ui.keymap import Keymap
from inboxtui.ui.worker_link import Answer, WorkerLink


def start(node: DOMNode, work: Callable[[], Awaitable[None]], slot: str) -> Worker[None]:
    """Cancels what the node was running in this slot. The work ends with the node."""
    # Without a description Textual keeps the work's repr, arguments and all.
    return node.run_worker(cast(Any, work), group=slot, exclusive=True, description="background")


@dataclass(frozen=True)
class Waiting:
    deliveries: Mapping[int, str] = field(default_factory=dict)
    """By candidate: why it is not delivered, or nothing while it is on its way."""
    left_alone: Mapping[int, str] = field(default_factory=dict)
    """By candidate: what the owner did to it in the sink."""
    proposals: int = 0


def find_waiting(store: Store, settings: Settings) -> Waiting:
    """An owner with no sinks or rules does not pay for their imports."""
    proposals = 0
    if settings.rules:
        from inboxtui.store.rule_decisions import Decisions

        proposals = Decisions(store).count_proposals([rule.name for rule in settings.rules])
    if not settings.sinks:
        return Waiting(proposals=proposals)
    from inboxtui.engine.services.delivery.outbox import Outbox

    outbox = Outbox(store, settings)
    return Waiting(outbox.pending(), outbox.left_alone(), proposals)


@dataclass(frozen=True)
class Notice:
    text: str
    severity: str = "information"
    undoable: bool = False


class Session:
    def __init__(
        self, app: App[Any], home: Home, link: WorkerLink, now: Callable[[], datetime], usual_keys: Mapping[str, str]
    ) -> None:
        self.home, self.link, self.now = home, link, now
        self.settings = load_settings(home.config)
        set_language(self.settings.ui.language)
        self.store = Store.open(home.store)
        self.review = Review(self.store)
        self.keymap = Keymap(usual_keys, self.settings.ui.keys)
        self.status: WorkerStatus | None = None
        self.waiting = find_waiting(self.store, self.settings)
        self.notice: Notice | None = None
        self.changing = asyncio.Lock()
        """Held while a change is on its way into the history, so that undo takes back that one."""

        self.events = Signal[Event](app, "worker events")
        """Every event from the worker. A mounted widget calls `events.subscribe(self, callback)`."""
        self.store_changed = Signal[Sequence[int] | None](app, "store changed")
        """After any change to the store. One that the owner made here carries the candidates to move the cursor to,
        if any. One by the worker or a script carries None."""
        self.status_changed = Signal[None](app, "status changed")
        self.settings_changed = Signal[None](app, "settings changed")
        self.reachable = Signal[None](app, "mail is reachable again")

        self._app = app
        self._notice_at = now()
        self._stamp = self._store_stamp()
        self._has_pulled = False

    async def ask(self, request: Request[Answer], on_event: Callable[[Any], None] | None = None) -> Answer:
        return await self.link.ask(request, on_event)

    def say(self, notice: Notice | None) -> None:
        self._notice_at = self.now()
        notice = notice and replace(notice, text=retell(notice.text))
        if notice != self.notice:
            self.notice = notice
            self.status_changed.publish(None)

    def did(self, what: str, candidates: Sequence[int] = (), *, undoable: bool = True) -> None:
        """Reports a change that undo takes back, and has every list look at the store again."""
        self.say(Notice(one_line(what), undoable=undoable))
        self._announce_store(candidates)

    async def reload_settings(self, secrets: dict[str, str] | None = None) -> None:
        """After config.toml was edited: reads it again, here and in the worker, with any new passwords."""
        self.settings = load_settings(self.home.config)
        set_language(self.settings.ui.language)
        self.keymap = Keymap(self.keymap.usual, self.settings.ui.keys)
        self.link.secrets.update(secrets or {})
        self.link.retry_now()
        try:
            await self.ask(Reload(secrets or {}))
        finally:
            self.settings_changed.publish(None)
            self._announce_store()

    async def keep_in_touch(self) -> None:
        await self.link.keep(self._hear, self._link_changed)

    def look_around(self) -> None:
        """Notices what nobody announces: a script's change with no worker, a snooze that ended, the passing of time."""
        if self.notice and (self.now() - self._notice_at).total_seconds() > 8 + len(self.notice.text) / 10:
            self.say(None)
        if self._store_stamp() != self._stamp:
            self._announce_store()

    def _announce_store(self, by_owner: Sequence[int] | None = None) -> None:
        self._stamp, self.waiting = self._store_stamp(), find_waiting(self.store, self.settings)
        self.store_changed.publish(by_owner)
        self.status_changed.publish(None)

    def _store_stamp(self) -> tuple[object, ...]:
        now = self.now()
        return self.store.data_version(), self.review.revision(), now.date(), now.hour

    def _link_changed(self) -> None:
        if self.link.problem:
            self.status = None
        self.status_changed.publish(None)

    def _hear(self, event: Event) -> None:
        if isinstance(event, WorkerStatus):
            self._take_status(event)
        elif isinstance(event, StoreChanged):
            self.look_around()
        elif isinstance(event, ChangeFailed):
            self.say(Notice(one_line(event.sentence), "error"))
        self.events.publish(event)

    def _take_status(self, status: WorkerStatus) -> None:
        before, self.status = self.status, status
        was_failing = {account.name for account in before.accounts if account.problem} if before else set()
        if before is None or was_failing - {account.name for account in status.accounts if account.problem}:
            self.reachable.publish(None)
        self.status_changed.publish(None)
        if status.model.missing and not status.model.download and not self._has_pulled:
            self._has_pulled = True
            self._app.run_worker(self._pull_models(), description="pull")

    async def _pull_models(self) -> None:
        # The worker's status tells how it went.
        with contextlib.suppress(Problem):
            await self.ask(PullModels())


def session_of(node: DOMNode) -> Session:
    return cast(Session, cast(Any, node.app).session)
