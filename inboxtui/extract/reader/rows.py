"""Groups the reader's sentences into matters, and gives each matter its marked pieces of the mail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from inboxtui.domain import Kind
from inboxtui.extract.reader.labels import ROW_KINDS, Cue, Tag
from inboxtui.extract.reader.scores import Floats, Scores
from inboxtui.extract.reader.sheet import Sheet, Span
from inboxtui.extract.wording.parts import Act

_MOST_STATEMENTS = 40
_MOST_DETAILS = 400
_EVENT = ROW_KINDS.index(Kind.EVENT)
_LIKELY = 0.5
_POSSIBLE = 0.2
"""A row that needs a piece takes the best one above this."""
_SURELY_APPROVE = 0.6
_EDGE = 0.6
"""A piece reaches as far as its words have this share of its best word's score."""


@dataclass(frozen=True, slots=True)
class Piece:
    words: range
    """In `Sheet.words`."""
    span: Span
    sentence: int
    score: float


@dataclass(slots=True)
class Row:
    cue: Cue
    confidence: float
    statements: list[int]
    """The sentences that state it, the surest first."""
    details: list[int] = field(default_factory=list)
    """Other sentences that hold one of its pieces."""


class Reading:
    """What the reader made of one sheet."""

    def __init__(self, sheet: Sheet, scores: Scores) -> None:
        self.sheet, self.scores = sheet, scores
        sentence_of = np.array([word.sentence for word in sheet.words])
        self._firsts: list[int] = np.searchsorted(sentence_of, np.arange(len(sheet.sentences) + 1)).tolist()
        # Only an event is attended or travelled, so the act is a second vote on the kind.
        going = scores.acts[:, [list(Act).index(act) for act in (Act.ATTEND, Act.TRAVEL)]].sum(axis=1)
        self._kinds = scores.kinds.copy()
        self._kinds[:, _EVENT] = np.maximum(scores.kinds[:, _EVENT], going)

    def rows(self) -> list[Row]:
        """Every matter that the mail may hold, in its order. The caller drops those that are not sure enough."""
        cues = self.scores.cues
        rows: list[Row] = []
        for sentence in np.argsort(-cues[:, Cue.STATES], kind="stable")[:_MOST_STATEMENTS].tolist():
            stated = float(cues[sentence, Cue.STATES])
            if not rows:
                rows.append(Row(Cue.STATES, self.scores.wants, [sentence]))
            elif stated >= _POSSIBLE:
                self._place(sentence, Cue.STATES, min(stated, self.scores.wants), rows)
        taken = {sentence for row in rows if row.confidence >= _LIKELY for sentence in row.statements}
        for cue in (Cue.PROMISE, Cue.FACT):
            for sentence in np.argsort(-cues[:, cue], kind="stable")[:_MOST_STATEMENTS].tolist():
                is_stronger = sentence not in taken or cues[sentence, cue] > cues[sentence, Cue.STATES]
                if cues[sentence, cue] >= _POSSIBLE and is_stronger:
                    self._place(sentence, cue, float(cues[sentence, cue]), rows)
        return sorted(rows, key=lambda row: min(row.statements, key=lambda each: (self.sheet.is_subject(each), each)))

    def share_details(self, rows: Sequence[Row]) -> None:
        """Gives each other sentence that holds a piece to the row that it is most likely about."""
        stating = {sentence for row in rows for sentence in row.statements}
        best = np.maximum.reduceat(self.scores.tags[:, : Tag.SECRET].max(axis=1), self._firsts[:-1])
        for sentence in np.argsort(-best, kind="stable")[:_MOST_DETAILS].tolist():
            if rows and best[sentence] >= _POSSIBLE and sentence not in stating:
                row, likeness = self._nearest(sentence, rows)
                if likeness >= (_POSSIBLE if len(rows) == 1 else _LIKELY):
                    row.details.append(sentence)

    def kind(self, row: Row) -> Kind:
        if row.cue is not Cue.STATES:
            return Kind.FACT if row.cue is Cue.FACT else Kind.TASK
        return ROW_KINDS[int(self._vote(self._kinds, row).argmax())]

    def act(self, row: Row) -> tuple[Act, float]:
        votes = self._vote(self.scores.acts, row)
        chances = dict(zip(Act, votes.tolist(), strict=True))
        # What is to be approved is to be reviewed too, so that is the safe word where it may be either.
        if chances[Act.APPROVE] < _SURELY_APPROVE:
            chances[Act.REVIEW] += chances[Act.APPROVE]
        return max(chances.items(), key=lambda each: each[1])

    def pieces(self, row: Row, tag: Tag) -> list[Piece]:
        """The row's likely pieces with this tag, the best first; or else its one possible piece."""
        found = [piece for each in (*row.statements, *row.details) for piece in self.pieces_in(each, tag)]
        found.sort(key=lambda piece: -piece.score)
        return [piece for piece in found if piece.score >= _LIKELY] or found[:1]

    def pieces_in(self, sentence: int, tag: Tag) -> Iterator[Piece]:
        words = self.words_of(sentence)
        scores = self.scores.tags[words.start : words.stop, tag]
        if (best := float(scores.max())) < _POSSIBLE:
            return
        floor = min(_LIKELY, _EDGE * best)
        for is_in, run in groupby(words, lambda word: bool(scores[word - words.start] >= floor)):
            if is_in:
                first, *_, last = 2 * list(run)
                span = (self.sheet.words[first].start, self.sheet.words[last].end)
                yield Piece(
                    range(first, last + 1), span, sentence, float(self.scores.tags[first : last + 1, tag].mean())
                )

    def tags_in(self, sentence: int, span: Span) -> Floats:
        """Each tag's mean score over the sentence's words that lie in the span."""
        words = self.sheet.words
        inside = [at for at in self.words_of(sentence) if words[at].start < span[1] and span[0] < words[at].end]
        means: Floats = self.scores.tags[inside].sum(axis=0) / max(len(inside), 1)
        return means

    def sentence(self, sentence: int) -> str:
        return self.sheet.quote(self.sheet.sentences[sentence])

    def spelling(self, at: int) -> str:
        word = self.sheet.words[at]
        return self.sheet.text[word.start : word.end]

    def words_of(self, sentence: int) -> range:
        return range(self._firsts[sentence], self._firsts[sentence + 1])

    def _place(self, sentence: int, cue: Cue, chance: float, rows: list[Row]) -> None:
        rivals = [row for row in rows if row.cue is cue and cue is not Cue.FACT]
        row, likeness = self._nearest(sentence, rivals) if rivals else (None, 0.0)
        if row and likeness >= _LIKELY:
            row.statements.append(sentence)
        else:
            rows.append(Row(cue, chance * (1 - likeness), [sentence]))

    def _nearest(self, sentence: int, rows: Sequence[Row]) -> tuple[Row, float]:
        likeness = [float(self.scores.same_matter(sentence, row.statements).max()) for row in rows]
        return rows[int(np.argmax(likeness))], max(likeness)

    def _vote(self, choices: Floats, row: Row) -> Floats:
        weights = self.scores.cues[row.statements, Cue.STATES, None] + 1e-6
        votes: Floats = (choices[row.statements] * weights).sum(axis=0) / weights.sum()
        return votes
