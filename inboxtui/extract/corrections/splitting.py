"""Splits "Sign and return the form" into "Sign the form" and "Return the form"."""

from dataclasses import replace

from inboxtui.domain import Finding, Problem
from inboxtui.extract.corrections.changes import Situation, reworded
from inboxtui.extract.dates import find_dates
from inboxtui.extract.dates.patterns import Pattern
from inboxtui.extract.dates.relative import find_relative
from inboxtui.extract.wording.english.lexicon import VERBS

MOST_PARTS = 5

_JOINT = Pattern(r"""
    ;\s* | ,?\s+(?:and\ then|and\ also|and|then|as\ well\ as|а\ также|а\ потом|а\ затем|и|затем|und|y|et|&)\s+
      | ,\s+(?=\D)
""")
_TYPED_JOINT = Pattern(r"\s*;\s*|\s+[/|]\s+|[\"»”]\s*(?:,|and|и)\s*[\"«“]")
_PARTICLES = ("in", "out", "up", "back")
_PRONOUN = Pattern(r"\b(?:it|them|его|её|ее|их)\b")
_RUSSIAN_VERB = Pattern(r"[а-яё]{2,}(?:[аеиоуыя]ть|[йс]ти|чь|[иьй]те)(?:ся|сь)?")
_PREPOSITION = Pattern(r"\ (?:by|before|on|to|for|at|with|from|до|к|на|в|для|с|у)\ ")


def split(finding: Finding, typed_parts: str, situation: Situation) -> tuple[Finding, ...]:
    """`typed_parts` holds the owner's own wordings, if they gave any."""
    parts = [part for part in _TYPED_JOINT.regex.split(typed_parts) if part.strip()]
    if len(parts) < 2:
        parts = _parts(typed_parts or finding.text, situation)
    if len(parts) < 2:
        raise Problem("This wording has no “and” to split at. Type the parts: “split: first thing; second thing”.")
    if len(parts) > MOST_PARTS:
        raise Problem(f"A candidate splits into at most {MOST_PARTS}. Join some of the parts.")
    return tuple(with_own_date(reworded(finding, part), situation) for part in parts)


def with_own_date(finding: Finding, situation: Situation) -> Finding:
    written = next((each for each in find_dates(finding.text, situation.sent, situation.date_order) if each.day), None)
    if not written or finding.due in written.days:
        return finding
    return replace(finding, due=written.day, starts=written.starts, ends=written.ends)


def _parts(text: str, situation: Situation) -> list[str]:
    dates = [range(each.start, each.end) for each in find_dates(text, situation.sent)]
    joints = [each for each in _JOINT.regex.finditer(text) if not any(each.start() in span for span in dates)]
    before_verbs = [joint for joint in joints if _is_verb(text[joint.end() :])]
    cuts = before_verbs or joints
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    parts = [text[start:end] for start, end in zip(starts, ends, strict=True) if text[start:end].strip()]
    if len(parts) < 2:
        return parts
    whole = _share_object(parts) if before_verbs else _share_verb(parts)
    return _share_deadline(whole, situation)


def _is_verb(text: str) -> bool:
    first = text.partition(" ")[0]
    return first in VERBS or (first.islower() and bool(_RUSSIAN_VERB.whole(first)))


def _share_object(parts: list[str]) -> list[str]:
    """A verb on its own takes the last part's object, and an "it" the first part's."""
    last, first = _object(parts[-1]), _object(parts[0])
    whole = [f"{part} {last}".strip() if part.partition(" ")[2] in ("", *_PARTICLES) else part for part in parts]
    return [whole[0], *(_PRONOUN.regex.sub(lambda found: first or found[0], part, 1) for part in whole[1:])]


def _object(part: str) -> str:
    rest = part.partition(" ")[2]
    for particle in _PARTICLES:
        rest = f"{rest} ".removeprefix(f"{particle} ").strip()
    return _PREPOSITION.regex.split(f" {rest}")[0].strip()


def _share_verb(parts: list[str]) -> list[str]:
    """ "Send Dana the lease and the keys" repeats all that comes before "the"; otherwise the verb alone is repeated."""
    opening = parts[0].split()
    whole = [parts[0]]
    for part in parts[1:]:
        first = part.partition(" ")[0]
        shared = opening.index(first, 1) if first in opening[1:] else 1 + ("".join(opening[1:2]) in _PARTICLES)
        whole.append(" ".join([*opening[:shared], part]))
    return whole


def _share_deadline(parts: list[str], situation: Situation) -> list[str]:
    """Neither "by Friday" nor an unsettled 03/04 is in the due date, so each part keeps it in its wording."""
    unsettled = [each for each in find_dates(parts[-1], situation.sent, situation.date_order) if each.choices]
    said = find_relative(parts[-1], situation.sent) or next(iter(unsettled), None)
    lead = list(_PREPOSITION.regex.finditer(parts[-1], 0, said.start)) if said else []
    if not said or not lead or said.end < len(parts[-1]):
        return parts
    phrase = parts[-1][lead[-1].start() :]
    return [
        part if find_relative(part, situation.sent) or find_dates(part, situation.sent) else part + phrase
        for part in parts
    ]
