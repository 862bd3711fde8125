"""Copies a row's marked pieces out of the mail, as the parts that a wording is built from."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby, takewhile

import numpy as np

from inboxtui import lang
from inboxtui.domain import Kind, Sort
from inboxtui.extract.reader.days import When
from inboxtui.extract.reader.labels import Cue, Tag
from inboxtui.extract.reader.rows import Piece, Reading, Row
from inboxtui.extract.redact import MASK
from inboxtui.extract.wording.figures import NEGATION, whole_figures
from inboxtui.extract.wording.parts import Act, Parts, is_a_name
from inboxtui.lang.detection import common_words
from inboxtui.lang.money import MONEY, find_money

_SECRET = 0.45
_SURE_ACT, _LIKELY_ACT = 0.8, 0.6
"""The second is enough where the mail has no words of its own for what is to be done."""
_SURE_SENTENCE = 0.7
_FAINT = 0.15
_MOST_THINGS = 3
_SURE_WORDS = 0.45
_BETTER_THAN_THE_SUBJECT = 0.65
_BETTER_THAN_THE_SENTENCE = 0.58
_AT_THE_START, _AT_THE_END = 0.25, 0.15
_FEW = 3
_A_CLAUSE = 10
_A_SHORT_SENTENCE = 22
_NOTHING: tuple[float, int, list[int]] = (0.0, 0, [])
_SURE_PARTY = 0.5
_SURE_SUM, _ONLY_SUM = 0.4, 0.15
_NO_SUMS = ((0.0, ""), (0.0, ""))
_SURE_THING = 0.3
_FAINT_THING, _FAINT_EDGE = 0.12, 0.4
_MOST_GUESSES = 40
_SAME_MATTER = 0.2
_NO_NAME = re.compile(rf"\d[ :]\d|\d[-./]\d+[-./]\d|[@|•]|://|{re.escape(MASK)}|{Parts.DAY}|{MONEY.pattern}")
_DROPPED = 0.06
_PARTICLES = frozenset(lang.phrases("wording", "PARTICLES"))
_A_NAME = re.compile(r"\"[^\"]{1,70}\"|[“„«][^”“»]{1,70}[”“»]|(?:(?<=: )|(?<= \| ))[^|:,(]{1,50}$")
"""What stands in quotation marks, or is the value of a field."""


def parts_of(reading: Reading, row: Row, kind: Kind, when: When) -> Parts:
    act, sureness = reading.act(row) if row.cue is Cue.STATES else (Act.OTHER, 1.0)
    sheet = reading.sheet
    said = [] if kind is Kind.FACT else _said(reading, row, when)
    sentence = sheet.sentences[sheet.words[said[0]].sentence] if said else (0, 0)
    things = _things(reading, reading.pieces(row, Tag.THING), when)
    is_personal = reading.scores.sort is Sort.PERSON
    # A booking names its room in the subject, and what it is for further down.
    is_named, is_a_booking = any(map(is_a_name, things)), kind is Kind.EVENT and act is not Act.TRAVEL
    return Parts(
        kind,
        act if sureness >= (_SURE_ACT if said else _LIKELY_ACT) else Act.OTHER,
        say=_quoted(reading, said, when),
        things=things,
        amount=_amount(reading, row, act),
        party=best_quote(reading, row, Tag.PARTY, _SURE_PARTY),
        deadline=" ".join(map(sheet.quote, when.spoken)),
        deadline_follows=all(sentence[0] <= start < sentence[1] for start, _ in when.spoken),
        sentence=_quoted(reading, reading.words_of(row.statements[0]), when),
        subject=_quoted(reading, reading.words_of(0), when) if sheet.is_subject(0) else "",
        subject_is_apt=bool(reading.scores.cues[0, Cue.STATES] >= _FAINT or any(reading.pieces_in(0, Tag.THING))),
        is_personal=is_personal,
        is_a_whole_clause=bool(said) and _opens_a_clause(reading, said[0]),
        guess="" if is_personal or (is_named and not is_a_booking) else _guess(reading, row, when, things),
    )


def best_quote(reading: Reading, row: Row, tag: Tag, least: float = 0.5) -> str:
    likely = [piece for piece in reading.pieces(row, tag) if piece.score >= least]
    return _quoted(reading, likely[0].words) if likely else ""


def _said(reading: Reading, row: Row, when: When) -> list[int]:
    """One stretch of one sentence, or nothing where the subject would say it better."""
    stretches = [(_sureness(reading, kept), each, kept) for each in row.statements if (kept := _stretch(reading, each))]
    # Sure words count most, and a few more of them say more.
    sureness, sentence, kept = max(stretches, key=lambda each: each[0] * min(len(each[2]), 6) ** 0.25, default=_NOTHING)
    subject_states = reading.sheet.is_subject(0) and 0 in row.statements and reading.scores.cues[0, Cue.STATES] >= 0.5
    if subject_states and sureness < _BETTER_THAN_THE_SUBJECT:
        return []
    # A short sentence is better whole than cut at a guess.
    surest = reading.words_of(row.statements[0])
    is_sure = reading.scores.cues[row.statements[0], row.cue] >= _SURE_SENTENCE
    if sureness < _BETTER_THAN_THE_SENTENCE and is_sure and len(surest) <= _A_SHORT_SENTENCE:
        return list(surest)
    # "If you do not renew" is no order not to. A system's subject says it better than the rest of such a clause.
    if sureness < _SURE_WORDS or (_is_a_stray_negation(reading, kept[0]) and reading.scores.sort is not Sort.PERSON):
        return []
    after = kept[-1] + 1
    whole = {*kept, *(_up_to_a_particle(reading, sentence, after) or _rest_of_clause(reading, sentence, after, when))}
    if day := when.written:
        whole.update(at for at in range(kept[0], kept[-1]) if day.start <= reading.sheet.words[at].start < day.end)
    # A thing or a sum is kept whole or not at all.
    for piece in (*reading.pieces_in(sentence, Tag.THING), *reading.pieces_in(sentence, Tag.AMOUNT)):
        words = _completed(reading, piece)
        whole.update(words if piece.score >= 0.5 and whole.intersection(range(words.start - 1, words.stop)) else ())
    # "Could you send it?" is no question any more once it starts at its verb.
    first = min(whole)
    if first - reading.words_of(sentence).start > 1 and _spelling(reading, first - 1).isalpha():
        whole -= {at for at in whole if _spelling(reading, at).startswith("?")}
    # Commas go with the aside that they set off.
    return sorted(at for at in whole if _spelling(reading, at) != "," or {at - 1, at + 1} <= whole)


def _stretch(reading: Reading, sentence: int) -> list[int]:
    """From the first kept word to the last. Words are dropped from inside only where the reader is sure of that."""
    runs = [piece.words for piece in reading.pieces_in(sentence, Tag.SAY)]
    if not runs:
        return []
    words, chances = reading.words_of(sentence), reading.scores.tags[:, Tag.SAY]
    start, stop = runs[0].start, runs[-1].stop
    # A word too many is harmless, and a word too few garbles the line or loses a "not".
    while start - 1 in words and (chances[start - 1] >= _AT_THE_START or _is_negation(reading, start - 1)):
        start -= 1
    while stop in words and chances[stop] >= _AT_THE_END:
        stop += 1
    stretches: list[list[int]] = [[]]
    for is_kept, run in groupby(range(start, stop), lambda at: chances[at] >= _DROPPED or _is_negation(reading, at)):
        members = list(run)
        # One word is a "please", and many are an aside. A few are more likely a part of the clause.
        count = sum(_spelling(reading, at)[0].isalnum() for at in members)
        if is_kept or 1 < count <= _FEW:
            stretches[-1] += members
        elif count > _FEW and not _opens_a_clause(reading, members[-1] + 1):
            stretches.append([])
    return max(stretches, key=lambda each: chances[each].sum())


def _opens_a_clause(reading: Reading, at: int) -> bool:
    words = reading.words_of(reading.sheet.words[min(at, len(reading.sheet.words) - 1)].sentence)
    return at in words and (at == words.start or any(_spelling(reading, each) in ",:;)—–" for each in (at - 1, at)))


def _sureness(reading: Reading, kept: list[int]) -> float:
    return float(reading.scores.tags[kept, Tag.SAY].mean())


def _up_to_a_particle(reading: Reading, sentence: int, start: int) -> range:
    """The rest of the clause, if a part of its verb ends it: "Geben Sie den Plan" is nothing without "frei"."""
    words = reading.words_of(sentence)

    def goes_on(at: int) -> bool:
        is_an_ordinal = _spelling(reading, at) == "." and _spelling(reading, at - 1).isdigit()
        return _spelling(reading, at)[0].isalnum() or is_an_ordinal

    rest = list(takewhile(goes_on, range(start, min(words.stop, start + _A_CLAUSE + 1))))
    is_parted = 0 < len(rest) <= _A_CLAUSE and _spelling(reading, rest[-1]) in _PARTICLES
    return range(start, start + len(rest) * is_parted)


def _rest_of_clause(reading: Reading, sentence: int, start: int, when: When) -> range:
    """The words up to the next punctuation if they are few, or else the day that follows, to go with its lead-in."""
    stop, words = start, reading.words_of(sentence)
    while stop in words and _spelling(reading, stop)[0].isalnum():
        if (
            when.written
            and reading.sheet.words[stop].start >= when.written.start > reading.sheet.words[start - 1].start
        ):
            return range(start, stop + 1) if when.schedule.due and stop == start else range(0)
        stop += 1
    is_question = stop in words and _spelling(reading, stop) == "?" and reading.scores.tags[stop, Tag.SAY] >= _DROPPED
    is_wanted = stop - start <= _FEW and reading.scores.tags[start:stop, Tag.SAY].min(initial=1) >= _DROPPED / 2
    is_hanging = stop - start <= _A_CLAUSE and _spelling(reading, start - 1).casefold() in common_words()
    return range(start, stop + is_question) if is_wanted or (is_hanging and not _is_a_day(reading, start)) else range(0)


def _is_a_day(reading: Reading, at: int) -> bool:
    return bool(reading.scores.tags[at : at + 1, [Tag.DUE, Tag.START]].max(initial=0) >= 0.5)


def _is_negation(reading: Reading, at: int) -> bool:
    return bool(NEGATION.fullmatch(_spelling(reading, at)))


def _is_a_stray_negation(reading: Reading, at: int) -> bool:
    return _is_negation(reading, at) and reading.scores.tags[at, Tag.SAY] < 0.5 and not _opens_a_clause(reading, at)


def _things(reading: Reading, pieces: Sequence[Piece], when: When) -> tuple[str, ...]:
    """The best few, in the mail's order, each once and in its fullest form."""
    kept: list[tuple[Piece, str]] = []
    for piece in pieces:
        quote = _quoted(reading, _completed(reading, piece), when)
        # A lone common word is a scrap, unless it is the best that the mail has.
        is_scrap = piece.score < _SURE_THING or (kept and quote.isalpha() and quote.islower())
        twin = next((at for at, (_, other) in enumerate(kept) if _holds(other, quote) or _holds(quote, other)), None)
        if twin is None and not is_scrap and any(map(str.isalnum, quote)):
            kept.append((piece, quote))
        elif twin is not None and not _holds(kept[twin][1], quote):
            kept[twin] = (kept[twin][0], quote)
    return tuple(quote for _, quote in sorted(kept[:_MOST_THINGS], key=lambda each: each[0].span))


def _guess(reading: Reading, row: Row, when: When, things: Sequence[str]) -> str:
    """The likeliest name that is not among the things. A title in a field far from the request is marked faintly."""
    least = _SURE_THING if any(map(is_a_name, things)) else _FAINT_THING
    chances, words = reading.scores.tags[:, Tag.THING], reading.sheet.words
    for at in np.argsort(-chances, kind="stable")[:_MOST_GUESSES].tolist():
        sentence, spelling = words[at].sentence, _spelling(reading, at)
        is_proper = is_a_name(spelling) or (spelling[0].isupper() and at != reading.words_of(sentence).start)
        if (
            chances[at] < max(least, reading.scores.tags[at, Tag.AMOUNT :].max())
            or not is_proper
            or _holds(" ".join(things), spelling)
        ):
            continue
        if reading.scores.same_matter(sentence, row.statements).max() < _SAME_MATTER:
            continue
        quote = _quoted(reading, _completed(reading, _around(reading, at)), when)
        if not _NO_NAME.search(quote) and (is_a_name(quote) or chances[at] >= _SURE_THING):
            return quote
    return ""


def _around(reading: Reading, at: int) -> Piece:
    """The word with its neighbours that are nearly as likely to be the thing."""
    chances, words = reading.scores.tags[:, Tag.THING], reading.sheet.words
    runs = groupby(reading.words_of(words[at].sentence), lambda each: chances[each] >= _FAINT_EDGE * chances[at])
    first, *_, last = 2 * next(members for _, run in runs if at in (members := list(run)))
    return Piece(range(first, last + 1), (words[first].start, words[last].end), words[at].sentence, float(chances[at]))


def _completed(reading: Reading, piece: Piece) -> range:
    """A name or a number is not cut short: the piece goes on through the figures and capitals that follow it."""
    stop, tags = piece.words.stop, reading.scores.tags
    while stop < min(reading.words_of(piece.sentence).stop, piece.words.stop + 4):
        ahead = _spelling(reading, stop)
        goes_on = ahead in "#№" or ahead[0].isupper() or any(map(str.isdigit, ahead))
        if not goes_on or tags[stop, Tag.THING] < max(_DROPPED / 2, tags[stop, Tag.AMOUNT :].max()):
            break
        stop += 1
    start = piece.words.start
    # One that starts with a preposition has lost its noun, and one may have lost the start of its name.
    while start - 1 in reading.words_of(piece.sentence) and piece.words.start - start < _FEW:
        is_headless = _spelling(reading, start) in common_words() and tags[start - 1, Tag.THING] >= _DROPPED
        if not _spelling(reading, start - 1)[0].isalnum() or not (
            is_headless or tags[start - 1, Tag.THING] >= _AT_THE_START
        ):
            break
        start -= 1
    words, sheet = reading.words_of(piece.sentence), reading.sheet
    for name in _A_NAME.finditer(sheet.text, *sheet.sentences[piece.sentence]):
        if name.start() < piece.span[1] and piece.span[0] < name.end():
            inside = [at for at in words if name.start() <= sheet.words[at].start < name.end()]
            start, stop = min([start, *inside]), max([stop - 1, *inside]) + 1
    return range(start, stop)


def _spelling(reading: Reading, at: int) -> str:
    word = reading.sheet.words[at]
    return reading.sheet.text[word.start : word.end]


def _holds(text: str, part: str) -> bool:
    return part.casefold() in text.casefold()


def _amount(reading: Reading, row: Row, act: Act) -> str:
    """Code finds the sum's edges. A wrong sum misleads, so there is none unless one stands out."""
    scores: dict[Decimal, tuple[float, str]] = {}
    for sentence in (*row.statements, *row.details):
        start, end = reading.sheet.sentences[sentence]
        for money in find_money(reading.sheet.text[start:end]):
            span = (start + money.start, start + money.end)
            found = (float(reading.tags_in(sentence, span)[Tag.AMOUNT]), reading.sheet.quote(span))
            scores[money.value] = max(found, scores.get(money.value, found))
    (best, quote), (second, _), *_ = [
        *sorted((each for value, each in scores.items() if value), reverse=True),
        *_NO_SUMS,
    ]
    least = _ONLY_SUM if act is Act.PAY and len(scores) == 1 else _SURE_SUM
    return quote if best >= least and best >= 2 * second else ""


def _with_whole_figures(reading: Reading, some: Iterable[int]) -> set[int]:
    """A part of a sum or of an account number would look like another one, so it is kept or masked as a whole."""
    words, whole = reading.sheet.words, set(some)
    for sentence in {words[at].sentence for at in whole}:
        for start, end in whole_figures(reading.sheet.text, *reading.sheet.sentences[sentence]):
            members = {at for at in reading.words_of(sentence) if words[at].start < end and start < words[at].end}
            whole |= members if members & whole else set()
    return whole


def _quoted(reading: Reading, kept: Iterable[int], when: When | None = None) -> str:
    """The words with the mail's own spacing. A secret is masked, and a date that the row shows becomes DAY."""
    shown = when.shown if when else ()
    quote, previous, last = "", None, None
    whole = _with_whole_figures(reading, kept)
    secret = _with_whole_figures(reading, (at for at in whole if reading.scores.tags[at, Tag.SECRET] >= _SECRET))
    for at in sorted(whole):
        word, spelling = reading.sheet.words[at], _spelling(reading, at)
        if at in secret:
            spelling = MASK
        elif any(word.start < end and start < word.end for start, end in shown):
            spelling = Parts.DAY
        if last is not None and at - last > _FEW + 1:
            quote += " …"
        if not (spelling in (MASK, Parts.DAY) and quote.endswith(spelling)):
            quote += spelling if previous == word.start else f" {spelling}"
        previous, last = word.end, at
    return quote.strip()
