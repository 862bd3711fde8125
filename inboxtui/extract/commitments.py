"""Follows a conversation to tell who ends up owing what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from inboxtui.extract.addressing import called, name_words
from inboxtui.extract.likeness import overlap, stems
from inboxtui.extract.spotter import Floats, Head

_ANSWER_WITHIN = 3
_SAME_WORDS = 0.7
_TAKING_ON = stems("take do handle one care that mine today tomorrow сделаю беру возьму займусь себя давай хорошо")


@dataclass(frozen=True, slots=True)
class Utterance:
    """One sentence of a turn."""

    turn: int
    speaker: str
    text: str


@dataclass(frozen=True, slots=True)
class Commitment:
    index: int
    """Of the utterance that says what is to be done."""
    doer: str
    """A speaker's name; empty if it is not known."""
    confidence: float


class Dialogue:
    def __init__(self, said: Sequence[Utterance], scores: Floats, threshold: float) -> None:
        self._said = said
        self._scores = scores
        self._threshold = threshold
        speakers = dict.fromkeys(each.speaker for each in said)
        self._speakers = {word: speaker for speaker in speakers for word in name_words([speaker])}

    def commitments(self) -> list[Commitment]:
        """Each once, though it was asked for, agreed to and read back at the end."""
        kept: list[Commitment] = []
        for found in self._found():
            twin = next((at for at, earlier in enumerate(kept) if self._is_same(earlier, found)), None)
            if twin is None:
                kept.append(found)
            else:
                kept[twin] = replace(kept[twin], confidence=max(kept[twin].confidence, found.confidence))
        return kept

    def _found(self) -> Iterator[Commitment]:
        for index, utterance in enumerate(self._said):
            promised, assigned = (float(self._scores[index, head]) for head in (Head.COMMITMENT, Head.ASSIGNMENT))
            if self._takes_on(index):
                if (asked := self._what_is_taken_on(index)) is not None:
                    yield Commitment(
                        asked, utterance.speaker, max(promised, float(self._scores[index, Head.AGREEMENT]))
                    )
            elif max(promised, assigned) < self._threshold or self._is_called_off(index):
                continue
            elif promised >= assigned:
                yield Commitment(index, utterance.speaker, promised)
            else:
                yield Commitment(index, self._assignee(index), assigned)

    def _takes_on(self, index: int) -> bool:
        """Whether it is a bare "I'll do it", which leaves the work to be named by an earlier sentence."""
        return self._has(index, Head.COMMITMENT) and stems(self._said[index].text) <= _TAKING_ON

    def _what_is_taken_on(self, index: int) -> int | None:
        earlier = [at for at in range(max(0, index - _ANSWER_WITHIN - 1), index) if len(stems(self._said[at].text)) > 2]
        return max(earlier, key=lambda at: self._scores[at, [Head.ASSIGNMENT, Head.TASK]].sum(), default=None)

    def _is_called_off(self, index: int) -> bool:
        for later in self._following(index):
            if self._has(later, Head.REFUSAL):
                return True
            if self._has(later, Head.AGREEMENT, Head.COMMITMENT, Head.ASSIGNMENT):
                break
        return False

    def _assignee(self, index: int) -> str:
        asker = self._said[index].speaker
        others = frozenset(word for word, speaker in self._speakers.items() if speaker != asker)
        if name := called(self._said[index].text, others):
            return self._speakers[name]
        return next((self._said[at].speaker for at in self._following(index) if self._said[at].speaker != asker), "")

    def _is_same(self, earlier: Commitment, later: Commitment) -> bool:
        if earlier.index == later.index:
            return True
        shared = overlap(self._said[earlier.index].text, self._said[later.index].text)
        return shared >= _SAME_WORDS

    def _following(self, index: int) -> range:
        return range(index + 1, min(index + 1 + _ANSWER_WITHIN, len(self._said)))

    def _has(self, index: int, *heads: Head) -> bool:
        return bool(self._scores[index, list(heads)].max() >= 0.5)
