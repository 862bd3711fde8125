"""Bytes to Message."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from html import escape

from inboxtui.domain import Attachment, Document, Headers, Link, Message
from inboxtui.lang.subjects import is_reply
from inboxtui.mail import phrases
from inboxtui.mail.calendar.faults import calendar_faults
from inboxtui.mail.charsets import decode
from inboxtui.mail.documents import is_pdf, read_document, too_large
from inboxtui.mail.headers import to_headers
from inboxtui.mail.html import html_body, is_document, without_embedded_files
from inboxtui.mail.isolation import run_isolated
from inboxtui.mail.limits import (
    CUT,
    MAX_DOCUMENT_BYTES,
    MAX_DOCUMENTS,
    MAX_HTML_TAGS,
    MAX_LINKS,
    MAX_SNIFFED_BYTES,
    MAX_SOURCE,
    MAX_TEXT,
    Unreadable,
)
from inboxtui.mail.own_text import own_text, quotes_history
from inboxtui.mail.parts import Content, Part, parse_parts
from inboxtui.mail.plain import ENCRYPTED, Body, plain_body, show_struck, unflow, without_struck
from inboxtui.mail.wrappers import signed_content, unpack_winmail
from inboxtui.text import words
from inboxtui.translation import _

# A tag that can be read byte by byte is not in UTF-16, whatever it says.
_META_CHARSET = re.compile(rb"(?i)<meta[^<>]{0,200}charset\s*=\s*[\"']?(?!utf-?16)([\w-]{1,40})")
_CALENDAR = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*+BEGIN:VCALENDAR\r?\n")
_FOLD = re.compile(rb"\r?\n[ \t]")
_URL = re.compile(r"https?://\S+")
_INVITATION_LINK = re.compile(r"(?i)/owa\b.*path=(?:/|%2f)calendar(?:/|%2f)item")
_SIGNATURES = ("pgp-signature", "pkcs7-signature")
_MAX_WRAPPERS = 5
_MAX_STUB = 1_000
_MAX_FOOTER = 3_000


def parse_message(raw: bytes, *, documents: bool = False) -> Message:
    """Attachments are read only with `documents`. Raises Unreadable for a mail that is encrypted or past a limit."""
    return MailParser(documents).message(parse_parts(raw))


def attachment_bytes(raw: bytes, index: int) -> bytes:
    """The content of `parse_message(raw).attachments[index]`."""
    return MailParser(documents=False).files(parse_parts(raw))[index].content()


def is_read(part: Part, size: int, documents: bool) -> bool:
    """Whether the content of this part makes a difference to the message."""
    if part.holds is Content.DOCUMENT and documents:
        return size <= MAX_DOCUMENT_BYTES
    if part.holds in (Content.DOCUMENT, Content.OTHER):
        # Its label may be wrong, or say nothing.
        return size <= (MAX_DOCUMENT_BYTES if documents and _is_unlabelled(part) else MAX_SNIFFED_BYTES)
    return part.holds is not Content.MEDIA


def _is_unlabelled(part: Part) -> bool:
    return part.content_type.startswith("application/") and "." not in part.name[-5:]


def html_source(content: bytes, charset: str = "", limit: int = MAX_SOURCE) -> str:
    content = without_embedded_files(content)
    if not charset and (meta := _META_CHARSET.search(content, 0, 4096)):
        charset = meta[1].decode()
    return decode(content[:limit], charset)


@dataclass
class _Enclosed:
    """What a mail holds beside its text."""

    files: list[Part] = field(default_factory=list)
    calendars: list[str] = field(default_factory=list)
    mails: list[Message] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    repeated: list[Body] = field(default_factory=list)
    """Text that the mail may also have in its body."""
    is_encrypted: bool = False


def compose(headers: Headers, bodies: Sequence[Body], enclosed: _Enclosed | None = None) -> Message:
    """A message from its pieces. An attached mail is a forward, unless it is the one being answered."""
    enclosed = enclosed or _Enclosed()
    written = without_struck(_joined(body.text for body in bodies))
    coloured = frozenset[str]().union(*(body.coloured for body in bodies))
    shown = [*bodies, *map(_as_forward, enclosed.mails)]
    forwarded = [] if is_reply(headers.subject) and written else enclosed.mails
    links = _distinct(link for body in shown for link in body.links)
    calendars = dict.fromkeys([*enclosed.calendars, *(source for mail in forwarded for source in mail.calendars)])
    unread = [*enclosed.unread, *(sentence for mail in enclosed.mails for sentence in mail.unread)]
    if any(body.is_cut for body in shown) or sum(len(body.text) for body in shown) > MAX_TEXT:
        unread.insert(0, CUT)
    unread += calendar_faults(calendars, (headers.date or datetime.now(UTC)).date())
    if not calendars and any(_INVITATION_LINK.search(link.url) for link in links):
        unread.append(
            _(
                "Microsoft 365 sent this invitation as a link, so its time was not read. "
                "In Outlook's POP and IMAP settings, choose to send invitations in iCalendar format."
            )
        )
    return Message(
        headers,
        text=show_struck(_joined(body.text for body in shown)),
        own_text=_joined([own_text(written, headers, coloured), *(mail.own_text for mail in forwarded)]),
        html="".join(body.html or _as_html(body.text) for body in shown) if any(body.html for body in shown) else "",
        links=links,
        attachments=tuple(Attachment(part.name, part.content_type, part.size) for part in enclosed.files),
        calendars=tuple(calendars),
        documents=(*enclosed.documents, *(document for mail in forwarded for document in mail.documents)),
        unread=tuple(dict.fromkeys(unread)),
    )


def _distinct(links: Iterable[Link]) -> tuple[Link, ...]:
    """One for each target. A label that names a site outranks the others, because it may be a false one."""
    by_url: dict[str, Link] = {}
    for link in links:
        known = by_url.setdefault(link.url, link)
        by_url[link.url] = max(known, link, key=lambda each: ("." in each.label.rstrip("."), bool(each.label)))
    return tuple(by_url.values())[:MAX_LINKS]


def _joined(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))[:MAX_TEXT]


def _as_html(text: str) -> str:
    return "<p>" + escape(text).replace("\n", "<br>") + "</p>"


def _as_forward(mail: Message) -> Body:
    headers = mail.headers
    labelled = {"From": headers.sender, "Date": headers.get("date"), "Subject": headers.subject}
    top = "\n".join(["---------- Attached message ----------", *(f"{k}: {v}" for k, v in labelled.items() if v)])
    return Body(_joined([top, mail.text]), mail.html and _as_html(top) + mail.html, mail.links)


class MailParser:
    """Reads one mail. Its parts and attached mails share the limits, so a thousand cost no more than a few."""

    def __init__(self, documents: bool) -> None:
        self._documents = documents
        self._characters_left, self._documents_left, self._wrappers_left = MAX_SOURCE, MAX_DOCUMENTS, _MAX_WRAPPERS

    def message(self, root: Part) -> Message:
        message = self.assemble(to_headers(root.fields), [], [root])
        if root.content_type == "multipart/report":
            # What a bounce encloses is the owner's own mail coming back.
            notice = MailParser(documents=False).assemble(message.headers, [], root.children[:1])
            return replace(message, own_text=notice.own_text, documents=())
        return message

    def assemble(
        self, headers: Headers, bodies: Sequence[Body], parts: Iterable[Part], mails: Iterable[Message] = ()
    ) -> Message:
        """A message from the text and the attached mails that are already read, and the parts that are not."""
        enclosed = _Enclosed(mails=list(mails))
        bodies = [*bodies, *(body for part in parts for body in self._bodies(part, headers, enclosed))]
        bodies += [body for body in enclosed.repeated if _adds_to(body.text, _text_of(bodies), 0.1)]
        if enclosed.is_encrypted:
            if not _text_of(bodies):
                raise Unreadable(_(ENCRYPTED))
            enclosed.unread.append(_("A part of the mail is encrypted, so it was not read."))
        return compose(headers, bodies, enclosed)

    def files(self, root: Part) -> list[Part]:
        enclosed = _Enclosed()
        self._bodies(root, Headers(), enclosed)
        return enclosed.files

    def _bodies(self, part: Part, headers: Headers, enclosed: _Enclosed) -> list[Body]:
        kind = part.content_type
        if kind == "multipart/encrypted":
            enclosed.is_encrypted = True
            return []
        if kind == "multipart/alternative":
            return _best([self._bodies(child, headers, enclosed) for child in part.children], headers)
        if kind == "multipart/report" and part.children[0].holds is Content.REPORT:
            # Its first part is for people, whatever type it claims.
            part.children[0].holds = Content.BODY
        if kind.startswith("multipart/"):
            children = _page_and_attachments(part) if kind == "multipart/related" else part.children
            return [body for child in children for body in self._bodies(child, headers, enclosed)]
        if part.holds in (Content.SMIME, Content.WINMAIL) and self._wrappers_left:
            self._wrappers_left -= 1
            return [
                body for inner in self._unwrapped(part, enclosed) for body in self._bodies(inner, headers, enclosed)
            ]
        start = part.content()[:1024] if part.size <= MAX_SNIFFED_BYTES and part.holds is not Content.MEDIA else b""
        if part.holds is Content.CALENDAR or _CALENDAR.match(start):
            enclosed.calendars.append(self._source(part, is_calendar=True))
        elif part.holds is Content.BODY:
            return [self._body(part)]
        elif part.holds is Content.MAIL:
            self._attached_mail(part, enclosed)
        elif part.holds is Content.DOCUMENT or (self._documents and _is_unlabelled(part) and is_pdf(part.content())):
            self._document(part, enclosed)
        if part.name or not (kind.startswith(("text/", "message/")) or kind.endswith(_SIGNATURES)):
            enclosed.files.append(part)
        return []

    def _unwrapped(self, part: Part, enclosed: _Enclosed) -> list[Part]:
        if part.holds is Content.SMIME:
            content = signed_content(part.content())
            enclosed.is_encrypted |= content is None
            return [parse_parts(content)] if content else []
        if not (winmail := run_isolated(unpack_winmail, part.content())):
            enclosed.files.append(part)
            enclosed.unread.append(_("Outlook's winmail.dat was not read, because it is damaged."))
            return []
        enclosed.repeated.append(html_body(winmail.html) if winmail.html else plain_body(winmail.text))
        return [Part.of_file(name, "", data) for name, data in winmail.files]

    def _attached_mail(self, part: Part, enclosed: _Enclosed) -> None:
        root = part.children[0] if part.children else parse_parts(part.content())
        try:
            enclosed.mails.append(self.message(root))
        except Unreadable as refusal:
            enclosed.unread.append(_("An attached mail was not read. {reason}", reason=refusal))

    def _document(self, part: Part, enclosed: _Enclosed) -> None:
        name = part.name or "attachment"
        document, remark = Document(name, sealed=True), ""
        self._documents_left -= 1
        if self._documents_left < 0:
            remark = _("Attachments after the first {count} were not read.", count=MAX_DOCUMENTS)
        elif part.size > MAX_DOCUMENT_BYTES:
            remark = too_large(name)
        elif self._documents:
            document, remark = read_document(name, part.content(), part.parameter("charset"))
        enclosed.documents += [document] * self._documents
        enclosed.unread += [remark] * bool(remark)

    def _body(self, part: Part) -> Body:
        room, source = self._characters_left, self._source(part)
        # Embedded pictures count in a part's size, but take none of the room.
        is_cut = part.size > max(room, 0) and self._characters_left <= 0
        if part.content_type == "text/html" or is_document(source):
            body = html_body(source)
        elif part.parameter("format").lower() == "flowed":
            body = plain_body(unflow(source[:MAX_TEXT], part.parameter("delsp").lower() == "yes"))
            is_cut |= len(source) > MAX_TEXT
        else:
            body = plain_body(source)
        return replace(body, is_cut=True) if is_cut else body

    def _source(self, part: Part, is_calendar: bool = False) -> str:
        if self._characters_left <= 0:
            return ""
        content, charset = part.content(), part.parameter("charset")
        if part.content_type == "text/html":
            source = html_source(content, charset, self._characters_left)
        else:
            # A calendar's lines are folded by bytes, which may split a letter.
            content = _FOLD.sub(b"", content) if is_calendar and b"\0" not in content else content
            source = decode(content[: self._characters_left], charset)
        self._characters_left -= max(len(source), source.count("<") * MAX_SOURCE // MAX_HTML_TAGS // 2)
        return source


def _page_and_attachments(related: Part) -> list[Part]:
    """Without the pictures, styles and frames of the page."""
    start = related.parameter("start").strip("<>")
    texts = [child for child in related.children if child.content_type.startswith(("text/", "multipart/"))]
    named = (child for child in texts if start and child.header("content-id").strip("<>") == start)
    root = next(named, (texts or related.children)[0])
    return [root, *(child for child in related.children if child is not root and not _is_of_page(child))]


def _is_of_page(part: Part) -> bool:
    is_file = part.is_attachment or part.holds in (Content.DOCUMENT, Content.CALENDAR)
    return not is_file and bool(part.header("content-id") or part.header("content-location"))


def _best(alternatives: list[list[Body]], headers: Headers) -> list[Body]:
    """The last one with text in it, which is what a mail program shows, and the first too if that is a stub."""
    with_text = [bodies for bodies in alternatives if _text_of(bodies)]
    if len(with_text) < 2:
        # A page with no text may still hold links, and data for programs.
        return [body for bodies in alternatives for body in bodies]
    first, last = with_text[0], with_text[-1]
    plain, rich = _text_of(first), _text_of(last)
    # Every program marks the quotes of a plain reply alike, and those of an HTML one in a way of its own.
    is_styled = without_struck(rich) != rich
    if len(first) == len(last) == 1 and not first[0].html and not is_styled and quotes_history(plain, headers):
        return [replace(last[0], text=plain)]
    is_stub = len(rich) < max(_MAX_FOOTER, len(plain) / 10) and _adds_to(plain, rich, 0.5)
    return [*first, *last] if is_stub and not _points_elsewhere(plain, rich) else last


def _points_elsewhere(plain: str, rich: str) -> bool:
    """A real text may have a line about the browser too, but then it says more than the page does."""
    paragraphs = _URL.sub("", plain).split("\n\n") if len(plain) < _MAX_STUB else []
    rest = [paragraph for paragraph in paragraphs if not phrases.BROWSER.search(paragraph)]
    return len(rest) < len(paragraphs) and sum(map(len, rest)) <= len(rich)


def _text_of(bodies: Iterable[Body]) -> str:
    return _joined(body.text for body in bodies)


def _adds_to(text: str, other: str, share: float) -> bool:
    """Whether more than this share of its words are not in the other."""
    own = set(words(_URL.sub("", text)))
    return len(own.difference(words(other))) > share * len(own)
