"""Tells whom a sentence is said to."""

import re
from collections.abc import Iterable

from inboxtui.domain import Headers
from inboxtui.text import words

_NAME = r"[^\W\d_]{2,}"
_LEAD = r"(?:(?:and|so|ok|okay|also|hey|then|now|well|alright|great|um|uh|и|а|так|тогда|хорошо|und|y|et)[,.]?\s+)*"
_CALLS = (
    re.compile(rf"@({_NAME})"),
    re.compile(rf"^{_LEAD}({_NAME})(?:\s{_NAME})?\s?(?:[,:]|\s[-–—]\s)", re.IGNORECASE),
    re.compile(rf"^{_LEAD}({_NAME})\s(?:can|could|would|will|please|to|is going|\w+[еёи]т)\b", re.IGNORECASE),
    re.compile(rf",\s({_NAME})\s?[,?.!]"),
)
_ACTION_ITEM = re.compile(rf"({_NAME}(?:\s{_NAME})?)(?::|\s[-–—])\s(\S.*)")
_GREETING = re.compile(
    rf"(?:hi|hello|hey|dear|привет|здравствуйте|hallo|hola|salut|bonjour),?\s({_NAME})[,!.:]?$", re.I
)
_NOT_NAMES = frozenset(words("also and or aka the mr mrs ms dr all team everyone there both или также она он все всем"))


def name_words(names: Iterable[str]) -> frozenset[str]:
    return frozenset(word for name in names for word in words(name) if len(word) > 1) - _NOT_NAMES


def called(sentence: str, names: frozenset[str]) -> str:
    """The one of these lower-case names that the sentence calls on, or an empty string."""
    found = (word for call in _CALLS for match in call.finditer(sentence) for word in words(match[1]))
    return next((word for word in found if word in names), "")


class Addressees:
    """A request counts as another person's only on evidence: the owner may go by a name that we do not know."""

    def __init__(self, headers: Headers, opening: str, about_me: str) -> None:
        greeted = _GREETING.match(opening)
        self._owner = name_words([about_me or (greeted[1] if greeted else "")])
        recipients = [
            name_words([each.name or each.email.partition("@")[0].replace("_", " ")])
            for each in (*headers.to, *headers.cc)
        ]
        others = [names for names in recipients if not names & self._owner]
        # Unless one of the recipients is plainly the owner, any of them may be.
        self._others = frozenset().union(*others) if len(others) < len(recipients) else frozenset()

    def as_said_to_the_owner(self, sentence: str) -> str:
        """In a list of actions, "Anna: book the room" is a plain request, which the spotter cannot know."""
        item = _ACTION_ITEM.match(sentence)
        is_ours = item and (names := name_words([item[1]])) and names <= self._owner
        return f"You: {item[2]}" if item and is_ours else sentence

    def is_for_another(self, sentence: str) -> bool:
        return bool(called(sentence, self._others)) and not self._owner.intersection(words(sentence))
