"""What a later mail does to a matter's row. It marks or updates an open one, and only proposes for an accepted one."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from inboxtui import lang
from inboxtui.domain import MAX_WORDING, Candidate, Finding, Kind, News, Novelty, Origin, Status, Update
from inboxtui.engine.queue.matters import is_open
from inboxtui.extract.dates import find_dates
from inboxtui.extract.dates.relative import find_relative
from inboxtui.store.candidates import Candidates
from inboxtui.store.database import Store
from inboxtui.store.messages import StoredMessage
from inboxtui.store.revisions import NO_NEWS, Revision, Revisions
from inboxtui.text import one_line

_WORKING_DAYS = 3
_SATURDAY = 5


def comes_back(day: date | None, sent: datetime) -> datetime:
    """When a wait that nobody answered returns to the queue: once its day is over, or three working days are."""
    if day is None:
        later = (sent.astimezone().date() + timedelta(days) for days in range(1, 8))
        day = [one for one in later if one.weekday() < _SATURDAY][_WORKING_DAYS - 1]
    return datetime.combine(min(day, date(9000, 1, 1)) + timedelta(1), time()).astimezone()


def hidden(day: date | None, sent: datetime) -> Revision:
    """A wait that is out of sight."""
    return Revision(status=Status.SNOOZED, snoozed_until=comes_back(day, sent), decided_at=None)


class RowChanges:
    """Each method returns the id of the row that now shows the news, or None if the matter is closed."""

    def __init__(self, store: Store, mail: StoredMessage, subject: str, source: str) -> None:
        self._mail, self._subject = mail, subject
        self._candidates, self._revisions = Candidates(store), Revisions(store)
        self.of_this_mail = Revision(message_id=mail.id, evidence=subject, source=source)

    def settle(self, old: Candidate, news: News) -> int | None:
        if old.finding.origin is not Origin.WAITING:
            return self._show(old, self._told(news))
        told = self._told(news if news is News.CANCELLED else News.ANSWERED)
        # One that the owner snoozed has a decision. Any other was never in the queue, and leaves nothing to clear.
        if old.status is Status.SNOOZED and old.decided_at is None:
            ended = Revision(status=Status.DONE, snoozed_until=None, decided_at=datetime.now(UTC), novelty=Novelty.SEEN)
            self._revisions.revise(old.id, **told | ended)
            return old.id
        return self._show(old, told)

    def move(self, old: Candidate, update: Update) -> int | None:
        """Without a new day, the row keeps its old one and is only marked."""
        moved = _moved(old.finding, update)
        if moved == old.finding:
            has_day = update.due or update.suggested_due or update.starts
            return None if has_day else self.change(old, Revision())
        moved = replace(moved, text=_without_deadline(moved.text, old.mail_date))
        return self.change(old, Revision(finding=moved, found_due=moved.due))

    def change(self, old: Candidate, revision: Revision) -> int | None:
        """Gives the matter another day, time, place or sum, or calls it off."""
        if is_open(old):
            self._revisions.keep_content(old.id)
        told = self._told(News.CANCELLED if revision.get("cancelled") else News.MOVED)
        shown = self._show(old, revision | told | Revision(changed=True, elsewhere=""))
        if shown == old.id and old.finding.origin is Origin.WAITING:
            now = revision.get("finding", old.finding)
            self._hide(old, now.due or now.suggested_due)
        return shown

    def chase(self, old: Candidate, day: date | None = None) -> int | None:
        """The owner's own chaser starts a wait anew."""
        if old.finding.origin is Origin.WAITING:
            return self._hide(old, day)
        if old.revises and not is_open(old):
            old = self.item_of(old) or old
        if old.chased_at and old.chased_at >= self._mail.date:
            return None
        if old.settled and old.revises:
            self._revisions.revise(old.id, status=Status.DISMISSED, decided_at=datetime.now(UTC))
            old = self.item_of(old) or old
        chased = self._told(None if old.settled else old.news) | Revision(chased_at=self._mail.date)
        if old.status is Status.ACCEPTED:
            self._revisions.revise(old.id, **chased)
            return old.id
        return self._show(old, chased)

    def restate(self, old: Candidate, wording: str) -> int | None:
        """Gives a bill the wording that has its new sum."""
        changed = Revision(finding=replace(old.finding, text=one_line(wording, MAX_WORDING)), changed=True)
        return self._show(old, changed | self._told(None if old.settled else old.news))

    def suggest_day(self, old: Candidate, day: date | None) -> bool:
        """Gives a row that has no day the one that a later mail counts, as in "by tomorrow"."""
        if day is None or not is_open(old) or old.finding.due or old.finding.suggested_due:
            return False
        self._revisions.revise(old.id, finding=replace(old.finding, suggested_due=day))
        return True

    def promise(self, old: Candidate, promised: Finding) -> int | None:
        """The owner took on what was asked. A day that the asker wrote stays the deadline."""
        if not is_open(old) or old.settled:
            return None
        self._revisions.revise(old.id, origin=Origin.PROMISED)
        day = promised.due or promised.suggested_due
        if day and day != old.finding.suggested_due and not old.finding.due:
            text = _without_deadline(old.finding.text, old.mail_date)
            dated = replace(old.finding, text=text, due=promised.due, suggested_due=promised.suggested_due)
            self._revisions.revise(old.id, finding=dated)
        return old.id

    def item_of(self, old: Candidate) -> Candidate | None:
        """The accepted item that this row is, or proposed to change."""
        items = self._candidates.with_ids([old.revises]) if old.revises else [old]
        return next((item for item in items if item.status is Status.ACCEPTED), None)

    def _hide(self, wait: Candidate, day: date | None) -> int | None:
        if not is_open(wait) or self._mail.date < wait.mail_date:
            return None
        self._revisions.revise(wait.id, **hidden(day, self._mail.date) | (NO_NEWS if wait.settled else Revision()))
        return wait.id

    def _told(self, news: News | None) -> Revision:
        return Revision(news=news, news_subject=self._subject, news_message_id=self._mail.id)

    def _show(self, old: Candidate, revision: Revision) -> int | None:
        if item := self.item_of(old):
            self._revisions.revise(item.id, **self._told(revision["news"]))
            proposals = self._candidates.proposals_for(item.id)
            if not proposals:
                return self._revisions.propose(item.id, **revision | self.of_this_mail | Revision(novelty=Novelty.NEW))
            old = proposals[0]
        if not is_open(old):
            return None
        woken = Revision(status=Status.PENDING, snoozed_until=None, novelty=_novelty(old))
        self._revisions.revise(old.id, **revision | woken)
        return old.id


def _novelty(old: Candidate) -> Novelty:
    return Novelty.NEW if old.novelty is Novelty.NEW else Novelty.CHANGED


def _moved(old: Finding, update: Update) -> Finding:
    """An event that is given only a day keeps its time, and one that is given only a start keeps its length."""
    due = update.due or (update.starts.date() if update.starts and not update.suggested_due else None)
    if (day := due or update.suggested_due) is None:
        return old
    starts, ends = old.starts, old.ends
    if old.kind is Kind.EVENT and update.starts:
        starts = update.starts
        ends = update.ends or (starts + (ends - old.starts) if ends and old.starts else None)
    elif old.due or starts:
        shift = day - (starts.date() if starts else old.due or day)
        starts, ends = starts and starts + shift, ends and ends + shift
    if day == old.due and due is None:
        due = day
    return replace(old, due=due, suggested_due=None if due else day, starts=starts, ends=ends)


def _without_deadline(wording: str, sent: datetime) -> str:
    """A wording that still said "by Friday" would contradict the row's new day."""
    spans = [
        (found.start, found.end) for found in (*find_dates(wording, sent)[:1], find_relative(wording, sent)) if found
    ]
    if not spans:
        return wording
    start, end = spans[0]
    leads = re.compile(rf"(?i),?(?: {lang.pattern('dates', 'PREPOSITIONS')}){{0,3}} ?$")
    before = leads.sub("", wording[:start], count=1)
    return f"{before}{wording[end:]}" if before else wording
