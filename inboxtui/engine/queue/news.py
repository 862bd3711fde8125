"""Finds the matters that one piece of news means, among those that its mail may speak of."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from inboxtui.domain import SETTLING, Finding, Kind, News, Origin, Status, Update
from inboxtui.engine.queue.arrival import (
    SURE,
    Arrival,
    figures,
    names_nothing,
    own_numbers,
    references_differ,
    request_of,
    things,
)
from inboxtui.engine.queue.likeness import Topic, contrast, gist, specific
from inboxtui.engine.queue.matters import Matters, is_open
from inboxtui.engine.queue.moves import days_of, with_new_day
from inboxtui.extract.dates.clock import find_clocks
from inboxtui.extract.redact import scrub
from inboxtui.lang.money import MONEY
from inboxtui.lang.patterns import Pattern
from inboxtui.lang.subjects import bare_subject
from inboxtui.store.clues import Clues, Matter

_REMEMBERED = timedelta(days=120)
# News of something that the owner closed this lately is as likely to be about it as about its open twin.
_JUST_CLOSED = timedelta(days=7)
# Where more were asked at once, one person's answer is only their own.
_FEW_RECIPIENTS = 3
_WEIGHTS = {"number": 3.0, "sum": 2.0, "day": 1.0, "word": 1.0, "hint": 0.4}
_WELL_COVERED = 0.5
_FOR = Pattern(r"\b<PAID_FOR>((?:\ \w+){1,3})", "matters")
_SUM_FOR = Pattern(r"¤\ <PAID_FOR>((?:\ \w+){1,3}) | \b<PAID_FOR>((?:\ \w+){1,3}):\ ¤", "matters")
_NEARLY_CERTAIN = 0.8
_MANY_WORDS = 3


@dataclass(frozen=True, slots=True)
class _Fit:
    matter: Matter
    signs: frozenset[tuple[str, object]]
    """What the news and the matter have in common."""
    covered: float
    """The share of the wording's words that the news has."""

    @property
    def weight(self) -> float:
        return sum(_WEIGHTS[sort] for sort, _ in self.signs)

    @property
    def sorts(self) -> frozenset[str]:
        return frozenset(sort for sort, _ in self.signs)

    @property
    def is_live(self) -> bool:
        candidate = self.matter.candidate
        return is_open(candidate) or candidate.status is Status.ACCEPTED


class Tidings:
    """One `Update`, with what it says about which matter it means."""

    def __init__(self, update: Update, arrival: Arrival, matters: Matters) -> None:
        self.update, self._arrival, self._matters = update, arrival, matters
        self.text = scrub(update.text)
        # A receipt's subject says that something was paid, and the sentence with the sum says what.
        if update.news is News.PAID and not MONEY.search(self.text):
            self.text = f"{self.text}. {arrival.about_money}"
        self._topic = Topic.of(self.text) - arrival.party_names
        self._days = figures(self.text, arrival.date).days
        self.clues: Clues = arrival.clues(self.text)

    @property
    def day(self) -> date | None:
        update = self.update
        return update.due or update.suggested_due or (update.starts.date() if update.starts else None)

    def of(self, matter: Matter) -> "Tidings":
        """Which of a mail's days is the new one shows only beside the matter's old one."""
        if self.update.news is not News.MOVED:
            return self
        return Tidings(with_new_day(self.update, matter, self._arrival), self._arrival, self._matters)

    def meant(self) -> list[Matter]:
        """The matters that it speaks of, of any status. None where that is in doubt."""
        related = self._matters.related(self.clues)
        proposed = {one.candidate.revises for one in related if is_open(one.candidate)}
        possible = [one for one in related if one.candidate.id not in proposed and self._may_mean(one)]
        fits = sorted(map(self._fit, possible), key=lambda fit: (-fit.weight, not fit.is_live))
        is_a_reply = any(fit.is_live and self._matters.in_thread(fit.matter) for fit in fits)
        fits = [fit for fit in fits if self._matters.in_thread(fit.matter) or self._is_enough(fit, is_a_reply)]
        if not fits:
            return self._only_booking(possible)
        best, *others = self._own_requests(fits) or fits
        tied = [fit for fit in others if fit.weight == best.weight and self._is_rival(fit, best)]
        tied = [fit for fit in tied if not _goes_with(fit.matter, best.matter)]
        if len(tied) == 1 and _goes_with(best.matter, tied[0].matter):
            return [tied[0].matter, best.matter]
        if not tied or all(self._stands_alone(fit, fits) for fit in (best, *tied)):
            more = [fit for fit in others if self.update.news is not News.MOVED and self._stands_alone(fit, fits)]
            more += [fit for fit in others if fit not in more and _goes_with(fit.matter, best.matter)]
            return [fit.matter for fit in (best, *more)]
        return self._break_tie([fit.matter for fit in (best, *tied)])

    def signs(self, matter: Matter) -> frozenset[str]:
        """The sorts of thing that the news and the matter have in common."""
        return self._fit(matter).sorts

    def is_beside(self, matter: Matter) -> bool:
        """Whether the news is of another thing: it names one, or only another part of its mail names the matter."""
        arrival = self._arrival
        if self.names(matter):
            return False
        # A sum goes by many names, and what the owner delivers is seldom called what was asked for.
        if self.update.news in (News.DONE, News.CANCELLED) and not arrival.own:
            thing = Topic.of(self.update.thing) - arrival.party_names
            if len(thing) > 1 and not thing & Topic.of(matter.candidate.evidence):
                return True
        named = things(matter.found_text) - arrival.party_names
        return len(self._topic) >= _MANY_WORDS and bool(named & Topic.of(arrival.text))

    def is_about_another(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """Whether a finding of the same mail is a second matter, rather than this news of the first in other words."""
        matters, chases = self._matters, self.update.news is News.CHASED
        is_sure = self.update.confidence >= SURE
        if finding.starts and matter.found_kind is not Kind.EVENT and not matters.in_thread(matter):
            return True
        if not chases and self._is_the_move(finding, clues, matter):
            return False
        if matters.is_another(finding, clues, matter) or (chases and matters.amounts_differ(finding, clues, matter)):
            return True
        is_doubtful = finding.kind is Kind.EVENT or not matters.in_thread(matter) or matters.is_unlike(finding, matter)
        return not is_sure and is_doubtful

    def _is_the_move(self, finding: Finding, clues: Clues, matter: Matter) -> bool:
        """A notice of a new day is often worded after its cause, and shows its matter only by number or thread."""
        matters = self._matters
        if references_differ(clues.references, matter.clues.references):
            return False
        if matter.found_kind is Kind.EVENT and finding.kind is not Kind.EVENT:
            return matters.in_thread(matter) and self.says_only(finding)
        if self.update.confidence < SURE or self.day in days_of(matter):
            return False
        if matter.found_due in self._arrival.days_ahead or self.says_only(finding):
            return True
        return finding.kind is Kind.EVENT and not matters.names_differ(matter, finding.text)

    def names(self, matter: Matter) -> bool:
        return self._fit(matter).weight >= 1

    def says_only(self, finding: Finding) -> bool:
        """Whether a finding of the same mail was made of this news' own words."""
        return not gist(finding.text).topic - (
            self._topic | Topic.of(self._arrival.subject) | self._arrival.party_names
        )

    def _may_mean(self, matter: Matter) -> bool:
        arrival, old, news = self._arrival, matter.candidate, self.update.news
        if matter.purged or old.message_id == arrival.stored.id or old.mail_date > arrival.date:
            return False
        if (old.revises and not is_open(old)) or (old.settled and (news in SETTLING or not is_open(old))):
            return False
        day = old.upcoming.due or old.mail_date.date()
        if arrival.date.date() - max(day, old.mail_date.date()) > _REMEMBERED:
            return False
        return self._has_standing(matter) and not self._tells_apart(matter)

    def _has_standing(self, matter: Matter) -> bool:
        """Whether this writer can bring this news of such a matter."""
        arrival, news, finding = self._arrival, self.update.news, matter.candidate.finding
        if finding.kind is Kind.EVENT:
            # Words about one meeting of a series would settle them all.
            return news in (News.CANCELLED, News.MOVED) and not finding.recurrence
        if finding.origin is Origin.WAITING:
            return news in (News.CHASED, News.CANCELLED, News.MOVED) if arrival.own else news is not News.CHASED
        if arrival.own:
            return news is not News.CHASED
        if matter.clues.parties & arrival.envelope.parties or arrival.is_from_firm_of(matter.clues):
            # Whoever asked may answer a question about their request, which then still stands.
            return news is not News.ANSWERED
        return arrival.recipients <= _FEW_RECIPIENTS or news not in (News.ANSWERED, News.PAID)

    def _tells_apart(self, matter: Matter) -> bool:
        arrival, news, old = self._arrival, self.update.news, matter.candidate
        if self._matters.numbers_differ(matter, self.clues):
            return True
        if news is News.PAID:
            return self._is_other_sum(matter) or self._is_other_name(matter)
        owed, said = figures(matter.found_text, old.mail_date).amounts, figures(self.text, arrival.date).amounts
        if owed and said and news is not News.MOVED and set(owed).isdisjoint(said):
            return True
        return (old.finding.kind is Kind.EVENT and self._is_other_time(matter)) or self._is_other_name(matter)

    def _is_other_time(self, matter: Matter) -> bool:
        arrival, event = self._arrival, matter.candidate.finding
        days = self._days - {self.day} or figures(arrival.subject, arrival.date).days - {self.day}
        if self.update.news is News.CANCELLED and not self._matters.in_thread(matter):
            days = days or arrival.days_ahead
            # "At 7" may be in either half of the day, and a time with a zone may be another's.
            clocks = [clock.begins for clock in find_clocks(self.text, arrival.date) if not clock.begins.tzinfo]
            said, starts = {(clock.hour % 12, clock.minute) for clock in clocks}, event.starts
            if said and starts and not starts.tzinfo and (starts.hour % 12, starts.minute) not in said:
                return True
        return bool(days and event.due and days.isdisjoint(days_of(matter)))

    def _is_other_name(self, matter: Matter) -> bool:
        if self._matters.in_thread(matter):
            known = Topic.of(f"{matter.candidate.evidence} {matter.found_text}")
            # An answer puts the question's thing in its own words.
            is_an_answer = self.update.news is News.ANSWERED and matter.candidate.finding.origin is Origin.WAITING
            return not is_an_answer and contrast(request_of(matter.found_text), self.text, known, self._topic)
        if self._matters.shared_references(matter, self.clues):
            return False
        # A receipt is not the bill's form filled in again, though some of its lines may look so.
        if self.update.news is not News.PAID and references_differ(self.clues.blanks, matter.clues.blanks):
            return True
        arrival = self._arrival
        named = gist(matter.found_text).names - arrival.party_names
        if named and not named & arrival.topic and arrival.names_in(self.text) - matter.clues.names:
            return True
        return self._matters.names_differ(matter, self.text) or self._is_other_thing(matter)

    def _is_other_thing(self, matter: Matter) -> bool:
        """Each mail names its thing, and neither has a word of the other's: "Completed: Lease", "Paid for swimming"."""
        arrival, subject = self._arrival, bare_subject(matter.candidate.evidence)
        names, named = arrival.party_names, things(matter.found_text) - arrival.party_names
        if self.update.news is News.PAID:
            paid_for = specific(" ".join(_FOR.regex.findall(self.text)))
            beside_sum = specific(" ".join(map("".join, _SUM_FOR.regex.findall(MONEY.sub("¤", self.text))))) - names
            ours, theirs = Topic(paid_for & Topic.of(arrival.subject)), named or specific(subject) - names
            ours |= beside_sum if named else ours
        else:
            ours, theirs = specific(arrival.subject.partition(":")[2]), specific(subject.partition(":")[2]) - names
            if named:
                return False
        known = Topic.of(f"{subject} {matter.found_text}") | names
        return bool(ours and theirs and not ours & known and not theirs & arrival.topic)

    def _is_other_sum(self, matter: Matter) -> bool:
        """The sum that was paid is named first: "we received $50 of the $184 that is due"."""
        arrival = self._arrival
        said, sent = figures(self.text, arrival.date).amounts[:1], matter.candidate.mail_date
        owed = figures(matter.found_text, sent).amounts[:1]
        parts = (amount for amount in figures(self.text, arrival.date).amounts if owed and amount < owed[0])
        # The sum is split into what was paid and what has a day still.
        if arrival.days_ahead and any(owed[0] - part in arrival.body.amounts for part in parts):
            return True
        # One payment may cover several bills, which it then names.
        numbers = own_numbers(f"{matter.found_text}, {matter.candidate.evidence}", sent)
        if owed and said > owed and numbers & own_numbers(self.text, arrival.date):
            return False
        paid = arrival.hasher.amounts(said) or self.clues.amounts
        return bool(paid and matter.clues.amounts and paid.isdisjoint(matter.clues.amounts))

    def _fit(self, matter: Matter) -> _Fit:
        arrival, old = self._arrival, matter.candidate
        topic = gist(matter.found_text).topic - arrival.party_names
        in_thread, subject = self._matters.in_thread(matter), Topic.of(bare_subject(old.evidence)) - arrival.party_names
        said = self._topic if in_thread else self._topic | Topic.of(arrival.subject)
        shared = topic & said
        signs: set[tuple[str, object]] = {("word", word) for word in shared}
        if not in_thread:
            signs |= {("hint", word) for word in (topic & arrival.topic | subject & said) - shared}
        elif arrival.parent & matter.clues.threads:
            signs.add(("hint", "the mail that it answers"))
        if in_thread and old.finding.origin is Origin.WAITING and self.update.news in (News.DONE, News.ANSWERED):
            signs.add(("hint", "an answer"))
        in_wording = figures(matter.found_text, old.mail_date)
        if matter.clues.amounts & self.clues.amounts:
            signs.add(("sum", matter.clues.amounts & self.clues.amounts))
        if in_wording.amounts and self.update.news is News.PAID:
            signs.add(("hint", "a sum to pay"))
        if old.finding.kind is Kind.EVENT and self.update.starts:
            signs.add(("hint", "a time"))
        signs |= {("number", value) for value in self._matters.shared_references(matter, self.clues)}
        signs |= {("day", day) for day in self._days & days_of(matter)}
        return _Fit(matter, frozenset(signs), len(shared) / max(len(topic), 1))

    def _is_enough(self, fit: _Fit, is_a_reply: bool) -> bool:
        """Outside a thread, the news has to name its matter, and plainly if its own thread has one open."""
        if is_a_reply and fit.covered < _WELL_COVERED and not {"number", "sum"} & fit.sorts:
            return False
        heading = things(fit.matter.found_text) & Topic.of(fit.matter.candidate.evidence)
        is_unnamed = heading and not Topic(heading) & self._arrival.topic and fit.weight < 2
        if is_unnamed and not {"number", "sum", "day"} & fit.sorts:
            return False
        is_bill = figures(fit.matter.found_text, fit.matter.candidate.mail_date).amounts
        if is_bill and self.update.news is News.DONE and not {"word", "sum"} & fit.sorts:
            # Much else is done under a bill's account number.
            return False
        if self.update.news is News.PAID and self.clues.amounts and not fit.matter.clues.amounts:
            return "number" in fit.sorts or fit.covered > _WELL_COVERED
        return fit.weight >= 1

    def _own_requests(self, fits: Sequence[_Fit]) -> list[_Fit]:
        """Who calls off a thing that they asked for means their own request, whatever others have said of it since."""
        writer = self._arrival.envelope.parties
        if self.update.news is not News.CANCELLED or self._arrival.own:
            return []
        own = [fit for fit in fits if fit.matter.clues.parties & writer]
        return own if any(fit.is_live and fit.weight >= 1 for fit in own) else []

    def _only_booking(self, possible: Sequence[Matter]) -> list[Matter]:
        """A system that calls off or moves "your visit" means the only one that is booked with it."""
        arrival = self._arrival
        ahead = [
            one
            for one in possible
            if one.found_kind is Kind.EVENT and max(days_of(one), default=date.min) >= arrival.date.date()
        ]
        # A subject has one word for the news, and any more may name another thing.
        is_bare = len(specific(arrival.subject) - arrival.party_names) <= 1
        return (
            ahead
            if len(ahead) == 1 and is_bare and arrival.is_automatic and self.update.confidence >= _NEARLY_CERTAIN
            else []
        )

    def _is_rival(self, fit: _Fit, best: _Fit) -> bool:
        old = fit.matter.candidate
        just_done = old.status is Status.DONE and old.decided_at and self._arrival.date - old.decided_at < _JUST_CLOSED
        return fit.is_live or not best.is_live or bool(just_done)

    def _stands_alone(self, fit: _Fit, fits: Sequence[_Fit]) -> bool:
        """One sentence can name several matters: "the act and the invoice are attached"."""
        own = fit.signs.difference(*(other.signs for other in fits if other is not fit))
        sorts = {sort for sort, _ in own}
        return "number" in sorts or ("word" in sorts and fit.covered >= _WELL_COVERED)

    def _break_tie(self, tied: list[Matter]) -> list[Matter]:
        """Raising the wrong row hides nothing. A reply to the owner's questions answers all that one mail put."""
        if self.update.news is News.CHASED:
            return [
                min(tied, key=lambda one: one.candidate.finding.due or one.candidate.finding.suggested_due or date.max)
            ]
        dated = [one for one in tied if days_of(one)]
        if self.update.news is News.MOVED and len(dated) == 1:
            return dated
        events = [one for one in tied if one.found_kind is Kind.EVENT]
        if self.update.news is News.CANCELLED and len(events) == 1:
            return events
        waits = [one for one in tied if one.candidate.finding.origin is Origin.WAITING]
        one_mail = len({one.candidate.message_id for one in waits}) == 1
        return waits if self.update.news is News.ANSWERED and one_mail else []


def _goes_with(matter: Matter, other: Matter) -> bool:
    """A row such as "Let me know by Thursday" names nothing of its own, and ends with the request beside it."""
    old, beside = matter.candidate, other.candidate
    is_sibling = old.message_id == beside.message_id and old.finding.origin is beside.finding.origin
    are_tasks = matter.found_kind is Kind.TASK and other.found_kind is Kind.TASK
    return is_sibling and are_tasks and names_nothing(matter.found_text, old.evidence)
