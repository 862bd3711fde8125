"""The base of every widget that draws its own lines, and the view of text that scrolls with the list keys."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import ClassVar, NamedTuple, Self

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size, Spacing
from textual.strip import Strip
from textual.widget import Widget

from inboxtui.ui.widgets.cells import Cell, Line, to_segments
from inboxtui.ui.widgets.themes import tone_styles

_WHEEL_LINES = 3
_KEPT_LINES = 512


class Stroke(NamedTuple):
    line: Line
    highlighted: bool = False


class _Ground(NamedTuple):
    """What a line is drawn on, and the frame on either side of it."""

    theme: str
    base: Style
    width: int
    left: tuple[Segment, ...]
    right: tuple[Segment, ...]
    filters: tuple[LineFilter, ...]
    background: Color


class Canvas(Widget):
    """It sends the terminal only the lines that changed, which keeps a slow link quick and an idle one silent.

    Textual draws only the frame. It would frame every line anew as a list scrolls, at the cost of most of a key's time.
    """

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        self._frame_lines: dict[int, Strip] = {}
        self._ground: _Ground | None = None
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

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if not regions:
            self._frame_lines, self._ground = {}, None
        for region in regions:
            self._frame_lines.pop(region.y, None)
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        outer, gutter = self.region.size, self.styles.gutter
        size = outer.region.shrink(gutter).size
        if self._painted_for != (state := (size, self.has_focus)):
            self._painted_for, self._strokes = state, self.paint(size)
            self._frame_lines, self._ground = {}, None
        ground = self._ground = self._ground or self._lay_ground(size.width, gutter)
        strokes, lines = self._strokes, []
        for y in range(crop.y - gutter.top, crop.bottom - gutter.top):
            if 0 <= y < size.height:
                line, highlighted = strokes[y] if y < len(strokes) else Stroke(())
                lines.append(_strip(tuple(line), highlighted, ground))
            else:
                lines.append(self._frame_line(y))
        return lines if crop.width == outer.width else [line.crop(crop.x, crop.right) for line in lines]

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self.size.width)

    def _frame_line(self, y: int) -> Strip:
        """Lines are counted from the first one inside the frame."""
        if y not in self._frame_lines:
            (self._frame_lines[y],) = super().render_lines(Region(0, y + self.gutter.top, self.region.width, 1))
        return self._frame_lines[y]

    def _lay_ground(self, width: int, gutter: Spacing) -> _Ground:
        blank = self._frame_line(0)
        left, right = tuple(blank.crop(0, gutter.left)), tuple(blank.crop(gutter.left + width))
        filters = tuple(self.get_line_filters())
        return _Ground(self.app.theme, self.rich_style, width, left, right, filters, self.background_colors[1])

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Where Textual would replace the terminal's colours, our themes use none of them."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]


@lru_cache(maxsize=_KEPT_LINES)
def _strip(line: Line, highlighted: bool, ground: _Ground) -> Strip:
    """Scrolling shows the same lines again, each in another place."""
    styles, base = tone_styles(ground.theme), ground.base
    if highlighted:
        base += styles["cursor"]
        # Reversed, each tone would become a block of its colour.
        line = [cell._replace(text=cell.text.replace("▌", " "), tone="") for cell in line] if base.reverse else line
    segments = to_segments(line, ground.width, styles, base)
    for each in ground.filters:
        segments = each.apply(segments, ground.background)
    return Strip(
        [*ground.left, *segments, *ground.right], ground.width + Segment.get_line_length([*ground.left, *ground.right])
    )


def scroll_mark(y: int, height: int, first: int, shown: int, total: int) -> Cell:
    """One cell of a scroll bar, for `shown` things from `first` on, out of `total`."""
    is_thumb = shown < total and first * height // total <= y <= ((first + shown) * height - 1) // total
    return Cell("▐" if is_thumb else " ", "faint")


class Scroller(Canvas, can_focus=True):
    """What answers the list keys: a list moves its cursor, and a text scrolls."""

    SCOPES: ClassVar[tuple[str, ...]] = ("list",)

    def step(self, steps: int) -> None:
        """Moves by so many rows or lines, or as far as it can."""
        raise NotImplementedError

    def page(self) -> int:
        """The steps in one page."""
        raise NotImplementedError

    def action_down(self) -> None:
        self.step(1)

    def action_up(self) -> None:
        self.step(-1)

    def action_page_down(self) -> None:
        self.step(self.page())

    def action_page_up(self) -> None:
        self.step(-self.page())

    def action_first(self) -> None:
        self.step(-sys.maxsize)

    def action_last(self) -> None:
        self.step(sys.maxsize)


class TextView(Scroller):
    """Subclasses give `compose_lines`. It opens where a line has the tone "mark", if that is out of view."""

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

    def page(self) -> int:
        return self.size.height - 2

    def on_mouse_scroll_down(self) -> None:
        self.step(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.step(-_WHEEL_LINES)

    def step(self, steps: int) -> None:
        self._top = self._laid_out()[1] + steps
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
