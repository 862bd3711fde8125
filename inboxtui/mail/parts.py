"""The MIME tree, as the standard library splits it, within the limits for one mail."""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email.feedparser import BytesFeedParser
from email.message import Message as Entity
from email.policy import Compat32
from enum import Enum, auto
from functools import cached_property
from typing import Any, Self

from inboxtui import lang
from inboxtui.mail.charsets import decode
from inboxtui.mail.headers import Fields, decode_words, field_text, fields_of, split_fields
from inboxtui.mail.limits import MAX_MESSAGE_BYTES, check_headers, check_lines, check_nesting, check_parts, check_size
from inboxtui.text import one_line

# The library takes quadratic time over a field's parameters.
_MAX_FIELD, _MAX_PARAMETERS = 4_000, 40
_CHUNK = 2**16
# Each attached mail is split by itself, so a forward of a forward is gone through three times.
_PASSES = 4
_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_FIRST_DELIMITER = re.compile(rb"(?im)^--([!#-~]{1,100})\r?\ncontent-")
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/]+")
# Exchange and Outlook make such a file of the text that follows a picture or an attachment.
_SPLIT_OFF_TEXT = re.compile(rf"(?i)(?:ATT|{lang.pattern('mail', 'UNTITLED')} )\d{{3,}}(?:\.*(?:txt|html?|c))?")


class Content(Enum):
    """What a part holds, going by its type and its name."""

    BODY = auto()
    CALENDAR = auto()
    MAIL = auto()
    REPORT = auto()
    SMIME = auto()
    WINMAIL = auto()
    DOCUMENT = auto()
    MEDIA = auto()
    OTHER = auto()


_LABELS = {
    Content.CALENDAR: (("text/calendar", "application/ics", "text/x-vcalendar"), (".ics", ".vcs", ".ical")),
    Content.MAIL: (("message/rfc822", "message/global"), (".eml",)),
    Content.WINMAIL: (("application/ms-tnef", "application/vnd.ms-tnef"), ("winmail.dat",)),
    Content.DOCUMENT: (
        ("application/pdf", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
        (".pdf", ".docx", ".rtf", ".txt", ".md", ".htm", ".html"),
    ),
}


@dataclass
class Part:
    fields: Fields = field(repr=False)
    encoded: bytes = field(default=b"", repr=False)
    content_type: str = "text/plain"
    children: list["Part"] = field(default_factory=list)
    """A multipart's parts, or the one mail inside an attached mail."""

    @classmethod
    def of_file(cls, name: str, content_type: str, data: bytes) -> Self:
        """An attachment that came in one of Outlook's containers."""
        part = cls([("content-disposition", b"attachment")], data, content_type.lower() or "application/octet-stream")
        part.name = one_line(name, 255)
        return part

    def header(self, name: str) -> str:
        return field_text(next((value for key, value in self.fields if key == name), b"")[:_MAX_FIELD])

    def parameter(self, name: str, header: str = "content-type") -> str:
        entity = Entity()
        entity[header] = _bounded(self.header(header))
        # The library raises on a parameter that is continued wrongly.
        with suppress(TypeError, ValueError):
            value = entity.get_param(name, "", header)
            if isinstance(value, str):
                return value
            return decode(value[2].strip('"').encode("latin-1"), value[0] or "")
        return ""

    @cached_property
    def name(self) -> str:
        return one_line(decode_words(self.parameter("filename", "content-disposition") or self.parameter("name")), 255)

    @cached_property
    def holds(self) -> Content:
        kind, name = self.content_type, self.name.lower()
        is_text = kind in {"text/plain", "text/html", "text/markdown", "text/enriched"}
        labelled = (content for content, (kinds, ends) in _LABELS.items() if kind in kinds or name.endswith(ends))
        content = next(labelled, Content.DOCUMENT if is_text else Content.OTHER)
        if content is Content.DOCUMENT and not name.endswith((".pdf", ".docx", ".rtf")):
            is_shown = is_text and not (self.is_attachment and name)
            return Content.BODY if is_shown or _SPLIT_OFF_TEXT.fullmatch(name) else content
        if content is not Content.OTHER:
            return content
        # Under any other name it is a signed file, and not the mail itself.
        if name == "smime.p7m" or (kind.endswith("pkcs7-mime") and not name):
            return Content.SMIME
        if kind.startswith(("message/", "text/rfc822-headers")):
            return Content.REPORT
        return Content.MEDIA if kind.startswith(("image/", "audio/", "video/")) else content

    @property
    def is_attachment(self) -> bool:
        return self.header("content-disposition").lower().startswith("attachment")

    @property
    def size(self) -> int:
        """In bytes once decoded; for base64, to within a few."""
        # The IMAP source leaves attachments on the server, and says how large they were.
        if (omitted := self.header("x-omitted-size")[:15]).isdecimal() and not self.encoded.strip():
            return int(omitted)
        if self._encoding != "base64":
            return len(self.encoded)
        return (len(self.encoded) - sum(map(self.encoded.count, b"\r\n="))) * 3 // 4

    @property
    def _encoding(self) -> str:
        return self.header("content-transfer-encoding").lower().strip('"; ')

    def content(self) -> bytes:
        """As much as can be decoded, where the library would hand back base64 that was cut short as it is."""
        if self._encoding != "base64":
            return binascii.a2b_qp(self.encoded) if self._encoding.startswith("quoted") else self.encoded
        try:
            return binascii.a2b_base64(self.encoded + b"==")
        except binascii.Error:
            return binascii.a2b_base64(_NOT_BASE64.sub(b"", self.encoded)[:-1] + b"==")


def parse_parts(raw: bytes) -> Part:
    check_size(len(raw))
    return _Splitter().mail(raw, 0)


def _bounded(value: str) -> str:
    return ";".join(value[:_MAX_FIELD].split(";")[:_MAX_PARAMETERS])


class _Verbatim(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return _bounded(value)


class _Entity(Entity):
    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        check_nesting(payload.depth)
        super().attach(payload)

    def get_content_type(self) -> str:
        """Whatever is no multipart stays whole, so that an attached mail keeps its bytes."""
        return kind if (kind := super().get_content_type()).startswith("multipart/") else "application/octet-stream"

    def get_boundary(self, failobj: Any = None) -> Any:
        with suppress(TypeError, ValueError):
            return super().get_boundary(failobj)
        return failobj


class _Splitter:
    def __init__(self) -> None:
        self._parts = self._header_bytes = self._bytes = self._lines = 0

    def mail(self, raw: bytes, depth: int) -> Part:
        fields, start = split_fields(raw, 0, len(raw))
        check_headers(start)
        check_nesting(depth)
        self._bytes += len(raw)
        check_size(len(raw) if self._bytes <= _PASSES * MAX_MESSAGE_BYTES else self._bytes)
        self._count()
        return self._part(fields, raw[start:], "text/plain", depth)

    def _count(self) -> None:
        self._parts += 1
        check_parts(self._parts)

    def _part(self, fields: Fields, body: bytes | list[Any], default_type: str, depth: int) -> Part:
        part = Part(fields, body if isinstance(body, bytes) else b"")
        named = _TYPE.match(part.header("content-type"))
        part.content_type = named[0].lower() if named else default_type
        if part.content_type.startswith("multipart/"):
            inner_type = "message/rfc822" if part.content_type == "multipart/digest" else "text/plain"
            entities = self._split(part, depth) if isinstance(body, bytes) else body
            part.children = [self._part(*self._unpacked(each), inner_type, depth + 1) for each in entities]
            if part.children:
                part.encoded = b""
            else:
                part.content_type = "text/plain"
        elif part.holds is Content.MAIL:
            part.children = [self.mail(part.content(), depth + 1)]
        return part

    def _split(self, part: Part, depth: int) -> list[Any]:
        body = part.encoded
        boundary = part.parameter("boundary").strip().encode()
        if not (boundary and b"--" + boundary in body):
            if not (first := _FIRST_DELIMITER.search(body)):
                return []
            boundary = first[1]
        self._lines += max(body.count(b"\n"), body.count(b"\r"))
        check_lines(self._lines)

        def entity(**options: Any) -> _Entity:
            self._count()
            made = _Entity(**options)
            made.depth = depth
            return made

        # The parser makes one entity to try its factory, and one for the multipart, which is counted already.
        self._parts -= 2
        parser = BytesFeedParser(entity, policy=_Verbatim())
        for chunk in _chunks(b'Content-Type: multipart/mixed; boundary="%s"\n\n' % boundary, body):
            parser.feed(chunk)
        children = parser.close().get_payload()
        return children if isinstance(children, list) else []

    def _unpacked(self, entity: _Entity) -> tuple[Fields, bytes | list[Any]]:
        fields = fields_of(entity)
        self._header_bytes += sum(len(name) + len(value) for name, value in fields)
        check_headers(self._header_bytes // 4)
        # Without this header the library gives the bytes as they came. Most attachments are never decoded.
        del entity["content-transfer-encoding"]
        payload: Any = entity.get_payload() if entity.is_multipart() else entity.get_payload(decode=True)
        return fields, payload or b""


def _chunks(head: bytes, body: bytes) -> Iterator[bytes]:
    yield head
    yield from (body[start : start + _CHUNK] for start in range(0, len(body), _CHUNK))
