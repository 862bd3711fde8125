"""The numbered panes on one line, for when only one of them is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message

from inboxtui.ui.canvas import Canvas, Stroke
from inboxtui.ui.cells import Cell, Line, line_width


class PaneTabs(Canvas):
    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self._tabs: list[Line] = []

    def show(self, labels: Sequence[str], active: int) -> None:
        self._tabs = [
            [Cell(f"  {index + 1} ", "key"), Cell(f"{label} ", "strong" if index == active else "muted")]
            for index, label in enumerate(labels)
        ]
        self.redraw()

    def paint(self, size: Size) -> list[Stroke]:
        name = Cell("inboxtui  ", "faint", grow=1, right=True)
        return [Stroke([Cell(" "), *(cell for tab in self._tabs for cell in tab), name])]

    def on_click(self, event: events.Click) -> None:
        edge = 1
        for index, tab in enumerate(self._tabs):
            edge += line_width(tab)
            if event.x < edge:
                self.post_message(self.Clicked(index))
                return
