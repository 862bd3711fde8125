"""A list that draws only the rows in view, however many it holds."""

import textwrap
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.geometry import Size

from inboxtui.ui.canvas import Canvas, Stroke, scroll_mark
from inboxtui.ui.cells import Cell, Line

Row = TypeVar("Row")

_GUTTER = 2
_WHEEL_ROWS = 2


class RowList(Canvas, Generic[Row], can_focus=True):
    """Subclasses say how to `draw` a row, and may override `is_stop`, `empty_text`, `moved` and `activate`."""

    SCOPES: ClassVar[tuple[str, ...]] = ("list",)
    ALWAYS_ACTIVE = False
    """Show the cursor in full even while a text field has the focus."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self._top = 0
        self._row_at: list[int] = []
        """For each line in view."""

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

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._row_at):
            self.move_to(self._row_at[offset.y])
            if event.chain > 1:
                self.activate()

    def on_mouse_scroll_down(self) -> None:
        self.move_to(self.cursor + _WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.move_to(self.cursor - _WHEEL_ROWS, -1)

    def paint(self, size: Size) -> list[Stroke]:
        lines = self._lay_out(size.width - _GUTTER - 2, size.height)[: size.height] if self.rows else []
        self._row_at = [index for index, _ in lines]
        if not lines:
            return [Stroke(line) for line in self._empty_lines(size)]
        active, strokes = self.has_focus or self.ALWAYS_ACTIVE, []
        for y, (index, line) in enumerate(lines):
            row = self.rows[index]
            at_cursor = index == self.cursor and self.is_stop(row) and bool(line)
            bar = Cell("▌", "key" if active else "faint") if at_cursor else Cell(" ")
            tick = Cell("●", "warn") if self.is_selected(row) and (y == 0 or lines[y - 1][0] != index) else Cell(" ")
            filler = Cell(" ", grow=0 if any(cell.grow for cell in line) else 1)
            thumb = scroll_mark(y, size.height, self._top, self._row_at[-1] - self._top + 1, len(self.rows))
            strokes.append(Stroke([bar, tick, *line, filler, thumb], at_cursor and active))
        return strokes

    def _page(self) -> int:
        return max(1, len(set(self._row_at)) - 1)

    def _lay_out(self, width: int, height: int) -> list[tuple[int, Line]]:
        """Scrolls as little as keeps the cursor and its neighbours in view, and leaves no gap under the last row."""
        last = len(self.rows) - 1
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

    def _empty_lines(self, size: Size) -> list[Line]:
        title, *rest = self.empty_text().split("\n")
        width = max(10, min(size.width - 4, 64))
        cells = [Cell(text, "strong") for text in textwrap.wrap(title, width)]
        cells += [Cell(text, "muted") for part in rest for text in textwrap.wrap(part, width) or [""]]
        above: list[Line] = [[]] * max(0, (size.height - len(cells)) * 2 // 5)
        return above + [[Cell("", grow=1), cell, Cell("", grow=1)] for cell in cells]
