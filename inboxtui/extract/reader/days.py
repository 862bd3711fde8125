"""A row's day. Code finds the dates and counts the days; the reader only says which of them is meant."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import takewhile

from inboxtui import lang
from inboxtui.domain import Kind, News
from inboxtui.extract.dates import MailDates, Schedule, WrittenDate
from inboxtui.extract.dates.clock import find_clocks
from inboxtui.extract.dates.relative import find_relative
from inboxtui.extract.reader.labels import Tag
from inboxtui.extract.reader.rows import Piece, Reading, Row
from inboxtui.extract.reader.sheet import Span, Word
from inboxtui.extract.wording.parts import Act

_ENOUGH = 0.12
_ENOUGH_WITH_NO_RIVAL = 0.03
_ENOUGH_FOR_A_DAY_GONE = 0.05
_LATELY = timedelta(45)
_LEAST = 1e-3
_AS_LIKELY = 0.7
_STAMP = 0.3
"""What the mail's own day counts for as a deadline. Most mail prints it somewhere."""
_MAY_HAVE_MOVED = 0.25
_ANSWERS = (Act.APPROVE, Act.REVIEW, Act.CONFIRM)
_AGAIN = 0.25
_PARTICLE = 3
_BEFORE_A_DAY = frozenset(" ".join(lang.phrases("wording", "BEFORE_A_DAY")).split())
_OTHER_ROLE = 0.6
"""What a start counts for as a deadline, and a deadline as a start."""


@dataclass(frozen=True, slots=True)
class When:
    schedule: Schedule = field(default_factory=Schedule)
    written: WrittenDate | None = None
    suggested: date | None = None
    spoken: tuple[Span, ...] = ()
    """The mail's words for a day that the row cannot show: "by Friday", or a date with two readings."""
    shown: tuple[Span, ...] = ()
    """Each place where the mail writes the day that the row shows."""


def when(reading: Reading, dates: MailDates, row: Row, kind: Kind, *, is_alone: bool = False) -> When:
    """A row that is alone in its mail may take its day from any sentence."""
    if kind is Kind.FACT:
        return When()
    own, other = (Tag.START, Tag.DUE) if kind is Kind.EVENT else (Tag.DUE, Tag.START)
    sentences = range(len(reading.sheet.sentences)) if is_alone else (*row.statements, *row.details)
    written, score = _best_date(reading, dates, row, sentences, own, other)
    relative, relative_score = _best_relative(reading, dates, row, own, other)
    if written and score < _ENOUGH:
        is_likely = is_alone and _will_do(written, score, dates, kind)
        written = written if is_likely or (written.day and written.day == relative.suggested) else None
    if not written or (relative.suggested not in written.days and relative_score > score + _ENOUGH):
        return relative
    if not written.day:
        return When(written=written, spoken=((written.start, written.end),))
    shown = tuple((each.start, each.end) for each in dates.written if each.days and {*each.days} <= {*written.days})
    if kind is Kind.EVENT:
        hours = [piece.span for piece in reading.pieces(row, Tag.START)]
        hours += [span for span in reading.sheet.sentences if span[0] <= written.start < span[1]]
        closings = [piece.span for piece in reading.pieces(row, Tag.END)]
        return When(dates.event(written, hours, closings), written, shown=shown)
    # What is to be done between two days is due on the second, and what has begun is remembered for its end.
    # A request for some days is answered before the first.
    is_last = (kind is Kind.TASK and reading.act(row)[0] not in _ANSWERS) or written.day < dates.sent.date()
    return When(Schedule(written.last_day if written.last_day and is_last else written.day), written, shown=shown)


def is_over(day: When, reading: Reading, row: Row, dates: MailDates) -> bool:
    """Whether an event had ended when the mail was written. One with no day has if it speaks only of days gone by."""
    schedule, today = day.schedule, dates.sent.date()
    if moment := schedule.ends or schedule.starts:
        return (moment if moment.tzinfo else moment.replace(tzinfo=dates.sent.tzinfo)) < dates.sent
    if schedule.due or day.suggested:
        return schedule.due is not None and schedule.due < today
    named = [found for sentence in row.statements for found in dates.within(reading.sheet.sentences[sentence])]
    return bool(named) and all(_is_gone(found, dates) for found in named)


def only_relative_day(sentence: str, dates: MailDates) -> date | None:
    """Where a sentence moves something and names one day, that is the new day. Of two, either may be the old one."""
    said = find_relative(sentence, dates.sent)
    return said.day if said and not find_relative(sentence[said.end :], dates.sent) else None


def _best_date(
    reading: Reading, dates: MailDates, row: Row, sentences: Iterable[int], own: Tag, other: Tag
) -> tuple[WrittenDate | None, float]:
    """A day gains by being written more than once, and one that is gone is seldom a start."""
    mentions: dict[object, list[tuple[float, int, WrittenDate]]] = defaultdict(list)
    for sentence in sentences:
        for found in dates.within(reading.sheet.sentences[sentence]):
            tags = reading.tags_in(sentence, (found.start, found.end))
            score = max(float(tags[own]), _OTHER_ROLE * float(tags[other]), _LEAST)
            # The same day may be written twice, once beyond doubt.
            score *= 1 if found.day else _OTHER_ROLE
            score *= _OTHER_ROLE if own is Tag.START and _is_gone(found, dates) else 1
            is_a_stamp = own is Tag.DUE and found.day == dates.sent.date() and sentence not in row.statements
            score *= _STAMP if is_a_stamp else 1
            mentions[found.day or found.start].append((score, -found.start, found))
    scored = []
    for each in mentions.values():
        (score, _, found), *others = sorted(each, key=lambda mention: mention[:2], reverse=True)
        scored.append((score + _AGAIN * sum(again for again, *_ in others[:2]), found))
    best = max((score for score, _ in scored), default=0.0)
    rivals = [found for score, found in scored if score >= _AS_LIKELY * best]
    if reading.scores.mail_news[list(News).index(News.MOVED)] >= _MAY_HAVE_MOVED:
        # Things are seldom brought forward.
        return max(rivals, key=lambda each: each.days, default=None), best
    asked = [each for each in rivals if each in dates.within(reading.sheet.sentences[row.statements[0]])]
    return min(
        asked if asked and own is Tag.DUE else rivals, key=lambda each: _remoteness(each, dates), default=None
    ), best


def _remoteness(found: WrittenDate, dates: MailDates) -> tuple[bool, bool, timedelta]:
    """Of days that are about as likely, the next is meant: a trip's first leg. With none to come, it is the last."""
    return not found.day, _is_gone(found, dates), abs((found.days or found.choices)[0] - dates.sent.date())


def _is_gone(found: WrittenDate, dates: MailDates) -> bool:
    return max(found.days or found.choices) < dates.sent.date()


def _will_do(found: WrittenDate, score: float, dates: MailDates, kind: Kind) -> bool:
    """Whether a day that the reader hardly marks is the row's all the same, because the mail names no other."""
    today = dates.sent.date()
    ahead = {each.day for each in dates.written if not _is_gone(each, dates) and each.days != (today,)}
    if found.days == (today,):
        return kind is Kind.EVENT and not ahead
    if found.day and _is_gone(found, dates):
        is_recent = today - found.day <= _LATELY
        return kind is not Kind.EVENT and not ahead and is_recent and score >= _ENOUGH_FOR_A_DAY_GONE
    return ahead == {found.day} and (kind is not Kind.TASK or score >= _ENOUGH_WITH_NO_RIVAL)


def _best_relative(reading: Reading, dates: MailDates, row: Row, own: Tag, other: Tag) -> tuple[When, float]:
    for piece in (*reading.pieces(row, own), *reading.pieces(row, other)):
        # The reader may have marked only a part of the phrase.
        for start, end in (piece.span, reading.sheet.sentences[piece.sentence]):
            said = None if dates.within(piece.span) else find_relative(dates.text[start:end], dates.sent)
            if said and start + said.start < piece.span[1] and piece.span[0] < start + said.end:
                phrase = _phrase(reading, piece, (start + said.start, start + said.end))
                others = [each.span for each in reading.pieces(row, Tag.START) if own is Tag.START and each != piece]
                hours = [span for span in others[:1] if any(find_clocks(dates.text, dates.sent, *span))]
                return When(suggested=said.day, spoken=(phrase, *hours)), piece.score
    return When(), 0.0


def _phrase(reading: Reading, piece: Piece, day: Span) -> Span:
    """A relative day with the marked words beside it that belong to it: "by", "at 3 pm", but no stray noun."""
    start, end = day
    words = reading.sheet.words[piece.words.start : piece.words.stop]

    def belongs(word: Word) -> bool:
        spelling = reading.sheet.text[word.start : word.end].casefold()
        return len(spelling) <= _PARTICLE or spelling[0].isdigit() or spelling in _BEFORE_A_DAY

    def leads(word: Word) -> bool:
        return reading.sheet.text[word.start : word.end].casefold() in _BEFORE_A_DAY or (
            word in words and belongs(word)
        )

    sentence = (reading.sheet.words[at] for at in reversed(reading.words_of(piece.sentence)))
    before = list(takewhile(leads, (word for word in sentence if word.end <= start)))[:_PARTICLE]
    after = list(takewhile(belongs, (word for word in words if word.start >= end)))
    return before[-1].start if before else start, after[-1].end if after else end
