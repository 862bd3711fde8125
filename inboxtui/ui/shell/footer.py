"""The two lines under every screen: what is going on, and the keys for what has the focus."""

from textual import events
from textual.strip import Strip
from textual.widget import Widget

from inboxtui.ui.cells import Cell, Line, line_width, to_strip
from inboxtui.ui.session import session_of
from inboxtui.ui.shell.dispatch import Offer, offered, perform
from inboxtui.ui.themes import tone_styles


class Footer(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        session_of(self).status_changed.subscribe(self, lambda _: self.refresh(), immediate=True)
        self.watch(self.screen, "focused", lambda: self.refresh())

    def render_line(self, y: int) -> Strip:
        notice = session_of(self).notice
        line = [Cell(f" {notice.text}" if notice else "")] if y == 0 else [c for _, hint in self._hints() for c in hint]
        return to_strip(line, self.size.width, tone_styles(self.app.theme), self.rich_style)

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for offer, hint in self._hints():
            edge += line_width(hint)
            if event.y == self.size.height - 1 and event.x < edge:
                perform(self.app, offer)
                return

    def _hints(self) -> list[tuple[Offer, Line]]:
        registry = session_of(self).registry
        return [
            ((action, node), [Cell(f" {registry.key(action.name)}", "key"), Cell(f" {action.footer} ", "muted")])
            for action, node in offered(self.app)
            if action.footer and registry.keys(action.name)
        ]
