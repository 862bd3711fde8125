"""The step after the account: where accepted items go, and whether mail is watched while the app is closed."""

import asyncio
import shutil
from collections.abc import Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from textual.app import ComposeResult

from inboxtui.config import Sink
from inboxtui.domain import Problem
from inboxtui.engine.admin.destinations import SinkChoice, find_destinations, save_destinations, short_path
from inboxtui.engine.admin.systemd import Unit
from inboxtui.translation import _, retell
from inboxtui.ui.keys import dispatch
from inboxtui.ui.keys.here import Here
from inboxtui.ui.session import Notice
from inboxtui.ui.setup.step import Step, start_watching
from inboxtui.ui.widgets.cells import Cell, Line
from inboxtui.ui.widgets.row_list import RowList

if TYPE_CHECKING:
    from inboxtui.engine.admin.doctor import Check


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
            later = _("They already go to {places}. What you tick is added.", places=_places(sinks))
        yield self.text(Cell(later, "muted"))

    def on_mount(self) -> None:
        lacks_service = shutil.which("systemctl") and not Unit(self.session.home).is_enabled
        found = find_destinations(self.session.settings.sinks)
        self._list.set_rows([*found, _Other.CALDAV, *([_Other.SERVICE] if lacks_service else [])])

    def action_close(self) -> None:
        """The account is saved, so there is no step to go back to."""
        self.finish()

    def action_save(self) -> None:
        session, ticked = self.session, self._list.ticked
        if chosen := [row for row in ticked if isinstance(row, SinkChoice)]:
            save_destinations(session.home, chosen)
            places = _places(Sink.model_validate(row.table) for row in chosen)
            self.app.notify(_("Accepted items now go to {places}.", places=places))
        elif not ticked:
            self.app.notify(
                _("Nothing was ticked. {key} brings you back.", key=session.keymap.key("main.destinations"))
            )
        if _Other.SERVICE in ticked:
            self.app.push_screen(ServiceStep())
            return
        if ticked:
            dispatch.attempt(self.app, lambda: start_watching(session, {}))
        self.finish()


class ServiceStep(Step):
    """It stays up if something is left to do, since that is a command to copy."""

    SCOPES = ("service", "page")

    def __init__(self) -> None:
        super().__init__(_("The service"), None)

    def content(self) -> ComposeResult:
        yield self.text(Cell(_("Installing the service…"), "key"), id="outcome")

    def on_mount(self) -> None:
        # The app's work, so that leaving this step does not leave the service half installed.
        dispatch.attempt(self.app, self._install)

    def action_close(self) -> None:
        self.finish()

    async def _install(self) -> None:
        from inboxtui.engine.admin.doctor import Health, install_service

        session, is_installed = self.session, False
        await start_watching(session, {})
        try:
            checks = await asyncio.to_thread(lambda: list(install_service(session.home, session.settings)))
        except Problem as problem:
            faults = [retell(str(problem))]
        else:
            is_installed = any(check.part == "service" and check.health is Health.OK for check in checks)
            faults = [_as_sentence(check) for check in checks if check.health is not Health.OK]
        heading = (
            _("The service is installed, but needs your help.") if is_installed else _("The service is not running.")
        )
        if not faults:
            session.say(Notice(done := _("The service is installed, and watches your mail from now on.")))
            if self.is_active:
                self.finish()
            elif self.is_attached:
                self.show("outcome", Cell(done, "good"))
        elif self.is_attached:
            self.show("outcome", Cell(heading, "warn"), *(Cell(f"\n\n{fault}") for fault in faults))
        else:
            session.say(Notice(f"{heading} {faults[0]}", "warning"))


def _as_sentence(check: "Check") -> str:
    if check.part == "lingering":
        command = "sudo loginctl enable-linger $USER"
        return _("It stops when you log out, unless you run this once:") + f"\n\n    {command}"
    return f"{check.name}: {retell(check.detail)}" if check.name else retell(check.detail)


def _places(sinks: Iterable[Sink]) -> str:
    return ", ".join(dict.fromkeys(map(_place, sinks)))


def _place(sink: Sink) -> str:
    if sink.url:
        return urlsplit(sink.url).netloc
    return short_path(sink.path) if sink.path else sink.type.title()


def open_destinations(here: Here) -> None:
    here.app.push_screen(DestinationStep(alone=True))
