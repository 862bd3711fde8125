"""The reader as a screen of its own, for lists outside the main screen."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult

from inboxtui.domain import Problem
from inboxtui.ui.here import Subject
from inboxtui.ui.mail.reader import Reader
from inboxtui.ui.page import Page
from inboxtui.ui.rows import RowList


class _FollowingReader(Reader):
    def __init__(self, source: RowList[Any], pointed_at: Callable[[], Subject]) -> None:
        super().__init__(source)
        self._pointed_at = pointed_at

    def on_mount(self) -> None:
        self.show(self._pointed_at())

    def action_next(self) -> None:
        super().action_next()
        self.show(self._pointed_at())

    def action_previous(self) -> None:
        super().action_previous()
        self.show(self._pointed_at())

    def action_close(self) -> None:
        self.screen.dismiss(None)


class ReadingPage(Page[None]):
    def __init__(self, source: RowList[Any], pointed_at: Callable[[], Subject]) -> None:
        if not pointed_at().mails:
            raise Problem("There is no mail under the cursor.")
        super().__init__("Reader")
        self._reader = _FollowingReader(source, pointed_at)

    def body(self) -> ComposeResult:
        yield self._reader
