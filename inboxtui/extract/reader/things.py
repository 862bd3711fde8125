"""The names and numbers that tell which matter a row is about."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from inboxtui.extract.reader.days import When
from inboxtui.extract.reader.labels import Tag
from inboxtui.extract.reader.quotes import quoted
from inboxtui.extract.reader.rows import Piece, Reading, Row
from inboxtui.extract.redact import MASK
from inboxtui.extract.wording.figures import numbers
from inboxtui.extract.wording.parts import Parts, is_a_name
from inboxtui.lang.detection import common_words
from inboxtui.lang.money import MONEY

_MOST_THINGS = 3
_FEW = 3
_AT_THE_START = 0.25
_DROPPED = 0.06
_SURE_THING = 0.3
_FAINT_THING, _FAINT_EDGE = 0.12, 0.4
_MOST_GUESSES = 40
_SAME_MATTER = 0.2
_NO_NAME = re.compile(rf"\d[ :]\d|\d[-./]\d+[-./]\d|[@|•]|://|{re.escape(MASK)}|{Parts.DAY}|{MONEY.pattern}")
_A_NAME = re.compile(r"\"[^\"]{1,70}\"|[“„«][^”“»]{1,70}[”“»]|(?:(?<=: )|(?<= \| ))[^|:,(]{1,50}$")
"""What stands in quotation marks, or is the value of a field."""


def route(reading: Reading, row: Row, when: When) -> tuple[str, ...]:
    """A leg's number, origin and destination, if they stand together. Two legs' would give a wrong direction."""
    pieces = sorted(reading.pieces(row, Tag.THING), key=lambda piece: piece.span)
    for leg in zip(pieces, pieces[1:], pieces[2:], strict=False):
        sentences = {piece.sentence for piece in leg}
        are_fields = len(sentences) == len(leg) and max(sentences) - min(sentences) <= _FEW
        quotes = tuple(quoted(reading, piece.words, when) for piece in leg)
        if (len(sentences) == 1 or are_fields) and [bool(numbers(each)) for each in quotes] == [True, False, False]:
            return quotes
    return ()


def things_among(reading: Reading, pieces: Sequence[Piece], when: When) -> tuple[str, ...]:
    """The best few, in the mail's order, each once and in its fullest form."""
    kept: list[tuple[Piece, str]] = []
    for piece in pieces:
        quote = quoted(reading, completed(reading, piece), when)
        # A lone common word is a scrap, unless it is the best that the mail has.
        is_scrap = piece.score < _SURE_THING or (kept and quote.isalpha() and quote.islower())
        twin = next((at for at, (_, other) in enumerate(kept) if _holds(other, quote) or _holds(quote, other)), None)
        if twin is None and not is_scrap and any(map(str.isalnum, quote)):
            kept.append((piece, quote))
        elif twin is not None and not _holds(kept[twin][1], quote):
            kept[twin] = (kept[twin][0], quote)
    return tuple(quote for _, quote in sorted(kept[:_MOST_THINGS], key=lambda each: each[0].span))


def guessed_thing(reading: Reading, row: Row, when: When, things: Sequence[str]) -> str:
    """The likeliest name that is not among the things. A title in a field far from the request is marked faintly."""
    least = _SURE_THING if any(map(is_a_name, things)) else _FAINT_THING
    chances, words = reading.scores.tags[:, Tag.THING], reading.sheet.words
    for at in np.argsort(-chances, kind="stable")[:_MOST_GUESSES].tolist():
        sentence, spelling = words[at].sentence, reading.spelling(at)
        is_proper = is_a_name(spelling) or (spelling[0].isupper() and at != reading.words_of(sentence).start)
        if (
            chances[at] < max(least, reading.scores.tags[at, Tag.AMOUNT :].max())
            or not is_proper
            or _holds(" ".join(things), spelling)
        ):
            continue
        if reading.scores.same_matter(sentence, row.statements).max() < _SAME_MATTER:
            continue
        quote = quoted(reading, completed(reading, _around(reading, at)), when)
        if not _NO_NAME.search(quote) and (is_a_name(quote) or chances[at] >= _SURE_THING):
            return quote
    return ""


def _around(reading: Reading, at: int) -> Piece:
    """The word with its neighbours that are nearly as likely to be the thing."""
    chances, words = reading.scores.tags[:, Tag.THING], reading.sheet.words
    runs = groupby(reading.words_of(words[at].sentence), lambda each: chances[each] >= _FAINT_EDGE * chances[at])
    first, *_, last = 2 * next(members for _, run in runs if at in (members := list(run)))
    return Piece(range(first, last + 1), (words[first].start, words[last].end), words[at].sentence, float(chances[at]))


def completed(reading: Reading, piece: Piece) -> range:
    """A name or a number is not cut short: the piece goes on through the figures and capitals that follow it."""
    stop, tags = piece.words.stop, reading.scores.tags
    while stop < min(reading.words_of(piece.sentence).stop, piece.words.stop + 4):
        ahead = reading.spelling(stop)
        goes_on = ahead in "#№" or ahead[0].isupper() or any(map(str.isdigit, ahead))
        if not goes_on or tags[stop, Tag.THING] < max(_DROPPED / 2, tags[stop, Tag.AMOUNT :].max()):
            break
        stop += 1
    start = piece.words.start
    # One that starts with a preposition has lost its noun, and one may have lost the start of its name.
    while start - 1 in reading.words_of(piece.sentence) and piece.words.start - start < _FEW:
        is_headless = reading.spelling(start) in common_words() and tags[start - 1, Tag.THING] >= _DROPPED
        if not reading.spelling(start - 1)[0].isalnum() or not (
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


def _holds(text: str, part: str) -> bool:
    return part.casefold() in text.casefold()
