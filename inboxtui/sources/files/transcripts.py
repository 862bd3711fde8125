"""Meeting transcripts: plain text, WebVTT and SRT, with or without speakers."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from inboxtui.domain import Turn
from inboxtui.text import clean

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm]\b)?"
_STAMP = rf"[\[(]?{_CLOCK}(?: ?[-–] ?{_CLOCK})?[\])]?"
_NAME = r"[^\W\d_][\w.'’-]{0,30}(?:,? [\w.'’-]{1,30}){0,3}?(?: \([^()\d]{1,40}\))?"
_CUE_TIMING = re.compile(r"(?m)^ *\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d+)? *--> *\d")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)++")
_VOICE = re.compile(r"<v(?:\.[\w.]{1,60})?\s([^<>]{1,100})>")
_MARKUP = re.compile(r"</?(?:[cibuv]|ruby|rt|lang|font)\b[^<>]{0,200}>|<[\d:.]{1,15}>|\{\\[^{}]{0,40}\}")
_LEADING_STAMP = re.compile(
    rf"(?:[\[(]{_CLOCK}(?: ?(?:-->|[-–]) ?{_CLOCK})?[\])]|\d\d?:\d\d:\d\d\S{{0,4}}|{_CLOCK}$)[ |–-]*"
)
_INLINE = re.compile(
    rf"(?:>> |- )?(?:{_STAMP}[ –-]+)?\**(?:\[({_NAME})\]:?|({_NAME})\**(?: {_STAMP})? ?:\**)(?: |$)(.*)"
)
# Teams, Otter and Zoom put the name and the time on a line above the words.
_HEADING = re.compile(rf"(?:\[({_NAME})\]|({_NAME}))[ |•·–-]+{_STAMP}$")
_NOT_SPEAKERS = {"note", "notes", "action", "action item", "action items", "todo", "to do", "agenda", "date", "time"}
_NOT_SPEAKERS |= {"subject", "title", "topic", "attendees", "participants", "present", "location", "deadline", "due"}
_NOT_SPEAKERS |= {"meeting", "summary", "next steps", "decision", "reminder", "update", "ps", "p.s.", "transcript"}
_NOT_SPEAKERS |= {"дата", "тема", "участники", "повестка", "срок", "итоги", "datum", "thema", "teilnehmer", "fecha"}


def is_subtitles(text: str) -> bool:
    """WebVTT or SRT, which can be nothing but a transcript."""
    return text.lstrip("\ufeff \r\n").startswith("WEBVTT") or bool(_CUE_TIMING.search(text, 0, 200))


def read_transcript(text: str) -> list[Turn]:
    """Consecutive lines and cues of one speaker are one turn, since a sentence often runs across them."""
    text = _BLANK_LINES.sub("\n\n", clean(text))
    subtitles = is_subtitles(text)
    lines = list(_cue_lines(text) if subtitles else (" ".join(line.split()) for line in text.split("\n")))
    parsed = [_speech(line) for line in lines]
    # "One more thing: …" looks like a name too. A speaker is capitalised like one, or speaks again and again.
    times = Counter(name for name, _ in parsed if name)
    speakers = {name for name, count in times.items() if _is_name(name) or (count > 2 and len(name.split()) < 3)}
    speakers -= {name for name in speakers if name.lower() in _NOT_SPEAKERS}
    spoken: list[tuple[str, str]] = []
    speaker = ""
    for line, (name, words) in zip(lines, parsed, strict=True):
        if name in speakers:
            speaker = name
        spoken.append((speaker, words if name in speakers else _unstamped(line)))
    turns = (Turn(name, _joined([words for _, words in run])) for name, run in groupby(spoken, lambda said: said[0]))
    return [turn for turn in turns if turn.text]


def _cue_lines(text: str) -> Iterator[str]:
    lines = [line.strip() for line in text.split("\n")]
    in_cue, last = False, ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if _CUE_TIMING.match(line):
            in_cue = True
        elif not line or (line.isdigit() and _CUE_TIMING.match(following)):
            in_cue = False
        elif in_cue:
            for said in html.unescape(_MARKUP.sub("", _VOICE.sub(r"\n[\1] ", line))).split("\n"):
                said = " ".join(said.split())
                # Rolling captions repeat the line before.
                if said and said != last:
                    yield said
                    last = said


def _speech(line: str) -> tuple[str, str]:
    """What may be a speaker's name, and the words after it."""
    if len(line) < 120 and (heading := _HEADING.match(line)) and _is_name(name := heading[1] or heading[2]):
        return name, ""
    if inline := _INLINE.match(_unstamped(line)):
        return inline[1] or inline[2], inline[3]
    return "", line


def _unstamped(line: str) -> str:
    return line[stamp.end() :] if (stamp := _LEADING_STAMP.match(line)) else line


def _is_name(name: str) -> bool:
    parts = name.partition(" (")[0].split()
    return not parts[0][0].islower() and not parts[-1][0].islower()


def _joined(lines: list[str]) -> str:
    """Paragraphs and list items stay apart. Other line ends are only wrapping."""
    pieces: list[str] = []
    after_gap = False
    for line in lines:
        if line and pieces:
            pieces.append("\n\n" if after_gap and not line[0].islower() else "\n" if line[0] in "-*•" else " ")
        pieces += [line] if line else []
        after_gap = not line
    return "".join(pieces)
