"""What all screens share: settings, the store, the worker and the keys."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from textual.app import App
from textual.dom import DOMNode
from textual.signal import Signal

from inboxtui.config import Settings, load_settings
from inboxtui.home import Home
from inboxtui.ui.features import features
from inboxtui.ui.link import Link
from inboxtui.ui.registry import Registry


@dataclass(frozen=True)
class Notice:
    text: str
    severity: str = "information"
    undoable: bool = False


class Session:
    def __init__(self, app: App[Any], home: Home, settings: Settings, link: Link, now: Callable[[], datetime]) -> None:
        self.home, self.settings, self.link, self.now = home, settings, link, now
        self.registry = Registry(features(), settings.ui.keys)
        self.notice: Notice | None = None
        self.events = Signal[Any](app, "worker events")
        """Every event from the worker. A mounted widget calls `events.subscribe(self, callback)`."""
        self.store_changed = Signal[None](app, "store changed")
        """After any change to the store: by this app, an undo, the worker or a script."""
        self.status_changed = Signal[None](app, "status changed")
        self.settings_changed = Signal[None](app, "settings changed")

    @cached_property
    def store(self) -> Any:
        from inboxtui.store.database import Store

        return Store.open(self.home.store)

    @cached_property
    def review(self) -> Any:
        from inboxtui.engine.review import Review

        return Review(self.store)

    async def ask(self, request: Any, on_event: Any = None) -> Any:
        return await self.link.ask(request, on_event)

    def say(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self.status_changed.publish(None)

    def did(self, what: str) -> None:
        """Reports a change that undo takes back, and has every list look at the store again."""
        self.say(Notice(what, undoable=True))
        self.store_changed.publish(None)

    async def reload_settings(self, secrets: dict[str, str] | None = None) -> None:
        """After config.toml was edited: reads it again, here and in the worker, with any new passwords."""
        from inboxtui.engine.worker.requests import Reload, Watch

        self.settings = load_settings(self.home.config)
        self.settings_changed.publish(None)
        await self.ask(Reload())
        await self.ask(Watch(secrets or {}))


def session_of(node: DOMNode) -> Session:
    return cast(Session, cast(Any, node.app).session)
