"""Which matter a mail speaks of. Findings (`repeats.py`) and news (`news.py`) both ask here.

A mail belongs to a matter when they share a thread or a party, and nothing tells them apart. In doubt a finding is new
and news settles nothing: a spare row costs a key, and a hidden one is lost.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from inboxtui.domain import Candidate, Finding, Kind, News, Status
from inboxtui.engine.queue.arrival import (
    Arrival,
    Hasher,
    figures,
    own_numbers,
    references_differ,
    request_of,
    things,
    undated,
    values,
)
from inboxtui.engine.queue.likeness import (
    Topic,
    capitalised,
    contrast,
    filled_otherwise,
    gist,
    specific,
    swapped,
)
from inboxtui.extract.dates import relative_deadline
from inboxtui.lang.subjects import bare_subject
from inboxtui.store.clues import ClueIndex, Clues, Hashes, Matter
from inboxtui.store.database import Store
from inboxtui.store.revisions import Revisions, fingerprint
from inboxtui.text import split_note, words

# How many of the latest candidates are looked at for a thread or a party, and for a number or a word.
_PER_PARTY = 12
_PER_CLUE = 4
_PER_SERIES = 200
_BATCH = 20
UNDATED_MATCH = timedelta(weeks=3)


def is_open(candidate: Candidate) -> bool:
    return candidate.status in (Status.PENDING, Status.SNOOZED)


def index_older(store: Store) -> bool:
    """Gives clues to a batch of the candidates that came without, from what is stored. False when none is left."""
    index, hasher = ClueIndex(store), Hasher(store)
    if not (ids := index.unindexed(_BATCH)):
        return False
    # The slow part comes before the transaction, since the owner's keys wait for the write lock.
    found = {matter.candidate.id: _stored_clues(hasher, matter) for matter in index.matters(ids)}
    with store.transaction():
        for matter in index.matters(found):
            old = matter.candidate
            index.add(old.id, found[old.id])
            if old.relative and not old.finding.suggested_due and not matter.purged:
                suggested = relative_deadline(old.finding.text, old.mail_date)
                Revisions(store).revise(old.id, finding=replace(old.finding, suggested_due=suggested))
        index.mark_indexed(ids[-1])
    return True


def _stored_clues(hasher: Hasher, matter: Matter) -> Clues:
    old, parties = matter.candidate, _present(matter.sender)
    clues = hasher.headline(matter.found_text, bare_subject(old.evidence), old.mail_date, parties)
    known = Clues(_present(matter.thread), calendars=_present(matter.calendar))
    return clues | known | Clues(wordings=_fingerprint_clues(hasher, parties, matter.fingerprint))


class Matters:
    """The matters that one mail may speak of."""

    def __init__(self, store: Store, arrival: Arrival) -> None:
        self._store, self._arrival, self._index = store, arrival, ClueIndex(store)
        while index_older(store):
            pass

    def remember(self, candidate_id: int, clues: Clues, wording: str = "") -> None:
        """Lets later mail find the candidate by these clues too."""
        if wording:
            clues |= Clues(wordings=_fingerprint_clues(self._arrival.hasher, clues.parties, self.fingerprint(wording)))
        self._index.add(candidate_id, clues)

    def close(self) -> None:
        """The candidates that this mail added have their clues."""
        if added := self._index.unindexed(-1):
            self._index.mark_indexed(added[-1])

    def related(self, clues: Clues, wording: str = "") -> list[Matter]:
        """Of this mail's thread or party, the latest first. A forged mail and an honest one never share a matter."""
        arrival = self._arrival
        exact = _fingerprint_clues(arrival.hasher, clues.parties, self.fingerprint(wording))
        ids = self._index.of_message(arrival.stored.id)
        ids |= self._index.latest(clues.threads | clues.parties | clues.calendars, _PER_PARTY)
        ids |= self._index.latest(clues.series, _PER_SERIES)
        ids |= self._index.latest(clues.domains if arrival.is_automatic else (), _PER_CLUE)
        ids |= self._index.latest(clues.references | clues.amounts | clues.words | clues.firms | exact, _PER_CLUE)
        return [
            matter
            for matter in self._index.matters(ids)
            if self.is_this_mails(matter)
            or (bool(matter.candidate.suspect) == bool(arrival.suspect) and self._is_related(matter, clues))
        ]

    def in_thread(self, matter: Matter) -> bool:
        """Some mail programs thread by the subject alone."""
        arrival, known = self._arrival, matter.clues
        if known.threads & arrival.envelope.threads or self.is_this_mails(matter):
            return True
        by_subject = arrival.is_reply and arrival.subject and arrival.subject == bare_subject(matter.candidate.evidence)
        recent = abs(arrival.date - matter.candidate.mail_date) <= UNDATED_MATCH
        return bool(by_subject and recent and known.parties & arrival.envelope.parties)

    def numbers_differ(self, matter: Matter, clues: Clues) -> bool:
        """Another invoice, account or period. A thread mentions many numbers, so there only headlines count."""
        if self.in_thread(matter):
            return references_differ(clues.headline, matter.clues.headline)
        return references_differ(clues.references, matter.clues.references)

    def shared_references(self, matter: Matter, clues: Clues) -> Hashes:
        """Those that one side has in its headline: a sender's phone number is in all of their mail."""
        telling = self._arrival.hasher.telling
        ours, theirs = telling(clues.headline), telling(matter.clues.headline)
        return ours & values(matter.clues.references) | theirs & values(clues.references)

    def names_differ(self, matter: Matter, text: str) -> bool:
        """Another child's form, another class, another report."""
        arrival, subject = self._arrival, bare_subject(matter.candidate.evidence)
        known = Topic.of(f"{subject} {matter.found_text}") | arrival.party_names
        said = arrival.topic | Topic.of(text) | arrival.party_names
        request = matter.found_text if matter.found_kind is Kind.EVENT else request_of(matter.found_text)
        if contrast(f"{request}, {subject}", f"{text}, {arrival.subject}", known, said):
            return True
        # Two subjects from one template, with another name filled in.
        alike = Topic.of(subject) & Topic.of(arrival.subject)
        return bool(alike and capitalised(subject) - said and capitalised(arrival.subject) - known)

    def is_another(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """Whether something tells the finding from the matter, whatever news its mail may seem to bring."""
        if references_differ(clues.references, matter.clues.references) or self._wordings_differ(finding, matter):
            return True
        if self._pays_for_other_things(finding, clues, matter):
            return True
        if not self.in_thread(matter):
            return self._is_other_mail_about(finding, clues, matter)
        other_day = finding.due and matter.found_due and finding.due != matter.found_due
        other_names = clues.names - matter.clues.names and matter.clues.names - clues.names
        return bool(other_day and other_names) and News.MOVED not in self._arrival.sure_news

    def is_unlike(self, finding: Finding, matter: Matter) -> bool:
        """Whether the finding names a thing that the matter does not."""
        known = Topic.of(f"{matter.candidate.evidence} {matter.found_text}") | self._arrival.party_names
        named = things(finding.text)
        return bool(named) and not named & known

    def is_this_mails(self, matter: Matter) -> bool:
        return matter.candidate.message_id == self._arrival.stored.id

    def _is_related(self, matter: Matter, clues: Clues) -> bool:
        known = matter.clues
        if known.parties & clues.parties or known.calendars & clues.calendars or self.in_thread(matter):
            return True
        if known.series & clues.series:
            return True
        same_sum = bool(known.amounts & clues.amounts)
        if not self._arrival.is_from_firm_of(known):
            return same_sum and self._is_paid_through_another(matter)
        named = things(matter.found_text) - self._arrival.party_names
        is_named = len(named & self._arrival.topic) > max(1, len(named) / 2)
        return same_sum or is_named or bool(self.shared_references(matter, clues))

    def _is_paid_through_another(self, matter: Matter) -> bool:
        """A bank or a payment service names whom it paid."""
        arrival, payee = self._arrival, specific(split_note(matter.found_text)[1])
        is_receipt = arrival.is_automatic and News.PAID in arrival.news
        return is_receipt and bool(payee) and not payee - arrival.topic

    def fingerprint(self, wording: str) -> bytes:
        return fingerprint(self._store, wording)

    def says(self, news: News, matter: Matter) -> bool:
        """A second booking reads a little like a move, and a second bill like a reminder."""
        is_likely = self.in_thread(matter) and matter.found_kind is not Kind.EVENT
        return news in (self._arrival.news if is_likely else self._arrival.sure_news)

    def _wordings_differ(self, finding: Finding, matter: Matter) -> bool:
        new, known, names = gist(finding.text), gist(matter.found_text), self._arrival.party_names
        if contrast(request_of(finding.text), request_of(matter.found_text), new.topic | names, known.topic | names):
            return True
        if self.is_this_mails(matter):
            return False
        said, stored = (
            self._arrival.topic | new.topic | names,
            Topic.of(matter.candidate.evidence) | known.topic | names,
        )
        if swapped(split_note(finding.text)[0], split_note(matter.found_text)[0], said, stored):
            return True
        if new.names - known.topic - names and known.names - new.topic - names:
            return True
        ours, theirs = split_note(finding.text)[0], split_note(matter.found_text)[0]
        # One wording may quote more of what both mails say.
        fewer, more = sorted(({*words(ours)}, {*words(theirs)}), key=len)
        if fewer < more and more - fewer <= {*words(self._arrival.subject)} & {*words(matter.candidate.evidence)}:
            return False
        return self._filled_otherwise(ours, theirs, matter)

    def _filled_otherwise(self, said: str, stored: str, matter: Matter) -> bool:
        return filled_otherwise(undated(said, self._arrival.date)[0], undated(stored, matter.candidate.mail_date)[0])

    def _is_other_mail_about(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """Outside a thread, one sender words many matters alike. Their subjects and names tell them apart."""
        arrival, subject = self._arrival, bare_subject(matter.candidate.evidence)
        if self.names_differ(matter, request_of(finding.text)) or self._filled_otherwise(
            arrival.subject, subject, matter
        ):
            return True
        known = matter.clues
        if references_differ(clues.blanks | clues.openings, known.blanks | known.openings):
            return not own_numbers(finding.text, arrival.date) & own_numbers(
                matter.found_text, matter.candidate.mail_date
            )
        if self.says(News.MOVED, matter):
            return finding.kind is not Kind.EVENT and self._subjects_differ(finding, clues, matter)
        ours = figures(arrival.subject, arrival.date).days - {finding.due}
        theirs = figures(subject, matter.candidate.mail_date).days - {matter.found_due}
        if ours and theirs and ours.isdisjoint(theirs):
            return True
        return self._subjects_differ(finding, clues, matter)

    def _subjects_differ(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """A reminder may have any subject, if something else in it names its matter."""
        arrival, subject = self._arrival, bare_subject(matter.candidate.evidence)
        names, same_sum = arrival.party_names, clues.amounts & matter.clues.amounts
        named = (things(finding.text) - names) & things(matter.found_text)
        if arrival.sure_news & {News.CHASED, News.MOVED} and (named or same_sum or at_one_time(finding, matter)):
            return False
        (heading, _, ours), (old_heading, _, theirs) = arrival.subject.partition(":"), subject.partition(":")
        if heading == old_heading and Topic.of(heading) - names and not named:
            one, other = specific(ours), specific(theirs)
            if one and other and (one - other or other - one):
                return True
        if self.shared_references(matter, clues):
            return False
        if clues.names - matter.clues.names and matter.clues.names - clues.names:
            return True
        if same_sum or at_one_time(finding, matter):
            return False
        known = Topic.of(f"{subject} {matter.found_text}") | names
        return bool(
            Topic.of(subject) - (arrival.topic | gist(finding.text).topic | names) and Topic.of(arrival.subject) - known
        )

    def _pays_for_other_things(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """Two fees may come to one sum, and fall on one day."""
        arrival = self._arrival
        if not clues.amounts & matter.clues.amounts or self.is_this_mails(matter):
            return False
        ours, theirs = things(finding.text) - arrival.party_names, things(matter.found_text) - arrival.party_names
        if not arrival.sure_news & {News.CHASED, News.MOVED}:
            ours = ours or specific(arrival.subject) - arrival.party_names
            theirs = theirs or specific(bare_subject(matter.candidate.evidence)) - arrival.party_names
        known = Topic.of(f"{matter.candidate.evidence} {matter.found_text}")
        is_other = ours and theirs and not ours & known and not theirs & (arrival.topic | gist(finding.text).topic)
        return bool(is_other) and not self.shared_references(matter, clues)

    def amounts_differ(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        said = figures(finding.text, self._arrival.date).amounts
        stored = figures(matter.found_text, matter.candidate.mail_date).amounts
        if said and stored:
            return set(said).isdisjoint(stored)
        # Two bills may name one late fee.
        ours, theirs = clues.amounts, matter.clues.amounts
        return bool(ours - theirs and theirs - ours) and not (
            self.in_thread(matter) or (ours & theirs and (said or stored))
        )


def at_one_time(finding: Finding, matter: Matter) -> bool:
    known = matter.candidate.finding.starts
    return bool(finding.due == matter.found_due and finding.starts and known and is_same_time(finding.starts, known))


def is_same_time(one: datetime, other: datetime) -> bool:
    return one == other if one.tzinfo and other.tzinfo else one.time() == other.time()


def _present(clue: bytes | None) -> Hashes:
    return frozenset([clue] if clue else [])


def _fingerprint_clues(hasher: Hasher, parties: Hashes, wording: bytes) -> Hashes:
    return hasher.words(parties, [wording.hex()])
