"""Chooses the mail's own words for a row.

The reader is good at which clause it is, and less so at where its words start and end. So a clause is cut only where
the reader's scores change sharply, and is otherwise kept whole.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

import numpy as np

from inboxtui import lang
from inboxtui.domain import Kind
from inboxtui.extract.reader.labels import Cue, Tag
from inboxtui.extract.reader.rows import Reading, Row
from inboxtui.extract.reader.things import completed
from inboxtui.extract.wording.figures import NEGATION
from inboxtui.lang.detection import common_words, language_of
from inboxtui.text import words

_WORTH_KEEPING = 0.25
_LIKELY = 0.5
_SURE, _SURELY_NOT = 0.75, 0.25
_DROPPED = 0.08
_LEAST = 0.35
_LIKELY_AN_ORDER = 0.6
_A_VERB = 0.18
_A_STEP = 0.15
_FOR_AN_ORDER = 0.5
_FEW_WORDS = 3
_ENOUGH_WORDS = 4
_A_CLAUSE = 10
_A_SHORT_SENTENCE = 22
_BORDERS = frozenset(",;:.!?()—–|")


@dataclass(frozen=True, slots=True)
class Said:
    words: tuple[int, ...]
    """In `Sheet.words`."""
    is_an_order: bool
    sureness: float


NOTHING_SAID = Said((), False, 0.0)


def what_is_said(reading: Reading, row: Row, kind: Kind) -> Said:
    """An order is better than a report, and a few words more say more."""
    clauses = [_Clause(reading, sentence, row.cue, kind) for sentence in row.statements]
    best = max(clauses, key=lambda clause: clause.merit)
    if best.sureness >= _LEAST:
        return Said(best.words(), best.is_an_order, best.sureness)
    surest = reading.words_of(row.statements[0])
    is_usable = len(surest) <= _A_SHORT_SENTENCE and reading.scores.cues[row.statements[0], row.cue] >= _SURE
    return Said(tuple(surest), False, best.sureness) if is_usable else NOTHING_SAID


class _Clause:
    """The likeliest run of marked words in one sentence."""

    def __init__(self, reading: Reading, sentence: int, cue: Cue, kind: Kind) -> None:
        self._reading, self._sentence, self._all = reading, sentence, reading.words_of(sentence)
        self._chances, cues = reading.scores.tags[:, Tag.SAY], reading.scores.cues[sentence]
        self._core = self._likeliest()
        telling = [at for at in self._core if not self._is_neutral(at)]
        self.sureness = float(self._chances[telling].mean()) if telling and not self._is_negated() else 0.0
        orders = cue is Cue.PROMISE or (kind is Kind.TASK and cues[Cue.ORDERS] >= _LIKELY_AN_ORDER)
        self.is_an_order = bool(orders and self.sureness)
        strength = np.sort(self._chances[telling])[-_FEW_WORDS:].sum() if self.sureness else 0.0
        is_a_request = self.is_an_order and not any(map(self._is_a_negation, self._core))
        self.merit = float(np.sqrt(strength) * cues[cue] * (1 + _FOR_AN_ORDER * is_a_request * cues[Cue.ORDERS]))

    def words(self) -> tuple[int, ...]:
        reading, kept = self._reading, set(range(self._start(), self._stop()))
        # A thing or a sum is kept whole or not at all.
        for piece in (*reading.pieces_in(self._sentence, Tag.THING), *reading.pieces_in(self._sentence, Tag.AMOUNT)):
            whole = completed(reading, piece)
            kept.update(whole if piece.score >= _LIKELY and kept & {*range(whole.start - 1, whole.stop)} else ())
        stop = max(kept) + 1
        # "Could you send it?" is no question any more once it starts at its verb.
        if stop in self._all and reading.spelling(stop).startswith("?") and self._opens(min(kept)):
            kept.add(stop)
        return tuple(sorted(kept - self._asides(range(min(kept), stop))))

    def _likeliest(self) -> range:
        best, most, start, gain = range(self._all.start, self._all.start), 0.0, self._all.start, 0.0
        for at in self._all:
            start, gain = (at, 0.0) if gain <= 0 else (start, gain)
            gain += 0.0 if self._is_neutral(at) else float(self._chances[at]) - _WORTH_KEEPING
            best, most = (range(start, at + 1), gain) if gain > most else (best, most)
        return best

    def _start(self) -> int:
        return self._verb() if self.is_an_order else self._start_of_a_report()

    def _verb(self) -> int:
        """A verb is often marked less surely than the article after it, and a pronoun before it faintly too."""
        chances, first = self._chances, self._core.start
        while first + 1 in self._core and self._is_common(first) and chances[first + 1] - chances[first] >= _A_STEP:
            if self._is_a_thing([first + 1]):
                break
            first += 1
        before = self._before(first)
        is_sharp = chances[first] >= _SURE and chances[before[:1]].max(initial=0) < _A_VERB
        is_an_article = self._is_a_thing(range(first, self._core.stop)[:2])
        if not before or not self._is_common(first) or (is_sharp and not is_an_article):
            return first
        verb = next((at for at in before if not self._is_common(at)), before[-1])
        return verb if chances[verb] >= _A_VERB or len(before) > _A_CLAUSE else before[-1]

    def _start_of_a_report(self) -> int:
        peak = self._chances[self._core].max()
        first = next(at for at in self._core if self._chances[at] >= min(_LIKELY, _SURE * peak))
        before = self._before(first)
        is_sharp = self._chances[first] >= _SURE and len(before) >= _ENOUGH_WORDS and not self._is_a_thing(before)
        if is_sharp or len(before) > _A_CLAUSE:
            return first
        opening = min(self._core.start, first - len(before))
        return self._all.start if self._is_a_border(opening - 1) and opening - self._all.start == 1 else opening

    def _stop(self) -> int:
        stop = self._core.stop
        after = list(takewhile(lambda at: not self._is_a_border(at), range(stop, self._all.stop)))
        is_hanging = self._is_common(stop - 1)
        is_sharp = self._chances[stop - 1] >= _SURE and self._chances[after].max(initial=0) < _SURELY_NOT
        verb_is_last = hasattr(lang.of(language_of(self._reading.sheet.text), "wording"), "VERB_COMES_LAST")
        is_far = sum(not self._is_neutral(at) for at in after) > _A_CLAUSE
        if not is_far and (is_hanging or verb_is_last or not (is_sharp and self.is_an_order)):
            return stop + len(after)
        # The day that follows goes with the words that lead up to it.
        return stop + len(list(takewhile(self._is_a_day, after))) if is_hanging else stop

    def _asides(self, kept: range) -> set[int]:
        """What stands between two commas or brackets and is surely no part of it, with them."""
        dropped: set[int] = set()
        for is_a_border, run in groupby(kept, self._is_a_border):
            aside = list(run)
            is_inside = not is_a_border and kept.start < aside[0] and aside[-1] < kept.stop - 1
            is_needed = any(self._is_a_day(at) or self._is_a_negation(at) for at in aside)
            if is_inside and not is_needed and self._chances[aside].max() < _DROPPED:
                dropped.update(range(aside[0] - 1, aside[-1] + 2))
        return dropped

    def _is_negated(self) -> bool:
        """The marked words of "if you do not renew" mislead outside their sentence, with or without the "not"."""
        reach = 1 if self._chances[self._core].max(initial=0) >= _SURE else _A_CLAUSE
        return any(self._is_a_negation(at) for at in self._before(self._core.start)[:reach])

    def _before(self, word: int) -> list[int]:
        """The words back to the start of its clause, the nearest first."""
        return list(takewhile(lambda at: not self._is_a_border(at), range(word - 1, self._all.start - 1, -1)))

    def _is_a_thing(self, some: Sequence[int]) -> bool:
        return bool(self._reading.scores.tags[list(some), Tag.THING].max(initial=0) >= _LIKELY)

    def _opens(self, at: int) -> bool:
        return at == self._all.start or self._is_a_border(at - 1)

    def _is_a_border(self, at: int) -> bool:
        return self._reading.spelling(at)[0] in _BORDERS and not self._is_a_day(at)

    def _is_common(self, at: int) -> bool:
        return common_words().issuperset(words(self._reading.spelling(at)))

    def _is_a_negation(self, at: int) -> bool:
        return bool(NEGATION.fullmatch(self._reading.spelling(at)))

    def _is_neutral(self, at: int) -> bool:
        """Punctuation and days say nothing of where the words end."""
        return not self._reading.spelling(at)[0].isalnum() or self._is_a_day(at)

    def _is_a_day(self, at: int) -> bool:
        return self._reading.sheet.is_in_a_date(at)
