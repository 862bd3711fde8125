"""Shortens a wording to its limit without changing what it says."""

from inboxtui.domain import MAX_WORDING
from inboxtui.extract.wording.figures import NEGATION, whole_figures
from inboxtui.text import one_line


def fitted(line: str, details: list[str], note: str) -> str:
    """What does not fit is cut from the line, but never inside a sum, and never a negation."""
    tail = "".join(f", {detail}" for detail in details) + (f" ({note})" if note else "")
    if len(line) + len(tail) <= MAX_WORDING:
        return line + tail
    if len(tail) > MAX_WORDING // 2 and details:
        return fitted(line, details[1:], note)
    return shortened(line, MAX_WORDING - len(tail)) + tail


def shortened(line: str, room: int) -> str:
    if (late := NEGATION.search(line, room // 2)) and room >= 30:
        start = _cut(line[: late.start()], room // 2)
        return f"{start} {_cut(line[late.start() :], room - len(start) - 1)}"
    return _cut(line, room)


def _cut(text: str, limit: int) -> str:
    """Ends in an ellipsis, and never inside a sum or a figure that is written in groups."""
    if len(text := text.strip()) <= limit:
        return text
    end = len(one_line(text, limit - 1).removesuffix("…"))
    for first, last in whole_figures(text):
        end = first if first < end < last else end
    return text[:end].rstrip(" ,;:") + "…"
