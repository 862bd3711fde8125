"""What the main screen's lists have in common."""

from collections.abc import Hashable
from typing import Self, TypeVar

from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message

from inboxtui.translation import ngettext
from inboxtui.ui.keys.here import Subject
from inboxtui.ui.widgets.canvas import Stroke
from inboxtui.ui.widgets.cells import Cell, Line, to_text
from inboxtui.ui.widgets.row_list import RowList

Row = TypeVar("Row")


class Pane(RowList[Row]):
    """A numbered, framed list in which several rows can be selected."""

    DEFAULT_CLASSES = "pane"
    NUMBER = 0
    _is_retitling = False

    class Moved(Message):
        """The pane's subject or label may have changed."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, Pane.Moved)

    class Read(Message):
        """The owner wants the mail under the cursor in the reader."""

    def __init__(self) -> None:
        super().__init__()
        self.selection: set[Hashable] = set()
        self.is_numbered = True
        self._frame: tuple[object, ...] = ()

    def paint(self, size: Size) -> list[Stroke]:
        self.minute = self.session.now().replace(second=0, microsecond=0)
        """The time that rows are drawn for. Within one minute a row is drawn once."""
        return super().paint(size)

    def label(self) -> str:
        """The pane's name on the tab bar."""
        raise NotImplementedError

    def title(self) -> Line:
        return [Cell(self.label())]

    def note(self) -> str:
        """For the bottom of the frame."""
        return ""

    def pointed_at(self) -> Subject:
        """What is under the cursor, whatever is selected."""
        return Subject()

    def subject(self) -> Subject:
        return self.pointed_at()

    def identify(self, row: Row) -> Hashable | None:
        """What stands for the row in the selection; None if it cannot be selected."""
        return None

    def is_selected(self, row: Row) -> bool:
        return self.identify(row) in self.selection

    def back_out(self) -> bool:
        """Drops the innermost thing that Esc can drop, if there is one."""
        had_selection = bool(self.selection)
        self.selection = set()
        self.move_to(self.cursor)
        return had_selection

    def action_select(self) -> None:
        if self.current is not None and (identity := self.identify(self.current)) is not None:
            self.selection ^= {identity}
            self.action_down()

    def action_read(self) -> None:
        if self.pointed_at().mails:
            self.post_message(self.Read())

    def activate(self) -> None:
        self.action_read()

    def moved(self) -> None:
        self.reframe()
        self.screen.post_message(self.Moved())

    def reframe(self) -> None:
        selected = ngettext("{n} selected", "{n} selected", len(self.selection)) if self.selection else ""
        note = " · ".join(filter(None, [selected, self.note()]))
        title = [Cell(f"{self.NUMBER} " if self.is_numbered else ""), *self.title()]
        if (frame := (title, note, self.app.theme)) != self._frame:
            self._frame, self._is_retitling = frame, self.is_mounted
            self.border_title = Content.from_rich_text(to_text(title, self.app.theme))
            self.border_subtitle = Content(note)
            self._is_retitling = False

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """For a new title Textual would paint every row again, and the counts in ours change with most keys."""
        if self._is_retitling:
            width, height = self.size
            regions = (Region(-1, -1, width + 2, 1), Region(-1, height, width + 2, 1))
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)
