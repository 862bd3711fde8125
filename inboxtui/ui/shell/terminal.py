"""Copes with a terminal that goes away, or that sends what Textual cannot read."""

import asyncio
import atexit
import codecs
import os
import select
import signal
import sys
import threading
from functools import partial
from typing import Any

from textual.app import App
from textual.drivers import linux_driver

_GRACE_SECONDS = 2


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
