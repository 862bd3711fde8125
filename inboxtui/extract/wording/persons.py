"""Turns a request's or a promise's verb into the form that a to-do has, where the language has such a form."""

import functools
import re
from types import ModuleType
from typing import Any

from inboxtui import lang

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LIKELY = 0.15


def as_todo(clause: str, language: str) -> str:
    """ "Пришлите акт" and "пришлю акт" both give "прислать акт". A question stays as it was put."""
    words = lang.of(language, "wording")
    leading = lang.pattern("wording", "BEFORE_A_VERB", language=language)
    rest = re.sub(rf"(?i)^(?:{leading},? )+", "", clause)
    clause = rest if rest[:1].islower() else clause
    if not hasattr(words, "DICTIONARY") or clause.endswith("?"):
        return clause
    return _WORD.sub(lambda found: _infinitive(found, words), clause)


def _infinitive(found: re.Match[str], words: ModuleType) -> str:
    """A word with a capital inside the clause is a name, whatever verb it also spells."""
    spelling = found[0]
    before = found.string[: found.start()].split()
    if before and (not spelling.islower() or before[-1].casefold() in lang.split(words.KEEPS_ITS_VERB)):
        return spelling
    if not before and len(spelling) < 3:
        return spelling
    # Not cached: a cache would keep a mail's words after the mail.
    readings = _analyser(words.DICTIONARY).parse(spelling)
    verbs = [each for each in readings if each.is_known and _is_todo_form(each.tag)]
    is_name = not spelling.islower() and any("Name" in each.tag for each in readings)
    chance = sum(each.score for each in verbs)
    return str(verbs[0].normal_form) if verbs and not is_name and chance >= (0.5 if before else _LIKELY) else spelling


def _is_todo_form(tag: Any) -> bool:
    return bool({"impr", "excl"} in tag or {"VERB", "1per", "sing", "futr"} in tag or {"VERB", "2per", "futr"} in tag)


@functools.cache
def _analyser(dictionary: str) -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer(lang=dictionary)
