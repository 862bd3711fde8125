"""Text that scrolls with the list keys."""

from typing import ClassVar

from textual.strip import Strip
from textual.widget import Widget

from inboxtui.ui.cells import Cell, Line, to_strip
from inboxtui.ui.themes import tone_styles

_WHEEL_LINES = 3


class Sheet(Widget, can_focus=True):
    """Subclasses give `compose_lines`. It opens where a line has the tone "mark", if that is out of view."""

    SCOPES: ClassVar[tuple[str, ...]] = ("list",)
    ALLOW_SELECT = False

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._lines: list[Line] | None = None
        self._top: int | None = None

    def compose_lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def redraw(self, rewind: bool = False) -> None:
        self._lines = None
        self._top = None if rewind else self._top
        self.refresh()

    def on_resize(self) -> None:
        self.redraw(rewind=not self._top)

    def render_line(self, y: int) -> Strip:
        (lines, top), height = self._laid_out(), self.size.height
        line = lines[top + y] if top + y < len(lines) else []
        in_thumb = len(lines) > height and top * height // len(lines) <= y <= (top + height - 1) * height // len(lines)
        cells = [Cell(" "), *line, Cell("", grow=1), Cell("▐" if in_thumb else " ", "faint")]
        return to_strip(cells, self.size.width, tone_styles(self.app.theme), self.rich_style)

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
        self.refresh()

    def _laid_out(self) -> tuple[list[Line], int]:
        if self._lines is None:
            self._lines = self.compose_lines(max(20, self.size.width - 3))
        height = self.size.height
        if self._top is None:
            marked = next((at for at, line in enumerate(self._lines) if any(cell.tone == "mark" for cell in line)), 0)
            self._top = marked - height // 3 if marked > height - 3 else 0
        self._top = max(0, min(self._top, len(self._lines) - height))
        return self._lines, self._top
