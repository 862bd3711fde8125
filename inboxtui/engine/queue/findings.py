"""Puts one mail's findings and news in the queue, in the same transaction as its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from inboxtui.config import ExtractSettings
from inboxtui.domain import (
    MAX_WORDING,
    SETTLING,
    Extraction,
    Finding,
    Kind,
    Message,
    News,
    Novelty,
    Origin,
    Outcome,
    Status,
)
from inboxtui.engine.queue.arrival import Arrival, figures, names_nothing, things
from inboxtui.engine.queue.belief import believed
from inboxtui.engine.queue.changes import RowChanges, comes_back, hidden
from inboxtui.engine.queue.learned import Learning, learned_confidence
from inboxtui.engine.queue.likeness import gist, likeness
from inboxtui.engine.queue.matters import Matters, is_open
from inboxtui.engine.queue.moves import days_of
from inboxtui.engine.queue.news import Tidings
from inboxtui.engine.queue.repeats import Match, Relation, Repeats
from inboxtui.engine.queue.series import SeriesRows
from inboxtui.extract.dates import find_dates, relative_deadline
from inboxtui.lang.money import find_money
from inboxtui.recurrence import Series, at_next, carried_on, ended_before, without
from inboxtui.store.candidates import Candidates
from inboxtui.store.clues import Clues, Matter
from inboxtui.store.database import Store
from inboxtui.store.early_news import EarlyNews
from inboxtui.store.messages import Messages
from inboxtui.store.revisions import Revision, Revisions, as_found
from inboxtui.text import one_line, split_note

# At a first sync, a promise or a wait that was due longer ago than this was dealt with in some other way.
_STALE = timedelta(days=3)
_ALIKE = 0.5


def enqueue(
    store: Store,
    message_id: int,
    message: Message,
    extraction: Extraction,
    source: str,
    settings: ExtractSettings | None = None,
    seconds: float | None = None,
    *,
    own: bool = False,
    suspect: str = "",
) -> list[int]:
    """Records the outcome, and returns the ids of the candidates that were added or updated.

    `own` says that the owner wrote the mail to others, and `suspect` why it may be forged.
    """
    with store.transaction():
        messages = Messages(store)
        stored = messages.get(message_id)
        assert stored is not None
        if extraction.outcome is Outcome.ERROR:
            messages.fail(stored, extraction.reason)
            return []
        ids = []
        if extraction.findings or extraction.updates:
            arrival = Arrival(store, stored, message, extraction, own=own or stored.own, suspect=suspect)
            evidence = arrival.evidence or (source.removeprefix("file:") if source.startswith("file:") else "")
            placing = _Placing(store, arrival, evidence, source)
            ids = placing.place(extraction.findings, settings or ExtractSettings())
        reason = "already in the queue" if extraction.findings and not ids else extraction.reason
        messages.settle(message_id, extraction.outcome, reason, seconds)
        return ids


@dataclass(frozen=True, slots=True)
class _Found:
    finding: Finding
    clues: Clues
    related: list[Matter]
    """Read before any is added: one mail's findings never repeat each other."""


class _Placing:
    def __init__(self, store: Store, arrival: Arrival, evidence: str, source: str) -> None:
        self._store, self._arrival, self._revisions = store, arrival, Revisions(store)
        self._matters = Matters(store, arrival)
        self._repeats = Repeats(arrival, self._matters)
        self._series = SeriesRows(arrival, self._repeats)
        self._changes = RowChanges(store, arrival.stored, evidence, source)
        self._claimed: set[int] = set()
        """The matters that one of this mail's findings stands for."""
        self._still_asked: set[int] = set()
        self._told: list[tuple[Tidings, Matter]] = []
        self._ids: list[int] = []

    def place(self, findings: Sequence[Finding], settings: ExtractSettings) -> list[int]:
        """Repeats go first: what the mail still asks as before is not what it settles or changes."""
        every = list(map(self._look_up, findings))
        for found in every:
            for row in self._series.cancelled_with(found.finding, found.related):
                self._note(row, self._changes.change(row.candidate, Revision(cancelled=True)))
        others = [found for found in every if not self._is_repeat(found)]
        self._tell(others, must_name=self._arrival.own and bool(findings))
        for found in others:
            if not self._is_told(found) and not self._alters_series(found) and not self._is_change(found):
                self._add(found, settings)
        self._matters.close()
        EarlyNews(self._store).keep(self._arrival.stored, () if self._told else self._arrival.leads_to_news())
        return list(dict.fromkeys(self._ids))

    def _look_up(self, finding: Finding) -> _Found:
        finding = _as_stored(finding, self._arrival.date)
        clues = self._arrival.clues(finding.text, finding.calendar_uid, finding.organiser)
        clues |= self._series.own_clues(finding)
        related = self._matters.related(clues | self._series.sought(finding), finding.text)
        if finding.onward and not finding.cancelled:
            # It takes its rule from the row that the same move made before, or from the series that it leaves.
            before = self._repeats.calendar_entry(finding, clues.calendars, related)
            rule = before and before.candidate.finding.recurrence
            holder = (before, Series.parse(rule).first) if before and rule else self._series.holder(finding, related)
            if holder:
                rest = carried_on(holder[0].candidate.finding, replace(finding, occurrence=holder[1]))
                finding = replace(finding, recurrence=rest.recurrence)
        return _Found(self._series.less_later_changes(finding, related), clues, related)

    def _match(self, found: _Found) -> Match | None:
        free = [one for one in found.related if one.candidate.id not in self._claimed]
        return self._repeats.match(found.finding, found.clues, free)

    def _is_repeat(self, found: _Found) -> bool:
        finding, arrival = found.finding, self._arrival
        match = self._match(found)
        if finding.origin is Origin.PROMISED and (asked := self._taken_on(found, match)):
            self._claimed.add(asked.candidate.id)
            self._still_asked.add(asked.candidate.id)
            self._note(asked, self._changes.promise(asked.candidate, finding))
            return True
        if match is None or match.relation is not Relation.REPEATS:
            return False
        old = match.matter.candidate
        self._claimed.add(old.id)
        self._matters.remember(old.id, Clues(arrival.envelope.threads, calendars=found.clues.calendars))
        if finding.calendar_uid and finding.sequence > old.finding.sequence:
            self._revisions.revise(old.id, sequence=finding.sequence)
        # An event's cancellation describes the event, so that is no sign that it still stands.
        if finding.kind is not Kind.EVENT and old.message_id != arrival.stored.id and arrival.date > old.mail_date:
            self._still_asked.add(old.id)
            is_asked_again = old.settled and is_open(old) and finding.kind is Kind.TASK and not arrival.news & SETTLING
            is_dunning = self._repeats.is_dunning(finding, found.clues, match.matter)
            has_day_now = self._changes.suggest_day(old, finding.suggested_due)
            if finding.origin is Origin.WAITING or arrival.chases or is_dunning or is_asked_again or has_day_now:
                self._note(match.matter, self._changes.chase(old, finding.due or finding.suggested_due))
            if is_dunning or self._repeats.is_remainder(finding, match.matter):
                self._take_sum(found, match.matter, has_grown=is_dunning)
        return True

    def _take_sum(self, found: _Found, matter: Matter, *, has_grown: bool) -> None:
        """The row shows what is owed now: more after a fee, and less after a part was paid."""
        old, said, amounts = matter.candidate, found.finding.text, Clues(amounts=found.clues.amounts)
        self._matters.remember(old.id, amounts)
        text, hasher = old.finding.text, self._arrival.hasher
        # The owner's edit may have no sum, or one of their own.
        shown = next((one for one in find_money(text) if hasher.amounts([one.value]) & matter.clues.amounts), None)
        asked = max(find_money(said), key=lambda one: one.value, default=None) if has_grown else next(find_money(said))
        if not shown or not asked:
            return
        if asked.value > shown.value if has_grown else asked.value < shown.value and not old.settled:
            wording = f"{text[: shown.start]}{said[asked.start : asked.end]}{text[shown.end :]}"
            self._note(replace(matter, clues=matter.clues | amounts), self._changes.restate(old, wording))

    def _taken_on(self, found: _Found, match: Match | None) -> Matter | None:
        """The request that a promise takes on. "I'll do it" names none, so that has to be the thread's only one."""
        if match:
            return match.matter if match.matter.candidate.finding.origin is Origin.ASKED else None
        asked = [
            one
            for one in found.related
            if self._matters.in_thread(one) and is_open(one.candidate) and not one.candidate.settled
            if one.candidate.finding.origin is Origin.ASKED and one.found_kind is not Kind.EVENT
        ]
        said = gist(found.finding.text).topic
        named = [one for one in asked if len((own := gist(one.found_text).topic) & said) > _ALIKE * len(own)]
        if not named and len(asked) == 1 and self._may_take_on(found.finding, asked[0]):
            named = asked
        return named[0] if len(named) == 1 and not self._matters.numbers_differ(named[0], found.clues) else None

    def _may_take_on(self, promise: Finding, request: Matter) -> bool:
        """A reply that also delivers promises something else."""
        if names_nothing(promise.text, self._arrival.subject):
            return True
        named, day = things(promise.text), promise.due or promise.suggested_due
        fits = day in days_of(request) or (bool(named) and not named - gist(request.found_text).topic)
        return fits and not self._arrival.sure_news & {News.DONE, News.PAID}

    def _tell(self, others: Sequence[_Found], *, must_name: bool) -> None:
        """Where news of one matter disagrees, the surest holds, and that which leaves it open has the benefit.

        A reply in which the owner also promises or asks something settles only what it names.
        """
        for tidings, matter in believed(self._arrival, self._matters):
            old, update = matter.candidate, tidings.update
            before = {told.update.news for told, one in self._told if one.candidate.id == old.id}
            if before & SETTLING:
                continue
            if update.news is News.MOVED:
                # The new day may be a second matter's own.
                dated = [one for one in others if (one.finding.due or one.finding.suggested_due) == tidings.day]
                if dated and all(tidings.is_about_another(one.finding, one.clues, matter) for one in dated):
                    continue
                self._note(matter, self._changes.move(old, update))
            elif update.news is News.CHASED:
                self._note(matter, None if before else self._changes.chase(old))
            elif before or old.id in self._still_asked or (must_name and not tidings.names(matter)):
                continue
            else:
                self._note(matter, self._changes.settle(old, update.news))
            self._told.append((tidings, matter))

    def _is_told(self, found: _Found) -> bool:
        """Whether the finding is only a chaser or a move over again, which has found its row."""
        finding, names = found.finding, self._arrival.party_names
        if finding.calendar_uid:
            return False
        for tidings, matter in self._told:
            news, old = tidings.update.news, matter.candidate
            if old.status is Status.DONE or tidings.is_about_another(finding, found.clues, matter):
                continue
            alike = likeness(gist(finding.text), gist(matter.found_text), ignoring=names) > _ALIKE
            same_sort = (finding.kind is Kind.EVENT) == (matter.found_kind is Kind.EVENT)
            day = finding.due or finding.suggested_due
            if news is News.CANCELLED and day and day == matter.found_due and tidings.says_only(finding):
                return True
            if news is News.CHASED and same_sort and (alike or tidings.says_only(finding)):
                return True
            is_same = (same_sort and (alike or finding.kind is Kind.EVENT)) or tidings.says_only(finding)
            if news is News.MOVED and day in (None, tidings.day) and is_same:
                return is_open(old) or old.status is Status.ACCEPTED
        return False

    def _alters_series(self, found: _Found) -> bool:
        """Takes a moved or cancelled meeting out of its series. True if that is all there is to do."""
        finding = found.finding
        if not (holder := self._series.holder(finding, found.related)):
            return False
        entry, day = holder
        # Another finding of this mail may have changed the series since it was looked up.
        candidates = Candidates(self._store)
        current = candidates.proposals_for(entry.candidate.revises or entry.candidate.id)
        for old in current or candidates.with_ids([entry.candidate.id]):
            rest = ended_before(old.finding, day) if finding.onward else without(old.finding, [day])
            if rest != old.finding:
                is_over = not any(Series.parse(rest.recurrence).days())
                rest = at_next(rest, old.finding.due or day)
                changed = Revision(finding=rest, found_due=rest.due, cancelled=is_over)
                self._note(entry, self._changes.change(old, changed))
        return finding.cancelled and self._match(found) is None

    def _is_change(self, found: _Found) -> bool:
        if (match := self._match(found)) is None:
            return False
        matter, finding, old = match.matter, found.finding, match.matter.candidate
        self._claimed.add(old.id)
        if match.relation is Relation.REPEATS:
            return True
        revision = as_found(finding)
        if finding.cancelled and finding.calendar_uid:
            # A cancellation need not say what it cancels, or when that was to be.
            revision = Revision(cancelled=True, sequence=finding.sequence)
        elif _keeps_own_wording(matter, finding):
            revision["finding"] = replace(finding, text=old.finding.text, kind=old.finding.kind)
        if not (is_open(old) or self._changes.item_of(old)):
            if not finding.cancelled:
                self._insert(found, Revision(changed=True))
        elif is_open(old) and self._arrival.date < old.mail_date and not finding.calendar_uid:
            # An older mail changes nothing: it only supplies the date.
            self._revisions.revise(old.id, **revision)
            self._note(matter, old.id, found)
        else:
            # The row opens the mail that now describes it.
            revision |= self._changes.of_this_mail | Revision(corrected_at=None)
            self._note(matter, self._changes.change(old, revision), found)
        return True

    def _add(self, found: _Found, settings: ExtractSettings) -> None:
        finding, stored = found.finding, self._arrival.stored
        if _was_over(finding, stored.date):
            return
        day = finding.due or finding.suggested_due
        is_history = stored.first_sync and finding.origin is not Origin.ASKED
        if is_history and datetime.now(UTC) - comes_back(day, stored.date) > _STALE:
            return
        lessons = Learning(self._store).lessons_for(stored.sender)
        confidence = learned_confidence(finding, stored.sender, lessons, settings.fold_below)
        waits = hidden(day, stored.date) if finding.origin is Origin.WAITING else Revision()
        self._insert(found, Revision(confidence=confidence) | waits)

    def _insert(self, found: _Found, revision: Revision) -> None:
        revision |= self._changes.of_this_mail | Revision(novelty=Novelty.NEW, suspect=self._arrival.suspect)
        self._ids.append(self._revisions.add(found.finding, **revision))
        self._matters.remember(self._ids[-1], found.clues, found.finding.text)
        Messages(self._store).read_replies_again(self._arrival.stored)
        if not self._arrival.suspect:
            clues = found.clues
            leads = clues.threads | clues.parties | clues.firms | clues.domains | clues.amounts
            EarlyNews(self._store).read_again(leads, self._arrival.date)

    def _note(self, matter: Matter, shown: int | None, found: _Found | None = None) -> None:
        """The row that shows this mail's news is found by the mail's thread from now on."""
        if shown is not None:
            self._ids.append(shown)
            clues = matter.clues | Clues(self._arrival.envelope.threads)
            self._matters.remember(shown, clues | found.clues if found else clues, matter.found_text)


def _keeps_own_wording(matter: Matter, finding: Finding) -> bool:
    """The owner's edit stays through a change, unless it would then state a stale figure or hide a new one."""
    old = matter.candidate
    edited, sent = old.finding.text, old.mail_date
    same_amounts = figures(matter.found_text, sent).amounts == figures(finding.text, sent).amounts
    if edited == matter.found_text or finding.due is None or not same_amounts:
        return False
    return not find_dates(edited, sent) and not relative_deadline(edited, sent)


def _was_over(finding: Finding, sent: datetime) -> bool:
    """A calendar entry may describe a meeting that has been. With no zone, its day may be the sender's yesterday."""
    if finding.kind is not Kind.EVENT or not finding.calendar_uid or not finding.due or finding.recurrence:
        return False
    if finding.ends and finding.ends.tzinfo:
        return finding.ends < sent
    return (finding.ends.date() if finding.ends else finding.due) < sent.date() - timedelta(1)


def _as_stored(finding: Finding, sent: datetime) -> Finding:
    text, place = one_line(finding.text, MAX_WORDING), one_line(finding.place, MAX_WORDING)
    return with_suggestion(replace(finding, text=text, place=place), sent)


def with_suggestion(finding: Finding, sent: datetime) -> Finding:
    if finding.due or finding.suggested_due:
        return finding
    return replace(finding, suggested_due=relative_deadline(split_note(finding.text)[0], sent))
