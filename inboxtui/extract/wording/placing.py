"""Adds to a wording whatever it takes to tell what it is about."""

import re

from inboxtui.domain import MAX_WORDING, Kind
from inboxtui.extract.likeness import stems
from inboxtui.extract.wording.phrasing import Phrasing, Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import capitalised, fitted, plain, says, trimmed
from inboxtui.text import one_line, words

_MIN_NOTE = 20
_MAX_NOTE = 60
_MIN_TITLE = 50
_FIELD = re.compile(r"(?:(?P<label>[^\W\d][\w &/-]{0,40}?)(?: ?[:|])+ )?(?P<value>(?:[^\W\d]+\.?,? ){0,2}\d.*)")
_WHEN = re.compile(r"(?i)(?:\w+ ){0,2}(?:when|date|time|window|local|когда|дата|время|wann|datum|fecha)\b.*")


def placed(kind: Kind, todo: Todo, setting: Setting, phrasing: Phrasing) -> str:
    text = fitted(capitalised(trimmed(todo.text)))
    topic = plain(setting.topic) or phrasing.subject_matter(setting)
    sender = "" if _names_sender(text, setting) else setting.author
    if todo.background and len(text) + len(todo.background) + 3 <= MAX_WORDING:
        return f"{text} ({todo.background})"
    field = _FIELD.fullmatch(text) if kind is not Kind.TASK and not says(text, topic) else None
    if field and (field["label"] or phrasing.is_vague(text, setting)):
        text = _titled(topic, field)
        return _with_note(text, sender) if _is_bland(topic, setting, phrasing) else text
    if not phrasing.is_vague(text, setting):
        if kind is Kind.REMINDER:
            # Everyone has a plan that renews and a trial that ends.
            return _with_note(text, sender) if len(stems(text)) < 10 else text
        is_news = (
            kind is Kind.TASK
            and setting.topic
            and not stems(text) & stems(topic)
            and not _is_bland(topic, setting, phrasing)
        )
        is_anonymous = sender == setting.author
        return _with_note(text, topic) if is_news and is_anonymous and phrasing.is_thin(text, setting) else text
    if says(text, topic) or (kind is Kind.REMINDER and stems(text) & stems(topic)):
        return _with_note(text, sender)
    if _is_bland(topic, setting, phrasing) and kind is Kind.TASK:
        topic = phrasing.subject_matter(setting) or topic
    both = f"{sender}: {topic}"
    has_room = len(text) + len(both) + 3 <= MAX_WORDING
    needs_sender = _is_bland(topic, setting, phrasing) or kind is not Kind.TASK
    return _with_note(text, both if sender and has_room and needs_sender and not says(topic, sender) else topic)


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
