"""Cuts text into the units that are read one by one: sentences, list items, and labels joined to their values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inboxtui.lang.calendars import full_months
from inboxtui.lang.money import SIGNS
from inboxtui.lang.patterns import Pattern

MAX_SENTENCE = 320
"""In characters. A longer run is cut at a clause, since the encoder reads only the start of a sentence."""

_WRAPPED_WIDTH = 55
_UNEVEN = 0.85
"""Full lines of a PDF differ this much in their count of letters."""
_LINE = re.compile(r"\S[^\n]*")
_BULLET = re.compile(r"(?:[-*•·–—▪►✓+]|\d{1,2}[.)])\s+(?=\S)")
_FIELD = re.compile(r"[^\W\d][^:.,!?\n]{0,35}:(?:\s|$)")
_FIGURE = re.compile(rf"(?:[^\W\d]{{2,10}}[.,]?\s){{0,2}}[{SIGNS}#№]?\s?\d")
_RULE = re.compile(r"(?:[-_=*~#] ?){5,}")
_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'»”)\]]{0,3}\s+|\s\|\s(?=[^|]{40})|(?<!\))\){2,}+\s+")
_LETTERS = re.compile(r"[^\W\d_]{2}|\d[./:-]\d")
_BEFORE_DOT = Pattern(
    r"""
    (?: (?P<after_figure>\d\ ?<AFTER_FIGURE>) | (?<![^\W\d]) (?: (?P<title><TITLES>) | (?P<short><ABBREVIATIONS>)
      | (?P<date><MONTH>|<ANY_WEEKDAY>) | (?P<numbered><BEFORE_NUMBER>) | (?<!['’])(?P<initial>[^\W\d]) ) ) \Z
    """,
    "words",
)
_FIGURE_BEFORE = Pattern(r"\d\S*\ (?:<OF>\ )?\Z")
_DAY_AFTER_DOT = Pattern(r"\d\d?<dates.ORDINAL_ENDINGS>?(?:\s*[^\w\s]|\s*\Z|\ <dates.AFTER_DATE>\b)|\d{4}\b")
_ORDINAL = Pattern(
    r"(?<![\d.,:])\d{1,2}\.\s+(?:<MONTH>|<AFTER_ORDINAL>)\b(?!\ \d\d?\b(?![:.]\d|\ <dates.OCLOCK>))", "words"
)


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """On one line, without its bullet."""
    start: int
    end: int


def split_sentences(text: str) -> Iterator[Sentence]:
    """The sentences in order, lazily, so that a caller who wants the first few of a huge mail pays for no more."""
    for block_start, block_end in _blocks(_RULE.sub(lambda rule: "\n" * len(rule[0]), text)):
        for start, end in _sentences(text, block_start, block_end):
            for piece_start, piece_end in _bounded(text, start, end):
                piece = text[piece_start:piece_end]
                if _LETTERS.search(piece):
                    first = piece_start + len(piece) - len(piece.lstrip())
                    yield Sentence(" ".join(piece.split()), first, piece_start + len(piece.rstrip()))


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    start = end = 0
    previous = ""
    for match in _LINE.finditer(text):
        line = match[0].rstrip()
        if not (previous and _continues(previous, line, text.count("\n", end, match.start()))):
            if previous:
                yield start, end
            bullet = None if _ORDINAL.at(line, 0) else _BULLET.match(line)
            start = match.start() + (bullet.end() if bullet else 0)
        previous, end = line, match.start() + len(line)
    if previous:
        yield start, end


def _continues(previous: str, line: str, breaks: int) -> bool:
    if breaks > 2 or _BULLET.match(line) or " | " in previous or " | " in line:
        return False
    is_field = bool(_FIELD.match(line)) and not _FIGURE.match(line)
    if len(previous) <= 40 and len(line) <= 70 and not is_field and _labels(previous, line):
        return True
    if breaks > 1:
        return False
    if line[0].islower() and not is_field:
        is_greeting = previous.endswith(",") and previous.count(" ") < 4
        return not is_greeting
    # A line was ended on purpose if the next one shows that there was room for another word.
    had_room = len(previous) + len(line.partition(" ")[0]) < _UNEVEN * len(line)
    return len(previous) >= _WRAPPED_WIDTH and not (had_room or is_field or _FIELD.match(previous))


def _labels(previous: str, line: str) -> bool:
    """Table cells come out as lines of their own: "Due date", then "15 April"."""
    if previous.endswith(":"):
        return not line.endswith((".", "?", "!")) or bool(_FIGURE.match(line))
    is_bare = previous[-1].isalpha() and ":" not in previous and not any(map(str.isdigit, previous))
    return is_bare and previous.count(" ") < 4 and line.count(" ") < 7 and bool(_FIGURE.match(line))


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for stop in _STOP.finditer(text, start, end):
        if stop.end() < end and _ends_sentence(text, stop):
            yield start, stop.start() if "|" in stop[0] else stop.end()
            start = stop.end()
    yield start, end


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0].rstrip() != ".":
        return not (stop[0].startswith(("..", "…")) and text[stop.end()].islower())
    following, dot = text[stop.end()], stop.start()
    if text[dot - 1 : dot].isdigit():
        return not following.islower() and not any(_ORDINAL.at(text, max(0, dot - back)) for back in (1, 2))
    word = _BEFORE_DOT.before(text, dot, 14)
    if not word:
        # People who write without capitals still end sentences.
        return True
    if word["date"] and word["date"].lower() in full_months():
        # "By May. 9" goes on, and "in May. 12 people came" does not.
        return not _DAY_AFTER_DOT.at(text, stop.end())
    if word["date"]:
        return not following.isdigit() and (following.isupper() or not _FIGURE_BEFORE.before(text, word.start(), 8))
    if word["numbered"]:
        return not following.isdigit()
    # "At 5 p.m. Bring a pen" ends; a title, an initial and "Inc. will" do not.
    return following.isupper() and not word["title"] and not word["initial"]


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > MAX_SENTENCE:
        low, high = start + MAX_SENTENCE // 3, start + MAX_SENTENCE
        cuts = (text.rfind(mark, low, high) for mark in ("; ", "\n", ", ", " "))
        cut = next((place + 1 for place in cuts if place > 0), high)
        yield start, cut
        start = cut
    yield start, end
