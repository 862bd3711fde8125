"""Whether a finding repeats a known matter, changes it, or is new."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto

from inboxtui.domain import Candidate, Finding, Kind, News, Origin, Status
from inboxtui.engine.queue.arrival import (
    Arrival,
    figures,
    own_numbers,
    references_differ,
    request_of,
    things,
    values,
)
from inboxtui.engine.queue.likeness import (
    SIMILAR,
    Topic,
    gist,
    likeness,
    specific,
)
from inboxtui.engine.queue.matters import UNDATED_MATCH, Matters, at_one_time, is_open, is_same_time
from inboxtui.extract.dates import relative_deadline
from inboxtui.recurrence import at_next
from inboxtui.store.clues import Clues, Hashes, Matter
from inboxtui.text import words

_CHANGE_MATCH = timedelta(days=60)
# A deadline this much later is the next period's, unless the mail says that it moved.
_NEXT_PERIOD = timedelta(days=25)
# Wordings need agree less where a number, or the mail itself, says that they are one matter.
_SIMILAR_WITH_FIGURES = 0.2
_SIMILAR_IN_ONE_MAIL = 0.5
# More than a third on top of a bill is no late fee, but the next period's charges.
_FEE_PARTS = 3


class Relation(Enum):
    REPEATS = auto()
    CHANGES = auto()


@dataclass(frozen=True, slots=True)
class Match:
    relation: Relation
    matter: Matter


class Repeats:
    """Compares one mail's findings with the matters that it may speak of."""

    def __init__(self, arrival: Arrival, matters: Matters) -> None:
        self._arrival, self._matters = arrival, matters

    def match(self, finding: Finding, clues: Clues, among: Sequence[Matter]) -> Match | None:
        """The matter that this finding repeats or changes."""
        if finding.occurrence and not finding.onward:
            # A series that was split off has the identity of its first meeting, which may change alone.
            among = [one for one in among if not one.candidate.finding.recurrence]
        if entry := self.calendar_entry(finding, clues.calendars, among):
            return Match(self._compare_entries(finding, entry), entry)
        if finding.cancelled or finding.occurrence:
            return None
        matches = [Match(relation, one) for one in among if (relation := self._relate(finding, clues, one))]
        return min(matches, key=lambda match: match.relation is not Relation.REPEATS, default=None)

    def calendar_entry(self, finding: Finding, uids: Hashes, among: Sequence[Matter]) -> Matter | None:
        """Some booking programs give every entry one UID, so more than that has to agree."""
        return next((one for one in among if one.clues.calendars & uids and self.is_entry(finding, one)), None)

    def is_entry(self, finding: Finding, matter: Matter) -> bool:
        old, envelope = matter.candidate.finding, self._arrival.envelope
        near = self._matters.in_thread(matter) or bool(
            envelope.parties & matter.clues.parties or envelope.firms & matter.clues.firms
        )
        same_title = self._matters.fingerprint(finding.text) == matter.fingerprint
        same_time = finding.due == matter.found_due and finding.starts == old.starts
        revised = finding.sequence != old.sequence or finding.cancelled or old.cancelled or bool(finding.occurrence)
        if not near:
            # Two shops' programs may both call a booking "Appointment" and give it the UID of their template.
            ours, theirs = self._arrival.hasher.organisers(finding.organiser), matter.clues.organisers
            is_revision = revised and bool(
                ours & theirs if ours and theirs else envelope.domains & matter.clues.domains
            )
            return (same_title and (is_revision or same_time)) or (revised and same_time)
        is_over = matter.found_due is not None and matter.found_due < self._arrival.date.date() and not old.recurrence
        return revised or same_time or (same_title and not is_over)

    def _compare_entries(self, finding: Finding, matter: Matter) -> Relation:
        """Mail is not always read in order, so this revision may be a stale one."""
        old = matter.candidate.finding
        if (finding.sequence, self._arrival.date) < (old.sequence, matter.candidate.mail_date):
            return Relation.REPEATS
        edited = matter.purged or old.due != matter.found_due
        if finding.recurrence and finding.due and not edited:
            old = at_next(old, finding.due)
        same = (finding.due, finding.cancelled) == (matter.found_due if edited else old.due, old.cancelled)
        if same and not edited:
            same = (finding.starts, finding.ends, finding.place) == (old.starts, old.ends, old.place)
            same &= finding.sequence == old.sequence or finding.recurrence == old.recurrence
        return Relation.REPEATS if same or (finding.cancelled and old.cancelled) else Relation.CHANGES

    def _relate(self, finding: Finding, clues: Clues, matter: Matter) -> Relation | None:
        arrival, old = self._arrival, matter.candidate
        if not self._may_be_one(finding, matter) or (finding.calendar_uid and matter.clues.calendars):
            return None
        if self._matters.numbers_differ(matter, clues):
            return None
        if matter.purged:
            return Relation.REPEATS if self._repeats_purged(finding, clues, matter) else None
        if self.is_dunning(finding, clues, matter) or self.is_remainder(finding, matter):
            return Relation.REPEATS
        # "See you tomorrow" has the booking's number, and may have none of its words.
        is_that_day = finding.kind is Kind.EVENT and finding.suggested_due and finding.suggested_due == matter.found_due
        if is_that_day and not finding.starts and self._matters.shared_references(matter, clues):
            return Relation.REPEATS
        if not self._is_same_request(finding, clues, matter) or self._matters.is_another(finding, clues, matter):
            return None
        if self._matters.is_this_mails(matter) and finding.due in (None, matter.found_due):
            return Relation.REPEATS
        relation = self._compare(finding, clues, matter)
        # A bare reminder can be read before the request that holds the date.
        adds_date = is_open(old) and finding.due and not (matter.found_due or old.finding.due or old.relative)
        stale = self._matters.is_this_mails(matter) or (arrival.date < old.mail_date and not adds_date)
        return Relation.REPEATS if relation and stale else relation

    def is_dunning(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """Whether the finding asks for an overdue bill's money, perhaps with a fee on top."""
        arrival, due, sent = self._arrival, matter.found_due, matter.candidate.mail_date
        if finding.kind is not Kind.TASK or not due or due >= arrival.date.date() or News.MOVED in arrival.sure_news:
            return False
        owed, named = figures(matter.found_text, sent).amounts, arrival.body.amounts
        if not owed or ((finding.due or due) - due >= _NEXT_PERIOD and News.CHASED not in arrival.sure_news):
            return False
        asked = figures(finding.text, arrival.date).amounts or (named if arrival.findings == 1 else ())
        numbers = arrival.hasher.pairs(("", number) for number in own_numbers(finding.text, arrival.date))
        is_cited = bool((asked and due in arrival.body.days) or values(numbers) & values(matter.clues.references))
        # A second notice may start from the sum of the first.
        sums = {owed[0], *figures(matter.candidate.finding.text, sent).amounts[:1]}
        has_grown = any(one + fee in asked for one in sums for fee in named if fee <= one / _FEE_PARTS)
        return (
            (has_grown or (is_cited and (not sums.isdisjoint(named) or (not named and arrival.may_chase))))
            and not references_differ(clues.references, matter.clues.references)
            and not self._matters.names_differ(matter, request_of(finding.text))
        )

    def is_remainder(self, finding: Finding, matter: Matter) -> bool:
        """Whether the finding asks for what is left of a bill after a part was paid."""
        arrival = self._arrival
        owed, asked = figures(matter.found_text, matter.candidate.mail_date), figures(finding.text, arrival.date)
        if News.PAID not in arrival.news or not owed.amounts or not asked.amounts:
            return False
        return owed.amounts[0] - asked.amounts[0] in arrival.body.amounts

    def _may_be_one(self, finding: Finding, matter: Matter) -> bool:
        arrival, old = self._arrival, matter.candidate
        if (finding.kind is Kind.EVENT) != (matter.found_kind is Kind.EVENT):
            return False
        if (finding.origin is Origin.WAITING) != (old.finding.origin is Origin.WAITING):
            return False
        if not self._matters.is_this_mails(matter) and self._is_asked_anew(finding, old):
            return False
        apart, same_day = abs(arrival.date - old.mail_date), bool(finding.due) and finding.due == matter.found_due
        lasting = (finding.due and matter.found_due) or arrival.chases or self._matters.in_thread(matter)
        return same_day or apart <= (_CHANGE_MATCH if lasting else UNDATED_MATCH)

    def _is_asked_anew(self, finding: Finding, old: Candidate) -> bool:
        """What the owner promises, asks again or is chased for after it was closed is open once more."""
        arrival = self._arrival
        if old.status is Status.DONE and old.decided_at and arrival.chases:
            return old.decided_at < arrival.date
        closed = old.status in (Status.DONE, Status.DISMISSED)
        if arrival.own and closed:
            return old.settled or old.finding.origin is not finding.origin
        return old.settled and closed and not finding.due and arrival.date > old.mail_date

    def _repeats_purged(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """Its words are gone, and an earlier release would have worded it otherwise."""
        if finding.due != matter.found_due:
            return False
        if self._matters.fingerprint(finding.text) == matter.fingerprint or self._matters.is_this_mails(matter):
            return True
        same_time = finding.starts and finding.starts == matter.candidate.finding.starts
        figure = clues.amounts & matter.clues.amounts or self._matters.shared_references(matter, clues)
        return bool(finding.due and (same_time or figure or self._matters.in_thread(matter)))

    def _is_same_request(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        arrival, old = self._arrival, matter.candidate
        new, known = gist(finding.text), gist(matter.found_text)
        said, stored = figures(finding.text, arrival.date), figures(matter.found_text, old.mail_date)
        same_day = bool(finding.due) and finding.due == matter.found_due
        same_sum = not set(said.amounts).isdisjoint(stored.amounts)
        alike = likeness(new, known, ignoring=arrival.party_names)
        if same_sum and (same_day or self._matters.says(News.CHASED, matter) or self._matters.is_this_mails(matter)):
            return alike >= _SIMILAR_WITH_FIGURES or new.negated == known.negated
        if not self._matters.is_this_mails(matter) and self._is_said_again(finding, clues, matter):
            return True
        if at_one_time(finding, matter):
            return alike >= _SIMILAR_WITH_FIGURES or self._matters.in_thread(matter)
        return alike >= (_SIMILAR_IN_ONE_MAIL if self._matters.is_this_mails(matter) else SIMILAR)

    def _is_said_again(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """A reminder often reports a state, "the form is still missing", and then shares only the request's thing."""
        arrival = self._arrival
        if finding.due not in (None, matter.found_due):
            return False
        named, said = things(matter.found_text) - arrival.party_names, gist(finding.text).topic
        shared, numbered = named & said, self._matters.shared_references(matter, clues)
        if finding.kind is Kind.EVENT:
            same_day = matter.found_due is not None and matter.found_due == (finding.due or finding.suggested_due)
            return same_day and bool(numbered or 2 * len(shared) > len(named))
        if numbered and (clues.amounts & matter.clues.amounts or finding.origin is Origin.WAITING):
            return bool(shared)
        if self._matters.says(News.CHASED, matter) and self._share_own_number(finding, matter):
            return True
        same_verb = words(finding.text)[:1] == words(matter.found_text)[:1]
        if finding.due and same_verb and clues.amounts & matter.clues.amounts:
            return True
        is_reminder = finding.due and Kind.REMINDER in (finding.kind, matter.found_kind)
        is_followed_up = matter.candidate.settled or finding.origin is Origin.WAITING
        if shared and arrival.may_chase and is_followed_up and self._matters.in_thread(matter):
            return True
        return bool(shared and (is_reminder or arrival.may_chase)) and 2 * len(shared) > len(named)

    def _share_own_number(self, finding: Finding, matter: Matter) -> bool:
        known = own_numbers(matter.found_text, matter.candidate.mail_date)
        return not known.isdisjoint(own_numbers(finding.text, self._arrival.date))

    def _compare(self, finding: Finding, clues: Clues, matter: Matter) -> Relation | None:
        arrival, old = self._arrival, matter.candidate
        # A thread about lessons holds many of them, but one about a request has one deadline.
        announced = self._matters.says(News.MOVED, matter) or (
            self._matters.in_thread(matter) and finding.kind is not Kind.EVENT
        )
        announced |= old.news is News.MOVED and arrival.date < old.mail_date
        other_amount = self._matters.amounts_differ(finding, clues, matter)
        if finding.due and matter.found_due and finding.due != matter.found_due:
            return self._compare_days(finding, finding.due, matter, announced=announced, other_amount=other_amount)
        # An event that the owner gave another day no longer shows the time that was found.
        known_starts = old.finding.starts if old.finding.due == matter.found_due else None
        if other_amount or (finding.starts and known_starts and not is_same_time(finding.starts, known_starts)):
            return Relation.CHANGES if announced else None
        return Relation.REPEATS if matter.found_due else self._compare_undated(finding, matter, announced=announced)

    def _compare_days(
        self, finding: Finding, due: date, matter: Matter, *, announced: bool, other_amount: bool
    ) -> Relation | None:
        arrival, old, old_due = self._arrival, matter.candidate, matter.found_due or due
        (_, first_due), (later_sent, _) = sorted([(old.mail_date, old_due), (arrival.date, due)])
        still_open, next_period = later_sent.date() <= first_due, abs(due - old_due) >= _NEXT_PERIOD
        moves = self._matters.says(News.MOVED, matter)
        # Another sum for another day is the next bill, whatever its small print says has changed.
        if other_amount and (next_period or not moves):
            return None
        if next_period:
            return Relation.CHANGES if still_open and moves else None
        if self._matters.says(News.CHASED, matter) and not moves and finding.kind is not Kind.EVENT:
            return Relation.REPEATS
        numbered = self._share_own_number(finding, matter)
        moved = moves or (announced and (still_open or finding.kind is not Kind.EVENT))
        return Relation.CHANGES if moved or (still_open and numbered) else None

    def _compare_undated(self, finding: Finding, matter: Matter, *, announced: bool) -> Relation | None:
        """The earlier candidate was found with no due date, but perhaps with a deadline such as "by Friday"."""
        old, sent = matter.candidate, self._arrival.date
        meant = old.finding.suggested_due or old.finding.due or relative_deadline(matter.found_text, old.mail_date)
        if finding.due:
            return Relation.CHANGES if finding.due != meant or is_open(old) else Relation.REPEATS
        # A reminder may repeat "by Friday" a week later, or say "tomorrow" on the Thursday.
        said_again = finding.suggested_due in (None, meant, relative_deadline(matter.found_text, sent))
        if meant and not said_again and not self._matters.says(News.CHASED, matter):
            if not announced and specific(self._arrival.subject) - Topic.of(f"{old.evidence} {matter.found_text}"):
                return None
            return Relation.CHANGES if announced or sent.date() <= meant else Relation.REPEATS
        return Relation.REPEATS
