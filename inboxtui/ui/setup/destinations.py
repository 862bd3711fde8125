"""The step after the account: where accepted items go, and whether mail is watched while the app is closed."""

import asyncio
import shutil
from enum import Enum, auto

from textual.app import ComposeResult

from inboxtui.engine.admin.destinations import SinkChoice, find_destinations, save_destinations
from inboxtui.engine.admin.systemd import Unit
from inboxtui.translation import _, retell
from inboxtui.ui.keys import dispatch
from inboxtui.ui.keys.here import Here
from inboxtui.ui.session import Notice, Session
from inboxtui.ui.setup.step import Step, start_watching
from inboxtui.ui.widgets.cells import Cell, Line
from inboxtui.ui.widgets.row_list import RowList


class _Other(Enum):
    CALDAV = auto()
    SERVICE = auto()


_Row = SinkChoice | _Other


class Destinations(RowList[_Row]):
    SCOPES = ("destinations", "list")

    def __init__(self) -> None:
        super().__init__()
        self.ticked: list[_Row] = []

    def draw(self, row: _Row, width: int) -> list[Line]:
        box = Cell("[x] ", "good") if row in self.ticked else Cell("[ ] ", "muted")
        if row is _Other.SERVICE:
            return [[], [box, Cell(_("Keep watching after I log out, as a systemd service"), grow=1)]]
        title, place = (row.title, row.place) if isinstance(row, SinkChoice) else ("CalDAV…", _("a calendar server"))
        return [[box, Cell(title, width=22), Cell(place, "muted", grow=1)]]

    def activate(self) -> None:
        dispatch.attempt(self, self.action_tick)

    async def action_tick(self) -> None:
        if (row := self.current) is _Other.CALDAV:
            from inboxtui.ui.setup.caldav import ask_for_calendar

            if row := await ask_for_calendar(self.app, self.session):
                self.set_rows([*self.rows[: self.cursor], row, *self.rows[self.cursor :]])
        if row in self.ticked:
            self.ticked.remove(row)
        elif row:
            self.ticked.append(row)
        self.redraw()


class DestinationStep(Step):
    DEFAULT_CSS = "DestinationStep #step RowList { margin: 1 0; }"

    def __init__(self, *, alone: bool = False) -> None:
        super().__init__(_("To-do lists and the service"), None if alone else 4)
        self._list = Destinations()

    def content(self) -> ComposeResult:
        yield self.text(Cell(_("Where should the items that you accept go?"), "strong"))
        yield self._list
        key = self.session.keymap.key("main.destinations")
        later = _("With nothing ticked they stay in the app. {key} brings you back here.", key=key)
        if sinks := self.session.settings.sinks:
            places = ", ".join(str(sink.path or sink.url or sink.type) for sink in sinks)
            later = _("They already go to {places}. What you tick is added.", places=places)
        yield self.text(Cell(later, "muted"))

    def on_mount(self) -> None:
        lacks_service = shutil.which("systemctl") and not Unit(self.session.home).is_installed
        found = find_destinations(self.session.settings.sinks)
        self._list.set_rows([*found, _Other.CALDAV, *([_Other.SERVICE] if lacks_service else [])])

    def action_close(self) -> None:
        """The account is saved, so there is no step to go back to."""
        self.finish()

    def action_save(self) -> None:
        session, ticked = self.session, self._list.ticked
        if chosen := [row for row in ticked if isinstance(row, SinkChoice)]:
            save_destinations(session.home, chosen)
            self.app.notify(_("Accepted items now go to {places}.", places=", ".join(row.title for row in chosen)))
        if ticked:
            dispatch.attempt(self.app, lambda: _start(session, service=_Other.SERVICE in ticked))
        self.finish()


async def _start(session: Session, *, service: bool) -> None:
    await start_watching(session, {})
    if service:
        from inboxtui.engine.admin.doctor import Health, install_service

        checks = await asyncio.to_thread(lambda: list(install_service(session.home, session.settings)))
        if faults := [
            f"{check.name or check.part}: {retell(check.detail)}" for check in checks if check.health is not Health.OK
        ]:
            session.say(Notice(_("The service needs attention. {reason}", reason=" ".join(faults)), "warning"))
        else:
            session.say(Notice(_("The service is installed, and watches your mail from now on.")))


def open_destinations(here: Here) -> None:
    here.app.push_screen(DestinationStep(alone=True))
