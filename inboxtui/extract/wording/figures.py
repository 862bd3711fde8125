"""The parts of a sentence that a wording may never alter: numbers, amounts and negations."""

import re

from inboxtui.text import words

_FIGURE = r"\d+(?:[ \u00a0\u202f,.]\d{3})*(?:[.,]\d{1,2})?"
_CURRENCY = r"(?:[$€£₽]|(?:USD|EUR|GBP|RUB|CHF|euros?|dollars|pounds|рубл(?:ей|я|ь))\b|руб\b\.?|р\.)"
MONEY = re.compile(rf"(?:[$€£]|\b(?:USD|EUR|GBP|CHF)) ?{_FIGURE}|(?<![\d.,]){_FIGURE} ?{_CURRENCY}", re.IGNORECASE)
NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|none|nothing|nobody|neither|nor|without|unless|except|cannot|dont|\w+n['’]t"
    r"|не|нет|ни|нельзя|никогда|никому|без|кроме|nicht|nie|kein\w*|ohne|nunca|sin|ne|pas|jamais|sans)\b"
)


_DENIED = re.compile(rf"{NEGATION.pattern}((?: (?!(?:and|so|but|please|until|и|но)\b)\w+){{1,3}})")
_ONLY_POLITE = re.compile(
    r"(?i)(?:don't|do not) (?:forget|mind)|no later|without|\bбез\b|не (?:забуд|мог\w* бы"
    r"|поз[дж])|не (?=[^,]*(?:шь|[еи]те)\b[^.]*\?)"
    r"|n'oubliez? pas|no (?:te |se )?olvide|verg\w+ (?:\w+ ){0,2}nicht"
)


def numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,:]\d+)*", text))


def drops_negation(sentence: str, todo: str) -> bool:
    """Whether the to-do asks for what the sentence denies."""
    if negations(todo) or not (said := words(todo)):
        return False
    denied = _DENIED.findall(_ONLY_POLITE.sub("", sentence))
    stem = said[0][: 5 if len(said[0]) > 6 else 4]
    return any(word.startswith(stem) for following in denied for word in words(following))


def negations(text: str) -> int:
    return len(NEGATION.findall(text))
