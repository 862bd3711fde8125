"""The rows of the account form."""

from collections.abc import Callable, Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from inboxtui.ui.canvas import Canvas, Stroke
from inboxtui.ui.cells import Cell
from inboxtui.ui.dialogs import Field


class Blank(Field):
    """With a scope of its own, Enter reaches the form and not the text field's binding."""

    SCOPES = ("login",)


class Options(Canvas, can_focus=True):
    """A field that holds one of a few values."""

    SCOPES = ("options",)
    DEFAULT_CSS = "Options { height: 1; }"

    def __init__(self, labels: Mapping[str, str], value: str) -> None:
        super().__init__()
        self._labels, self.value = labels, value
        self.changed: Callable[[], None] = lambda: None
        """Called at once: a message could arrive after the keys that were typed next."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # A password typed one field too early must not be taken for commands.
        return bool(character and character.isprintable() and character != " ")

    def paint(self, size: Size) -> list[Stroke]:
        arrows = (Cell(arrow, "key" if self.has_focus else "muted") for arrow in (" ‹ ", " › "))
        return [Stroke([next(arrows), Cell(self._labels[self.value]), next(arrows)], self.has_focus)]

    def action_next_option(self, step: int = 1) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.value) + step) % len(values)]
        self.redraw()
        self.changed()

    def action_previous_option(self) -> None:
        self.action_next_option(-1)

    def on_click(self) -> None:
        self.action_next_option()


class Row(Horizontal):
    DEFAULT_CSS = """
    Row { height: 1; }
    Row > Static { width: 16; color: $text-muted; }
    Row:focus-within > Static { color: $accent; text-style: bold; }
    Row > Field, Row > Options { width: 1fr; }
    """

    def __init__(self, label: str, field: Field | Options, hint: str, *, required: bool = False) -> None:
        super().__init__()
        self.field, self.hint, self.required = field, hint, required
        self.label, self._label = label, Static(Content(label))

    @property
    def is_lacking(self) -> bool:
        return self.required and not self.field.value.strip()

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.field

    def relabel(self, label: str) -> None:
        self.label = label
        self._label.update(Content(label))
