"""Lays a mail out for the encoder: sentences, words and marked tokens, in windows that each start with the header."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from inboxtui.extract.dates import WrittenDate
from inboxtui.extract.reader.labels import Mark
from inboxtui.extract.sentences import split_sentences
from inboxtui.models.encoder.tokens import END, MAX_TOKENS, START, Tokenizer

Span = tuple[int, int]
Integers = NDArray[np.int64]

NO_MARKS = Mark(0)

_SENDER_TOKENS = 12
_SUBJECT_TOKENS = 48
_SENTENCE_TOKENS = 128
_WORD_TOKENS = 8
_WORD = re.compile(
    r"(?P<link>(?:https?://|www\.)\S*[^\s.,;:!?)>\]])|\w+(?:[-'’.,:/@+]\w+)*|(?P<sign>\S)(?P=sign)*", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Word:
    start: int
    end: int
    sentence: int


@dataclass(frozen=True, slots=True)
class Window:
    """As much as the encoder reads at once."""

    ids: Integers
    marks: Integers
    words: Integers
    """For each token, its word's place in `Sheet.words`; -1 for the header's tokens that belong to none."""


class Sheet:
    """Every span counts in `text`, which is the subject, an empty line and the body."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        subject: str,
        body: str,
        *,
        sender: str = "",
        facts: Mark = NO_MARKS,
        owner: Collection[str] = (),
        dates: Sequence[WrittenDate] = (),
        today: date = date.min,
    ) -> None:
        """`owner` holds the owner's names in lower case, and `today` is the day on which the mail was written."""
        self.text = sheet_text(subject, body)
        self.body_start = len(subject) + 2
        self.sentences: list[Span] = []
        self.words: list[Word] = []
        self.windows: list[Window] = []
        self._tokenizer, self._facts, self._owner = tokenizer, facts, owner
        self._dates, self._today = dates, today
        self._date_starts = [found.start for found in dates]

        named = [(id_, Mark.SENDER, -1) for id_ in tokenizer.pieces(sender[:100])[:_SENDER_TOKENS]]
        titled = self._add((0, len(subject)), Mark.SUBJECT, _SUBJECT_TOKENS)
        header = [(START, NO_MARKS, -1), *named, (END, NO_MARKS, -1), *titled, (END, NO_MARKS, -1)]
        tokens = list(header)
        for sentence in split_sentences(body):
            span = (sentence.start + self.body_start, sentence.end + self.body_start)
            added = self._add(span, NO_MARKS, _SENTENCE_TOKENS)
            if len(tokens) + len(added) > MAX_TOKENS:
                self._close(tokens)
                tokens = [(id_, marks, -1) for id_, marks, _ in header]
            tokens += added
        self._close(tokens)

    def is_subject(self, sentence: int) -> bool:
        return self.sentences[sentence][0] < self.body_start

    def is_in_a_date(self, word: int) -> bool:
        return self._date_at(self.words[word].start) is not None

    def quote(self, span: Span) -> str:
        return " ".join(self.text[span[0] : span[1]].split())

    def _add(self, span: Span, marks: Mark, room: int) -> list[tuple[int, Mark, int]]:
        tokens: list[tuple[int, Mark, int]] = []
        previous_end = self.words[-1].end if self.words else 0
        for word, ids in self._spelled(span):
            if len(tokens) + len(ids) > room:
                break
            own = marks | self._marks_of(word)
            first = own if tokens else own | Mark.NEW_SENTENCE
            if not tokens and "\n" in self.text[previous_end : word.start()]:
                first |= Mark.NEW_LINE
            tokens += [(id_, own if at else first, len(self.words)) for at, id_ in enumerate(ids)]
            self.words.append(Word(word.start(), word.end(), len(self.sentences)))
        if tokens:
            self.sentences.append(span)
        return tokens

    def _spelled(self, span: Span) -> Iterator[tuple[re.Match[str], list[int]]]:
        # The encoder misreads capitals. A few words in them are a heading or a button, and should look like one.
        sentence = self.text[span[0] : span[1]]
        shouts = sentence.isupper() and sentence.count(" ") > 4
        for word in _WORD.finditer(self.text, *span):
            if word["sign"] and word.start() > span[0] and not self.text[word.start() - 1].isspace():
                ids = [self._tokenizer.attached(word["sign"])]
            else:
                spelling = "link" if word["link"] else word["sign"] or word[0][:64]
                ids = self._tokenizer.pieces(spelling.lower() if shouts else spelling)[:_WORD_TOKENS]
            if ids:
                yield word, ids

    def _marks_of(self, word: re.Match[str]) -> Mark:
        if found := self._date_at(word.start()):
            return Mark.DAY_AHEAD if max(found.days or found.choices) > self._today else Mark.DAY_GONE
        return Mark.OWNER_NAME if word[0].casefold() in self._owner else NO_MARKS

    def _date_at(self, place: int) -> WrittenDate | None:
        at = bisect_right(self._date_starts, place) - 1
        return self._dates[at] if at >= 0 and place < self._dates[at].end else None

    def _close(self, tokens: list[tuple[int, Mark, int]]) -> None:
        ids, marks, words = np.array(tokens, np.int64).T
        shared = self._facts | (Mark.CONTINUED if self.windows else NO_MARKS)
        self.windows.append(Window(ids, marks | int(shared), words))


def sheet_text(subject: str, body: str) -> str:
    return f"{subject}\n\n{body}"


def mark_columns(marks: Integers) -> NDArray[np.float32]:
    """A row for each token, with a one under each of its marks."""
    return ((marks[:, None] >> np.arange(len(Mark))) & 1).astype(np.float32)
