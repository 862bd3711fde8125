"""The conversation's parts: blocks of toned lines, and the transcript with the model's answers."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Markdown

from inboxtui.ui.cells import Cell, Line, to_strip, wrap
from inboxtui.ui.themes import Tone, tone_styles


class Lines(Widget):
    """A line with a cell that grows is cut to the width, and any other is wrapped."""

    DEFAULT_CSS = "Lines { height: auto; }"

    def __init__(self, lines: Sequence[Line] = (), classes: str = "") -> None:
        super().__init__(classes=classes)
        self._lines = lines

    def show(self, lines: Sequence[Line]) -> None:
        self.display = bool(lines)
        if lines != self._lines:
            self._lines = lines
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._fitted(width))

    def render_line(self, y: int) -> Strip:
        lines = self._fitted(self.size.width)
        return to_strip(
            lines[y] if y < len(lines) else [], self.size.width, tone_styles(self.app.theme), self.rich_style
        )

    def _fitted(self, width: int) -> list[Line]:
        return [
            part for line in self._lines for part in ([line] if any(cell.grow for cell in line) else wrap(line, width))
        ]


def _inert_parser() -> MarkdownIt:
    """Links, images and HTML stay the text that they are, target and all. An entity could spell a bidi override."""
    return (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .disable(["link", "image", "autolink", "reference", "entity"])
    )


class Answer(Markdown):
    DEFAULT_CSS = """
    Answer { padding: 0 0 0 2; }
    Answer > MarkdownBlock:last-child { margin-bottom: 0; }
    Answer MarkdownHeader { margin: 0 0 1 0; content-align: left top; }
    """

    def __init__(self) -> None:
        super().__init__(parser_factory=_inert_parser, open_links=False)


class Transcript(VerticalScroll, can_focus=False, can_focus_children=False):
    DEFAULT_CSS = """
    Transcript { height: 1fr; padding: 0 1; margin-bottom: 1; }
    Transcript > .turn { margin-top: 1; }
    Transcript > .reply { padding-left: 2; }
    """

    def open_turn(self, *lines: Line) -> None:
        self.mount(Lines(lines, classes="turn"))
        self.anchor()

    def say(self, *lines: Line) -> Lines:
        block = Lines(lines, classes="reply")
        self.mount(block)
        self.anchor()
        return block

    def note(self, text: str, tone: Tone = "muted") -> Lines:
        return self.say([Cell(text, tone)])
