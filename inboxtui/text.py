"""Makes outside text safe to show. Every such string is cleaned once, where it enters the program."""

import re
import unicodedata

REASON = " · "
"""In a wording, it stands between the request and the subject that says why."""

_ESCAPE_SEQUENCES = re.compile(r"\x1b\[[0-?]{0,32}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)")
_LINE_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Controls, bidi overrides, invisible padding and lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\u3164\ud800-\udfff\ufeff\uffa0]"
)
# Arabic and Indic scripts and emoji need joiners. Elsewhere they pad a preview line, or keep a date from being linked.
# The class is written by what it leaves out, since compiling one takes a step for each character named.
_IDLE_JOINERS = re.compile("(?<![^\x00-\u05ff\u1e00-\u218f])[\u200c\u200d]++")
_WORD = re.compile(r"\w+")


def clean(text: str) -> str:
    """The text with nothing that a terminal would obey. Line feeds and tabs stay."""
    if text.isascii() and text.isprintable():
        return text
    visible = _INVISIBLE.sub("", _LINE_BREAKS.sub("\n", _ESCAPE_SEQUENCES.sub("", text)))
    return unicodedata.normalize("NFC", _IDLE_JOINERS.sub("", visible))


def one_line(text: str, limit: int | None = None) -> str:
    """The text cleaned and on one line, cut at a word with an ellipsis if it is longer than `limit`."""
    line = " ".join(clean(text).split())
    if limit is None or len(line) <= limit:
        return line
    whole_words = line[:limit].rpartition(" ")[0]
    return (whole_words if len(whole_words) > limit // 2 else line[: limit - 1]).rstrip(" ,;:") + "…"


def fold(text: str) -> str:
    """The text as it is compared: in lower case, and without the dots that most writers leave off "ё"."""
    return text.casefold().replace("ё", "е")


def words(text: str) -> list[str]:
    """The text's words and numbers, in lower case."""
    return _WORD.findall(fold(text))


def plural(count: int, noun: str) -> str:
    """A count with its English noun: "1 mail", "2,000 mails"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bare_request(wording: str) -> str:
    """A wording without its bracket and its reason, which differ between the mails about one matter."""
    return split_note(wording)[0].partition(REASON)[0]


def split_note(wording: str) -> tuple[str, str]:
    """A wording's request, and what the bracket at its end holds, if it has one."""
    note = re.search(r" \(([^()]+)\)$", wording)
    return (wording[: note.start()], note[1]) if note else (wording, "")
