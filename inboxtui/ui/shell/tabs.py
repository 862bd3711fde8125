"""The numbered panes on one line, for when only one of them is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from inboxtui.ui.cells import Cell, Line, line_width, to_strip
from inboxtui.ui.themes import tone_styles


class PaneTabs(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self._tabs: list[Line] = []

    def show(self, labels: Sequence[str], active: int) -> None:
        tabs: list[Line] = [
            [Cell(f"  {index + 1} ", "key"), Cell(f"{label} ", "strong" if index == active else "muted")]
            for index, label in enumerate(labels)
        ]
        if tabs != self._tabs:
            self._tabs = tabs
            self.refresh()

    def render_line(self, y: int) -> Strip:
        line = [
            Cell(" "),
            *(cell for tab in self._tabs for cell in tab),
            Cell("inboxtui  ", "faint", grow=1, right=True),
        ]
        return to_strip(line, self.size.width, tone_styles(self.app.theme), self.rich_style)

    def on_click(self, event: events.Click) -> None:
        edge = 1
        for index, tab in enumerate(self._tabs):
            edge += line_width(tab)
            if event.x < edge:
                self.post_message(self.Clicked(index))
                return
