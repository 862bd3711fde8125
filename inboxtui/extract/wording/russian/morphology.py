"""Russian word forms, from pymorphy3's dictionary."""

import functools
import re
from typing import Any

from inboxtui.extract.wording.shaping import word_set

Parse = Any
"""pymorphy3 ships no types."""

WORD = re.compile(r"[А-Яа-яЁё]+(?:-[А-Яа-яЁё]+)*")
_LIKELY = 0.6
# Imperatives in form that ask for nothing, or are nearly always another word.
_NOT_REQUESTS = word_set(
    "извини извините прости простите давай давайте представь представьте слушай смотри поверь "
    "поверьте знай знайте учти учтите есть клей бюллетень мой три день пошли мели"
    " вели сели пари дели цели боли роди суди копи "
    "соли шей пой рой лей вей почти пусть позволь позвольте разрешите выручай выручайте примите"
)


@functools.cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def parses(word: str) -> list[Parse]:
    """Not cached: a cache would keep a mail's words after the mail."""
    return list(_analyzer().parse(word))


def likeliest(word: str) -> Parse:
    return parses(word)[0]


def is_a(word: str, *parts_of_speech: str) -> bool:
    return likeliest(word).tag.POS in parts_of_speech


def infinitive_of_command(word: str) -> str | None:
    """ "Пришлите" gives "прислать"."""
    if word.lower() in _NOT_REQUESTS or word.lower().startswith("здра"):
        return None
    options = parses(word)
    commands = [option for option in options if option.tag.mood == "impr" and "excl" in option.tag]
    # "Нашли" could be an order to "наслать", but only the verbs of sending are ever meant that way.
    if any(option.tag.tense == "past" for option in options) and not word.lower().endswith(("ишли", "ышли", "решли")):
        return None
    other = sum(option.score for option in options if option.tag.POS != "VERB" and word.lower() != "забеги")
    if not commands or (other >= _LIKELY and not word.endswith(("те", "тесь"))) or other > 0.9:
        return None
    if not (commands[0].is_known or word.endswith(("те", "тесь", "ируй"))):
        return None
    return str(commands[0].normal_form)


def infinitive_of_you(word: str) -> str | None:
    """ "Польёшь" gives "полить"."""
    forms = (option for option in parses(word) if {"VERB", "2per", "futr"} in option.tag)
    return next((str(form.normal_form) for form in forms), None)


def infinitive_of_promise(word: str) -> str | None:
    """ "Вызову" gives "вызвать"."""
    forms = (option for option in parses(word) if {"VERB", "1per", "sing", "futr"} in option.tag)
    return next((str(form.normal_form) for form in forms), None)


def inflected(word: str, form: Parse, *grammemes: str) -> str:
    """The word in another form, with its capital; as it was if there is no such form."""
    changed = form.inflect(set(grammemes))
    if not changed:
        return word
    text = str(changed.word) if "ё" in word.lower() else str(changed.word).replace("ё", "е")
    return text.capitalize() if word[:1].isupper() else text


def person(name: str, case: str) -> str | None:
    """What to call the sender, in this case: the given name and patronymic, or a word such as "мама"."""
    found: list[str] = []
    for word in WORD.findall(name) if not re.search(r"[«\"]", name) else ():
        forms = [form for form in parses(word) if {"NOUN", "nomn", "sing", "anim"} in form.tag and form.is_known]
        given = next((form for form in forms if "Name" in form.tag or "Patr" in form.tag), None)
        if given and ("Patr" in given.tag) == bool(found):
            found.append(inflected(word, given, case))
        elif forms and word == name and "Surn" not in forms[0].tag:
            return inflected(word.lower(), forms[0], case)
    return " ".join(found) or None


def uncapitalised(text: str) -> str:
    """For the start of a sentence that moves into the middle of another. Names keep their capital."""
    first = WORD.match(text)
    if not first or (len(first[0]) > 1 and first[0].isupper()):
        return text
    form = likeliest(first[0])
    is_name = not form.is_known or any(mark in form.tag for mark in ("Name", "Surn", "Patr", "Geox", "Orgn"))
    return text if is_name else text[0].lower() + text[1:]
