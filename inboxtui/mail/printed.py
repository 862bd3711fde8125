"""Headers as a mail program prints them: above a forward, a quoted mail, or a mail saved as text or HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from inboxtui.mail.phrases import LABELS

_MAX_LINES = 40
_LABELLED = re.compile(r"\s{0,8}\*{0,2}([^\W\d][\w ()-]{0,20}?) ?\*{0,2}[:：]\*{0,2}(?!//)(.*)")
_RUN_ON_LABEL = re.compile(
    "(?<=\\S)(?=(?:"
    + "|".join(re.escape(spelt) for label in LABELS for spelt in (label.capitalize(), label.upper()))
    + ") ?: )(?<![A-ZА-Я])"
)


@dataclass(frozen=True, slots=True)
class PrintedHeaders:
    values: dict[str, str]
    """By English name in lower case: from, to, cc, date and subject."""
    end: int
    """The first line after them."""

    @property
    def is_convincing(self) -> bool:
        """A timetable has From, To and Date as well, but names no mailbox and no subject."""
        sender = self.values.get("from")
        if sender is None:
            return False
        return ("subject" in self.values and len(self.values) >= 3) or ("@" in sender and len(self.values) >= 2)


def label_of(line: str) -> tuple[str, str] | None:
    """A header line's English name and its value."""
    match = _LABELLED.match(line)
    name = match and LABELS.get(match[1].lower())
    return (name, match[2].strip()) if match and name else None


def read_printed(lines: Sequence[str], start: int) -> PrintedHeaders:
    """The headers that begin at this line. There may be none."""
    values: dict[str, str] = {}
    end, last = start, ""
    window = lines[start : start + _MAX_LINES]
    for number, line in enumerate(window):
        labelled = label_of(line)
        # Some programs put each header in a paragraph of its own, but "Date:" after all of them is the mail's text.
        after_gap = start + number > end
        if labelled and labelled[0] not in values and not (after_gap and {"from", "date", "subject"} <= values.keys()):
            last = labelled[0]
            if last != "other":
                values[last] = labelled[1]
        elif not line.strip():
            continue
        elif last and not after_gap and _continues(values.get(last), window[number : number + 6]):
            if last != "other":
                values[last] = f"{values[last]} {line.strip()}".strip()
        else:
            break
        end = start + number + 1
    return PrintedHeaders(values, end)


def split_run_on(headers: str) -> list[str]:
    """One line for each of the headers that were written with nothing between them."""
    return _RUN_ON_LABEL.split(headers)


def _continues(value: str | None, lines: Sequence[str]) -> bool:
    """Whether the first line is the rest of a wrapped header, or a value in the table cell after its label."""
    if label_of(lines[0]):
        return False
    for line in lines[1:]:
        if not line.strip():
            break
        if label_of(line):
            return True
    return value is not None and "@" in lines[0] and value.endswith((",", ";", "<"))
