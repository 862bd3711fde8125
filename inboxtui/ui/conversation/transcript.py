"""The conversation so far: blocks of toned lines, and the model's answers as they stream in."""

import asyncio
from collections.abc import Sequence

from markdown_it import MarkdownIt
from textual.containers import VerticalScroll
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Markdown

from inboxtui.engine.services.conversation.state import Conversation
from inboxtui.engine.worker.requests.conversation import AnswerGrew, Exchange
from inboxtui.text import clean
from inboxtui.translation import N_, _
from inboxtui.ui.session import session_of
from inboxtui.ui.widgets.cells import Cell, Line, to_segments, wrap
from inboxtui.ui.widgets.themes import Tone, tone_styles

_CUT = N_("The mail is long: the model read its start, and later sentences that share words with the question.")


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
        line = lines[y] if y < len(lines) else []
        return Strip(to_segments(line, self.size.width, tone_styles(self.app.theme), self.rich_style), self.size.width)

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


class AnswerView(Markdown):
    DEFAULT_CSS = """
    AnswerView { padding: 0 0 0 2; }
    AnswerView > MarkdownBlock:last-child { margin-bottom: 0; }
    AnswerView MarkdownHeader { margin: 0 0 1 0; content-align: left top; }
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


async def answer(conversation: Conversation, question: str, transcript: Transcript) -> None:
    request = conversation.question(question)
    waiting = transcript.note(_("Thinking…") if request.earlier else _("Reading the mail…"))
    shown = AnswerView()
    await transcript.mount(shown)
    pieces: asyncio.Queue[AnswerGrew | None] = asyncio.Queue()
    asking = asyncio.ensure_future(session_of(transcript).ask(request, pieces.put_nowait))
    asking.add_done_callback(lambda _done: pieces.put_nowait(None))
    # The stream joins pieces that come faster than a slow terminal can draw them.
    stream, text = Markdown.get_stream(shown), ""
    try:
        while piece := await pieces.get():
            waiting.display = False
            text += piece.text
            await stream.write(clean(piece.text))
        if await asking and not request.earlier:
            transcript.note(_(_CUT))
        conversation.exchanges.append(Exchange(question, text))
    finally:
        asking.cancel()
        waiting.display = False
        await stream.stop()
