"""A list that draws only the rows in view, however many it holds."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from textual import events
from textual.geometry import Size

from inboxtui.translation import _, ngettext
from inboxtui.ui.session import Session, session_of
from inboxtui.ui.widgets.canvas import Scroller, Stroke, scroll_mark
from inboxtui.ui.widgets.cells import Cell, Line, wrap

Row = TypeVar("Row")
_Placed = tuple[int, Line]
"""A line, and the index of its row."""

_GUTTER = 2
_WHEEL_ROWS = 2


class RowList(Scroller, Generic[Row]):
    """Subclasses say how to `draw` a row, and may override `is_stop`, `empty_text`, `moved` and `activate`."""

    ALWAYS_ACTIVE = False
    """Show the cursor in full even while a text field has the focus."""
    KEEPS_TOP = False
    """Rows that come in above the cursor never push the first ones out of view."""

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self._top = 0
        self._row_at: list[int] = []
        """For each line in view."""
        self._gap_at: int | None = None
        """The first of the rows that a line of dots stands for."""
        self.in_view: list[Row] = []
        self._holds_top = self._had_current = False
        self.follower: Callable[[], None] = lambda: None
        """Called like `moved`, for a screen that lies over the list and shows its current row."""

    @cached_property
    def session(self) -> Session:
        return session_of(self)

    def draw(self, row: Row, width: int) -> Sequence[Line]:
        """The row's lines, usually one."""
        raise NotImplementedError

    def is_stop(self, row: Row) -> bool:
        """False for a heading, which the cursor passes over."""
        return True

    def is_selected(self, row: Row) -> bool:
        return False

    def badge(self, row: Row) -> Cell | None:
        """One character for the gutter, which the mark of a selected row replaces."""
        return None

    def empty_text(self) -> str:
        """What an empty list says: a title, then lines that tell what happens next."""
        return ""

    def pointless(self) -> Collection[str]:
        """Actions that the footer leaves out just now."""
        return self.session.keymap.names_in(*self.SCOPES) if self.current is None else ()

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
        self._holds_top = self.KEEPS_TOP and steady and not self._top
        self._settle(self.cursor if cursor is None else cursor, 1)

    def move_to(self, index: int, direction: int = 1) -> None:
        self._holds_top = False
        self._settle(index, direction)

    def _settle(self, index: int, direction: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        onward, back = range(index, len(self.rows)), range(min(index, len(self.rows) - 1), -1, -1)
        ways = (onward, back) if direction > 0 else (back, onward)
        self.cursor = next((at for way in ways for at in way if self.is_stop(self.rows[at])), index)
        self.redraw()
        self.moved()
        self.follower()
        if self._had_current != (has_current := self.current is not None):
            self._had_current = has_current
            self.session.status_changed.publish(None)

    def step(self, steps: int) -> None:
        self.move_to(self.cursor + steps, steps)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y < len(self._row_at):
            self.move_to(self._row_at[offset.y])
            if event.chain > 1:
                self.activate()

    def on_mouse_scroll_down(self) -> None:
        self.step(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.step(-_WHEEL_ROWS)

    def paint(self, size: Size) -> list[Stroke]:
        lines = self._lay_out(size.width - _GUTTER - 2, size.height)[: size.height] if self.rows else []
        self._row_at = [index for index, _ in lines]
        self.in_view = [self.rows[index] for index in dict.fromkeys(self._row_at) if index != self._gap_at]
        if not lines:
            return [Stroke(line) for line in self._empty_lines(size)]
        active, strokes = self.has_focus or self.ALWAYS_ACTIVE, []
        for y, (index, line) in enumerate(lines):
            row = self.rows[index]
            at_cursor = index == self.cursor and self.is_stop(row) and bool(line)
            bar = Cell("▌", "key" if active else "faint") if at_cursor else Cell(" ")
            is_first = (y == 0 or lines[y - 1][0] != index) and index != self._gap_at
            tick = (Cell("●", "warn") if self.is_selected(row) else self.badge(row)) if is_first else None
            filler = Cell(" ", grow=0 if any(cell.grow for cell in line) else 1)
            thumb = scroll_mark(y, size.height, self._top, self._row_at[-1] - self._top + 1, len(self.rows))
            strokes.append(Stroke([bar, tick or Cell(" "), *line, filler, thumb], at_cursor and active))
        return strokes

    def page(self) -> int:
        return max(1, len(set(self._row_at)) - 1)

    def _lay_out(self, width: int, height: int) -> list[_Placed]:
        """Scrolls as little as keeps the cursor and its neighbours in view, and leaves no gap under the last row."""
        last, self._gap_at = len(self.rows) - 1, None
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

        def lines_from(first: int, room: int) -> list[_Placed]:
            lines: list[_Placed] = []
            for index in range(first, last + 1):
                if len(lines) >= room:
                    break
                lines.extend((index, line) for line in lines_of(index))
            return lines

        if self._holds_top and top:
            kept = len(lines_of(self.cursor)) + 1
            pinned = lines_from(self.cursor, kept)[:kept]
            if kept <= height // 2:
                return self._with_gap(lines_from(0, height), pinned, height)
        self._top = top
        return lines_from(top, height)

    def _with_gap(self, head: list[_Placed], pinned: list[_Placed], height: int) -> list[_Placed]:
        """The first rows, a line for those that do not fit, then the cursor's row and the next one's start."""
        room = height - len(pinned) - 1
        hidden = self._gap_at = head[room][0]
        count = sum(map(self.is_stop, self.rows[hidden : self.cursor]))
        more = [ngettext("{n} more", "{n} more", count)] if count else []
        hint = "⋯ " + " · ".join([*more, _("{key} goes to the top", key=self.session.keymap.key("list.first"))])
        shown = [placed for placed in head if placed[0] < hidden]
        gap: list[Line] = [[Cell(hint, "muted")], *[[]] * (room - len(shown))]
        return [*shown, *((hidden, line) for line in gap), *pinned]

    def _empty_lines(self, size: Size) -> list[Line]:
        title, *rest = self.empty_text().split("\n")
        width = max(10, min(size.width - 4, 64))
        paragraphs = [Cell(title, "strong")] * bool(title) + [Cell(part, "muted") for part in rest]
        lines = [line for paragraph in paragraphs for line in wrap([paragraph], width)]
        above: list[Line] = [[]] * max(0, (size.height - len(lines)) * 2 // 5)
        return above + [[Cell("", grow=1), *line, Cell("", grow=1)] for line in lines]
