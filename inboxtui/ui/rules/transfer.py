"""Exports and imports the rules, their settings and the cache."""

from pathlib import Path

from inboxtui.domain import Problem
from inboxtui.engine.rules.transfer import export_rules, import_rules
from inboxtui.ui.dialogs import ask_text
from inboxtui.ui.here import Here
from inboxtui.ui.rules.changing import settings_saved

_USUAL = "~/inboxtui-rules.json"


async def export_to_file(here: Here) -> None:
    if path := await _ask_path(here, "Export to a file on this box", "No key, password or mail text goes into it."):
        here.app.notify(f"Exported {export_rules(here.session.settings, here.session.store, path)} to {path}.")


async def import_from_file(here: Here) -> None:
    if path := await _ask_path(here, "Import a file on this box", "A rule in it replaces yours of the same name."):
        done = import_rules(here.session.home, here.session.store, path)
        await settings_saved(here.session)
        here.app.notify(f"Imported {done}. {done.remark}", severity="warning" if done.remark else "information")


async def _ask_path(here: Here, heading: str, remark: str) -> Path | None:
    text = await ask_text(here.app, heading, _USUAL, preview=lambda _: remark)
    try:
        return Path(text.strip("'\"")).expanduser() if text else None
    except RuntimeError:
        raise Problem("There is no such user's home. Type the whole path.") from None
