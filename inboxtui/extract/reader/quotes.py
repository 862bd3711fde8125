"""Copies words out of the mail, with its secrets masked and its figures whole."""

from collections.abc import Iterable

from inboxtui.extract.reader.days import When
from inboxtui.extract.reader.labels import Tag
from inboxtui.extract.reader.rows import Reading, Row
from inboxtui.extract.redact import MASK
from inboxtui.extract.wording.figures import whole_figures
from inboxtui.extract.wording.parts import Parts

_SECRET = 0.45


def best_quote(reading: Reading, row: Row, tag: Tag, least: float = 0.5) -> str:
    likely = [piece for piece in reading.pieces(row, tag) if piece.score >= least]
    return quoted(reading, likely[0].words) if likely else ""


def _with_whole_figures(reading: Reading, some: Iterable[int]) -> set[int]:
    """A part of a sum or of an account number would look like another one, so it is kept or masked as a whole."""
    words, whole = reading.sheet.words, set(some)
    for sentence in {words[at].sentence for at in whole}:
        for start, end in whole_figures(reading.sheet.text, *reading.sheet.sentences[sentence]):
            members = {at for at in reading.words_of(sentence) if words[at].start < end and start < words[at].end}
            whole |= members if members & whole else set()
    return whole


def quoted(reading: Reading, kept: Iterable[int], when: When | None = None) -> str:
    """The words with the mail's own spacing. A secret is masked, and a date that the row shows becomes DAY."""
    shown = when.shown if when else ()
    quote, previous = "", None
    whole = _with_whole_figures(reading, kept)
    secret = _with_whole_figures(reading, (at for at in whole if reading.scores.tags[at, Tag.SECRET] >= _SECRET))
    for at in sorted(whole):
        word, spelling = reading.sheet.words[at], reading.spelling(at)
        if at in secret:
            spelling = MASK
        elif any(word.start < end and start < word.end for start, end in shown):
            spelling = Parts.DAY
        if not (spelling in (MASK, Parts.DAY) and quote.endswith(spelling)):
            quote += spelling if previous == word.start else f" {spelling}"
        previous = word.end
    return quote.strip()
