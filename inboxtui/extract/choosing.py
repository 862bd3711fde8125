"""From a mail's spotted sentences to the few distinct things that it asks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from inboxtui.domain import MAX_CANDIDATES, Kind
from inboxtui.extract.dates import Schedule
from inboxtui.extract.likeness import overlap, stems

_SAME_WORDS = 0.6
_SURE = 0.8
_AMOUNT = re.compile(r"[$€£₽]\s?\d|\d\s?(?:[$€£₽]|руб|р\.|eur|usd|gbp|dollars|pounds)", re.IGNORECASE)
_FIELD = re.compile(r"[^.!?]{1,45}?(?::\s|\s\|\s)")
_APPENDAGE = re.compile(
    r"(?i)(?:(?:verify|confirm|review|update|renew|reset|accept|approve|submit|complete|pay|view|open|begin|start|choose"
    r"|подтвердить|обновить|продлить|оплатить|перейти|открыть|согласовать|пополнить|пройти)(?: [^\W\d]+){0,2}"
    r"|(?:deadline|due(?: date| by)?|(?:крайний )?срок(?: \w+)?): .{3,40})"
)


@dataclass(frozen=True, slots=True)
class Spotted:
    index: int
    """Among the mail's sentences."""
    text: str
    kind: Kind
    confidence: float
    schedule: Schedule
    is_subject: bool = False
    is_payment: bool = False
    is_remark: bool = False
    """It was taken for a task, but has the shape of no request or question."""


def choose(spotted: Iterable[Spotted]) -> list[Spotted]:
    """At most three, in the mail's order. A mail often says one thing in its subject, a sentence and a table."""
    kept: list[Spotted] = []
    for spot in sorted(spotted, key=_telling, reverse=True):
        twin = next((index for index, other in enumerate(kept) if _says_the_same(other, spot)), None)
        if twin is None:
            kept.append(spot)
        else:
            kept[twin] = _joined(kept[twin], spot)
    deadlines = {spot.schedule.due for spot in kept if spot.kind is not Kind.REMINDER}
    kept = [spot for spot in kept if spot.kind is not Kind.REMINDER or spot.schedule.due not in deadlines]
    best = sorted(kept, key=lambda spot: spot.confidence + 0.2 * bool(spot.schedule.due), reverse=True)
    return sorted(best[:MAX_CANDIDATES], key=lambda spot: spot.index)


def _telling(spot: Spotted) -> tuple[float, ...]:
    """Of several sentences about one thing, the one that says most is worded."""
    if spot.kind is Kind.EVENT:
        # Its first sentence names an event, or else the subject does; later ones give the details.
        return not _is_field(spot.text) and not spot.is_subject, -spot.index
    names_amount = spot.is_payment and bool(_AMOUNT.search(spot.text))
    is_prose = not _is_field(spot.text) and not _is_appendage(spot.text)
    return not spot.is_subject, not spot.is_remark, names_amount, is_prose, len(stems(spot.text)) > 1, spot.confidence


def _says_the_same(kept: Spotted, spot: Spotted) -> bool:
    if kept.kind is not spot.kind:
        # "Doctor's appointment" above an appointment names it, and asks nothing more.
        return spot.is_subject and spot.confidence < _SURE
    if spot.is_subject or (spot.kind is Kind.EVENT and _is_field(spot.text)):
        return True
    if spot.is_remark and spot.confidence < _SURE:
        return True
    if kept.schedule.due and spot.schedule.due and kept.schedule.due != spot.schedule.due:
        last_day = kept.schedule.ends.date() if kept.schedule.ends else kept.schedule.due
        return kept.schedule.due <= spot.schedule.due <= last_day
    if spot.kind in (Kind.EVENT, Kind.REMINDER) or (kept.is_payment and spot.is_payment):
        return True
    if spot.is_remark:
        # Round a request stand its reasons and consequences, which are no tasks of their own.
        return not (spot.is_payment and _AMOUNT.search(spot.text))
    # "Let me know" after a question is that question again.
    is_bare = spot.kind is Kind.TASK and stems(spot.text) <= stems("know thoughts think advise asap thanks")
    return is_bare or _is_appendage(spot.text) or overlap(kept.text, spot.text) >= _SAME_WORDS


def _joined(kept: Spotted, twin: Spotted) -> Spotted:
    if kept.kind is not twin.kind:
        return kept
    ours, theirs = kept.schedule, twin.schedule
    adds_time = theirs.due == ours.due and theirs.starts and not ours.starts
    schedule = theirs if adds_time or (theirs.due and not ours.due) else ours
    return replace(kept, confidence=max(kept.confidence, twin.confidence), schedule=schedule)


def _is_appendage(text: str) -> bool:
    """Whether it is a button or a deadline's line, which belong to a request made elsewhere in the mail."""
    return bool(_APPENDAGE.fullmatch(text))


def _is_field(text: str) -> bool:
    """Whether it is a label with its value, or a table's row."""
    return bool(_FIELD.match(text)) and len(text) < 100
