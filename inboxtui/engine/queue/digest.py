"""What needs the owner soon, for a login message, cron or a notification. It needs only the store."""

from datetime import date, timedelta
from enum import StrEnum

from inboxtui.domain import Candidate, Kind, Novelty, Origin, Status
from inboxtui.store.database import Store
from inboxtui.store.outline import Outline, OutlineEntry

_WEEK = 7
# Reading `fold_below` from the settings would take longer than all the rest of a digest.
_UNLIKELY = 0.45


class Section(StrEnum):
    OVERDUE = "overdue"
    TODAY = "today"
    TOMORROW = "tomorrow"
    NEW = "new"
    UNANSWERED = "unanswered"


def digest(store: Store, today: date) -> dict[Section, list[int]]:
    """The ids in each section that has any, by day. No candidate is in two."""
    week_ago, day, tomorrow = (str(today + timedelta(days)) for days in (-_WEEK, 0, 1))
    entries = list(Outline(store).with_status((Status.PENDING, Status.ACCEPTED)))
    # An accepted item that later mail has settled is not due any more, though the owner has yet to agree.
    settled = {entry.revises for entry in entries if entry.settled and not entry.suspect}
    sections: dict[Section, list[int]] = {section: [] for section in Section}
    for entry in sorted(entries, key=lambda entry: (entry.due is None, entry.due_day or 0, -entry.sent_day)):
        if entry.id not in settled and (section := _section(entry, week_ago, day, tomorrow)):
            sections[section].append(entry.id)
    return {section: ids for section, ids in sections.items() if ids}


def _section(entry: OutlineEntry, week_ago: str, today: str, tomorrow: str) -> Section | None:
    due, last_day = entry.due or "", max(entry.due or "", entry.ends or "")
    if entry.kind == Kind.EVENT and due and last_day < today:
        return None
    if entry.status == Status.PENDING:
        is_stale = entry.first_sync and entry.found_day - entry.sent_day > _WEEK and due < week_ago
        is_doubtful = entry.suspect or entry.confidence < _UNLIKELY
        if entry.settled or entry.elsewhere == "trashed" or is_doubtful or (is_stale and not entry.chased_day):
            return None
        if entry.origin == Origin.WAITING:
            return Section.UNANSWERED
    if due and due <= tomorrow and entry.kind != Kind.FACT and not entry.revises:
        return Section.TOMORROW if due == tomorrow else Section.TODAY if last_day >= today else Section.OVERDUE
    return Section.NEW if entry.status == Status.PENDING and entry.novelty == Novelty.NEW else None


def as_line(candidate: Candidate) -> str:
    """The day, an event's time, and the wording. A day that the owner has not confirmed has a question mark."""
    finding = candidate.upcoming
    if starts := finding.starts:
        return f"{starts.astimezone() if starts.tzinfo else starts:%Y-%m-%d %H:%M}  {finding.text}"
    when = finding.due or (finding.suggested_due and f"{finding.suggested_due}?")
    return f"{when}  {finding.text}" if when else finding.text
