"""To-dos from a meeting: only what somebody took on or was given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

import numpy as np

from inboxtui import lang
from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import MAX_CANDIDATES, Extraction, Finding, Kind, Outcome, Turn
from inboxtui.extract.addressees import name_words
from inboxtui.extract.commitments import Commitment, Dialogue, Utterance
from inboxtui.extract.dates import MailDates
from inboxtui.extract.reader.days import When, when
from inboxtui.extract.reader.gathering import parts_of
from inboxtui.extract.reader.labels import Cue, Mark
from inboxtui.extract.reader.rows import Reading, Row
from inboxtui.extract.reader.scores import Floats, Pass
from inboxtui.extract.reader.sheet import Sheet
from inboxtui.extract.redact import mask, secrets_in
from inboxtui.extract.sentences import split_sentences
from inboxtui.extract.wording.lines import with_note, word
from inboxtui.lang.detection import language_of
from inboxtui.lang.patterns import Pattern
from inboxtui.models.resident import Models

OnProgress = Callable[[int, int], None]
"""Takes the sentences read and their total."""

_PASSAGE = 5
"""Sentences that are scored together, and that share one cap."""
_SURE = 0.9
"""Below this, a sentence that nobody takes up must have words that the reader would keep for a to-do."""
_NEXT_PROMISE = Pattern(r"(?<=.{25}),?\ <AND>\ (?:<THEN>\ )?(?=<NEXT_PROMISE>\ (?!.*\b<PRONOUNS>\b))", "speech")
_SELF = lang.phrases("speech", "SELF")


@dataclass(frozen=True, slots=True)
class _Heard:
    """An utterance's place in the reading of its passage."""

    reading: Reading
    dates: MailDates
    sentence: int

    @property
    def cues(self) -> Floats:
        cues: Floats = self.reading.scores.cues[self.sentence]
        return cues

    @property
    def row(self) -> Row:
        return Row(Cue.PROMISE, 1.0, [self.sentence])

    def when(self) -> When:
        return when(self.reading, self.dates, self.row, Kind.TASK)


class Transcripts:
    def __init__(self, models: Models, settings: ExtractSettings) -> None:
        self._models = models
        self._settings = settings

    def extract(
        self, turns: Sequence[Turn], held: datetime, everyone: bool = False, progress: OnProgress = lambda *_: None
    ) -> Extraction:
        """Where the owner is one of the speakers, only the owner's to-dos are kept unless `everyone` is set."""
        said = [
            Utterance(turn.speaker, clause)
            for turn in turns
            for sentence in split_sentences(turn.text)
            for clause in _NEXT_PROMISE.regex.split(sentence.text)
        ]
        if not said:
            return Extraction(Outcome.EMPTY)
        heard: list[_Heard] = []
        for start in range(0, len(said), _PASSAGE):
            heard += self._hear([each.text for each in said[start : start + _PASSAGE]], held)
            progress(len(heard), len(said))
        found = Dialogue(said, np.array([each.cues for each in heard]), self._settings.threshold(Kind.TASK))
        owner = self._owner_among({turn.speaker for turn in turns})
        kept = [each for each in found.commitments() if everyone or not owner or each.doer in (*owner, "")]
        worded = list(filter(None, (_finding(commitment, heard, owner) for commitment in _capped(kept))))
        secrets = secrets_in("\n\n".join(turn.text for turn in turns)) if worded else set()
        findings = tuple(replace(one, text=mask(one.text, secrets)) for one in worded)
        return Extraction(Outcome.CANDIDATES if findings else Outcome.NOTHING, findings)

    def _hear(self, texts: Sequence[str], held: datetime) -> Iterator[_Heard]:
        # Three line breaks keep any two lines from being joined as a label and its value.
        body, encoder = "\n\n\n".join(texts), self._models.reader_encoder()
        dates = MailDates(body, held, self._settings.date_order)
        sheet = Sheet(encoder.tokenizer, "", body, facts=Mark.SPOKEN, dates=dates.written, today=held.date())
        reading = Reading(sheet, Pass(encoder, sheet).scores())
        start = sheet.body_start
        for text in texts:
            ahead = (at for at, (_, end) in enumerate(sheet.sentences) if end > start)
            yield _Heard(reading, dates, next(ahead, len(sheet.sentences) - 1))
            start += len(text) + 3

    def _owner_among(self, speakers: set[str]) -> set[str]:
        """The speakers who fit `about_me` best: a colleague may share one of the owner's names."""
        names = name_words([self._settings.about_me])

        def fit(speaker: str) -> float:
            theirs = name_words([speaker])
            return len(theirs & names) / len(theirs) if theirs & names else float(speaker.casefold() in _SELF)

        best = max(map(fit, speakers))
        return {speaker for speaker in speakers if best and fit(speaker) == best}


def _finding(commitment: Commitment, heard: Sequence[_Heard], owner: set[str]) -> Finding | None:
    at = heard[commitment.index]
    own_day = at.when()
    parts = parts_of(at.reading, at.row, Kind.TASK, own_day)
    if not parts.say and commitment.confidence < _SURE and commitment.echoes == (commitment.index,):
        return None
    # The last word on the deadline holds.
    days = ((heard[index], heard[index].when()) for index in reversed((commitment.index, *commitment.echoes)))
    source, day = next((each for each in days if each[1].schedule.due or each[1].suggested), (at, own_day))
    deadline = " ".join(map(source.reading.sheet.quote, day.spoken))
    text = word(
        replace(parts, deadline=deadline, deadline_follows=True, is_personal=True), language_of(at.reading.sheet.text)
    )
    if commitment.doer and commitment.doer not in owner:
        text = with_note(text, commitment.doer[:40])
    return Finding(Kind.TASK, text, round(commitment.confidence, 3), day.schedule.due, suggested_due=day.suggested)


def _capped(found: list[Commitment]) -> Iterator[Commitment]:
    in_order = sorted(found, key=lambda each: each.index)
    for _, passage in groupby(in_order, key=lambda each: each.index // _PASSAGE):
        best = sorted(passage, key=lambda each: -each.confidence)[:MAX_CANDIDATES]
        yield from sorted(best, key=lambda each: each.index)
