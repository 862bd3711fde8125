"""The Textual application. It routes keys to actions; the screens do the work."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from typing import Any

from textual import events
from textual.app import App
from textual.screen import Screen
from textual.widgets import Input

from inboxtui.config import load_settings
from inboxtui.home import Home
from inboxtui.text import one_line
from inboxtui.ui.link import Connect, Link
from inboxtui.ui.main import MainScreen
from inboxtui.ui.session import Notice, Session
from inboxtui.ui.shell import dispatch
from inboxtui.ui.themes import THEMES


def _now() -> datetime:
    return datetime.now().astimezone()


class InboxApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "inboxtui"
    ENABLE_COMMAND_PALETTE = False
    SCOPES = ("app",)

    def __init__(
        self,
        home: Home,
        secrets: dict[str, str] | None = None,
        *,
        connect: Connect | None = None,
        now: Callable[[], datetime] = _now,
    ) -> None:
        super().__init__()
        self.session = Session(self, home, load_settings(home.config), Link(home, secrets or {}, connect), now)
        self.animation_level = "none"
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = self.session.settings.ui.theme or "dark"

    def get_default_screen(self) -> Screen[None]:
        return MainScreen()

    def on_ready(self) -> None:
        self.run_worker(self.session.link.keep(self.session.events.publish), group="link")
        for feature in self.session.registry.features:
            if feature.on_start:
                dispatch.call_hook(self, feature.on_start)

    def notify(self, message: str, *, severity: str = "information", **_: Any) -> None:
        """Shown on the status line as plain text, in place of a toast, whose text is markup."""
        self.session.say(Notice(one_line(message), severity))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if offer := dispatch.offer_for(self, event):
                screen = self.screen
                await dispatch.catch_up(screen.focused or screen)
                dispatch.perform(self, offer)
                for _ in range(3):
                    await asyncio.sleep(0)
                if self.screen is not screen:
                    await dispatch.catch_up(self.screen)
                return
        elif isinstance(event, events.Paste) and not event.is_forwarded and not isinstance(self.focused, Input):
            for feature in self.session.registry.features:
                if feature.on_paste:
                    dispatch.call_hook(self, feature.on_paste, event.text)
            return
        await super().on_event(event)


def run(home: Home, secrets: dict[str, str]) -> None:
    app = InboxApp(home, secrets)
    app.run(mouse=app.session.settings.ui.mouse)
