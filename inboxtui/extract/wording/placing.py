"""Adds to a wording whatever it takes to tell what it is about."""

import re

from inboxtui.domain import MAX_WORDING, Kind
from inboxtui.extract.likeness import stems
from inboxtui.extract.wording.phrasing import Phrasing, Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import capitalised, fitted, plain, says, trimmed
from inboxtui.text import one_line, words

_MIN_NOTE = 20
_MAX_NOTE = 70
_MIN_TITLE = 50
_AMPLE = 10
_LONGEST_DATE = 8
_FIELD = re.compile(r"(?:(?P<label>[^\W\d][\w &/-]{0,40}?)(?: ?[:|])+ )?(?P<value>(?:[^\W\d]+\.?,? ){0,2}\d.*)")
_WHEN = re.compile(r"(?i)(?:\w+ ){0,2}(?:when|date|time|window|local|когда|дата|время|wann|datum|fecha)\b.*")


def placed(kind: Kind, todo: Todo, setting: Setting, phrasing: Phrasing) -> str:
    text = fitted(capitalised(trimmed(todo.text)))
    topic = plain(setting.topic)
    sender = "" if _names_sender(text, setting) else setting.author
    is_vague, is_bland = phrasing.is_vague(text, setting), _is_bland(topic, setting, phrasing)
    if todo.background and len(text) + len(todo.background) + 3 <= MAX_WORDING:
        both = f"{todo.background}; {re.sub('[()]', '', topic)}"
        adds = is_vague and not is_bland and not stems(topic) & stems(f"{text} {todo.background}")
        return f"{text} ({both if adds and len(text) + len(both) + 3 <= MAX_WORDING else todo.background})"
    field = _FIELD.fullmatch(text) if kind is not Kind.TASK else None
    if (
        field
        and (field["label"] or (is_vague and len(words(text)) < _LONGEST_DATE))
        and not says(text, heading := _heading(setting, field) or topic)
    ):
        return _with_note(_titled(heading, field), sender if is_bland else "")
    repeats = bool(stems(text) & stems(topic))
    if kind is Kind.REMINDER and (repeats or not is_vague):
        # Everyone has a plan that renews and a trial that ends.
        return _with_note(text, sender) if is_vague or len(stems(text)) < _AMPLE else text
    if not is_vague and (repeats or is_bland or not phrasing.is_thin(text, setting)):
        # A person's request needs no signature, but "Upload a new photo" means little without the office that asks.
        return _with_note(text, sender) if setting.from_organisation and phrasing.is_thin(text, setting) else text
    matter = phrasing.subject_matter(text, setting) if is_bland and not setting.from_organisation else ""
    if matter and not says(text, matter):
        return _with_note(text, f"{topic}: {matter}" if topic and not says(matter, topic) else matter)
    if says(text, topic):
        return _with_note(text, sender)
    both = f"{sender}: {topic}"
    needs_sender = (
        sender and (is_bland or kind is not Kind.TASK or setting.from_organisation) and not says(topic, sender)
    )
    if needs_sender and (":" in topic or len(text) + len(both) + 3 > MAX_WORDING):
        return _with_note(text, sender if is_bland else topic)
    return _with_note(text, both if needs_sender else topic)


def _heading(setting: Setting, field: re.Match[str]) -> str:
    """A bare date belongs to the short line above it, as on a ticket."""
    above = plain(" ".join(setting.before[-1:]))
    return above if not field["label"] and re.fullmatch(r"[^:.,!?]{3,50}", above) else ""


def _is_bland(topic: str, setting: Setting, phrasing: Phrasing) -> bool:
    # The first word of a wording is taken for its verb.
    return phrasing.is_vague(f"See {topic}", setting)


def _titled(topic: str, field: re.Match[str]) -> str:
    """A line of a table, such as "Start: 12 March", under the mail's subject."""
    label = field["label"] or ""
    is_plain = not label or (_WHEN.fullmatch(label) and not re.search(r"(?i)\b(?:end|renewal|expir|backup)", label))
    value = field["value"] if is_plain else f"{label[0].lower()}{label[1:]} {field['value']}"
    return fitted(f"{capitalised(one_line(topic, max(MAX_WORDING - len(value) - 2, _MIN_TITLE)))}, {value}")


def _with_note(text: str, note: str) -> str:
    room = min(MAX_WORDING - len(text) - 3, _MAX_NOTE)
    if not note or room < min(len(note), _MIN_NOTE):
        return text
    return f"{text} ({one_line(re.sub(r'[()]', '', note), room)})"


def _names_sender(text: str, setting: Setting) -> bool:
    """In any case: "Кате" names Катя."""
    starts = [name[: max(len(name) - 1, 3)] for name in words(setting.author)]
    return any(
        word.startswith(start)
        for word in words(text)
        for start in starts[:1] + starts[1:] * (not setting.from_organisation)
    )
