"""The MIME tree. Parts are spans of the one buffer, so an attachment is never copied or decoded."""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote_to_bytes

from inboxtui.mail.charsets import decode
from inboxtui.mail.headers import Fields, decode_words, field_text, from_base64, split_fields
from inboxtui.mail.limits import MAX_HEADER_BYTES, Unreadable, check_nesting, check_parts, check_size
from inboxtui.text import one_line

_MAX_FIELD = 8_000
_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_PARAMETER = re.compile(r"""[;\s]([\w-]++)(?:\*(\d{1,3}))?(\*)?\s*+=\s*+(?:"((?:[^"\\]|\\.)*+)"?|([^;]*+))""")
_LIKELY_DELIMITER = re.compile(rb"(?i)\n--(\S{1,100})\r?\ncontent-")
_ESCAPED = re.compile(r'\\([\\"])')


@dataclass(slots=True)
class Part:
    raw: bytes = field(repr=False)
    fields: Fields = field(repr=False)
    start: int
    end: int
    content_type: str = "text/plain"
    children: list["Part"] = field(default_factory=list)
    """A multipart's parts, or the one mail inside an attached mail."""

    def header(self, name: str) -> str:
        return field_text(next((value for key, value in self.fields if key == name), b"")[:_MAX_FIELD])

    def parameter(self, name: str, header: str = "content-type") -> str:
        """With RFC 2231's continuations and charsets resolved."""
        found = [match for match in _PARAMETER.finditer(self.header(header)) if match[1].lower() == name]
        found = sorted((match for match in found if match[2] or match[3]), key=lambda m: int(m[2] or 0)) or found[:1]
        value = "".join(match[5].strip() if match[4] is None else _ESCAPED.sub(r"\1", match[4]) for match in found)
        if found and found[0][3] and value.count("'") >= 2:
            charset, _, value = value.split("'", 2)
            return decode(unquote_to_bytes(value), charset)
        return value

    @property
    def name(self) -> str:
        return one_line(decode_words(self.parameter("filename", "content-disposition") or self.parameter("name")), 255)

    @property
    def is_attachment(self) -> bool:
        return self.header("content-disposition").lower().startswith("attachment")

    @property
    def encoding(self) -> str:
        return self.header("content-transfer-encoding").lower().strip('"; ')

    @property
    def size(self) -> int:
        """In bytes once decoded; for base64, to within a few."""
        # The IMAP source leaves attachments on the server, and says how large they were.
        if (omitted := self.header("x-omitted-size")[:15]).isdecimal():
            return int(omitted)
        length = self.end - self.start
        if self.encoding != "base64":
            return length
        return (length - sum(self.raw.count(byte, self.start, self.end) for byte in b"\r\n=")) * 3 // 4

    def content(self) -> bytes:
        data = self.raw[self.start : self.end]
        if self.encoding == "base64":
            return from_base64(data)
        return binascii.a2b_qp(data) if self.encoding.startswith("quoted") else data


def parse_parts(raw: bytes) -> Part:
    check_size(len(raw))
    return _Splitter().part(raw, 0, len(raw), 0)


class _Splitter:
    def __init__(self) -> None:
        self._parts = 0
        self._header_bytes = 0
        self._decoded_bytes = 0

    def part(self, raw: bytes, start: int, end: int, depth: int, default_type: str = "text/plain") -> Part:
        self._parts += 1
        check_parts(self._parts)
        check_nesting(depth)
        fields, body = split_fields(raw, start, end)
        self._header_bytes += body - start
        if body - start >= MAX_HEADER_BYTES or self._header_bytes > 4 * MAX_HEADER_BYTES:
            raise Unreadable(f"Its headers are over the limit of {MAX_HEADER_BYTES // 2**10} kB; save its text alone.")
        part = Part(raw, fields, body, end)
        named = _TYPE.match(part.header("content-type"))
        part.content_type = named[0].lower() if named else default_type
        if part.content_type.startswith("multipart/"):
            inner_type = "message/rfc822" if part.content_type == "multipart/digest" else "text/plain"
            part.children = [self.part(raw, *span, depth + 1, inner_type) for span in _spans(part)]
            if not part.children:
                part.content_type = "text/plain"
        elif part.content_type in {"message/rfc822", "message/global"} or part.name.lower().endswith(".eml"):
            part.children = [self._attached(part, depth + 1)]
        return part

    def _attached(self, part: Part, depth: int) -> Part:
        if part.encoding not in {"base64", "quoted-printable"}:
            return self.part(part.raw, part.start, part.end, depth)
        # Each encoded level is a copy, so together they count against the size limit.
        self._decoded_bytes += (part.end - part.start) * 3 // 4
        check_size(self._decoded_bytes)
        inner = part.content()
        return self.part(inner, 0, len(inner), depth)


def _spans(multipart: Part) -> Iterator[tuple[int, int]]:
    boundary = multipart.parameter("boundary").strip().encode()
    if not boundary:
        if not (first := _LIKELY_DELIMITER.search(multipart.raw, max(multipart.start - 1, 0), multipart.end)):
            return
        boundary = first[1]
    delimiter = re.compile(b"\n--" + re.escape(boundary) + rb"(--)?[ \t\r]*+(?=\n|\Z)")
    start = None
    for line in delimiter.finditer(multipart.raw, max(multipart.start - 1, 0), multipart.end):
        if start is not None:
            yield start, max(start, line.start() - (multipart.raw[line.start() - 1] == ord("\r")))
        if line[1]:
            return
        start = min(line.end() + 1, multipart.end)
    if start is not None:
        yield start, multipart.end
