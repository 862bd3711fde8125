"""What a mail program prints above an older or a saved mail: its headers, or a line that introduces it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from inboxtui import lang
from inboxtui.mail import phrases
from inboxtui.mail.phrases import LABELS

_MAX_LINES = 40
_LABELLED = re.compile(r"\s{0,8}\*{0,2}([^\W\d][\w ()-]{0,20}?) ?\*{0,2}[:：]\*{0,2}(?!//)(.*)")
_RUN_ON_LABEL = re.compile(
    "(?<=\\S)(?=(?:"
    + "|".join(re.escape(spelt) for label in LABELS for spelt in (label.capitalize(), label.upper()))
    + f") ?: )(?<![{lang.capitals()}])"
)
_MAX_LINE = 400
_MAX_RUN_ON = 4_000
_ATTRIBUTION_ENDS = (":", ">", "：", *lang.phrases("mail", "WROTE_WITHOUT_COLON"))
_WHEN_OR_WHO = re.compile(r"\d[:./]\d\d|\b(?:19|20)\d\d\b|\S@\S")
# Russian clients and older Gmail use no verb: "12.03.2026, 10:15, "Anna" <anna@example.org>:"
_VERBLESS = re.compile(r"(?=.*\d:\d\d)(?=.*\d{4}).*@[^\s@]+[>)](?: [^\s@]+){0,2} ?:$|\d{4}/\d+/\d+ .*@[^\s@]+>$")
_ANY_VERB = re.compile(rf"(?i){lang.pattern('mail', 'BEFORE_DATE')} .*\d{{4}}.*@[^\s@]+[>)] [^\s@]+ ?:$")
_GROUPWISE = re.compile(r">+ .*\d:\d\d.* >>>$")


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
    name = match and LABELS.get(match[1].lower().removesuffix(" (cc)"))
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


class OpeningForm(Enum):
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
    form: OpeningForm
    subject: str = ""
    sender: str = ""
    recipients: str = ""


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
        subject, sender, recipients = (printed.values.get(name, "") for name in ("subject", "from", "to"))
        return Opening(printed.end, OpeningForm.HEADERS, subject, sender, recipients)
    attribution_end = _end_of_attribution(lines, number)
    return Opening(attribution_end, OpeningForm.ATTRIBUTION) if attribution_end else None


def is_undated_attribution(line: str) -> bool:
    """Only a quote under it tells "Anna wrote:" from a sentence of the mail."""
    if len(line.split()) > 8 or not line.endswith(":"):
        return False
    return bool(phrases.WROTE.search(line) or phrases.QUOTING.match(line))


def _divider(line: str) -> OpeningForm | None:
    if len(line) > _MAX_LINE:
        return None
    if phrases.FORWARD_DIVIDER.match(line):
        return OpeningForm.FORWARD
    return OpeningForm.ORIGINAL if phrases.ORIGINAL_DIVIDER.match(line) else None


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
    if not line.endswith(_ATTRIBUTION_ENDS):
        return False
    has_shape = any(shape.match(line) for shape in (_VERBLESS, _ANY_VERB, _GROUPWISE))
    return has_shape or bool(phrases.WROTE.search(line) and _WHEN_OR_WHO.search(line))
