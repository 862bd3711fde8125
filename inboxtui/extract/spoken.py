"""Readies speech for wording: work that was left to somebody becomes their promise, and "you" gets a name."""

import re

from inboxtui.extract.wording.english.lexicon import base_form
from inboxtui.extract.wording.russian.morphology import infinitive_of_promise, person

_LEAD = r"(?:(?:and|so|okay|ok|also|then|now|right|well|и|а|ещё|так|тогда|значит),?\s+)*"
_ENGLISH = re.compile(
    rf"""{_LEAD}
    (?: (?:some(?:one|body)|we)\ (?:\w+\ )?(?:ha(?:s|ve)\ to|needs?\ to|should|must)
      | (?:we\ need|can|could)\ some(?:one|body)(?:\ to)?
      | who(?:\ can|\ could|\ will|\ wants\ to|(?:'s|\ is)\ going\ to|(?:'s|\ is)(?=\ \w+ing\b))
      | let's\ have\ \w+
      | (?!you\b|we\b)(?-i:[A-Z][a-z]+)(?:\ will|\ is\ going\ to|'s\ going\ to)
      | (?:\w+,\ )?you(?:'re|\ are)(?=\ \w+ing\ (?!to\b))
    )\ (?P<verb>\w+)(?P<rest>\ .+?)[.?!]*""",
    re.IGNORECASE | re.VERBOSE,
)
_RUSSIAN = re.compile(rf"{_LEAD}(?:кто|(?:пусть )?(?-i:[А-Я][а-я]+)) (?P<rest>[а-яё]+[еёи]т(?:ся)? .+?)[.?!]*", re.I)
_TO_YOU = re.compile(r"(?:^\w+|\b(?:to|with|for)) (?P<you>you)\b(?!'| (?:all|both|two|guys))|\b(?P<dative>вам|тебе)\b")


def is_russian_promise(sentence: str) -> bool:
    """The encoder often misses one that starts with its object: "Зал я забронирую"."""
    said = re.match(r"(?:[^,]+ )я ([а-яё]+)\b[^?]*$", sentence)
    return bool(said and infinitive_of_promise(said[1]))


def with_listener(todo: str, listener: str) -> str:
    """In a queue, "Send you the quote" would read as if the owner were to get it."""
    found = _TO_YOU.search(todo) if listener and not re.search(r"\d", listener) else None
    if not found or not (name := listener if found["you"] else person(listener, "datv")):
        return todo
    start, end = found.span(found.lastgroup or 0)
    return todo[:start] + name + todo[end:]


def as_promise(sentence: str) -> str | None:
    """ "Who can book the room?" and "Priya will book the room" both give "I'll book the room"."""
    if english := _ENGLISH.fullmatch(sentence.replace("’", "'")):
        verb = english["verb"]
        return f"I'll {(verb.endswith('ing') and base_form(verb)) or verb}{english['rest']}."
    russian = _RUSSIAN.fullmatch(sentence)
    return f"{russian['rest'][0].upper()}{russian['rest'][1:]}." if russian else None
