"""todo.txt"""

import re
from datetime import date

from inboxtui.sinks.base import Item
from inboxtui.sinks.lines import LineFile, tag

_PROJECT_OR_CONTEXT = re.compile(r"(?<!\S)[+@]+")
_TIME_OR_URL = re.compile(r"\W*(\d{1,2}:\d\d(\W+\d{1,2}:\d\d)?([ap]\.?m)?\W*|https?://[^\s:]+)", re.IGNORECASE)
_INNER_COLON = re.compile(r"(?<=\S):(?=\S)")
_DONE = re.compile(r"x (\d{4}-\d\d-\d\d )?")
_PRIORITY = re.compile(r"\(([A-Z])\) ")
_KEPT_PRIORITY = re.compile(r" pri:([A-Z])(?!\S)")


class TodoTxt(LineFile):
    def line(self, item: Item) -> str:
        return todo_line(item)

    def marked(self, line: str, done: date | None) -> str:
        if prefix := _DONE.match(line):
            line = line[prefix.end() :]
            if kept := _KEPT_PRIORITY.search(line):
                line = f"({kept[1]}) {line[: kept.start()]}{line[kept.end() :]}"
        if done is None:
            return line
        # A completed line has no place for a priority; the format suggests a tag.
        if priority := _PRIORITY.match(line):
            line = f"{line[priority.end() :]} pri:{priority[1]}"
        return f"x {done} {line}"


def todo_line(item: Item) -> str:
    # The creation date comes first, so a wording that starts with "x " or "(A)" is only a wording.
    done = f"x {item.done} " if item.done else ""
    due = f" due:{item.day}" if item.day else ""
    return f"{done}{item.created} {_as_text(item.sentence)}{due} {tag(item.uid)}"


def _as_text(wording: str) -> str:
    """The format has no escapes: a sign is parted from its word, and a tag's colon becomes a ratio sign."""
    words = (word if _TIME_OR_URL.fullmatch(word) else _INNER_COLON.sub("\u2236", word) for word in wording.split())
    parted = _PROJECT_OR_CONTEXT.sub(lambda signs: f"{' '.join(signs[0])} ", " ".join(words))
    return " ".join(parted.split())
