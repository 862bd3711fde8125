"""One conversation about one mail. It lives in the app's memory, and writes nothing until `apply`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from inboxtui.domain import Candidate, Message, Problem, Status
from inboxtui.engine.queue.review import Review
from inboxtui.engine.worker.requests.conversation import AskAboutMail, Exchange, Reword
from inboxtui.extract.dates import DateOrder, MailDates
from inboxtui.extract.dates.zones import where_read
from inboxtui.extract.source_sentence import locate
from inboxtui.followup import Amendment, Doubt, Situation, doubts_about, understand
from inboxtui.translation import _

_MOST_CHARACTERS = 200_000
_CLOSED = (Status.DONE, Status.DISMISSED)


@dataclass(frozen=True, slots=True)
class Proposal:
    """A change that the owner is shown."""

    change: Amendment
    candidate: Candidate | None
    """As it was when the change was worked out."""

    @property
    def changes_nothing(self) -> bool:
        old, change = self.candidate, self.change
        if change.adds or old is None:
            return False
        return change.status is old.status if change.status else change.findings == (old.finding,)


@dataclass(frozen=True, slots=True)
class FiledUnder:
    """What a candidate that is added to the mail is filed under."""

    message_id: int
    evidence: str
    source: str


class Conversation:
    def __init__(
        self, review: Review, message_id: int | None, date_order: DateOrder | None, now: Callable[[], datetime]
    ) -> None:
        self._review, self._date_order, self._now = review, date_order, now
        self.message_id = message_id
        self.message: Message | None = None
        """None until the mail has been fetched. Corrections work without it."""
        self.candidates: list[Candidate] = []
        self.exchanges: list[Exchange] = []
        self._current_id: int | None = None
        self._dates: MailDates | None = None
        self._doubts: dict[Candidate, list[Doubt]] = {}
        self._answered: set[tuple[int, str]] = set()
        self._dated: set[int] = set()
        self.refresh()

    @property
    def current(self) -> Candidate | None:
        """The candidate that corrections are about."""
        return next((candidate for candidate in self.candidates if candidate.id == self._current_id), None)

    def refresh(self) -> None:
        """Looks at the store again: an undo or a later mail may have changed the candidates."""
        found = [] if self.message_id is None else self._review.of_message(self.message_id)
        if found != self.candidates:
            self.candidates = found
            self._doubts.clear()
        if self.current is None and self.candidates:
            self._current_id = min(self.candidates, key=lambda candidate: candidate.status in _CLOSED).id

    def read(self, message: Message, message_id: int | None) -> None:
        self.message, self.message_id = message, self.message_id or message_id
        self.refresh()
        text = message.own_text[:_MOST_CHARACTERS]
        self._dates = MailDates(text, self._sent, self._date_order, message.headers.subject)
        self._doubts.clear()

    def turn_to(self, candidate_id: int) -> None:
        self._current_id = candidate_id

    def start_afresh(self) -> None:
        self.exchanges.clear()
        self.reopen_doubts()

    def reopen_doubts(self) -> None:
        self._answered.clear()
        self._dated.clear()

    def doubt(self, candidate: Candidate | None) -> Doubt | None:
        """The next thing to ask about this candidate."""
        if not (candidate and self.message and self._dates) or candidate.status in _CLOSED:
            return None
        if candidate.id in self._dated:
            return None
        if candidate not in self._doubts:
            span = locate(candidate.finding.text, self.message.own_text[:_MOST_CHARACTERS])
            taken = {other.finding.due for other in self.candidates if other.id != candidate.id}
            self._doubts[candidate] = doubts_about(candidate.finding, self._dates, span, taken, self._situation())
        return next((each for each in self._doubts[candidate] if (candidate.id, each.text) not in self._answered), None)

    def settle(self, candidate: Candidate, question: Doubt) -> None:
        self._answered.add((candidate.id, question.text))

    def settle_date(self, candidate: Candidate) -> None:
        """The owner typed the day, so there is nothing left to ask about it."""
        self._dated.add(candidate.id)

    def understand(self, typed: str) -> Amendment | Doubt | None:
        return understand(typed, self.current.finding if self.current else None, self._situation())

    def question(self, typed: str) -> AskAboutMail:
        return AskAboutMail(self._mail(), typed, tuple(self.exchanges))

    def rewording(self, candidate: Candidate, wish: str) -> Reword:
        return Reword(self._mail(), candidate.finding.text, wish)

    def apply(self, proposal: Proposal, origin: FiledUnder) -> list[Candidate]:
        """Makes the change, as one step of undo."""
        old, change = proposal.candidate, proposal.change
        if change.adds or old is None:
            self.message_id = origin.message_id
            changed = [self._review.add(origin.message_id, change.findings[0], origin.evidence, origin.source)]
            self._current_id = changed[0].id
        elif [(each.finding, each.status) for each in self._review.get([old.id])] != [(old.finding, old.status)]:
            raise Problem(_("The candidate changed meanwhile, so that was not applied. Say it again."))
        elif change.status is Status.DONE:
            changed = self._review.finish([old.id])
        elif change.status:
            changed = self._review.dismiss([old.id])
        else:
            changed = self._review.edit(old.id, change.findings[0], change.findings[1:], teach=change.reworded)
        self.refresh()
        return changed

    @property
    def _sent(self) -> datetime:
        written = self.message.headers.date if self.message else None
        return written or (self.candidates[0].mail_date if self.candidates else self._now())

    def _situation(self) -> Situation:
        return Situation(
            self._now(), where_read(self._sent), self._date_order, tuple(self._dates.days) if self._dates else ()
        )

    def _mail(self) -> str:
        """The mail as the model reads it. Its quoted history comes last, where a long mail is cut."""
        if self.message is None:
            raise Problem(_("The mail could not be fetched, so there is nothing to ask about. Corrections still work."))
        headers = self.message.headers
        fields = {"From": headers.sender, "Sent": headers.date and f"{headers.date:%A, %d %B %Y}"}
        lines = [f"{name}: {value}" for name, value in (fields | {"Subject": headers.subject}).items() if value]
        if names := ", ".join(attachment.name for attachment in self.message.attachments[:10]):
            lines.append(f"Attachments: {names}")
        return "\n".join([*lines, "", self.message.text[:_MOST_CHARACTERS]])
