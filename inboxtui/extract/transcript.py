"""To-dos from a meeting: only what somebody took on or was given."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import groupby

import numpy as np

from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import MAX_CANDIDATES, MAX_WORDING, Correction, Extraction, Finding, Kind, Outcome, Turn
from inboxtui.extract.addressing import name_words
from inboxtui.extract.commitments import Commitment, Dialogue, Utterance
from inboxtui.extract.dates import MailDates
from inboxtui.extract.sentences import split_sentences
from inboxtui.extract.spoken import as_promise, is_russian_promise, with_listener
from inboxtui.extract.spotter import SPEECH_HEADS, Floats, Head, Spotter
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import fitted
from inboxtui.extract.wording.wording import Shape, Wording, shape_of
from inboxtui.models.resident import Models

OnProgress = Callable[[int, int], None]
"""Takes the steps done and their total."""

_PASSAGE = 5
"""Sentences that are scored together, and that share one cap."""
_CONTEXT = 6
_SURE = 0.9
"""Below this, a sentence that nobody takes up must have the shape of a request or a promise."""
_NEXT_PROMISE = re.compile(
    r"(?i)(?<=.{25}),? and (?:then |also )?(?=(?:I['’]ll|I will|can you|could you) (?!.*\b(?:it|them)\b))"
)
_SELF = name_words(["me you я вы ich yo moi"]) | {"я"}


class Transcripts:
    def __init__(self, models: Models, settings: ExtractSettings) -> None:
        self._models = models
        self._settings = settings

    def extract(
        self,
        turns: Sequence[Turn],
        when: datetime,
        corrections: Sequence[Correction] = (),
        everyone: bool = False,
        progress: OnProgress = lambda done, total: None,
    ) -> Extraction:
        """Where the owner is one of the speakers, only the owner's to-dos are kept unless `everyone` is set."""
        said = [
            Utterance(turn.speaker, clause)
            for turn in turns
            for sentence in split_sentences(turn.text)
            for clause in _NEXT_PROMISE.split(sentence.text)
        ]
        if not said:
            return Extraction(Outcome.EMPTY)
        found = Dialogue(said, self._scores(said, progress), self._settings.threshold(Kind.TASK)).commitments()
        owner = self._owner_among({turn.speaker for turn in turns})
        kept = list(_capped([each for each in found if everyone or not owner or each.doer in (*owner, "")]))
        wording = Wording(self._models.writer, corrections, about_me=self._settings.about_me)
        findings: list[Finding] = []
        for number, commitment in enumerate(kept, 1):
            findings += filter(None, [self._finding(commitment, said, when, wording, owner)])
            progress(len(said) + len(said) * number // len(kept), 2 * len(said))
        return Extraction(Outcome.CANDIDATES if findings else Outcome.NOTHING, tuple(findings))

    def _scores(self, said: Sequence[Utterance], progress: OnProgress) -> Floats:
        spotter = Spotter(self._models.spotter_encoder(), SPEECH_HEADS)
        scores = []
        for start in range(0, len(said), 8 * _PASSAGE):
            vectors = spotter.read([each.text for each in said[start : start + 8 * _PASSAGE]])
            scores += [spotter.scores(vectors[at : at + _PASSAGE]) for at in range(0, len(vectors), _PASSAGE)]
            progress(start + len(vectors), 2 * len(said))
        stacked = np.vstack(scores)
        stacked[[is_russian_promise(each.text) for each in said], Head.COMMITMENT] **= 0.5
        return stacked

    def _owner_among(self, speakers: set[str]) -> set[str]:
        """The speakers who fit `about_me` best: a colleague may share one of the owner's names."""
        names = name_words([self._settings.about_me])

        def fit(speaker: str) -> float:
            theirs = name_words([speaker])
            return len(theirs & names) / len(theirs) if theirs & names else float(speaker.casefold() in _SELF)

        best = max(map(fit, speakers))
        return {speaker for speaker in speakers if best and fit(speaker) == best}

    def _finding(
        self, commitment: Commitment, said: Sequence[Utterance], when: datetime, wording: Wording, owner: set[str]
    ) -> Finding | None:
        at, utterance = commitment.index, said[commitment.index]
        promise = as_promise(utterance.text)
        setting = Setting(
            subject="",
            sender="" if utterance.speaker in (*owner, commitment.doer) else utterance.speaker,
            commitment=bool(promise) or utterance.speaker == commitment.doer,
            before=tuple(each.text for each in said[max(0, at - _CONTEXT) : at]),
            after=tuple(each.text for each in said[at + 1 : at + 1 + _CONTEXT]),
        )
        is_doubtful = commitment.confidence < _SURE and commitment.echoes == (at,)
        if is_doubtful and shape_of(promise or utterance.text, setting) is not Shape.REQUEST:
            return None
        text = wording.word(Kind.TASK, promise or utterance.text, setting)
        if utterance.speaker == commitment.doer:
            text = fitted(with_listener(text, _listener(said, at)))
        with_doer = f"{text} ({commitment.doer})"
        if commitment.doer and commitment.doer not in owner and len(with_doer) <= MAX_WORDING:
            text = with_doer
        # The last word on the deadline holds.
        spoken = (said[index].text for index in reversed((at, *commitment.echoes)))
        days = (
            MailDates(each, when, self._settings.date_order).schedule((0, len(each)), Kind.TASK).due for each in spoken
        )
        due = next(filter(None, days), None)
        return Finding(Kind.TASK, text, round(commitment.confidence, 3), due)


def _listener(said: Sequence[Utterance], at: int) -> str:
    """Who "you" is, if only one other person is talking just then."""
    others = {each.speaker for each in said[max(0, at - _CONTEXT) : at + _CONTEXT]} - {said[at].speaker}
    return Setting(sender=others.pop()).first_name if len(others) == 1 else ""


def _capped(found: list[Commitment]) -> Iterator[Commitment]:
    in_order = sorted(found, key=lambda each: each.index)
    for _, passage in groupby(in_order, key=lambda each: each.index // _PASSAGE):
        best = sorted(passage, key=lambda each: -each.confidence)[:MAX_CANDIDATES]
        yield from sorted(best, key=lambda each: each.index)
