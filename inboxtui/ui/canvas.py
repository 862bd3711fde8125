"""The base of every widget that draws its own lines."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from inboxtui.ui.cells import Cell, Line, to_strip
from inboxtui.ui.themes import tone_styles


class Stroke(NamedTuple):
    line: Line
    highlighted: bool = False


class Canvas(Widget):
    """It sends the terminal only the lines that changed, which keeps a slow link quick and an idle one silent."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._strokes: Sequence[Stroke] = ()
        self._painted_for: tuple[Size, bool] | None = None

    def paint(self, size: Size) -> Sequence[Stroke]:
        """The lines in view."""
        raise NotImplementedError

    def redraw(self) -> None:
        size = self.size if self.is_mounted else Size(0, 0)
        if self._painted_for != (size, self.has_focus):
            self._painted_for = None
            self.refresh()
            return
        old, self._strokes = self._strokes, self.paint(size)
        pairs = enumerate(zip_longest(old, self._strokes))
        if changed := [Region(0, y, size.width, 1) for y, (before, after) in pairs if before != after]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_for != (state := (self.size, self.has_focus)):
            self._painted_for, self._strokes = state, self.paint(state[0])
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, highlighted = self._strokes[y] if y < len(self._strokes) else Stroke(())
        styles, base = tone_styles(self.app.theme), self.rich_style
        if highlighted:
            base += styles["cursor"]
            # Reversed, each tone would become a block of its colour.
            line = [cell._replace(text=cell.text.replace("▌", " "), tone="") for cell in line] if base.reverse else line
        return to_strip(line, self._painted_for[0].width if self._painted_for else 0, styles, base)


def scroll_mark(y: int, height: int, first: int, shown: int, total: int) -> Cell:
    """One cell of a scroll bar, for `shown` things from `first` on, out of `total`."""
    is_thumb = shown < total and first * height // total <= y <= ((first + shown) * height - 1) // total
    return Cell("▐" if is_thumb else " ", "faint")
