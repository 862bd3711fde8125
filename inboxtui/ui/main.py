"""The main screen."""

from textual.app import ComposeResult
from textual.screen import Screen

from inboxtui.ui.rows import RowList
from inboxtui.ui.shell.footer import Footer


class MainScreen(Screen[None]):
    SCOPES = ("mail", "main")

    def compose(self) -> ComposeResult:
        yield RowList[str](classes="pane")
        yield Footer()
