"""Text that scrolls with the list keys."""

from typing import ClassVar

from textual.geometry import Size

from inboxtui.ui.canvas import Canvas, Stroke, scroll_mark
from inboxtui.ui.cells import Cell, Line

_WHEEL_LINES = 3


class Sheet(Canvas, can_focus=True):
    """Subclasses give `compose_lines`. It opens where a line has the tone "mark", if that is out of view."""

    SCOPES: ClassVar[tuple[str, ...]] = ("list",)

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._lines: list[Line] | None = None
        self._top: int | None = None
        self._width = 0

    def compose_lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self, rewind: bool = False) -> None:
        self._lines = None
        self._top = None if rewind else self._top
        super().redraw()

    def paint(self, size: Size) -> list[Stroke]:
        (lines, top), height = self._laid_out(), size.height
        return [
            Stroke([Cell(" "), *line, Cell("", grow=1), scroll_mark(y, height, top, height, len(lines))])
            for y, line in enumerate(lines[top : top + height])
        ]

    def action_down(self) -> None:
        self._scroll(1)

    def action_up(self) -> None:
        self._scroll(-1)

    def action_page_down(self) -> None:
        self._scroll(self.size.height - 2)

    def action_page_up(self) -> None:
        self._scroll(2 - self.size.height)

    def action_first(self) -> None:
        self._scroll(-len(self._laid_out()[0]))

    def action_last(self) -> None:
        self._scroll(len(self._laid_out()[0]))

    def on_mouse_scroll_down(self) -> None:
        self._scroll(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-_WHEEL_LINES)

    def _scroll(self, lines: int) -> None:
        self._top = self._laid_out()[1] + lines
        super().redraw()

    def _laid_out(self) -> tuple[list[Line], int]:
        width, height = self.size
        if self._lines is None or width != self._width:
            self._lines, self._width = self.compose_lines(max(20, width - 3)), width
        if self._top is None:
            marked = next((at for at, line in enumerate(self._lines) if any(cell.tone == "mark" for cell in line)), 0)
            self._top = marked - height // 3 if marked > height - 3 else 0
        self._top = max(0, min(self._top, len(self._lines) - height))
        return self._lines, self._top
