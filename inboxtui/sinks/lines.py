"""A text file with one item a line, among lines that are the owner's."""

from abc import ABC, abstractmethod
from dataclasses import replace
from datetime import date
from pathlib import Path

from inboxtui.sinks import files
from inboxtui.sinks.base import Found, Item, ItemRefused


def tag(uid: str) -> str:
    return f"inboxtui:{uid.replace('-', '')[:12]}"


class LineFile(ABC):
    def __init__(self, path: Path) -> None:
        self._path = path

    @abstractmethod
    def line(self, item: Item) -> str: ...

    @abstractmethod
    def marked(self, line: str, done: date | None) -> str:
        """The line as completed on that day, or as open."""

    def content(self, item: Item) -> str:
        return self.line(replace(item, done=None))

    def find(self, uid: str) -> Found | None:
        text = files.read(self._path)
        if (span := _span(text, uid)) is None:
            return None
        raw = text[slice(*span)]
        line = raw.rstrip()
        reopened = self.marked(line, None)
        return Found(uid, reopened, reopened != line, raw)

    def write(self, item: Item, over: Found | None) -> None:
        if over:
            return self._replace(over, self.line(item))
        text = files.read(self._path)
        ending = "\r\n" if "\r\n" in text else "\n"
        unfinished = text.lstrip("\ufeff") and not text.endswith("\n")
        return files.append(self._path, f"{ending if unfinished else ''}{self.line(item)}{ending}")

    def mark(self, found: Found, done: date | None) -> None:
        self._replace(found, self.marked(found.raw.rstrip(), done))

    def remove(self, found: Found) -> None:
        self._replace(found, None)

    def check(self) -> str:
        files.read(self._path)
        files.check_folder(self._path.resolve().parent)
        if not self._path.exists():
            return f"{self._path} (to be created)"
        files.check_writable(self._path)
        return str(self._path)

    def close(self) -> None:  # noqa: B027
        """No file is held open between calls."""

    def _replace(self, found: Found, line: str | None) -> None:
        text = files.read(self._path)
        start, end = _span(text, found.uid) or (0, 0)
        if text[start:end] != found.raw:
            raise ItemRefused.changed_meanwhile()
        new = "" if line is None else line + found.raw[len(found.raw.rstrip("\r\n")) :]
        files.swap(self._path, text, text[:start] + new + text[end:])


def _span(text: str, uid: str) -> tuple[int, int] | None:
    """Where the item's line is, with its ending and without a byte order mark."""
    position = text.find(tag(uid))
    if position < 0:
        return None
    start = text.rfind("\n", 0, position) + 1 or int(text.startswith("\ufeff"))
    return start, text.find("\n", position) + 1 or len(text)
