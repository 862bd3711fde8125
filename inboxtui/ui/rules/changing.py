"""Changes to the rules that more than one screen offers."""

import contextlib

from inboxtui.config import Rule
from inboxtui.engine.rules.editing import save_rule
from inboxtui.engine.worker.protocol import WorkerGone
from inboxtui.ui.session import Session


async def settings_saved(session: Session) -> None:
    # A worker that starts later reads the file itself.
    with contextlib.suppress(WorkerGone):
        await session.reload_settings()


async def switch_mode(session: Session, rule: Rule) -> str:
    """Returns what to tell the owner."""
    auto = rule.mode == "suggest"
    save_rule(session.home.config, rule.model_copy(update={"mode": "auto" if auto else "suggest"}), rule.name)
    await settings_saved(session)
    if auto:
        return f"“{rule.name}” now acts by itself. The journal lists what it does, and undoes it."
    return f"“{rule.name}” now only suggests."
