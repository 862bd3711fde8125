"""The Textual application. It routes keys to actions and copes with a failing terminal; the screens do the work."""

import asyncio
import atexit
import codecs
import gc
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.drivers import linux_driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from inboxtui.domain import Problem
from inboxtui.engine.logs import describe_crash, start_logging
from inboxtui.engine.worker.client import connect
from inboxtui.home import Home
from inboxtui.text import one_line
from inboxtui.translation import _
from inboxtui.ui.keys import dispatch
from inboxtui.ui.keys.registry import registry
from inboxtui.ui.session import Notice, Session, start
from inboxtui.ui.shell.main_screen import MainScreen
from inboxtui.ui.widgets.themes import THEMES, suited_theme
from inboxtui.ui.worker_link import Connect, WorkerLink

_GRACE_SECONDS = 2
_LOOK_AROUND_SECONDS = 2
_START_UP_SECONDS = 1


def tolerate_stray_bytes() -> None:
    """One byte that is not UTF-8, from a legacy locale or mouse report, would end Textual's input thread."""
    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(codecs.getincrementaldecoder(name), "ignore")


def leave_with_the_terminal(app: App[Any]) -> None:
    """Textual runs no clean-up on SIGHUP, cannot exit in order once its terminal is gone, and spins on reading it."""
    loop = asyncio.get_running_loop()

    def hang_up() -> None:
        try:
            for screen in app.screen_stack:
                getattr(screen, "save_place", lambda: None)()
            atexit._run_exitfuncs()
        finally:
            os._exit(128 + signal.SIGHUP)

    def watch_terminal() -> None:
        """No signal comes under nohup or setsid, nor would one be handled by a loop that waits to write."""
        poller = select.poll()
        poller.register(sys.__stdin__ or 0, select.POLLHUP)
        poller.poll()
        try:
            loop.call_soon_threadsafe(hang_up)
            threading.Event().wait(_GRACE_SECONDS)
        finally:
            os._exit(128 + signal.SIGHUP)

    loop.add_signal_handler(signal.SIGHUP, hang_up)
    loop.add_signal_handler(signal.SIGTERM, app.exit)
    threading.Thread(target=watch_terminal, daemon=True).start()


def _now() -> datetime:
    return datetime.now().astimezone()


class _Crash(Exception):
    def __rich__(self) -> str:
        """Textual prints this in place of a traceback. `run` tells the owner."""
        return ""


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
        connect: Connect = connect,
        now: Callable[[], datetime] = _now,
    ) -> None:
        # Otherwise Textual meets NO_COLOR by painting in shades of grey.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.session = Session(self, home, WorkerLink(home, secrets or {}, connect), now, registry().usual_keys)
        self.start_hooks = [feature.on_start for feature in registry().features if feature.on_start]
        self.animation_level = "none"
        # We show neither, and Textual would add a widget for each to every screen. It has no public switch.
        self._disable_tooltips = self._disable_notifications = True
        for theme in THEMES:
            self.register_theme(theme)
        chosen = self.session.settings.ui.theme or suited_theme(self.console.color_system, os.getenv("COLORFGBG", ""))
        self.theme = "terminal" if self.no_color else chosen
        self.crash = ""

    def get_default_screen(self) -> Screen[None]:
        return MainScreen()

    def refresh_css(self, animate: bool = True) -> None:
        """Choosing the theme calls this before there is a screen, and Textual would parse its styles twice."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def on_ready(self) -> None:
        start(self, self.session.keep_in_touch, "link")
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self.set_interval(_LOOK_AROUND_SECONDS, lambda: dispatch.attempt(self, self.session.look_around))
        for hook in self.start_hooks:
            dispatch.attempt(self, partial(hook, dispatch.here(self)))

    def notify(self, message: str, *, severity: str = "information", **_: Any) -> None:
        """Shown on the status line as plain text, in place of a toast, whose text is markup."""
        self.session.say(Notice(one_line(message), severity))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded and await dispatch.route_key(self, event):
            return
        if isinstance(event, events.Paste) and not event.is_forwarded and not self._is_for_a_field(event.text):
            for feature in registry().features:
                if feature.on_paste:
                    dispatch.attempt(self, partial(feature.on_paste, dispatch.here(self), event.text))
            return
        await super().on_event(event)

    def _is_for_a_field(self, pasted: str) -> bool:
        """A focused text field takes any paste but a dropped file."""
        if not dispatch.takes_text(self.focused):
            return False
        from inboxtui.ui.imports.drops import is_drop

        return getattr(self.focused, "password", False) or not is_drop(pasted)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints every local variable, mail and passwords too, and has no public hook."""
        self.crash = self.crash or describe_crash(error.error if isinstance(error, WorkerFailed) else error)
        crash = _Crash(self.crash)
        crash.__cause__ = error
        super()._handle_exception(crash)


def _resume_collecting() -> None:
    """Start-up runs with the collector off. What it made is kept out of later collections, which would delay keys."""
    gc.freeze()
    gc.enable()


def run(home: Home, secrets: dict[str, str]) -> None:
    # Otherwise what a library logs goes to the terminal, whole.
    start_logging(home.log)
    tolerate_stray_bytes()
    app = InboxApp(home, secrets)

    async def main() -> None:
        leave_with_the_terminal(app)
        asyncio.get_running_loop().call_later(_START_UP_SECONDS, _resume_collecting)
        await app.run_async(mouse=app.session.settings.ui.mouse)

    asyncio.run(main())
    if app.crash:
        raise Problem(
            _("inboxtui failed: {crash}. Nothing is lost. Please report this line; it holds no mail.", crash=app.crash)
        )
