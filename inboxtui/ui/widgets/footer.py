"""The two lines under every screen: what is going on, and the keys for what has the focus."""

from collections.abc import Mapping

from textual import events
from textual.dom import DOMNode
from textual.geometry import Size

from inboxtui.translation import _, current_language, pgettext
from inboxtui.ui.keys.dispatch import Offer, in_reach, offered, perform
from inboxtui.ui.session import session_of
from inboxtui.ui.widgets import status
from inboxtui.ui.widgets.canvas import Canvas, Stroke
from inboxtui.ui.widgets.cells import Cell, Line, line_width, wrap
from inboxtui.ui.widgets.themes import Tone

_MAX_NOTICE_LINES = 4
_TONES: dict[str, Tone] = {"error": "bad", "warning": "warn"}
# These stay in view when the footer is too narrow for every key.
_ALWAYS = ("page.close", "batch.leave", "app.help", "app.quit")


class Footer(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._shown: list[tuple[Offer, Line]] = []
        self._shown_for: tuple[object, ...] = ()
        self._is_due = False

    def on_mount(self) -> None:
        session_of(self).status_changed.subscribe(self, lambda _: self.update(), immediate=True)
        self.watch(self.screen, "focused", self.update)

    def on_resize(self) -> None:
        self.update()

    def update(self) -> None:
        """One key asks for this several times."""
        if not self._is_due:
            self._is_due = True
            self.call_next(self._compose_lines)

    def _compose_lines(self) -> None:
        self._is_due = False
        pointless = {node: set(getattr(node, "pointless", set)()) for node in in_reach(self.screen)}
        # Every key brings us here, and few change which keys there are.
        state = list(pointless.items()), session_of(self).keymap, current_language(), self.app.size.width
        if state != self._shown_for:
            self._shown_for, self._shown = state, self._hints(pointless)
        keys = [cell for _offer, hint in self._shown for cell in hint]
        lines = [*self._status_lines(), keys]
        if len(lines) != max(2, len(self._lines)):
            self.styles.height = len(lines)
        self._lines = lines
        self.redraw()

    def paint(self, size: Size) -> list[Stroke]:
        return [Stroke(line) for line in self._lines]

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for offer, hint in self._shown:
            edge += line_width(hint)
            if event.y == self.size.height - 1 and event.x < edge:
                perform(self.app, offer)
                return

    def _status_lines(self) -> list[Line]:
        session, width = session_of(self), self.app.size.width - 2
        notice, key, problems = session.notice, session.keymap.key, status.problems(session)
        text, hint = Cell(""), []
        if notice:
            text = Cell(notice.text, _TONES.get(notice.severity, ""))
            hint = (
                [Cell(f"  {key('app.undo')}", "key"), Cell(" " + pgettext("after a key", "undoes"), "muted")]
                if notice.undoable
                else []
            )
        elif problems and getattr(self.screen, "SHOWS_PROBLEMS", True):
            text = Cell(problems[0], "warn")
            hint = list(status.remedy(session, len(problems) - 1))
        fixed = [*hint, *status.warnings(session)]
        full, brief = status.summary(session, brief=False), status.summary(session, brief=True)
        for summary in (full, brief, [] if notice else brief):
            if line_width([text, *fixed, *summary]) <= width:
                break
        room = width - line_width([*fixed, *summary])
        above: list[Line] = []
        if notice and not notice.undoable and line_width([text]) > room:
            *above, (text,) = wrap([text], max(20, room))[:_MAX_NOTICE_LINES]
        last = [text.at_most(room), *hint, Cell("", grow=1), *status.warnings(session), *summary]
        return [[Cell(" "), *line, Cell(" ")] for line in (*above, last)]

    def _hints(self, pointless: Mapping[DOMNode, set[str]]) -> list[tuple[Offer, Line]]:
        keymap = session_of(self).keymap
        offers = [offer for offer in offered(self.screen) if offer[0].footer and keymap.keys(offer[0].name)]
        left_out = {name for _action, node in offers for name in pointless[node]}
        offers = [offer for offer in offers if offer[0].name not in left_out]
        lasting = {action.footer for action, _node in offers if action.name in _ALWAYS}
        hints: list[tuple[Offer, Line]] = [
            ((action, node), [Cell(f" {keymap.key(action.name)}", "key"), Cell(f" {_(action.footer)} ", "muted")])
            for action, node in offers
            if action.name in _ALWAYS or action.footer not in lasting
        ]
        excess = sum(line_width(cells) for _offer, cells in hints) - self.app.size.width
        for index, ((action, _node), cells) in reversed(list(enumerate(hints))):
            if excess > 0 and action.name not in _ALWAYS:
                excess -= line_width(cells)
                del hints[index]
        return hints
