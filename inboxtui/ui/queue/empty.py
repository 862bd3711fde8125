"""What an empty view says: why it is empty, and what happens next."""

from inboxtui.engine.worker.requests import Connection
from inboxtui.text import plural
from inboxtui.ui.queue.groups import View
from inboxtui.ui.session import Session


def empty_view(session: Session, view: View, filtered_by: str) -> str:
    key = session.registry.key
    if filtered_by:
        return f"Nothing matches “{filtered_by}”\n{key('main.back')} drops the filter."
    if view is View.ACCEPTED:
        where = "also goes to your to-do tool" if session.settings.sinks else "waits here until it is done"
        return f"Nothing accepted yet\n{key('queue.accept')} accepts a candidate, which then {where}."
    if view is View.SNOOZED:
        return f"Nothing is snoozed\n{key('queue.snooze')} puts a candidate aside until a day that you choose."
    if view is View.DISMISSED:
        return f"Nothing dismissed\nWhat you dismiss stays here for a while, and {key('queue.restore')} brings it back."
    return _empty_queue(session)


def _empty_queue(session: Session) -> str:
    key, status = session.registry.key, session.status
    if not session.settings.accounts:
        return (
            f"No mail is being watched\n{key('main.accounts')} adds an account.\n"
            f"{key('main.import')} imports saved mail or a transcript."
        )
    if session.link.problem:
        return f"The queue is empty\nNew mail is not being read; {key('main.problems')} says why."
    if status is None or any(account.connection is Connection.CONNECTING for account in status.accounts):
        return "Connecting…\nWhat your mail asks of you will appear here."
    if status.model.download:
        return "Getting the models\nThis happens once. Mail is read as soon as they are here."
    if status.backlog and not status.model.problem:
        return f"Reading {plural(status.backlog, 'mail')}…\nCandidates appear here as they are found."
    if status.backlog or all(account.connection is not Connection.WATCHING for account in status.accounts):
        return f"The queue is empty\nNew mail is not being read; {key('main.problems')} says why."
    return (
        "All clear\nNew mail is being watched. What it asks of you will appear here.\n"
        f"{key('queue.next_view')} shows what you accepted."
    )
