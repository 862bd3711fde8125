"""Tells which of the five languages a text is in, which settles whether the day or the month is written first."""

from collections import Counter
from typing import Literal

from inboxtui.text import words

Language = Literal["en", "ru", "de", "es", "fr"]

_SAMPLE = 4000
_COMMON: dict[Language, str] = {
    "en": "the and you your is are to of for please by on this that with will be we it at due from have our",
    "de": "der die das und sie ist bitte bis zum ihre ihr wir nicht den dem für mit ein eine uhr vom am ich fällig",
    "es": "el los las del por favor su sus para antes una con está usted gracias hasta y al fecha vence día",
    "fr": "le les du et vous votre vos est pour avant une avec merci nous au veuillez sur pas je aura à jusqu",
}
_LANGUAGE_OF_WORD = {word: language for language, row in _COMMON.items() for word in row.split()}


def language_of(text: str) -> Language:
    """English, unless the text shows otherwise."""
    votes: Counter[Language] = Counter({"en": 0})
    for word in words(text[:_SAMPLE]):
        if "а" <= word[0] <= "я":
            votes["ru"] += 1
        # "am" follows the hour in English.
        elif word in _LANGUAGE_OF_WORD and word != "am":
            # Every Russian word votes, and only about one word in three of the others.
            votes[_LANGUAGE_OF_WORD[word]] += 3
    return votes.most_common(1)[0][0]
