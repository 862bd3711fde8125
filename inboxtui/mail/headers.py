"""A mail's header block, and address lists as servers write them and as mail programs print them.

The standard library splits the block and decodes its words and dates. It knows no printed address list.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message as Entity
from email.parser import BytesHeaderParser
from email.utils import parsedate_to_datetime

from inboxtui.domain import Address, Headers
from inboxtui.mail.charsets import decode
from inboxtui.mail.limits import MAX_HEADER_BYTES
from inboxtui.text import one_line

_MAX_LIST = 32_000
_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\\n]|\\.)*+"?)
      | (?P<encoded>=\?[^?\s]++\?[bBqQ]\?[^?]*+\?=)
      | <(?P<angled>[^<>]*+)> | \[mailto:(?P<bracketed>[^\[\]]*+)\]
      | \((?P<comment>(?:[^()\\]|\\[^(])*+)\)
      | (?P<end>[,;\n]) | (?P<group>:) | [^"<\[(,;:=\n]++ | .""",
    re.VERBOSE,
)
_BARE = re.compile(r"(?<![^\s<>'\"])[^\s<>'\"@][^\s<>\"@]*+@[^\s<>'\"]++")
_COMMENT = re.compile(r"\([^()]*+\)")
_QUOTED_NAME = re.compile(r"^['\"]([^'\"]*)['\"]$")
_ESCAPED = re.compile(r"\\(.)")
Fields = list[tuple[str, bytes]]
_MAX_FIELDS = 1_000
_MAX_SUBJECT = 1_000
_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:[ \t]++\r?\n)?(?:>?From [^:\s][^\n]*+\n)?")
_BLANK_LINE = re.compile(rb"\n\r*\n")
# Few blocks have one, and a search that starts from a line feed is far quicker than those that mend it.
_ODD_LINE = re.compile(rb"\n(?![!-9;-~]{1,100}+:|[ \t]|\Z)")
_STRAY_LINE = re.compile(rb"(?m)^(?![!-9;-~]{1,100}[ \t]*:|[ \t])[^\n]++\n?")
_SPACED_NAME = re.compile(rb"(?m)^([!-9;-~]{1,100})[ \t]++:")
_KNOWN_FIELD = re.compile(
    rb"(?im)^(?:from|to|cc|date|subject|message-id|received|mime-version|(?:content|x)-[\w-]+) *:"
)
_ENCODED_WORDS = re.compile(r"(?:=\?[!->@-~]{1,60}\?[bBqQ]\?[ ->@-~]*+\?=(?:[ \t]+(?==\?))?){1,500}")
_QUOTED_WORD = re.compile(rb"=\?[^?\s]{1,60}\?[qQ]\?[^?]*+\?=")
_EIGHT_BIT = re.compile(rb"[\x80-\xff]")
_CHARSET = re.compile(rb"(?i)charset\s*=\s*[\"']?([\w.:-]{1,40})")
_MESSAGE_ID = re.compile(r"<[^<>]++>")
_SPACED_COLON = re.compile(r"\s*:\s*")


def parse_addresses(value: str, decode: Callable[[str], str] = str) -> tuple[Address, ...]:
    """Whatever can be made out, in order. `decode` is applied to each name once the list has been split."""
    found: list[Address] = []
    phrase, comment, email = "", "", ""
    # "Doe, Jane <jane@example.org>" is common, though the comma should have been quoted.
    nameless: list[str] = []
    for token in _TOKEN.finditer(value[:_MAX_LIST].replace('\\\\"', '"') + "\n"):
        match token.lastgroup:
            case "quoted":
                phrase += _ESCAPED.sub(r"\1", token[0][1:].removesuffix('"'))
            case "angled" | "bracketed":
                email = email or _COMMENT.sub("", token[token.lastgroup]).rpartition(":")[2]
            case "comment":
                comment = token["comment"]
            case "group" if not email and "@" not in phrase and value.rstrip().endswith(";"):
                phrase = ""
            case "end":
                if not email and (bare := _BARE.search(phrase)):
                    email, phrase = bare[0], _BARE.sub("", phrase).replace("<>", "")
                name = _QUOTED_NAME.sub(r"\1", one_line(decode(phrase.strip() or comment)))
                if email:
                    name = ", ".join(filter(None, [*nameless, name]))
                    email = one_line(email).replace(" ", "").lower()
                    found.append(Address("" if name.lower() == email else name, email))
                    nameless.clear()
                elif name and token[0] == ";":
                    found.append(Address(", ".join([*nameless, name]), ""))
                    nameless.clear()
                elif name:
                    nameless.append(name)
                phrase, comment, email = "", "", ""
            case _:
                phrase += token[0]
    if nameless:
        found.append(Address(", ".join(nameless), ""))
    return tuple(found)


def parse_headers(raw: bytes) -> Headers:
    """The headers of a whole mail, or of its header block alone. It never fails."""
    return to_headers(split_fields(raw, 0, len(raw))[0])


def split_fields(raw: bytes, start: int, end: int) -> tuple[Fields, int]:
    """The undecoded fields at the top of `raw[start:end]`, and where the body starts."""
    limit = min(end, start + MAX_HEADER_BYTES)
    position = preamble.end() if (preamble := _PREAMBLE.match(raw, start, limit)) else start
    blank = _BLANK_LINE.search(raw, position, limit)
    stop, body = (blank.start() + 1, blank.end()) if blank else (limit, limit)
    block = raw[position:stop]
    if raw.startswith((b" ", b"\t"), position) or _STRAY_LINE.match(block):
        return [], position
    if _ODD_LINE.search(b"\n" + block):
        # The library ends the block at a stray line. That is right only if no real header follows.
        last = max((known.start() for known in _KNOWN_FIELD.finditer(raw, position, stop)), default=position)
        if stray := _STRAY_LINE.search(raw, last, stop):
            stop = body = stray.start()
        block = _SPACED_NAME.sub(rb"\1:", _STRAY_LINE.sub(b"", raw[position:stop].replace(b"\r", b"")))
    return fields_of(BytesHeaderParser().parsebytes(block.replace(b"\r", b""))), body


def fields_of(entity: Entity) -> Fields:
    return [
        (name.lower(), value.encode("ascii", "surrogateescape").translate(None, b"\r\n").strip())
        for name, value in entity.raw_items()
    ]


def to_headers(fields: Fields) -> Headers:
    label = _CHARSET.search(next((value for name, value in fields if name == "content-type"), b""))
    charset = label[1].decode() if label else ""
    encoded = [(name, field_text(value, charset)) for name, value in fields[:_MAX_FIELDS]]
    first = dict(reversed(encoded))
    thread = _MESSAGE_ID.findall(one_line(f"{first.get('references', '')} {first.get('in-reply-to', '')}"))
    message_id = one_line(first.get("message-id", ""))
    senders = parse_addresses(first.get("from") or first.get("sender", ""), decode_words)
    headers = Headers(
        subject=one_line(decode_words(first.get("subject", "")[: 10 * _MAX_SUBJECT], guessing=True), _MAX_SUBJECT),
        sender=senders[0] if senders else None,
        to=parse_addresses(", ".join(value for name, value in encoded if name == "to"), decode_words),
        cc=parse_addresses(", ".join(value for name, value in encoded if name == "cc"), decode_words),
        message_id=angled[0] if (angled := _MESSAGE_ID.search(message_id)) else message_id,
        references=tuple(dict.fromkeys(thread)),
        fields=tuple((name, _shown(value)) for name, value in encoded),
    )
    return with_date(headers, _written_date(first.get("date", "")))


def with_date(headers: Headers, written: datetime | None) -> Headers:
    """A time that is written with no zone is by the owner's clock, as their mail program printed it."""
    if written and not written.tzinfo:
        # A time that the clocks skipped would otherwise change, and the mail's identity with it.
        return replace(headers, date=written.replace(tzinfo=written.astimezone().tzinfo), has_zone=False)
    return replace(headers, date=written)


def field_text(value: bytes, charset: str = "") -> str:
    """Headers may hold UTF-8. Older programs write them in the body's charset, or inside an encoded word."""
    if not value.isascii():
        value = _QUOTED_WORD.sub(lambda word: _EIGHT_BIT.sub(lambda byte: b"=%X" % ord(byte[0]), word[0]), value)
    try:
        return value.decode()
    except UnicodeDecodeError:
        return decode(value, "" if charset.lower().startswith("utf") else charset)


def decode_words(value: str, *, guessing: bool = False) -> str:
    """RFC 2047. With `guessing`, a charset that is unknown or wrong is detected, which is slow."""

    def decoded(run: re.Match[str]) -> str:
        try:
            pieces = decode_header(run[0])
        except HeaderParseError:
            return run[0]
        return "".join(decode(data, (charset or "").partition("*")[0], guessing=guessing) for data, charset in pieces)

    # The library is given the encoded words alone, since it mangles letters that stand beside them.
    return _ENCODED_WORDS.sub(decoded, value) if "=?" in value else value


def parse_date(value: str) -> datetime | None:
    """An RFC 5322 or ISO 8601 date. One without a zone is by the owner's clock."""
    moment = _written_date(value)
    return moment.astimezone() if moment and not moment.tzinfo else moment


def _written_date(value: str) -> datetime | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError, IndexError):
            moment = parse(_SPACED_COLON.sub(":", _COMMENT.sub("", value[:200])).strip())
            if 1900 < moment.year < 9000:
                return moment.replace(tzinfo=UTC) if "-0000" in value else moment
    return None


def _shown(value: str) -> str:
    text = " ".join(decode_words(value).split())
    return text if text.isascii() and text.isprintable() else one_line(text)
