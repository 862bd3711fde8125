"""A list that draws only the rows in view, however many it holds."""

import textwrap
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.strip import Strip
from textual.widget import Widget

from inboxtui.ui.cells import Cell, Line, to_strip
from inboxtui.ui.themes import tone_styles

Row = TypeVar("Row")

_GUTTER = 2
_WHEEL_ROWS = 2


class RowList(Widget, Generic[Row], can_focus=True):
    """Subclasses say how to `draw` a row, and may override `is_stop`, `empty_text`, `moved` and `activate`."""

    SCOPES: ClassVar[tuple[str, ...]] = ("list",)
    ALLOW_SELECT = False
    ALWAYS_ACTIVE = False
    """Show the cursor in full even while a text field has the focus."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self._top = 0
        self._lines: list[tuple[int, Line]] | None = None

    def draw(self, row: Row, width: int) -> Sequence[Line]:
        """The row's lines, usually one."""
        raise NotImplementedError

    def is_stop(self, row: Row) -> bool:
        """False for a heading, which the cursor passes over."""
        return True

    def is_selected(self, row: Row) -> bool:
        return False

    def empty_text(self) -> str:
        """What an empty list says: a title, then lines that tell what happens next."""
        return ""

    def moved(self) -> None:
        """Called after the cursor or the rows changed."""

    def activate(self) -> None:
        """Called on a double click."""

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows and self.is_stop(self.rows[self.cursor]) else None

    def set_rows(self, rows: Sequence[Row], cursor: int | None = None, *, steady: bool = False) -> None:
        """Replaces the rows. With `steady`, the view scrolls so that the cursor stays where it is on screen."""
        self.rows = rows
        if steady and cursor is not None and self._top:
            self._top = max(0, self._top + cursor - self.cursor)
        self.move_to(self.cursor if cursor is None else cursor)

    def move_to(self, index: int, direction: int = 1) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        onward, back = range(index, len(self.rows)), range(min(index, len(self.rows) - 1), -1, -1)
        ways = (onward, back) if direction > 0 else (back, onward)
        self.cursor = next((at for way in ways for at in way if self.is_stop(self.rows[at])), index)
        self.redraw()
        self.moved()

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    def action_down(self) -> None:
        self.move_to(self.cursor + 1)

    def action_up(self) -> None:
        self.move_to(self.cursor - 1, -1)

    def action_page_down(self) -> None:
        self.move_to(self.cursor + self._page())

    def action_page_up(self) -> None:
        self.move_to(self.cursor - self._page(), -1)

    def action_first(self) -> None:
        self.move_to(0)

    def action_last(self) -> None:
        self.move_to(len(self.rows) - 1, -1)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        offset, lines = event.get_content_offset(self), self._visible_lines()
        if offset is not None and self.rows and offset.y < len(lines):
            self.move_to(lines[offset.y][0])
            if event.chain > 1:
                self.activate()

    def on_mouse_scroll_down(self) -> None:
        self.move_to(self.cursor + _WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.move_to(self.cursor - _WHEEL_ROWS, -1)

    def render_line(self, y: int) -> Strip:
        lines, base, styles = self._visible_lines(), self.rich_style, tone_styles(self.app.theme)
        if y >= len(lines):
            return Strip.blank(self.size.width, base)
        index, line = lines[y]
        if not self.rows:
            return to_strip(line, self.size.width, styles, base)
        row, active = self.rows[index], self.has_focus or self.ALWAYS_ACTIVE
        at_cursor = index == self.cursor and self.is_stop(row)
        if at_cursor and active:
            base += styles["cursor"]
            if base.reverse:
                line = [cell._replace(tone="") for cell in line]
        bar = Cell("▌" if at_cursor and not base.reverse else " ", "key" if active else "faint")
        is_first_line = y == 0 or lines[y - 1][0] != index
        tick = Cell("●", "warn") if is_first_line and self.is_selected(row) else Cell(" ")
        return to_strip([bar, tick, *line, Cell(" ")], self.size.width, styles, base)

    def _page(self) -> int:
        return max(1, len({index for index, _ in self._visible_lines()}) - 1)

    def _visible_lines(self) -> list[tuple[int, Line]]:
        if self._lines is None:
            self._lines = self._lay_out() if self.rows else [(0, line) for line in self._empty_lines()]
        return self._lines

    def _lay_out(self) -> list[tuple[int, Line]]:
        """Scrolls as little as keeps the cursor and its neighbours in view, and leaves no gap under the last row."""
        height, width, last = self.size.height, self.size.width - _GUTTER - 1, len(self.rows) - 1
        drawn: dict[int, Sequence[Line]] = {}

        def lines_of(index: int) -> Sequence[Line]:
            if index not in drawn:
                drawn[index] = self.draw(self.rows[index], width)
            return drawn[index]

        def top_ending_at(index: int) -> int:
            used = len(lines_of(index))
            while index > 0 and (used := used + len(lines_of(index - 1))) <= height:
                index -= 1
            return index

        top = min(self._top, max(0, self.cursor - 1))
        top = min(self.cursor, max(top, top_ending_at(min(self.cursor + 1, last))))
        if last - top < height:
            top = min(top, top_ending_at(last))
        self._top = top
        lines: list[tuple[int, Line]] = []
        for index in range(top, last + 1):
            if len(lines) >= height:
                break
            lines.extend((index, line) for line in lines_of(index))
        return lines

    def _empty_lines(self) -> list[Line]:
        title, *rest = self.empty_text().split("\n")
        width = max(10, min(self.size.width - 4, 64))
        cells = [Cell(text, "strong") for text in textwrap.wrap(title, width)]
        cells += [Cell(text, "muted") for part in rest for text in textwrap.wrap(part, width) or [""]]
        above: list[Line] = [[]] * max(0, (self.size.height - len(cells)) * 2 // 5)
        return above + [[Cell("", grow=1), cell, Cell("", grow=1)] for cell in cells]
