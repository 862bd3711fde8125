"""The line, sentence and table column around a place in a text. Each look is bounded, whatever the text's size."""

import re

Span = tuple[int, int]

NEARBY = 300
"""How far, in characters, one sentence may be from another that it is about."""
_REACH = 400
_FIELD_NAME = re.compile(r"[^\n.!?]{2,40}(?:[:|\t—–\n]| - |  )[\s*|]*(?:(?:до|by|on|bis) )?")
_CELL_BORDER = re.compile(r" ?\| ?|\t+| {2,}")
_RULE = re.compile(r"[-=|:+ ]*")
_SENTENCE_END = re.compile(
    r"(?<!\b[A-ZА-Я][a-zа-я])(?<!\b\w)(?<!\bул)[.!?]\s+(?=[A-ZА-ЯЁÀ-Ü¿¡«])|\n\s*\n|\n(?=[-*•] |[^\n:.]{2,30}: )"
)


def line_around(text: str, position: int) -> tuple[int, int]:
    floor, ceiling = max(0, position - _REACH), min(len(text), position + _REACH)
    end = text.find("\n", position, ceiling)
    return max(floor, text.rfind("\n", floor, position) + 1), ceiling if end < 0 else end


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    floor, ceiling = max(0, start - _REACH), min(len(text), end + _REACH)
    opening = max(
        (each.end() for each in _SENTENCE_END.finditer(text, floor, start + 40) if each.end() <= start), default=floor
    )
    closing = _SENTENCE_END.search(text, end, ceiling)
    return opening, closing.start() if closing else ceiling


def column_heading(text: str, position: int) -> str:
    """The heading above this cell of a table, or an empty string."""
    start, end = line_around(text, position)
    row = _cells(text[start:end])
    if len(row) < 2:
        return ""
    column = len(_cells(text[start:position] + "x")) - 1
    for line in reversed(text[max(0, start - 3 * _REACH) : start].splitlines()[-12:]):
        if _RULE.fullmatch(line):
            continue
        cells = _cells(line)
        if len(cells) < 2 or cells[0].endswith(":"):
            break
        if not any(character.isdigit() for character in line):
            # A heading may span two columns, such as a date's and its time's.
            return cells[min(column if len(cells) >= len(row) else column // 2, len(cells) - 1)]
    return ""


def is_labelled(text: str, start: int, end: int) -> bool:
    """Whether this span stands as a field's value, and not in a sentence."""
    opening, closing = line_around(text, start)
    lead = text[opening:start]
    if not lead.strip(" *|"):
        above = text[max(0, opening - 60) : opening].rstrip().rpartition("\n")[2]
        lead = f"{above}\n"
    short_line = len(lead.split()) <= 3 and not text[end:closing].strip()
    last_field = lead[lead.rstrip(" |").rfind("|") + 1 :]
    return bool(short_line or _FIELD_NAME.fullmatch(last_field) or column_heading(text, start))


def _cells(line: str) -> list[str]:
    return [cell for cell in _CELL_BORDER.split(line.strip()) if cell]
