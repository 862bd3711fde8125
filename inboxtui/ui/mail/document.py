"""Lays a mail out as lines for the reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from inboxtui.domain import Address, Candidate
from inboxtui.engine.browsing.requests import OpenedMail
from inboxtui.ui.cells import Cell, Line, wrap
from inboxtui.ui.mail.drawing import NO_SUBJECT, outcome_cell
from inboxtui.ui.queue.drawing import details
from inboxtui.ui.themes import Tone
from inboxtui.ui.when import day_and_time

_MAX_CHARACTERS = 100_000
_MAX_LINES = 3000
_MAX_LISTED = 200
_MAX_ADDRESSES = 12
_LABEL = 9
# A line as long as mail programs wrap them, followed by one that starts with a word and is no list item.
_HARD_WRAP = re.compile(r"^([^>\n].{54,79})\n(?=[\w(\"«$])(?!\d+[.)] )", re.MULTILINE)


def trimmed(mail: OpenedMail) -> OpenedMail:
    """Without the text that will not be shown, so that a huge mail is not kept in memory."""
    text, own_text = mail.message.text[: _MAX_CHARACTERS + 1], mail.message.own_text[:_MAX_CHARACTERS]
    return replace(mail, message=replace(mail.message, text=text, own_text=own_text))


def card(candidate: Candidate, width: int, now: datetime) -> Iterator[Line]:
    """The whole of a candidate, which its row may have had to cut."""
    yield from wrap([Cell(candidate.finding.text, "accent")], width)
    yield from wrap(details(candidate, now), width)
    yield [Cell("─" * width, "faint")]


def placeholder(subject: str, remark: Cell, width: int) -> Iterator[Line]:
    yield from wrap([Cell(subject or NO_SUBJECT, "strong")], width)
    yield []
    yield from wrap([remark], width)


def mail_lines(mail: OpenedMail, wording: str, width: int, now: datetime) -> Iterator[Line]:
    """The sentence behind `wording` has the tone "mark"."""
    message, headers = mail.message, mail.message.headers
    yield from wrap([Cell(headers.subject or NO_SUBJECT, "strong")], width)
    attachments = [f"{item.name or item.content_type} ({_size(item.size)})" for item in message.attachments]
    fields = [
        ("From", Cell(str(headers.sender or ""))),
        ("To", Cell(_addresses(headers.to))),
        ("Cc", Cell(_addresses(headers.cc))),
        ("Date", Cell(day_and_time(mail.row.date, now))),
        *([] if wording else [("Outcome", outcome_cell(mail.row))]),
        *(("" if number else "Attached", Cell(text, "info")) for number, text in enumerate(attachments[:_MAX_LISTED])),
    ]
    for label, value in fields:
        if value.text:
            yield from _hanging(Cell(label, "muted", _LABEL), value, width)
    yield []
    shown = "\n".join(message.text[:_MAX_CHARACTERS].split("\n", _MAX_LINES)[:_MAX_LINES])
    yield from _body(shown, message.own_text, wording, width)
    if len(shown) < len(message.text):
        yield [Cell("The rest is too long to show.", "warn")]
    if message.links:
        yield from ([], [Cell("Links", "strong")])
    for number, link in enumerate(message.links[:_MAX_LISTED], 1):
        bullet = Cell(str(number), "muted", 4)
        if link.label and link.label != link.url:
            yield from _hanging(bullet, Cell(link.label), width)
            bullet = bullet._replace(text="")
        yield from _hanging(bullet, Cell(link.url, "link"), width)


def _body(text: str, own_text: str, wording: str, width: int) -> Iterator[Line]:
    if not text.strip():
        yield [Cell("This mail has no text.", "muted")]
        return
    start, end = _sentence(text, own_text, wording)
    offset = 0
    for line in _reflowed(text, width).split("\n"):
        tone: Tone = "muted" if line.startswith(">") else ""
        first, last = max(0, start - offset), max(0, end - offset)
        cells = [Cell(line[:first], tone), Cell(line[first:last], "mark"), Cell(line[last:], tone)]
        yield from wrap([cell._replace(text=cell.text.expandtabs(4)) for cell in cells if cell.text], width)
        offset += len(line) + 1


def _reflowed(text: str, width: int) -> str:
    """Joins the lines of a paragraph that its sender wrapped wider than the page. Offsets stay as they were."""
    paragraphs = text.split("\n\n")
    return "\n\n".join(
        _HARD_WRAP.sub(r"\1 ", each) if max(map(len, each.split("\n"))) > width else each for each in paragraphs
    )


def _sentence(text: str, own_text: str, wording: str) -> tuple[int, int]:
    """Looks in the mail's own text first: quoted history may hold the same request."""
    if not wording:
        return 0, 0
    from inboxtui.extract.locating import locate

    if (span := locate(wording, own_text)) and (start := text.find(own_text[span[0] : span[1]])) >= 0:
        return start, start + span[1] - span[0]
    return locate(wording, text) or (0, 0)


def _hanging(label: Cell, value: Cell, width: int) -> Iterator[Line]:
    for number, line in enumerate(wrap([value], width - (label.width or 0))):
        yield [label._replace(text="") if number else label, *line]


def _addresses(addresses: Iterable[Address]) -> str:
    names = [str(address) for address in addresses]
    more = len(names) - _MAX_ADDRESSES
    return ", ".join(names[:_MAX_ADDRESSES]) + (f" and {more:,} more" if more > 0 else "")


def _size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(1, round(size / 1e3))} kB"
