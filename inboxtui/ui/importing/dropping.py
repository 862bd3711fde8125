"""A file dropped on a terminal arrives as pasted text: its path, quoted in that terminal's own way."""

import os
import re
import shlex
from urllib.parse import unquote

_MAX_LENGTH = 200_000
_WINDOWS_ROOT = r"(?:[A-Za-z]:[\\/]|\\\\\w)"
_WINDOWS_PATH = re.compile(rf"\"({_WINDOWS_ROOT}[^\"]*+)\"|'({_WINDOWS_ROOT}[^']*+)'|({_WINDOWS_ROOT}\S*+)")
_ROOTED = re.compile(rf"/[^/\s*]|~/|file:/|{_WINDOWS_ROOT}")
_FILE_URL = re.compile(r"file:(?://[^/]*)?(?:/(?=[A-Za-z]:))?(.*)", re.DOTALL)
_HAS_EXTENSION = re.compile(r"\.\w{1,6}$")
_MAIL_SUFFIXES = (".eml", ".emlx", ".msg", ".mbox", ".mbx", ".mht", ".mhtml", ".htm", ".html", ".vtt", ".srt")


def dropped_paths(text: str) -> list[str]:
    """The paths, if the text is nothing else. They need not exist here."""
    if len(text) > _MAX_LENGTH or "\0" in text:
        return []
    lines = [_paths_in(line.strip()) for line in re.split(r"[\r\n]+", text.strip())]
    return list(dict.fromkeys(path for line in lines for path in line)) if all(lines) else []


def is_drop(text: str) -> bool:
    """Whether to take this paste from a text field, which may well be asking for a path."""
    paths = dropped_paths(text)
    quoted_by_terminal = paths != [os.path.expanduser(text.strip())] or text.endswith(" ")
    return bool(paths) and all(
        path.lower().endswith(_MAIL_SUFFIXES) or (quoted_by_terminal and path.lower().endswith(".txt"))
        for path in paths
    )


def is_windows_path(path: str) -> bool:
    return bool(re.match(_WINDOWS_ROOT, path))


def _paths_in(line: str) -> list[str]:
    if _ROOTED.match(line) and os.path.exists(whole := _local(line)):
        return [whole]
    if not _WINDOWS_PATH.sub("", line).strip():
        return ["".join(groups) for groups in _WINDOWS_PATH.findall(line)]
    try:
        words = shlex.split(line)
    except ValueError:
        words = []
    if words and all(_ROOTED.match(word) for word in words):
        return [_local(word) for word in words]
    # Some terminals quote nothing.
    pieces = re.split(r" (?=/[^/\s])", line)
    if all(_ROOTED.match(piece) and _HAS_EXTENSION.search(piece) for piece in pieces):
        return [_local(piece) for piece in pieces]
    return []


def _local(word: str) -> str:
    url = _FILE_URL.match(word)
    return unquote(url[1], errors="surrogateescape").replace("\0", "") if url else os.path.expanduser(word)
