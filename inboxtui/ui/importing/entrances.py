"""The ways in: a drop, a paste and the file browser."""

import os

from inboxtui.ui.dialogs import answer_of
from inboxtui.ui.here import Here
from inboxtui.ui.importing.batch import Order
from inboxtui.ui.importing.browser import FileBrowser
from inboxtui.ui.importing.dropping import dropped_paths
from inboxtui.ui.importing.elsewhere import Elsewhere
from inboxtui.ui.importing.screen import ImportScreen


def take_paste(here: Here, text: str) -> None:
    if not text.strip():
        here.app.notify("There was no text in that paste.")
        return
    paths = dropped_paths(text)
    if paths and not any(map(os.path.lexists, paths)):
        here.app.push_screen(Elsewhere(paths))
    else:
        _start(here, Order(tuple(paths), "" if paths else text))


async def browse(here: Here) -> None:
    if order := await answer_of(here.app, FileBrowser()):
        _start(here, order)


def _start(here: Here, order: Order) -> None:
    screen = here.app.screen
    if isinstance(screen, ImportScreen):
        screen.add(order)
    else:
        here.app.push_screen(ImportScreen(order))
