"""Lays an example out as the reader would, and gives each head its targets and their weights."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import SETTLING, News
from inboxtui.extract.addressees import name_words
from inboxtui.extract.dates import WrittenDate, find_dates
from inboxtui.extract.reader.labels import ROW_KINDS, Cue, Mark, Tag
from inboxtui.extract.reader.sheet import Sheet
from inboxtui.extract.wording.parts import Act
from inboxtui.lang.detection import language_of
from inboxtui.models.encoder.tokens import Tokenizer
from tools.training.examples import DOUBTFUL, Example, Label
from tools.training.orders import is_an_order

UNKNOWN = -100
"""PyTorch's mark for a class that is not known."""

_MOST_WINDOWS = 3
_A_CLAUSE = 12
_REPEATED = (Tag.THING, Tag.AMOUNT, Tag.PLACE, Tag.PARTY, Tag.DUE, Tag.START, Tag.END, Tag.SECRET)
_SPOKEN = [Cue.ASSIGNMENT, Cue.AGREEMENT, Cue.REFUSAL]
_SETTLING = [column for column, news in enumerate(News) if news in SETTLING]
_ANY_DAY = date(2026, 1, 15)


@dataclass(frozen=True)
class Weighted:
    targets: NDArray[np.float32]
    weights: NDArray[np.float32]

    @classmethod
    def none_of(cls, rows: int, columns: int, weight: float) -> "Weighted":
        return cls(np.zeros((rows, columns), np.float32), np.full((rows, columns), weight, np.float32))

    def set(self, rows: int | list[int], column: int, weight: float = 1.0) -> None:
        self.targets[rows, column], self.weights[rows, column] = 1, weight


class Targets:
    def __init__(self, example: Example, tokenizer: Tokenizer, chance: random.Random) -> None:
        self.example, self.sheet = _laid_out(example, tokenizer, chance)
        self._starts = np.array([word.start for word in self.sheet.words])
        self._ends = np.array([word.end for word in self.sheet.words])
        self._rows_of: dict[int, set[int]] = {}
        count, trust = len(self.sheet.sentences), example.trust
        self.cues = Weighted.none_of(count, len(Cue), 1)
        for cue in (Cue.STATES, Cue.PROMISE, Cue.FACT):
            self.cues.weights[:, cue] = trust.get(cue.name.lower(), 1)
        self.cues.weights[:, _SPOKEN] = Mark.SPOKEN in example.facts
        self.cues.weights[:, Cue.ORDERS] = 0
        self.news = Weighted.none_of(count, len(News), trust.get("news", 1))
        self.news.weights[:, list(News).index(News.CHASED)] *= trust.get("chased", 1)
        self.tags = Weighted.none_of(len(self.sheet.words), len(Tag), trust.get("tags", 1))
        self.tags.weights[:, Tag.SECRET] = 1 if example.source == "written" else 0.3
        self.kinds, self.acts = np.full(count, UNKNOWN), np.full(count, UNKNOWN)
        if not example.rows and not example.news:
            # Which words would name a row matters little in a mail that has none.
            self.tags.weights[:, : Tag.SECRET] *= 0.1
        elif not example.rows and not any(label.what is Tag.THING for label in example.labels):
            # Most news is labelled without the thing that it is about.
            self.tags.weights[:, Tag.THING] *= 0.02
        for label in sorted(self.example.labels, key=lambda label: label.what != DOUBTFUL):
            self._take(label)
        self._take_wording()
        self._take_orders()
        self._take_repeats()

    @property
    def tokens(self) -> int:
        return sum(len(window.ids) for window in self.sheet.windows)

    def pairs(self) -> Iterator[tuple[int, int, bool]]:
        """Sentences that belong to rows, and whether to the same one."""
        if self.example.trust.get("same", 1):
            for (first, ours), (second, theirs) in combinations(sorted(self._rows_of.items()), 2):
                yield first, second, bool(ours & theirs)

    def _take(self, label: Label) -> None:
        words = self._words_in(label.start, label.end)
        if not words and not isinstance(label.what, Tag):
            # A cue may stand on a bullet, which belongs to no sentence.
            words = self._words_in(label.start, label.end + 6)[:1]
        if not words:
            return
        sentences = sorted({self.sheet.words[word].sentence for word in words})
        if label.what == DOUBTFUL:
            self.cues.weights[sentences, Cue.PROMISE] = 0
        elif isinstance(label.what, News):
            self.news.set(sentences[0], list(News).index(label.what))
        elif isinstance(label.what, Cue):
            sentences = sentences if self.example.source in ("seeds", "speech") else sentences[:1]
            self.cues.set(sentences, label.what)
            if label.what in (Cue.AGREEMENT, Cue.PROMISE):
                # "Yes, I'll do it" is both, and is labelled as either.
                other = Cue.PROMISE if label.what is Cue.AGREEMENT else Cue.AGREEMENT
                self.cues.weights[sentences, other] *= self.cues.targets[sentences, other]
        elif isinstance(label.what, Tag):
            self.tags.set(words, label.what)
        if label.row is None or label.what is Tag.SECRET or self._is_over(sentences[0]):
            return
        row = self.example.rows[label.row]
        for sentence in sentences:
            self._rows_of.setdefault(sentence, set()).add(label.row)
        if label.what is Cue.STATES:
            self.kinds[sentences] = ROW_KINDS.index(row.kind) if row.kind else UNKNOWN
            self.acts[sentences] = list(Act).index(row.act) if row.act else UNKNOWN

    def _is_over(self, sentence: int) -> bool:
        """What such a sentence names is another matter than the mail's rows."""
        return bool(self.news.targets[sentence, _SETTLING].any() and not self.cues.targets[sentence].any())

    def _take_wording(self) -> None:
        """A thing that adjoins the kept words is kept too. Other sentences that state the row might have served."""
        targets, weights = self.tags.targets, self.tags.weights
        sentence_of = np.array([word.sentence for word in self.sheet.words])
        for word in [*range(1, len(targets)), *range(-2, -len(targets) - 1, -1)]:
            beside = word - 1 if word > 0 else word + 1
            if targets[word, Tag.THING] and targets[beside, Tag.SAY] and sentence_of[word] == sentence_of[beside]:
                targets[word, Tag.SAY] = 1
        said = targets[:, Tag.SAY] > 0
        stating = self.cues.targets[sentence_of][:, [Cue.STATES, Cue.PROMISE]].any(axis=1)
        weights[stating, Tag.SAY] *= 0.25
        weights[np.isin(sentence_of, sentence_of[said]), Tag.SAY] = self.example.trust.get("say", 1)
        # Written mail often leaves a thing, a sum or a deadline unmarked inside the kept words.
        weights[said, 1 : Tag.SECRET] *= np.maximum(targets[said, 1 : Tag.SECRET], 0.1)

    def _take_orders(self) -> None:
        """A sentence that states a row and has no marked words is taken whole, and counts for less."""
        sheet, tags = self.sheet, self.tags.targets
        sentence_of, language = np.array([word.sentence for word in sheet.words]), language_of(sheet.text)
        for sentence in np.flatnonzero(self.cues.targets[:, Cue.STATES]).tolist():
            words = np.flatnonzero(sentence_of == sentence)
            said = words[tags[words, Tag.SAY] > 0]
            first, last = (said if len(said) else words)[[0, -1]]
            start, end = self._starts[first], self._ends[last]
            lead_in = sheet.text[sheet.sentences[sentence][0] : start]
            verdict = is_an_order(lead_in, sheet.text[start:end], language, is_marked=bool(len(said)))
            # A name may spell a verb: "Order 412 is unpaid".
            verdict = False if tags[first, Tag.THING] and sheet.text[start].isupper() else verdict
            # Unmarked words that seem a report may hold an order further on.
            if verdict is not None and (len(said) or verdict or len(words) <= _A_CLAUSE):
                self.cues.targets[sentence, Cue.ORDERS] = verdict
                self.cues.weights[sentence, Cue.ORDERS] = 1.5 if len(said) else 0.3

    def _take_repeats(self) -> None:
        """A piece is labelled once, and is no less right where it is repeated."""
        text = self.sheet.text
        for label in self.example.labels:
            if isinstance(label.what, Tag) and label.what in _REPEATED and label.end - label.start > 3:
                quote = re.compile(rf"(?<!\w){re.escape(text[label.start : label.end])}(?!\w)", re.IGNORECASE)
                for found in quote.finditer(text):
                    if found.start() != label.start:
                        self.tags.set(self._words_in(*found.span()), label.what, 0.5)

    def _words_in(self, start: int, end: int) -> list[int]:
        return np.flatnonzero((self._starts < end) & (start < self._ends)).tolist()


def _laid_out(example: Example, tokenizer: Tokenizer, chance: random.Random) -> tuple[Example, Sheet]:
    """A long mail loses its end, unless a label is there."""
    last = max((label.end for label in example.labels if label.what != DOUBTFUL), default=0)
    example = replace(example, body=example.body[: max(last + 200, 6000)])
    dates = find_dates(example.text, datetime.combine(example.sent or _ANY_DAY, time(), UTC))
    today = example.sent or _likely_day(example, dates, chance)
    options = {"sender": example.sender, "facts": example.facts, "owner": name_words([example.owner]), "dates": dates}
    sheet = Sheet(tokenizer, example.subject, example.body, today=today, **options)
    room = _MOST_WINDOWS if example.source in ("modern", "written") else _MOST_WINDOWS - 1
    if len(sheet.windows) > room:
        end = max(sheet.words[sheet.windows[room - 1].words.max()].end, last + 40)
        example = replace(example, body=example.text[sheet.body_start : end])
        sheet = Sheet(tokenizer, example.subject, example.body, today=today, **options)
    return example, sheet


def _likely_day(example: Example, dates: list[WrittenDate], chance: random.Random) -> date:
    """For mail with no date of its own: a day in a row's sentence lies ahead, and any other may not."""
    stated = [label for label in example.labels if label.row is not None]
    days = [(found, day) for found in dates for day in found.days or found.choices]
    ahead = [day for found, day in days if any(label.start <= found.start < label.end for label in stated)]
    if ahead or not days:
        return min(ahead, default=_ANY_DAY) - timedelta(1)
    return chance.choice(days)[1] - timedelta(chance.random() < 0.6)
