"""Outlook's .msg files."""

import logging
from dataclasses import replace
from typing import Any

from inboxtui.domain import Address, Attachment, Headers, Message
from inboxtui.mail.addresses import parse_addresses
from inboxtui.mail.charsets import decode
from inboxtui.mail.headers import parse_headers
from inboxtui.mail.limits import MAX_TEXT, Unreadable, check_nesting, check_parts
from inboxtui.mail.parsing import Body, compose, html_body, html_source, parse_message, plain_body
from inboxtui.mail.plain import ENCRYPTED
from inboxtui.text import one_line

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

_HTML_STREAM = "__substg1.0_10130102"
# Unpacking RTF is slow, and Outlook writes a plain body beside any long one.
_MAX_RTF = 200_000
# What the headers of such a mail would have said, had it left Exchange.
_CLASS_FIELDS = {
    "report.": ("content-type", "multipart/report"),
    "ipm.note.rules.oof": ("auto-submitted", "auto-replied"),
}


def read_msg(raw: bytes) -> Message:
    import extract_msg
    from extract_msg.enums import ErrorBehavior

    # These libraries quote the mail in their logs.
    for name in ("extract_msg", "RTFDE"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    open_message: Any = extract_msg.Message
    try:
        with open_message(raw, errorBehavior=ErrorBehavior.SUPPRESS_ALL, delayAttachments=True) as item:
            check_parts(sum(path[-1].startswith("__attach") for path in item.listDir(False, True)))
            return _message(item, 0)
    except Unreadable:
        raise
    except Exception:
        raise Unreadable("It is a damaged Outlook message or another Office file; save the mail again.") from None


def _message(item: Any, depth: int) -> Message:
    check_nesting(depth)
    kind = (item.classType or "").lower()
    headers = _headers(item, kind)
    attachments, calendars, attached = [], [], []
    for attachment in item.attachments:
        name, data = one_line(attachment.name or "", 255), attachment.data
        content_type = one_line(attachment.mimetype or "application/octet-stream", 100)
        if name.lower().endswith(".rpmsg") or (kind == "ipm.note.smime" and not item.body):
            raise Unreadable(ENCRYPTED)
        if content_type == "multipart/signed":
            return replace(parse_message(data), headers=headers)
        if hasattr(data, "classType") and hasattr(data, "body"):
            attached.append(_message(data, depth + 1))
        elif isinstance(data, bytes) and name.lower().endswith(".ics"):
            calendars.append(decode(data[:MAX_TEXT]))
        if name:
            attachments.append(Attachment(name, content_type, len(data) if isinstance(data, bytes) else 0))
    return compose(headers, [_body(item)], attachments, calendars, attached)


def _body(item: Any) -> Body:
    if (page := item.getStream(_HTML_STREAM)) and (body := html_body(html_source(page))).text:
        return body
    text = item.getStringStream("__substg1.0_1000")
    if not text and len(item.compressedRtf or b"") <= _MAX_RTF:
        if page := item.htmlBody:
            return html_body(html_source(page))
        text = item.body
    return plain_body(text or "")


def _headers(item: Any, kind: str) -> Headers:
    """Mail that came from outside keeps its header block, and so has the identity that it has on the server."""
    block = item.headerText or ""
    sent = parse_headers(
        block.removeprefix("Microsoft Mail Internet Headers Version 2.0").lstrip().encode(errors="replace")
    )
    implied = tuple(field for start, field in _CLASS_FIELDS.items() if kind.startswith(start))
    return replace(
        sent,
        subject=sent.subject or one_line(item.subject or "", 1_000),
        sender=sent.sender or _sender(item),
        to=sent.to or parse_addresses(item.to or ""),
        cc=sent.cc or parse_addresses(item.cc or ""),
        date=sent.date or item.date or item.getPropertyVal("0E060040"),
        message_id=sent.message_id or one_line(item.messageId or ""),
        fields=implied + sent.fields,
    )


def _sender(item: Any) -> Address | None:
    name, *addresses = (item.getStringStream(f"__substg1.0_{tag}") or "" for tag in ("0C1A", "5D01", "0C1F", "0065"))
    # Inside Exchange an address is a directory path, which names no mailbox.
    email = next((one_line(address).lower() for address in addresses if "@" in address), "")
    name = one_line(name)
    return Address("" if name.lower() == email else name, email) if name or email else None
