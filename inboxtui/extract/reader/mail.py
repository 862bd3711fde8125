"""`mode = "spot"`: the reader decides what a mail wants, and code only finds dates, copies spans and checks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import SETTLING, Extraction, Finding, Kind, Message, News, Origin, Outcome, Sort, Update
from inboxtui.extract.addressees import Addressees
from inboxtui.extract.dates import MailDates
from inboxtui.extract.reader.days import is_over, only_relative_day, when
from inboxtui.extract.reader.gathering import parts_of
from inboxtui.extract.reader.labels import Cue, Mark, Tag
from inboxtui.extract.reader.quotes import best_quote
from inboxtui.extract.reader.rows import Reading, Row
from inboxtui.extract.reader.scores import Pass, Scores
from inboxtui.extract.reader.sheet import NO_MARKS, Sheet
from inboxtui.extract.wording.lines import storable, word
from inboxtui.extract.wording.parts import Act
from inboxtui.lang.detection import language_of
from inboxtui.mail.junk import is_bulk
from inboxtui.models.resident import Models
from inboxtui.translation import N_

_OPENING = 2
"""So many windows settle whether a mail is a promotion; the rest of a newsletter is never encoded."""
_SURE = 0.85
_LIKELY = 0.5
_FAINT = 0.1
"""News is passed on from here, since the queue weighs it together with how well the mail fits a matter."""
_ADVERTS = (Sort.PROMOTION, Sort.COLD)


class MailReader:
    def __init__(self, models: Models, settings: ExtractSettings, message: Message, addressees: Addressees) -> None:
        self._models, self._settings, self._message, self._addressees = models, settings, message, addressees
        headers = message.headers
        self._body = "\n\n".join([message.own_text, *(document.text for document in message.documents)])
        sent = headers.date or datetime.now().astimezone()
        self._dates = MailDates(self._body, sent, settings.date_order, headers.subject)
        self._sealed = next((document.name for document in message.documents if document.sealed), "")

    def read(self, *, trusted: bool) -> Extraction:
        """Every row, however many. A trusted mail is never taken for a promotion."""
        encoder, headers = self._models.reader_encoder(), self._message.headers
        sheet = Sheet(
            encoder.tokenizer,
            headers.subject,
            self._body,
            sender=headers.sender.name if headers.sender else "",
            facts=self._facts(),
            owner=self._addressees.owner,
            dates=self._dates.written,
            today=self._dates.sent.date(),
        )
        if not sheet.words:
            return Extraction(Outcome.EMPTY)
        through = Pass(encoder, sheet)
        scores = through.scores(_OPENING)
        may_be_junk = not (trusted or self._addressees.is_own)
        if len(sheet.windows) > _OPENING and not (may_be_junk and _is_advert(scores, _SURE)):
            scores = through.scores()
        if may_be_junk and _is_advert(scores, _LIKELY):
            reason = N_("cold sales mail") if scores.sort is Sort.COLD else N_("promotion or newsletter")
            return Extraction(Outcome.JUNK, reason=reason, sort=scores.sort)
        if scores.chance_of(Sort.SIGN_IN) >= _LIKELY:
            return Extraction(Outcome.NOTHING, sort=Sort.SIGN_IN)
        reading = Reading(sheet, scores)
        findings = tuple(self._findings(reading))
        outcome = Outcome.CANDIDATES if findings else Outcome.NOTHING
        return Extraction(outcome, findings, updates=tuple(self._updates(reading)), sort=scores.sort)

    def _facts(self) -> Mark:
        facts = {
            Mark.BULK: is_bulk(self._message.headers),
            Mark.COPIED: self._addressees.is_copied,
            Mark.OWN: self._addressees.is_own,
            Mark.SEALED: bool(self._sealed),
        }
        return Mark(sum((mark for mark, holds in facts.items() if holds), NO_MARKS))

    def _findings(self, reading: Reading) -> Iterator[Finding]:
        rows = [row for row in reading.rows() if row.confidence >= self._settings.threshold(reading.kind(row))]
        # Somebody else's promise is no row of the owner's, but it keeps its day from falling to one.
        reading.share_details([row for row in rows if row.cue is not Cue.FACT])
        language = language_of(reading.sheet.text)
        seen = set()
        for row in rows:
            finding = (
                self._finding(reading, row, language, len(rows) == 1) if self._is_the_owners(reading, row) else None
            )
            if finding and (finding.text, finding.due) not in seen:
                seen.add((finding.text, finding.due))
                yield finding

    def _is_the_owners(self, reading: Reading, row: Row) -> bool:
        kind, addressees = reading.kind(row), self._addressees
        if kind not in self._settings.kinds:
            return False
        if row.cue is Cue.PROMISE:
            return addressees.is_own or addressees.is_note_to_self
        if addressees.is_own:
            return kind is Kind.TASK
        return kind is not Kind.TASK or not addressees.is_for_another(reading.sentence(row.statements[0]))

    def _finding(self, reading: Reading, row: Row, language: str, is_alone: bool) -> Finding | None:
        kind = reading.kind(row)
        day = when(reading, self._dates, row, kind, is_alone=is_alone)
        if kind is Kind.EVENT and self._message.headers.date and is_over(day, reading, row, self._dates):
            return None
        parts = parts_of(reading, row, kind, day)
        if self._sealed and row.cue is Cue.STATES and reading.act(row)[0] is Act.OPEN:
            parts = replace(parts, act=Act.OPEN, things=(self._sealed,), is_personal=False)
        elif parts.act is Act.OPEN:
            parts = replace(parts, act=Act.OTHER)
        origin = Origin.ASKED
        if self._addressees.is_own:
            origin = Origin.PROMISED if row.cue is Cue.PROMISE else Origin.WAITING
        return Finding(
            kind,
            word(parts, language, self._addressees.other_party),
            round(row.confidence, 3),
            day.schedule.due,
            day.schedule.starts,
            day.schedule.ends,
            storable(best_quote(reading, row, Tag.PLACE)) if kind is Kind.EVENT else "",
            origin=origin,
            suggested_due=day.suggested,
        )

    def _updates(self, reading: Reading) -> Iterator[Update]:
        """The mail as a whole and its surest sentence decide together whether there is news."""
        for column, news in enumerate(News):
            chances = reading.scores.news[:, column]
            if news in SETTLING:
                # What is only promised is not over.
                chances = chances * (1 - reading.scores.cues[:, Cue.PROMISE])
            best = int(chances.argmax())
            confidence = float(chances[best] + reading.scores.mail_news[column]) / 2
            if confidence >= _FAINT:
                others = [at for at, chance in enumerate(chances) if chance >= _LIKELY and at != best]
                yield self._update(reading, news, [best, *others], confidence)

    def _update(self, reading: Reading, news: News, sentences: Sequence[int], confidence: float) -> Update:
        named = (piece for each in sentences for piece in reading.pieces_in(each, Tag.THING) if piece.score >= _LIKELY)
        thing = " ".join(reading.sheet.quote(each.span) for each in named)
        update = Update(news, " ".join(map(reading.sentence, sorted(sentences))), round(confidence, 3), thing=thing)
        if news is not News.MOVED:
            return update
        row = Row(Cue.STATES, confidence, list(sentences))
        reading.share_details([row])
        day = when(reading, self._dates, row, Kind.EVENT if reading.kind(row) is Kind.EVENT else Kind.TASK)
        schedule = day.schedule
        suggested = day.suggested or (None if day.written else only_relative_day(update.text, self._dates))
        return replace(update, due=schedule.due, starts=schedule.starts, ends=schedule.ends, suggested_due=suggested)


def _is_advert(scores: Scores, sureness: float) -> bool:
    return scores.chance_of(*_ADVERTS) >= max(sureness, scores.wants)
