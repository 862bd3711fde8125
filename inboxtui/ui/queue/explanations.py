"""What the reader says about a candidate's marks, in whole sentences, with the keys that answer them."""

from collections.abc import Iterator

from inboxtui.domain import Candidate, News, Origin, Status
from inboxtui.translation import _, retell
from inboxtui.ui.session import Session
from inboxtui.ui.widgets.cells import Cell
from inboxtui.ui.widgets.dates import day_and_time, near_day
from inboxtui.ui.widgets.names import NO_SUBJECT


def explanations(candidate: Candidate, session: Session) -> Iterator[Cell]:
    """Each is a paragraph."""
    key, finding = session.keymap.key, candidate.finding
    if candidate.suspect:
        yield Cell(_("This mail may be forged. {reason}", reason=retell(candidate.suspect)), "bad")
    if said := _news(candidate):
        yield Cell(said, "good" if candidate.settled else "warn")
    if reason := session.waiting.deliveries.get(candidate.id):
        yield Cell(_("It is not delivered yet, and will be tried again: {reason}", reason=retell(reason)), "bad")
    if candidate.status is not Status.PENDING:
        return
    if candidate.revises:
        yield Cell(_proposal(candidate, session))
    elif candidate.settled:
        clear, keep = key("queue.clear_handled"), key("queue.restore")
        yield Cell(_("{clear} clears all that is settled. {keep} keeps this open.", clear=clear, keep=keep), "muted")
    elif candidate.news is News.MOVED:
        yield Cell(_("If that mail meant something else, {key} moves this back.", key=key("queue.restore")), "muted")
    elif finding.origin is Origin.WAITING:
        snooze, done = key("queue.snooze"), key("queue.done")
        yield Cell(_("No answer has come. {snooze} waits longer, and {done} ends the wait.", snooze=snooze, done=done))
    elif finding.suggested_due:
        text = _(
            "The day is counted from the mail's date. {accept} confirms it, and {date} changes it.",
            accept=key("queue.accept"),
            date=key("queue.date"),
        )
        yield Cell(text, "muted")


def _news(candidate: Candidate) -> str:
    subject = candidate.news_subject or _(NO_SUBJECT)
    said = {
        News.PAID: _("“{subject}” says that this is paid.", subject=subject),
        News.DONE: _("“{subject}” says that this is done.", subject=subject),
        News.CANCELLED: _("“{subject}” calls this off.", subject=subject),
        News.ANSWERED: _("“{subject}” answers this.", subject=subject),
        News.MOVED: _("“{subject}” moved this.", subject=subject),
        News.CHASED: _("“{subject}” asks for this again.", subject=subject),
    }
    # Only the latest subject is kept, and it is not known whether that mail moved the matter or chased it.
    if candidate.chased_at and candidate.news is News.MOVED:
        return _("This was moved and asked for again. The latest mail is “{subject}”.", subject=subject)
    news = candidate.news or (News.CHASED if candidate.chased_at else None)
    return said[news] if news else ""


def _proposal(candidate: Candidate, session: Session) -> str:
    key, now = session.keymap.key, session.now()
    item = next(iter(session.review.get([candidate.revises or 0])), candidate).upcoming
    when = day_and_time(item.starts, now) if item.starts else near_day(item.due, now.date()) if item.due else ""
    return _(
        "You accepted it as “{item}”. {accept} carries the change to that item, and {dismiss} leaves it as it is.",
        item=", ".join(filter(None, [item.text, when])),
        accept=key("queue.accept"),
        dismiss=key("queue.dismiss"),
    )
