"""A mail's own text: what its sender wrote or forwarded, without their signature or the history they answered."""

import re
from collections.abc import Collection
from enum import Enum, auto
from textwrap import dedent

from inboxtui.domain import Address, Headers
from inboxtui.lang.detection import common_words
from inboxtui.lang.subjects import is_forward, is_reply
from inboxtui.mail import phrases
from inboxtui.mail.plain import tidy
from inboxtui.mail.printed_headers import Opening, OpeningForm, is_undated_attribution, label_of, opening_at
from inboxtui.mail.signatures import without_signature

_MAX_FORWARDS = 8
_MAX_LINES_TO_HISTORY = 500
# No mail program wraps lines that are shorter.
_WRAPPED_AT = 60
_QUOTE_MARK = re.compile(r" {0,4}> ?| {4}[A-Za-z]{1,10}>(?: |$)")


class _Purpose(Enum):
    """What a mail does with the older mail in it."""

    REPLY = auto()
    FORWARD = auto()
    UNSTATED = auto()
    """Its subject says neither."""
    THREADED = auto()
    """Its subject says neither, but it refers to an earlier mail."""
    BARE = auto()
    """It has no subject: it was pasted, or saved without headers."""


def own_text(text: str, headers: Headers, coloured: Collection[str] = ()) -> str:
    """`text` is already tidy, and `coloured` has the pieces of it that stand out by their colour."""
    lines = _with_overflow_marked(text.split("\n"))
    purpose = _purpose(headers.subject) if headers.subject or headers.sender else _Purpose.BARE
    if purpose is _Purpose.UNSTATED and headers.references:
        purpose = _Purpose.THREADED
    sections: list[str] = []
    for _ in range(_MAX_FORWARDS):
        written, lines, subject, history = _split(lines, purpose, headers)
        sections.append(dedent("\n".join(without_signature(written))))
        if history:
            sections.append("\n".join(_answers_in(history, sections[-1], headers.sender, coloured)))
        if not lines:
            break
        purpose = _purpose(subject)
    return tidy("\n\n".join(sections)).strip()


def quotes_history(text: str, headers: Headers) -> bool:
    if _purpose(headers.subject) is _Purpose.FORWARD:
        return False
    bare = [_unquoted(line) for line in text.split("\n", _MAX_LINES_TO_HISTORY)[:_MAX_LINES_TO_HISTORY]]
    opening = next(filter(None, (opening_at(bare, number) for number in range(len(bare)))), None)
    return opening is not None and opening.form is not OpeningForm.FORWARD


def _purpose(subject: str) -> _Purpose:
    if is_reply(subject):
        return _Purpose.REPLY
    return _Purpose.FORWARD if is_forward(subject) else _Purpose.UNSTATED


def _split(lines: list[str], purpose: _Purpose, headers: Headers) -> tuple[list[str], list[str], str, list[str]]:
    """The sender's own lines, the lines and subject of what they forward, and history that has no quote marks."""
    bare = [_unquoted(line) for line in lines]
    written: list[str] = []
    older: tuple[list[str], str] = [], ""
    history: list[str] = []
    number, in_quote = 0, False
    while number < len(lines):
        line, quoted = lines[number], bare[number] != lines[number]
        opening = None if in_quote and quoted else opening_at(bare, number)
        if not opening and not quoted and purpose is _Purpose.REPLY and _quotes_a_recipient(line, headers):
            opening = Opening(number + 1, OpeningForm.ATTRIBUTION)
        if opening and purpose is _Purpose.UNSTATED and _is_heading(opening, headers):
            written += bare[number : opening.end]
            number = opening.end
            continue
        if opening is None:
            if quoted and purpose is _Purpose.FORWARD and not in_quote:
                end = _end_of_quote(lines, number, rewrapped=True)
                return written + lines[end:], bare[number:end], "", []
            if quoted and purpose is _Purpose.UNSTATED:
                # A mail that answers nothing has no history, so its quote marks are layout.
                written.append(bare[number])
            elif not quoted and not phrases.FORWARD_END.match(line):
                written.append(line)
            elif not in_quote:
                _drop_undated_attribution(written)
                written.append("")
            in_quote = quoted or (in_quote and not line)
            number += 1
            continue
        start = next((later for later in range(opening.end, len(lines)) if bare[later].strip()), len(lines))
        is_marked = start < len(lines) and bare[start] != lines[start]
        forwards = _is_passed_on(opening, purpose, lines[start] if start < len(lines) else "")
        end = _end_of_quote(lines, start, rewrapped=forwards) if is_marked else len(lines)
        content = bare[start:end] if is_marked else lines[start:]
        if forwards:
            return written + lines[end:], content, opening.subject, []
        history = [] if is_marked else content
        older = older if older[0] else (content, opening.subject)
        written.append("")
        number, in_quote = end, False
    if purpose is _Purpose.REPLY or any(line.strip() for line in without_signature(written)):
        return written, [], "", history
    # Nobody sends an older mail with nothing added, except to pass it on.
    return [], *(older if older[0] else (bare if bare != lines else [], "")), []


def _is_heading(opening: Opening, headers: Headers) -> bool:
    """A memo or a ticket starts as an older mail does, but one that is answered went the other way."""
    came_back = _names(opening.sender, (*headers.to, *headers.cc)) or _names(opening.recipients, [headers.sender])
    # Only Outlook writes an address so, and only above a mail.
    return opening.form is OpeningForm.HEADERS and not came_back and "[mailto:" not in opening.sender


def _quotes_a_recipient(line: str, headers: Headers) -> bool:
    """ "Anna Petrova wrote:" needs no date where the reply goes to her."""
    is_attribution = len(line) < 2 * _WRAPPED_AT and line.endswith(":") and phrases.WROTE.search(line[-20:])
    return bool(is_attribution) and _names(line, headers.to)


def _names(printed: str, people: Collection[Address | None]) -> bool:
    return any(name and name in printed.lower() for each in people if each for name in (each.email, each.name.lower()))


def _answers_in(history: list[str], written: str, sender: Address | None, coloured: Collection[str]) -> list[str]:
    """What the sender typed into the mail that they answer. They sign it, or say at the top that it is there."""
    lines = history[:_MAX_LINES_TO_HISTORY]
    # Russian's "Answer:" is also the label of a printed header.
    others = (number for number, line in enumerate(lines) if not (label_of(line) and phrases.ANSWER_MARK.match(line)))
    lines = lines[: next((number for number in others if opening_at(lines, number)), None)]
    is_announced = bool(phrases.ANSWERS_BELOW.search(written))
    is_hinted = is_announced or bool(phrases.HINTS_AT_ANSWERS.search(written))
    if answers := _marked(lines, _name_tag(sender, is_hinted)):
        return answers
    if not is_hinted:
        return []
    pieces = sorted((piece for piece in coloured if len(piece) > 3), key=len, reverse=True)[:_MAX_LINES_TO_HISTORY]
    starts = [min((at for piece in pieces if (at := line.find(piece)) >= 0), default=None) for line in lines]
    in_colour = [line[start:] for line, start in zip(lines, starts, strict=True) if start is not None]
    if not is_announced:
        # A bare "See below" may only point to the older mail, which Outlook may have written all in blue.
        first = next((start for line, start in zip(lines, starts, strict=True) if line.strip()), 0)
        return (in_colour if first != 0 else []) or _marked(lines, phrases.ANSWER_MARK)
    in_capitals = [line for line in lines if line.isupper() and " " in line]
    # Where nothing tells the answers from the questions, losing a request is the worse mistake.
    return in_colour or _marked(lines, phrases.ANSWER_MARK) or in_capitals or without_signature(lines)


def _name_tag(sender: Address | None, is_hinted: bool) -> re.Pattern[str]:
    """Outlook writes "[Dana]" before each answer. "Dana:" may as well be how the older mail addressed her."""
    parts = re.findall(r"[^\W\d_]+", (sender.name or sender.email.partition("@")[0]) if sender else "")[:4]
    name = "|".join([*parts, "".join(part[0] for part in parts)]) if parts else "(?!)"
    bare = rf"|(?:^|[.?!] )\s*(?:{name}) ?(?::|>+| -)|[(<](?:{name})[)>]" if is_hinted else ""
    return re.compile(rf"(?i)(?:\[(?:{name})\b[^\[\]]{{0,40}}\]{bare})[:*]* *(.+)")


def _marked(lines: list[str], mark: re.Pattern[str]) -> list[str]:
    """What follows each mark, with the lines into which it was wrapped."""
    answers: list[str] = []
    runs_on = False
    for line in lines:
        found = mark.search(line)
        if found or runs_on:
            answers.append(found[1] if found else line)
        runs_on = bool(found or runs_on) and _is_wrapped(line)
    return answers


def _is_wrapped(line: str) -> bool:
    return len(line) >= _WRAPPED_AT and not line.endswith((".", "?", "!", ":", ">"))


def _with_overflow_marked(lines: list[str]) -> list[str]:
    """A quoted line that was wrapped again on its way leaves its last words on a line with no mark."""
    for number in range(1, len(lines)):
        above, line, below = lines[number - 1], lines[number], "".join(lines[number + 1 : number + 2])
        if above.startswith(">") and line and not line.startswith(">") and _is_overflow(above, line, below):
            lines[number] = f"> {line}"
    return lines


def _is_overflow(above: str, line: str, below: str) -> bool:
    if len(above) < _WRAPPED_AT or _unquoted(above) == above:
        return False
    if not _is_wrapped(above):
        return below.startswith(">") and below.lstrip("> ")[:1].islower() and line[-1].isalnum()
    breaks_off = above.endswith(",") or above.split()[-1] in common_words()
    return breaks_off or below.startswith(">") or not line[:1].isupper()


def _is_passed_on(opening: Opening, purpose: _Purpose, first_line: str) -> bool:
    if opening.form is OpeningForm.FORWARD or purpose is _Purpose.FORWARD:
        return True
    if opening.form is OpeningForm.ATTRIBUTION and _unquoted(first_line) == first_line:
        # A tracker's "Anna wrote:" introduces the news itself, and Outlook for Mac indents what it forwards.
        return purpose is _Purpose.UNSTATED or (purpose is _Purpose.BARE and first_line.startswith("    "))
    # Outlook lays out replies and forwards alike. With no subject to tell, losing a request is the worse mistake.
    return purpose is _Purpose.BARE and opening.form is OpeningForm.HEADERS and not is_reply(opening.subject)


def _unquoted(line: str) -> str:
    mark = _QUOTE_MARK.match(line)
    # ">From" is how an mbox escapes a line of ordinary text.
    return line[mark.end() :] if mark and not line.startswith(">From ") else line


def _end_of_quote(lines: list[str], start: int, rewrapped: bool) -> int:
    """With `rewrapped`, a line between two marked ones has only lost its mark. In a reply it is an answer."""

    def is_marked(number: int) -> bool:
        return number < len(lines) and _unquoted(lines[number]) != lines[number]

    for number in range(start, len(lines)):
        if (
            lines[number]
            and not is_marked(number)
            and not (rewrapped and is_marked(number - 1) and is_marked(number + 1))
        ):
            return number
    return len(lines)


def _drop_undated_attribution(written: list[str]) -> None:
    for number in range(len(written) - 1, max(len(written) - 3, -1), -1):
        if is_undated_attribution(written[number]):
            del written[number]
        if number >= len(written) or written[number]:
            return
