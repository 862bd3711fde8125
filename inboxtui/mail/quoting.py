"""A mail's own text: what its sender wrote or forwarded, without the history they answered."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from textwrap import dedent

from inboxtui.domain import Headers
from inboxtui.mail import phrases
from inboxtui.mail.plain import tidy
from inboxtui.mail.printed import label_of, read_printed, split_run_on
from inboxtui.mail.signatures import without_signature

_MAX_FORWARDS = 8
_MAX_INTRODUCTION = 400
_QUOTE_MARK = re.compile(r" {0,4}> ?")
_WHEN_OR_WHO = re.compile(r"\d[:./]\d\d|\b(?:19|20)\d\d\b|\S@\S")
# Russian clients and older Gmail use no verb: "12.03.2026, 10:15, "Anna" <anna@example.org>:"
_VERBLESS = re.compile(r"(?=.*\d:\d\d)(?=.*\d{4}).*@[^\s@]+[>)] ?:$|\d{4}/\d+/\d+ .*@[^\s@]+>$")


class _Purpose(Enum):
    """What a mail does with the older mail in it."""

    REPLY = auto()
    FORWARD = auto()
    UNSTATED = auto()
    """Its subject says neither."""
    BARE = auto()
    """It has no subject: it was pasted, or saved without headers."""


@dataclass(frozen=True, slots=True)
class _Opening:
    """The lines that introduce an older mail."""

    end: int
    forwards: bool = False
    subject: str = ""
    headers_only: bool = False


def is_reply(subject: str) -> bool:
    return bool(phrases.REPLY_SUBJECT.match(subject))


def own_text(text: str, headers: Headers) -> str:
    """`text` is already tidy."""
    lines = text.split("\n")
    purpose = _purpose(headers.subject) if headers.subject or headers.sender else _Purpose.BARE
    sections: list[str] = []
    for _ in range(_MAX_FORWARDS):
        written, lines, subject = _split(lines, purpose)
        sections.append(dedent("\n".join(without_signature(written))))
        if not lines:
            break
        purpose = _purpose(subject)
    return tidy("\n\n".join(sections)).strip()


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
        opening = None if in_quote and quoted else _opening(bare, number)
        if opening is None:
            if quoted and purpose is _Purpose.FORWARD and not in_quote:
                end = _end_of_quote(lines, number)
                return written + lines[end:], bare[number:end], ""
            if not quoted and not phrases.FORWARD_END.match(line):
                written.append(line)
            elif not in_quote:
                written.append("")
            in_quote = quoted or (in_quote and not line)
            number += 1
            continue
        start = next((later for later in range(opening.end, len(lines)) if bare[later].strip()), len(lines))
        is_marked = start < len(lines) and bare[start] != lines[start]
        end = _end_of_quote(lines, start) if is_marked else len(lines)
        content = bare[start:end] if is_marked else lines[start:]
        if _is_forward(opening, purpose):
            return written + lines[end:], content, opening.subject
        older = older if older[0] else (content, opening.subject)
        written.append("")
        number, in_quote = end, False
    if purpose is _Purpose.REPLY or any(line.strip() for line in without_signature(written)):
        return written, [], ""
    # Nobody sends an older mail with nothing added, except to pass it on.
    return [], *(older if older[0] else (bare if bare != lines else [], ""))


def _is_forward(opening: _Opening, purpose: _Purpose) -> bool:
    if opening.forwards or purpose is _Purpose.FORWARD:
        return True
    # Outlook lays out replies and forwards alike. With no subject to tell, losing a request is the worse mistake.
    return purpose is _Purpose.BARE and opening.headers_only and not is_reply(opening.subject)


def _unquoted(line: str) -> str:
    mark = _QUOTE_MARK.match(line)
    # ">From" is how an mbox escapes a line of ordinary text.
    return line[mark.end() :] if mark and not line.startswith(">From ") else line


def _end_of_quote(lines: list[str], start: int) -> int:
    return next((n for n in range(start, len(lines)) if lines[n] and _unquoted(lines[n]) == lines[n]), len(lines))


def _opening(lines: list[str], number: int) -> _Opening | None:
    line = lines[number].strip()
    if not line or len(line) > 10 * _MAX_INTRODUCTION:
        return None
    if run_on := phrases.RUN_ON_DIVIDER.match(line):
        printed = read_printed(split_run_on(run_on[2]), 0)
        if printed.is_convincing:
            return _Opening(
                number + 1, bool(phrases.FORWARD_DIVIDER.match(run_on[1])), printed.values.get("subject", "")
            )
    forwards = len(line) < _MAX_INTRODUCTION and bool(phrases.FORWARD_DIVIDER.match(line))
    if forwards or phrases.ORIGINAL_DIVIDER.match(line):
        printed = read_printed(lines, number + 1)
        end = printed.end if printed.values else _end_of_attribution(lines, number + 1) or number + 1
        return _Opening(end, forwards, printed.values.get("subject", ""))
    if label_of(line) and (printed := read_printed(lines, number)).is_convincing:
        return _Opening(printed.end, subject=printed.values.get("subject", ""), headers_only=True)
    attribution_end = _end_of_attribution(lines, number)
    return _Opening(attribution_end) if attribution_end else None


def _end_of_attribution(lines: list[str], number: int) -> int | None:
    """Where an "On Monday, Anna wrote:" that starts here ends. It may be wrapped over three lines."""
    joined = ""
    for end, line in enumerate(lines[number : number + 3], number + 1):
        joined = f"{joined} {line.strip()}".strip(" -")
        if not line.strip() or len(joined) > _MAX_INTRODUCTION:
            return None
        if _is_attribution(joined):
            # The line above an attribution may start with "On" too.
            return None if end > number + 1 and _starts_attribution(lines[number + 1 : end]) else end
        if not phrases.ATTRIBUTION_START.match(joined) or not any(map(str.isdigit, joined)):
            return None
    return None


def _starts_attribution(lines: list[str]) -> bool:
    joined = " ".join(line.strip() for line in lines)
    return bool(phrases.ATTRIBUTION_START.match(joined)) and _is_attribution(joined)


def _is_attribution(line: str) -> bool:
    if not line.endswith((":", ">", "：", "wrote", "wrote...")):
        return False
    return bool((phrases.WROTE.search(line) and _WHEN_OR_WHO.search(line)) or _VERBLESS.match(line))
