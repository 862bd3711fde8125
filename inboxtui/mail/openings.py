"""The lines with which a mail program introduces an older mail."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from inboxtui.mail import phrases
from inboxtui.mail.printed import label_of, read_printed, split_run_on

_MAX_LINE = 400
_MAX_RUN_ON = 4_000
_WHEN_OR_WHO = re.compile(r"\d[:./]\d\d|\b(?:19|20)\d\d\b|\S@\S")
# Russian clients and older Gmail use no verb: "12.03.2026, 10:15, "Anna" <anna@example.org>:"
_VERBLESS = re.compile(r"(?=.*\d:\d\d)(?=.*\d{4}).*@[^\s@]+[>)] ?:$|\d{4}/\d+/\d+ .*@[^\s@]+>$")


class Form(Enum):
    FORWARD = auto()
    """A divider that says "Forwarded message"."""
    ORIGINAL = auto()
    """A divider that says "Original Message", which replies and forwards share."""
    HEADERS = auto()
    """Printed headers with no divider."""
    ATTRIBUTION = auto()
    """A line such as "On Monday, Anna wrote:"."""


@dataclass(frozen=True, slots=True)
class Opening:
    end: int
    """The first line after it."""
    form: Form
    subject: str = ""


def opening_at(lines: list[str], number: int) -> Opening | None:
    """`lines` are without their quote marks."""
    line = lines[number].strip()
    if not line or len(line) > _MAX_RUN_ON:
        return None
    if (run_on := phrases.RUN_ON_DIVIDER.match(line)) and (form := _divider(run_on[1])):
        printed = read_printed(split_run_on(run_on[2]), 0)
        return Opening(number + 1, form, printed.values.get("subject", ""))
    if form := _divider(line):
        printed = read_printed(lines, number + 1)
        end = printed.end if printed.values else _end_of_attribution(lines, number + 1) or number + 1
        return Opening(end, form, printed.values.get("subject", ""))
    if label_of(line) and (printed := read_printed(lines, number)).is_convincing:
        return Opening(printed.end, Form.HEADERS, printed.values.get("subject", ""))
    attribution_end = _end_of_attribution(lines, number)
    return Opening(attribution_end, Form.ATTRIBUTION) if attribution_end else None


def is_undated_attribution(line: str) -> bool:
    """Only a quote under it tells "Anna wrote:" from a sentence of the mail."""
    if len(line.split()) > 8 or not line.endswith(":"):
        return False
    return bool(phrases.WROTE.search(line)) or line.startswith(("Quoting ", "Zitat von ", "Цитирую "))


def _divider(line: str) -> Form | None:
    if len(line) > _MAX_LINE:
        return None
    if phrases.FORWARD_DIVIDER.match(line):
        return Form.FORWARD
    return Form.ORIGINAL if phrases.ORIGINAL_DIVIDER.match(line) else None


def _end_of_attribution(lines: list[str], number: int) -> int | None:
    """Where an "On Monday, Anna wrote:" that starts here ends. It may be wrapped over three lines."""
    joined = ""
    for end, line in enumerate(lines[number : number + 3], number + 1):
        joined = f"{joined} {line.strip()}".strip(" -")
        if not line.strip() or len(joined) > _MAX_LINE:
            return None
        if _is_attribution(joined):
            # The line above an attribution may start with "On" too.
            return None if end > number + 1 and _starts_attribution(lines[number + 1 : end]) else end
        if not phrases.ATTRIBUTION_START.match(joined) or not any(map(str.isdigit, joined)):
            return None
    return None


def _starts_attribution(lines: list[str]) -> bool:
    joined = " ".join(line.strip() for line in lines)
    return bool(phrases.ATTRIBUTION_START.match(joined)) and _is_attribution(joined)


def _is_attribution(line: str) -> bool:
    if not line.endswith((":", ">", "：", "wrote", "wrote...")):
        return False
    return bool((phrases.WROTE.search(line) and _WHEN_OR_WHO.search(line)) or _VERBLESS.match(line))
