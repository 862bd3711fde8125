"""Mail that was saved as a page or as text, or pasted. Its headers and date, if it has any, are printed at its top."""

import re
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any

from inboxtui import lang
from inboxtui.domain import Headers, Message
from inboxtui.mail.headers import parse_addresses, with_date
from inboxtui.mail.html import html_body
from inboxtui.mail.parser import compose
from inboxtui.mail.phrases import FORWARD_DIVIDER, ORIGINAL_DIVIDER
from inboxtui.mail.plain import Body, plain_body
from inboxtui.mail.printed_headers import PrintedHeaders, label_of, read_printed
from inboxtui.text import one_line

_DOTTED = re.compile(r"\b\d\d?\.\d\d?\.\d\d")
_YEAR_FIRST = re.compile(r"\b\d{4}[-/.]\d")
_UNKNOWN_ZONE = re.compile(r"(?<=\d) \(?[^\W\d]{3,5}\)?$")
_SPACED_HALF_DAY = re.compile(r"(?i)\b([ap])\. m\.")
_MAX_DATE = 100
_TOP_LINES = 12
_MAX_SUBJECT = 300
_MAX_CAPTION = 120
_MAIL, _WEBMAIL = lang.pattern("mail", "MAIL"), lang.pattern("mail", "WEBMAIL")
# "Gmail - SUBJECT", "SUBJECT - me@example.org - Gmail", "Mail - Anna Petrova - Outlook".
_TITLE_TRIMMINGS = re.compile(
    rf"^(?:Gmail|.{{1,40}} Mail) - (?!.* - Outlook$)|^{_MAIL} [-–] .* [-–] Outlook$"
    rf"|(?: [-–—|] \S+@\S+)? [-–—|] {_WEBMAIL}$|^{_MAIL} «(?=.*»)|» — .* — {_WEBMAIL}$"
    r"|(?i:^(?:untitled(?: document)?|document|e-?mail|message)$)"
)
# Gmail's print view has no labels on the line that names the sender and the date.
_SENDER_AND_DATE = re.compile(r"([^<>|]{0,100}<[^<>\s]+@[^<>\s]+>) \| (.{8,60})$")


def parse_printed_date(value: str) -> datetime | None:
    """None if it names no full date, or one such as 03/04/2026 that reads both ways. Naive if it has no zone."""
    if len(value) > _MAX_DATE or not any(map(str.isdigit, value)):
        return None
    import dateparser

    value = _SPACED_HALF_DAY.sub(r"\1m", value)
    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DEFAULT_LANGUAGES": [lang.DEFAULT]}
    orders = ["YMD"] if _YEAR_FIRST.search(value) else ["DMY"] if _DOTTED.search(value) else ["DMY", "MDY"]
    languages = list(lang.gather("words"))
    # Some programs name the zone in their own language.
    value = (
        _UNKNOWN_ZONE.sub("", value) if not dateparser.parse(value, languages=languages, settings=settings) else value
    )
    readings = {
        dateparser.parse(value, languages=languages, settings={**settings, "DATE_ORDER": order}) for order in orders
    }
    moments: list[datetime] = [moment for moment in readings if moment and 1970 <= moment.year < 3000]
    if len(moments) != 1:
        return None
    offset = moments[0].utcoffset()
    return moments[0] if offset is None else moments[0].replace(tzinfo=timezone(offset))


def from_text(text: str, captions: bool = False) -> Message:
    body = plain_body(text)
    top = _read_top(body.text, captions)
    return _message(body, top, "")


def from_html(source: str) -> Message:
    body = html_body(source)
    title = _subject_in(body.title)
    return _message(body, _read_top(body.text, captions=True, title=title), title)


def with_printed_headers(message: Message) -> Message:
    """MHTML is MIME whose own headers describe the saving; the mail's are on the page."""
    headers = message.headers
    if headers.message_id or headers.to or not message.html:
        return message
    if headers.sender and headers.sender.email.count("@") and not headers.get("snapshot-content-location"):
        return message
    saved = from_html(message.html)
    if not (saved.headers.fields or headers.sender):
        return message
    if not saved.headers.subject:
        saved = replace(saved, headers=replace(saved.headers, subject=_subject_in(headers.subject)))
    return saved


def _subject_in(title: str) -> str:
    return _TITLE_TRIMMINGS.sub("", one_line(title, _MAX_SUBJECT))


def _read_top(text: str, captions: bool, title: str = "") -> PrintedHeaders:
    """With `captions`, a few short lines may stand above the headers: the subject again, the owner's name."""
    lines = text.split("\n", 100)[:100]
    above = 0
    for number, line in enumerate(lines[: 2 * _TOP_LINES]):
        if label_of(line):
            printed = read_printed(lines, number)
            if printed.is_convincing or (not above and printed.values.keys() & {"subject"}):
                return printed
            if not above and "@" in printed.values.get("from", ""):
                return printed
        if captions and (pair := _SENDER_AND_DATE.match(line)) and parse_printed_date(pair[2]):
            recipients = read_printed(lines, number + 1)
            return PrintedHeaders({**recipients.values, "from": pair[1], "date": pair[2]}, recipients.end)
        if any(map(str.isalnum, line)):
            above += 1
            is_divider = FORWARD_DIVIDER.match(line[:200]) or ORIGINAL_DIVIDER.match(line[:200])
            is_prose = line.strip() != title and (len(line) > _MAX_CAPTION or line.endswith((".", "?", "!", ",", ":")))
            if is_divider or is_prose or not captions or above > 5:
                break
    return PrintedHeaders({}, 0)


def _message(body: Body, top: PrintedHeaders, title: str) -> Message:
    values = {name: one_line(value, 5_000) for name, value in top.values.items()}
    senders = parse_addresses(values.get("from", ""))
    headers = Headers(
        subject=one_line(values.get("subject", ""), _MAX_SUBJECT) or title,
        sender=senders[0] if senders else None,
        to=parse_addresses(values.get("to", "")),
        cc=parse_addresses(values.get("cc", "")),
        fields=tuple(values.items()),
    )
    text = "\n".join(body.text.split("\n")[top.end :]).strip("\n")
    return compose(with_date(headers, parse_printed_date(values.get("date", ""))), [replace(body, text=text)])
