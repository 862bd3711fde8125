"""A mail's own text: what its sender wrote or forwarded, without the history they answered."""

import re
from enum import Enum, auto
from textwrap import dedent

from inboxtui.domain import Headers
from inboxtui.mail import phrases
from inboxtui.mail.openings import Form, Opening, is_undated_attribution, opening_at
from inboxtui.mail.plain import tidy
from inboxtui.mail.signatures import without_signature

_MAX_FORWARDS = 8
_MAX_LINES_TO_HISTORY = 500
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


def is_reply(subject: str) -> bool:
    return bool(phrases.REPLY_SUBJECT.match(subject))


def own_text(text: str, headers: Headers) -> str:
    """`text` is already tidy."""
    lines = text.split("\n")
    purpose = _purpose(headers.subject) if headers.subject or headers.sender else _Purpose.BARE
    if purpose is _Purpose.UNSTATED and headers.references:
        purpose = _Purpose.THREADED
    sections: list[str] = []
    for _ in range(_MAX_FORWARDS):
        written, lines, subject = _split(lines, purpose)
        sections.append(dedent("\n".join(without_signature(written))))
        if not lines:
            break
        purpose = _purpose(subject)
    return tidy("\n\n".join(sections)).strip()


def quotes_history(text: str, headers: Headers) -> bool:
    if _purpose(headers.subject) is _Purpose.FORWARD:
        return False
    bare = [_unquoted(line) for line in text.split("\n", _MAX_LINES_TO_HISTORY)[:_MAX_LINES_TO_HISTORY]]
    opening = next(filter(None, (opening_at(bare, number) for number in range(len(bare)))), None)
    return opening is not None and opening.form is not Form.FORWARD


def _purpose(subject: str) -> _Purpose:
    if is_reply(subject):
        return _Purpose.REPLY
    return _Purpose.FORWARD if phrases.FORWARD_SUBJECT.match(subject) else _Purpose.UNSTATED


def _split(lines: list[str], purpose: _Purpose) -> tuple[list[str], list[str], str]:
    """The sender's own lines, and the lines and subject of what they forward."""
    bare = [_unquoted(line) for line in lines]
    written: list[str] = []
    older: tuple[list[str], str] = [], ""
    number, in_quote = 0, False
    while number < len(lines):
        line, quoted = lines[number], bare[number] != lines[number]
        opening = None if in_quote and quoted else opening_at(bare, number)
        if opening is None:
            if quoted and purpose is _Purpose.FORWARD and not in_quote:
                end = _end_of_quote(lines, number, rewrapped=True)
                return written + lines[end:], bare[number:end], ""
            if not quoted and not phrases.FORWARD_END.match(line):
                written.append(line)
            elif not in_quote:
                _drop_undated_attribution(written)
                written.append("")
            in_quote = quoted or (in_quote and not line)
            number += 1
            continue
        start = next((later for later in range(opening.end, len(lines)) if bare[later].strip()), len(lines))
        is_marked = start < len(lines) and bare[start] != lines[start]
        forwards = _is_forward(opening, purpose, lines[start] if start < len(lines) else "")
        end = _end_of_quote(lines, start, rewrapped=forwards) if is_marked else len(lines)
        content = bare[start:end] if is_marked else lines[start:]
        if forwards:
            return written + lines[end:], content, opening.subject
        older = older if older[0] else (content, opening.subject)
        written.append("")
        number, in_quote = end, False
    if purpose is _Purpose.REPLY or any(line.strip() for line in without_signature(written)):
        return written, [], ""
    # Nobody sends an older mail with nothing added, except to pass it on.
    return [], *(older if older[0] else (bare if bare != lines else [], ""))


def _is_forward(opening: Opening, purpose: _Purpose, first_line: str) -> bool:
    if opening.form is Form.FORWARD or purpose is _Purpose.FORWARD:
        return True
    if opening.form is Form.ATTRIBUTION and _unquoted(first_line) == first_line:
        # A tracker's "Anna wrote:" introduces the news itself, and Outlook for Mac indents what it forwards.
        return purpose is _Purpose.UNSTATED or (purpose is _Purpose.BARE and first_line.startswith("    "))
    # Outlook lays out replies and forwards alike. With no subject to tell, losing a request is the worse mistake.
    return purpose is _Purpose.BARE and opening.form is Form.HEADERS and not is_reply(opening.subject)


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
