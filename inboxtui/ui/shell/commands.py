"""Small actions that work from any screen."""

from inboxtui.ui.dialogs import Choice, choose
from inboxtui.ui.here import Here
from inboxtui.ui.keys import show_key
from inboxtui.ui.shell.dispatch import offered, perform
from inboxtui.ui.themes import THEMES


def leave(here: Here) -> None:
    here.app.exit()


def undo(here: Here) -> None:
    label = here.session.review.undo()
    here.session.store_changed.publish(None)
    here.app.notify(f"Undone: {label}" if label else "There is nothing to undo.")


async def palette(here: Here) -> None:
    keys = here.session.registry.keys
    choices = [
        Choice(action.title, (action, node), " ".join(map(show_key, keys(action.name)[:1])))
        for action, node in offered(here.app)
        if action.scope != "list" and action.name != "app.palette"
    ]
    if offer := await choose(here.app, "Commands", choices, placeholder="Type part of a command"):
        perform(here.app, offer)


def next_theme(here: Here) -> None:
    names = [theme.name for theme in THEMES]
    here.app.theme = names[(names.index(here.app.theme) + 1) % len(names)]
