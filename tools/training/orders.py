"""Labels a row's marked words as an order or a report, by their grammar. Where that is in doubt there is no label."""

import functools
import re
from pathlib import Path

import pymorphy3

from inboxtui import lang
from inboxtui.text import words

_OPENERS = Path(__file__).parents[1] / "labels" / "openers.txt"
_ASKING = re.compile(r"\b(?:bitten?|um|können|kannst|müssen|musst|sollten|könntest|könnten)\b", re.IGNORECASE)
_POLITE = re.compile(r"\b(?:[Bb]itte|Sie|favor|[Vv]euillez|\w+ez)\b")
_INFINITIVE = re.compile(r"\w{2,}(?:[aei]r(?:l[oa]s?|se|nos|te|me)?|[dt]re|aire|ire)")
_PRONOUNS = frozenset(words("le la les l en y nous vous te me m lui"))
_GERMAN_FINITE = frozenset(words("ist sind hat haben wird werden wurde wurden muss müssen liegt wartet fehlt steht"))


def is_an_order(lead_in: str, said: str, language: str, *, is_marked: bool) -> bool | None:
    """`lead_in` is the sentence up to the words. Words that a writer marked are likelier an order than others are."""
    spelled = words(said)
    if not spelled or language not in ("en", "ru", "de", "es", "fr"):
        return None
    if said.endswith("?") and _opens_a_clause(lead_in):
        return False if is_marked else None
    first, second, *_ = *spelled, ""
    if language == "ru":
        tags = [_analyser().parse(word)[0].tag for word in spelled[:3]]
        return any("INFN" in tag or "impr" in tag or {"VERB", "2per", "perf"} in tag for tag in tags)
    if language == "en":
        verb = second if first.endswith("ly") and first not in _verbs() else first
        return False if first in _openers() else verb in _verbs() or (None if is_marked else False)
    if language == "de" and not _GERMAN_FINITE & {*spelled} and lead_in.strip():
        is_asked = _ASKING.search(lead_in) and spelled[-1].endswith("n")
        return True if is_asked else None if first in _openers() else _opens_a_clause(lead_in) or None
    if language != "de" and _INFINITIVE.fullmatch(second if first in _PRONOUNS else first) and is_marked:
        return first not in _openers() or first in _PRONOUNS
    if first.isdigit() or first in _openers():
        return False
    if not is_marked:
        return None if _POLITE.search(said) or _INFINITIVE.fullmatch(first) else False
    return _opens_a_clause(lead_in) or None


def _opens_a_clause(lead_in: str) -> bool:
    return not re.search(r"\w\s*$", re.sub(r"(?i)\b(?:bitte|por favor|que)\b", "", lead_in))


@functools.cache
def _openers() -> frozenset[str]:
    return frozenset(_OPENERS.read_text("utf-8").partition("\n")[2].split())


@functools.cache
def _verbs() -> frozenset[str]:
    return frozenset(lang.phrases("words", "VERBS", "en"))


@functools.cache
def _analyser() -> pymorphy3.MorphAnalyzer:
    return pymorphy3.MorphAnalyzer()
