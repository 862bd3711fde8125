"""Small actions that work from any screen."""

from collections.abc import Awaitable

from inboxtui.domain import Problem
from inboxtui.engine.worker.requests.status import CatchUp, PullModels
from inboxtui.translation import _, ngettext, retell
from inboxtui.ui.keymap import show_key
from inboxtui.ui.keys.dispatch import offered, perform
from inboxtui.ui.keys.here import Here
from inboxtui.ui.queue.decisions import name
from inboxtui.ui.session import Session
from inboxtui.ui.widgets.dialogs import Choice, choose
from inboxtui.ui.widgets.themes import THEMES


def leave(here: Here) -> None:
    here.app.exit()


def suspend(here: Here) -> None:
    here.app.action_suspend_process()


def undo(here: Here) -> Awaitable[None] | None:
    """At once, unless a change is still on its way into the history."""
    if here.session.changing.locked():
        return undo_in_turn(here.session)
    _undo(here.session)
    return None


async def undo_in_turn(session: Session) -> None:
    async with session.changing:
        _undo(session)


def _undo(session: Session) -> None:
    undone = session.review.undo()
    if undone is None:
        raise Problem(_("There is nothing to undo."))
    ids = undone.candidates
    named = session.review.get(ids) if len(ids) == 1 and not undone.senders else []
    wording = f" · {name(named)}" if named else ""
    label = retell(undone.label)
    session.did(_("Undone: {step}", step=label[:1].lower() + label[1:]) + wording, ids, undoable=False)


async def check_mail(here: Here) -> None:
    session = here.session
    session.link.retry_now()
    here.app.notify(_("Checking for new mail…"))
    if session.status and session.status.model.missing:
        await session.ask(PullModels())
    tally = await session.ask(CatchUp())
    session.reachable.publish(None)
    if tally.problems:
        raise Problem(tally.problems[0])
    here.app.notify(
        ngettext("Read {n} new mail.", "Read {n} new mails.", tally.seen) if tally.seen else _("No new mail.")
    )


async def reload_settings(here: Here) -> None:
    await here.session.reload_settings()
    here.app.notify(_("Read config.toml again."))


async def palette(here: Here) -> None:
    keys = here.session.keymap.keys
    choices = [
        Choice(_(action.title), (action, node), " ".join(map(show_key, keys(action.name)[:1])))
        for action, node in offered(here.app.screen)
        if action.scope != "list" and action.name != "app.palette"
    ]
    if offer := await choose(here.app, _("Commands"), choices, placeholder=_("Type part of a command")):
        perform(here.app, offer)


def next_theme(here: Here) -> None:
    from inboxtui.config.editor import edit_settings

    if here.app.no_color:
        raise Problem(_("NO_COLOR is set, so there is only one theme."))
    names = [theme.name for theme in THEMES]
    here.app.theme = names[(names.index(here.app.theme) + 1) % len(names)]
    here.app.notify(_("Theme: {name}", name=here.app.theme))
    with edit_settings(here.session.home.config) as document:
        document.setdefault("ui", {})["theme"] = here.app.theme
