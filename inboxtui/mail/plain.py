"""Plain-text bodies."""

import re
from itertools import islice

from inboxtui.domain import Link
from inboxtui.mail.limits import MAX_LINKS, Unreadable
from inboxtui.text import clean

ENCRYPTED = "It is encrypted; open it in your mail program and import the decrypted text."

_BLANK_LINES = re.compile(r"\n{3,}")
_SPACES = re.compile("[\xa0\u2007\u202f\u2800]")
# Joiners that join nothing pad a newsletter's preview line.
_PADDING = re.compile(r"(?<!\S)[\u200c\u200d]++")
_URL = re.compile(r"\bhttps?://[^\s<>\"]{1,2000}")
_EMBEDDED_IMAGE = re.compile(r"\[(?:cid|image):[^\[\]\n]{0,200}\]|data:[\w/+.-]{1,60};base64,[\w+/=]++|\ufffc")
_LINK_TARGET = re.compile(r"(?<=\S)<https?://[^\s<>]++>| ?<(?:mailto|tel):[^\s<>]++>")
_ARMOURED = re.compile(r"(?m)^-----BEGIN PGP MESSAGE-----")
_SIGNED_TOP = re.compile(r"(?m)^-----BEGIN PGP SIGNED MESSAGE-----\r?\n(?:Hash: .*\n)?")
_SIGNED_BOTTOM = re.compile(r"(?ms)^-----BEGIN PGP SIGNATURE-----.*?(?:-----END PGP SIGNATURE-----|\Z)")


def tidy(text: str) -> str:
    """Cleaned, without trailing spaces, runs of blank lines or what stands in for pictures."""
    visible = _PADDING.sub("", _SPACES.sub(" ", _EMBEDDED_IMAGE.sub("", clean(text))))
    lines = (line if line == "-- " else line.rstrip() for line in visible.split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip("\n")


def unflow(text: str, delete_space: bool) -> str:
    """Joins the lines that format=flowed wrapped (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.replace("\r\n", "\n").split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if depth != open_depth or content == "-- ":
            pieces.append("\n" + ">" * depth + " " * bool(depth))
        open_depth = depth if content.endswith(" ") and content != "-- " else None
        pieces.append(content[:-1] if delete_space and open_depth is not None else content)
    return "".join(pieces)[1:]


def without_armour(text: str) -> str:
    """Without the wrapping of an inline PGP signature. Raises Unreadable for inline encryption."""
    if "-----BEGIN PGP" not in text:
        return text
    if _ARMOURED.match(text.lstrip()):
        raise Unreadable(ENCRYPTED)
    inner, signed = _SIGNED_TOP.subn("", text)
    return _SIGNED_BOTTOM.sub("", inner).replace("\n- -", "\n-") if signed else text


def without_link_targets(text: str) -> str:
    """Outlook writes each link's target after its label."""
    return _LINK_TARGET.sub("", text)


def find_links(text: str) -> tuple[Link, ...]:
    urls = (match[0].rstrip(".,;:!?'*]»") for match in islice(_URL.finditer(text), MAX_LINKS))
    return tuple(Link("", url if "(" in url else url.rstrip(").")) for url in urls)
