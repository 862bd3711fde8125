"""Lines of toned text. Nothing here is parsed as markup, so any outside string may go in."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from inboxtui.text import clean
from inboxtui.ui.widgets.themes import Tone, tone_styles

# Rich takes whatever follows a joiner to have no width. A terminal does not.
_IDLE_JOINERS = re.compile(r"(?<!\S)\u200d+|\u200d+(?!\S)")
_WORD = re.compile(r"(\s*\S+)(\s*)")


class Cell(NamedTuple):
    text: str
    tone: Tone = ""
    width: int | None = None
    """In terminal columns; the text's own if not given."""
    grow: int = 0
    """A share of the columns that the other cells leave, in place of a width."""
    right: bool = False

    def at_most(self, columns: int) -> "Cell":
        return self._replace(width=max(0, min(cell_len(self.text), columns)))


Line = Sequence[Cell]


def fit(text: str, width: int, right: bool = False) -> str:
    """The text in exactly this many columns, with an ellipsis if it was cut. Nothing that a terminal obeys stays."""
    if not text.isprintable():
        text = _IDLE_JOINERS.sub("", clean(text)).replace("\n", " ").replace("\t", " ")
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(set_cell_size(text, width - 1).rstrip() + "…", width) if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def line_width(line: Line) -> int:
    """The columns that the cells need, apart from those that grow."""
    return sum(cell_len(cell.text) if cell.width is None else cell.width for cell in line if not cell.grow)


def to_segments(line: Line, width: int, styles: Mapping[str, Style], base: Style) -> list[Segment]:
    spare, shares = max(0, width - line_width(line)), sum(cell.grow for cell in line)
    segments, left = [], width
    for cell in line:
        if cell.grow:
            columns = spare * cell.grow // shares
            spare, shares = spare - columns, shares - cell.grow
        else:
            columns = cell_len(cell.text) if cell.width is None else cell.width
        columns = min(columns, left)
        left -= columns
        segments.append(Segment(fit(cell.text, columns, cell.right), base + styles[cell.tone]))
    return [*segments, Segment(" " * left, base)]


def to_text(cells: Iterable[Cell], theme: str) -> Text:
    """For a widget that wraps its own text, such as Static."""
    styles = tone_styles(theme)
    return Text.assemble(
        *(
            (clean(cell.text) if cell.width is None else fit(cell.text, cell.width, cell.right), styles[cell.tone])
            for cell in cells
        )
    )


def wrap(line: Line, width: int) -> list[Line]:
    """Breaks a line between words, and inside a word that is wider than the page."""
    text = "".join(cell.text for cell in line)
    if cell_len(text) <= width:
        return [line]
    lines: list[Line] = []
    for start, end in pairwise([0, *_breaks(text, max(2, width)), len(text)]):
        end, offset, cells = start + len(text[start:end].rstrip()), 0, []
        for cell in line:
            if piece := cell.text[max(0, start - offset) : max(0, end - offset)]:
                cells.append(Cell(piece, cell.tone))
            offset += len(cell.text)
        lines.append(cells)
    return lines


def _breaks(text: str, width: int) -> Iterator[int]:
    """Where each line after the first starts. Spaces may hang over the edge."""
    used = 0
    for found in _WORD.finditer(text.rstrip()):
        start, size = found.start(), cell_len(found[1])
        if used and used + size > width:
            yield start
            used = 0
        if size > width:
            *whole, last = chop_cells(found[1], width)
            for piece in whole:
                yield (start := start + len(piece))
            size = cell_len(last)
        used += size + cell_len(found[2])


def ruled(title: Line, remark: str, width: int) -> Line:
    """A heading: its title, a rule across the page, and a remark at the end."""
    left, right = [*title, Cell(" ")], Cell(f" {remark}" if remark else "", "muted")
    return [*left, Cell("─" * (width - line_width([*left, right])), "faint"), right]
