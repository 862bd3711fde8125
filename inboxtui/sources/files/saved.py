"""Mail that was saved as a page or as text, or pasted. Its headers, if it has any, are printed at its top."""

import re
from dataclasses import replace

from inboxtui.domain import Headers, Message
from inboxtui.mail import html
from inboxtui.mail.addresses import parse_addresses
from inboxtui.mail.parsing import Body, compose, page_body, plain_body
from inboxtui.mail.phrases import FORWARD_DIVIDER, ORIGINAL_DIVIDER
from inboxtui.mail.printed import PrintedHeaders, label_of, read_printed
from inboxtui.sources.files.dates import parse_printed_date
from inboxtui.text import one_line

_TOP_LINES = 12
_MAX_SUBJECT = 300
_MAX_CAPTION = 120
# "Gmail - SUBJECT", "SUBJECT - me@example.org - Gmail", "Mail - Anna Petrova - Outlook".
_TITLE_TRIMMINGS = re.compile(
    r"^(?:Gmail|.{1,40} Mail) - (?!.* - Outlook$)|^(?:Mail|Почта|E-Mail|Correo|Courrier) [-–] .* [-–] Outlook$"
    r"|(?: [-–—|] \S+@\S+)? [-–—|] (?:Gmail|Outlook|Proton Mail|Yahoo Mail|Fastmail|Яндекс.Почта|Почта Mail\.ru)$"
    r"|^Письмо «(?=.*»)|» — .* — Яндекс.Почта$|(?i:^(?:untitled(?: document)?|document|e-?mail|message)$)"
)
# Gmail's print view has no labels on the line that names the sender and the date.
_SENDER_AND_DATE = re.compile(r"([^<>|]{0,100}<[^<>\s]+@[^<>\s]+>) \| (.{8,60})$")


def from_text(text: str) -> Message:
    body = plain_body(text)
    top = _read_top(body.text, captions=False)
    return _message(body, top, "")


def from_html(source: str) -> Message:
    page = html.simplify(source)
    body = page_body(page)
    title = _subject_in(page.title)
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
        date=parse_printed_date(values.get("date", "")),
        fields=tuple(values.items()),
    )
    text = "\n".join(body.text.split("\n")[top.end :]).strip("\n")
    return compose(headers, [replace(body, text=text)])
