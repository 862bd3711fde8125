"""What the owner does to the queue. It needs only the store, and every change is one step of undo."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Unpack

from inboxtui.domain import MAX_WORDING, Candidate, Finding, Kind, News, Problem, Status
from inboxtui.recurrence import after_edit
from inboxtui.store.candidates import Candidates
from inboxtui.store.database import Store
from inboxtui.store.deliveries import Deliveries
from inboxtui.store.history import History, Undone, UndoStep
from inboxtui.store.learned import ChosenSender, SenderChoice, Senders
from inboxtui.store.messages import Messages, StoredMessage
from inboxtui.store.revisions import NO_NEWS, Revision, Revisions
from inboxtui.text import one_line
from inboxtui.translation import N_, _, ngettext_noop

_RIGHT, _WRONG, _NO_LESSON = 1, -1, 0


class Review:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._candidates = Candidates(store)
        self._history = History(store)
        self._senders = Senders(store)

    def candidates(self, status: Status | None = Status.PENDING) -> list[Candidate]:
        """By due date, the undated last. None is every status."""
        self._follow_clock()
        return self._candidates.with_status(status)

    def count(self, status: Status | None = Status.PENDING) -> int:
        self._follow_clock()
        return self._candidates.count(status)

    def get(self, ids: Collection[int]) -> list[Candidate]:
        """Those of the candidates that exist."""
        return self._candidates.with_ids(ids)

    def of_message(self, message_id: int) -> list[Candidate]:
        return self._candidates.of_message(message_id)

    def revision(self) -> int:
        """A number that grows with every change to a candidate, the end of a snooze included."""
        self._follow_clock()
        return self._candidates.revision()

    def changed_since(self, revision: int) -> list[Candidate]:
        """Candidates of any status that are new or changed. One that undo removed shows only in `count`."""
        return self._candidates.changed_since(revision)

    def accept(self, ids: Collection[int]) -> list[Candidate]:
        """Confirms a suggested day as due. A proposal is carried out, and the item that it changed is returned."""
        return self._decide(ids, Status.ACCEPTED, _RIGHT)

    def clear_settled(self, ids: Collection[int]) -> list[Candidate]:
        """Finishes those that are paid, done or answered, and dismisses those cancelled or whose mail was trashed.

        Any other is left alone: that its mail was replied to does not say that the work is done.
        """
        with self._store.transaction():
            pending = [old for old in self._require(ids) if old.status is Status.PENDING]
            cleared = [old for old in pending if old.settled or old.elsewhere == "trashed"]
            with self._history.step(
                ngettext_noop("Cleared {n} candidate", "Cleared {n} candidates", len(cleared))
            ) as step:
                return self.get([self._clear(step, old) for old in cleared])

    def keep_open(self, ids: Collection[int]) -> list[Candidate]:
        """Takes the mark off candidates that later mail did not settle after all, and moves moved ones back."""
        with self._history.step(N_("Kept a candidate open")) as step:
            for old in self._require(ids):
                if old.news and old.revises:
                    self._move(step, old, Status.DISMISSED, _NO_LESSON)
                elif old.news and old.status is Status.PENDING:
                    if old.news is News.MOVED or old.finding.cancelled:
                        Revisions(self._store, step).restore_content(old.id)
                    Revisions(self._store, step).revise(old.id, **NO_NEWS)
        return self.get(ids)

    def mark_seen(self, ids: Collection[int]) -> None:
        """Looking is no step of undo."""
        self._candidates.mark_seen(ids)

    def finished_in_sink(self, ids: Collection[int], sink_type: str) -> list[Candidate]:
        """Accepted items that the owner ticked off in their own tool, which is also where they take that back."""
        with self._store.transaction():
            finished = [old.id for old in self.get(ids) if old.status is Status.ACCEPTED]
            for candidate_id in finished:
                Revisions(self._store).revise(
                    candidate_id, **_decision(Status.DONE, _RIGHT) | Revision(done_in=sink_type)
                )
                for proposal in self._candidates.proposals_for(candidate_id):
                    Revisions(self._store).revise(proposal.id, **_decision(Status.DISMISSED, _NO_LESSON))
        return self.get(finished)

    def reopened_in_sink(self, ids: Collection[int]) -> list[Candidate]:
        with self._store.transaction():
            reopened = [old.id for old in self.get(ids) if old.status is Status.DONE and old.done_in]
            for candidate_id in reopened:
                Revisions(self._store).revise(candidate_id, **_decision(Status.ACCEPTED, _RIGHT))
        return self.get(reopened)

    def dismiss(self, ids: Collection[int], *, bulk: bool = False) -> list[Candidate]:
        """Dismissing several at once, or in `bulk`, says nothing about any one of them, so it teaches nothing."""
        return self._decide(ids, Status.DISMISSED, _NO_LESSON if bulk or len(set(ids)) > 1 else _WRONG)

    def finish(self, ids: Collection[int]) -> list[Candidate]:
        """Marks as done, whether accepted first or already done. Either way the candidate was right."""
        return self._decide(ids, Status.DONE, _RIGHT)

    def snooze(self, ids: Collection[int], until: datetime) -> list[Candidate]:
        return self._decide(ids, Status.SNOOZED, _NO_LESSON, until)

    def restore(self, ids: Collection[int]) -> list[Candidate]:
        """Puts candidates back in the queue."""
        return self._decide(ids, Status.PENDING, _NO_LESSON)

    def edit(
        self, candidate_id: int, finding: Finding, more: Sequence[Finding] = (), *, teach: bool = True
    ) -> list[Candidate]:
        """Gives a candidate this wording, kind, dates and place. With `more`, it is split into several.

        A new wording becomes an example for the model, unless `teach` is off.
        """
        with self._history.step(N_("Split a candidate") if more else N_("Edited a candidate")) as step:
            (old,) = self._require([candidate_id])
            if finding.suggested_due == old.finding.suggested_due and _rewords_deadline(old, finding):
                finding = replace(finding, suggested_due=None)
            finding = _typed(after_edit(_follow_due(finding, old.finding.due)), old.mail_date)
            Revisions(self._store, step).revise(candidate_id, finding=finding)
            if teach and not more and finding.text != old.finding.text:
                Revisions(self._store, step).revise(candidate_id, corrected_at=datetime.now(UTC))
            message = self._message(old.message_id)
            alike = Revision(evidence=old.evidence, source=old.source, suspect=old.suspect)
            added = [self._insert(step, message, part, **alike) for part in more]
        return self.get([candidate_id, *added])

    def set_due(self, ids: Collection[int], due: date | None) -> list[Candidate]:
        with self._history.step(N_("Set a date") if due else N_("Removed a date")) as step:
            for old in self._require(ids):
                finding = _follow_due(replace(old.finding, due=due, suggested_due=None), old.finding.due)
                Revisions(self._store, step).revise(old.id, finding=after_edit(finding))
        return self.get(ids)

    def add(self, message_id: int, finding: Finding, evidence: str, source: str) -> Candidate:
        """Makes a candidate from a mail that was missed. `Messages.record` gives any mail an id."""
        from inboxtui.extract.redact import mask_subject

        with self._history.step(N_("Added a candidate")) as step:
            candidate_id = self._insert(
                step, self._message(message_id), finding, evidence=mask_subject(evidence), source=source
            )
        return self.get([candidate_id])[0]

    def mute(self, message_id: int, address: str = "") -> list[Candidate]:
        """Skips this mail's sender from now on, and dismisses and returns their open candidates."""
        with self._history.step(N_("Muted a sender")) as step:
            sender = self._sender_of(message_id)
            self._senders.choose(step, sender, address, SenderChoice.MUTED)
            ids = [candidate.id for candidate in self._candidates.open_from(sender)]
            for candidate_id in ids:
                Revisions(self._store, step).revise(candidate_id, **_decision(Status.DISMISSED, _NO_LESSON))
        return self.get(ids)

    def allow(self, message_id: int, address: str = "") -> None:
        """Never takes this mail's sender for junk again."""
        with self._history.step(N_("Allowed a sender")) as step:
            self._senders.choose(step, self._sender_of(message_id), address, SenderChoice.ALLOWED)

    def senders(self) -> list[ChosenSender]:
        return self._senders.all()

    def forget_sender(self, sender_id: int) -> None:
        with self._history.step(N_("Forgot a sender")) as step:
            self._senders.forget(step, sender_id)

    def undo(self) -> Undone | None:
        with self._store.transaction():
            undone = self._history.undo()
            for item in self.get(undone.candidates) if undone else ():
                # It is back in the queue, where news needs no proposal.
                for proposal in self._candidates.proposals_for(item.id) if item.status is Status.PENDING else ():
                    Revisions(self._store).carry(proposal.id, item.id)
        return undone

    def _follow_clock(self) -> None:
        self._candidates.wake_snoozed()
        self._candidates.advance_series()

    def _decide(
        self, ids: Collection[int], status: Status, lesson: int, until: datetime | None = None
    ) -> list[Candidate]:
        with self._store.transaction():
            moving = [old for old in self._require(ids) if old.status is not status or until or self._is_missed(old)]
            with self._history.step(_label(status, len(moving))) as step:
                moved = {old.id: self._move(step, old, status, lesson, until) for old in moving}
        return self.get([moved.get(candidate_id, candidate_id) for candidate_id in ids])

    def _is_missed(self, item: Candidate) -> bool:
        """Accepting it again delivers it again."""
        return item.status is Status.ACCEPTED and Deliveries(self._store).was_removed(item.id)

    def _move(self, step: UndoStep, old: Candidate, status: Status, lesson: int, until: datetime | None = None) -> int:
        """Returns the id of the candidate that now stands for the matter."""
        item = self._revised_by(old)
        if item and status in (Status.ACCEPTED, Status.DONE):
            return self._carry_out(step, old, item, finish=status is Status.DONE)
        # A request that was since met or withdrawn was found rightly, whatever is done with it now.
        revision = _decision(status, _NO_LESSON if lesson == _WRONG and (old.settled or item) else lesson, until)
        if status is Status.ACCEPTED:
            revision |= _confirmed(old.finding) | (NO_NEWS if old.settled and not old.finding.cancelled else Revision())
        elif status is Status.PENDING and old.settled and not item and not old.finding.cancelled:
            revision |= NO_NEWS
        Revisions(self._store, step).revise(old.id, **revision)
        if item and status is Status.DISMISSED:
            Revisions(self._store, step).revise(item.id, **NO_NEWS)
        if old.status is Status.ACCEPTED and status is not Status.ACCEPTED:
            for proposal in self._candidates.proposals_for(old.id):
                Revisions(self._store, step).revise(proposal.id, **_decision(Status.DISMISSED, _NO_LESSON))
        return old.id

    def _revised_by(self, proposal: Candidate) -> Candidate | None:
        items = self.get([proposal.revises]) if proposal.revises else []
        return next((item for item in items if item.status is Status.ACCEPTED), None)

    def _carry_out(self, step: UndoStep, proposal: Candidate, item: Candidate, *, finish: bool = False) -> int:
        Revisions(self._store, step).carry(proposal.id, item.id)
        revision = _confirmed(proposal.finding)
        if finish or (proposal.settled and proposal.news is not News.CANCELLED):
            revision |= _decision(Status.DONE, _RIGHT)
        elif proposal.settled and item.finding.kind is Kind.EVENT:
            revision["cancelled"] = True
        elif proposal.settled:
            revision |= _decision(Status.DISMISSED, _NO_LESSON)
        Revisions(self._store, step).revise(item.id, **revision)
        return item.id

    def _clear(self, step: UndoStep, old: Candidate) -> int:
        if old.settled and (item := self._revised_by(old)):
            return self._carry_out(step, old, item)
        finished = old.settled and old.news is not News.CANCELLED
        return self._move(step, old, Status.DONE if finished else Status.DISMISSED, _NO_LESSON)

    def _require(self, ids: Collection[int]) -> list[Candidate]:
        found = self.get(ids)
        if missing := sorted(set(ids) - {candidate.id for candidate in found}):
            raise Problem(_("There is no candidate {id}. `inboxtui list --status all` shows the ids.", id=missing[0]))
        return found

    def _message(self, message_id: int) -> StoredMessage:
        message = Messages(self._store).get(message_id)
        if message is None:
            raise Problem(_("That mail is not in the store. Open it again from its mailbox."))
        return message

    def _sender_of(self, message_id: int) -> bytes:
        message = self._message(message_id)
        if message.own:
            raise Problem(_("You wrote this mail yourself, so there is nobody to mute or allow."))
        if message.sender:
            return message.sender
        raise Problem(_("This mail names no sender, so there is nobody to mute or allow."))

    def _insert(self, step: UndoStep, message: StoredMessage, finding: Finding, /, **revision: Unpack[Revision]) -> int:
        return Revisions(self._store, step).add(
            _typed(finding, message.date), **revision | Revision(message_id=message.id)
        )


def _label(status: Status, count: int) -> str:
    return {
        Status.ACCEPTED: ngettext_noop("Accepted {n} candidate", "Accepted {n} candidates", count),
        Status.DISMISSED: ngettext_noop("Dismissed {n} candidate", "Dismissed {n} candidates", count),
        Status.DONE: ngettext_noop("Finished {n} candidate", "Finished {n} candidates", count),
        Status.SNOOZED: ngettext_noop("Snoozed {n} candidate", "Snoozed {n} candidates", count),
        Status.PENDING: ngettext_noop("Restored {n} candidate", "Restored {n} candidates", count),
    }[status]


def _decision(status: Status, lesson: int, until: datetime | None = None) -> Revision:
    decided_at = None if status is Status.PENDING else datetime.now(UTC)
    return Revision(status=status, lesson=lesson, decided_at=decided_at, snoozed_until=until, done_in="")


def _confirmed(finding: Finding) -> Revision:
    return Revision(finding=replace(finding, due=finding.suggested_due)) if finding.suggested_due else Revision()


def _typed(finding: Finding, sent: datetime) -> Finding:
    from inboxtui.engine.queue.findings import with_suggestion

    return with_suggestion(_checked(finding), sent)


def _rewords_deadline(old: Candidate, finding: Finding) -> bool:
    from inboxtui.extract.dates import relative_deadline

    typed = relative_deadline(finding.text, old.mail_date)
    return typed is not None and typed != relative_deadline(old.finding.text, old.mail_date)


def _checked(finding: Finding) -> Finding:
    text, place = one_line(finding.text), one_line(finding.place)
    if not text:
        raise Problem(_("A candidate needs a wording. Type one, or dismiss it."))
    if max(len(text), len(place)) > MAX_WORDING:
        raise Problem(_("A wording or place holds at most {limit} characters. Shorten it.", limit=MAX_WORDING))
    return replace(finding, text=text, place=place)


def _follow_due(finding: Finding, old_due: date | None) -> Finding:
    """An event that is given another day takes its times along."""
    if finding.due == old_due or finding.starts is None:
        return finding
    if finding.due is None:
        return replace(finding, starts=None, ends=None)
    shift = timedelta(days=(finding.due - finding.starts.date()).days)
    return replace(finding, starts=finding.starts + shift, ends=finding.ends + shift if finding.ends else None)
