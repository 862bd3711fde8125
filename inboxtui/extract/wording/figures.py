"""The parts of a sentence that a wording may never alter: numbers, amounts and negations."""

import re

_FIGURE = r"\d+(?:[ \u00a0\u202f,.]\d{3})*(?:[.,]\d{1,2})?"
_CURRENCY = r"(?:[$€£₽]|(?:USD|EUR|GBP|RUB|CHF|euros?|dollars|pounds|рубл(?:ей|я|ь))\b|руб\b\.?|р\.)"
MONEY = re.compile(rf"(?:[$€£]|\b(?:USD|EUR|GBP|CHF)) ?{_FIGURE}|(?<![\d.,]){_FIGURE} ?{_CURRENCY}", re.IGNORECASE)
NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|none|nothing|nobody|neither|nor|without|unless|except|cannot|dont|\w+n['’]t"
    r"|не|нет|ни|нельзя|никогда|никому|без|кроме|nicht|nie|kein\w*|ohne|nunca|sin|ne|pas|jamais|sans)\b"
)


def numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,:]\d+)*", text))


def negations(text: str) -> int:
    return len(NEGATION.findall(text))
