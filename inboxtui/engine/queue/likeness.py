"""How alike two texts are. It works on words alone, because no vector of a mail may be kept."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache

from inboxtui import lang
from inboxtui.lang.calendars import months
from inboxtui.lang.detection import common_words
from inboxtui.lang.money import MONEY
from inboxtui.lang.stems import stem
from inboxtui.text import bare_request, words

SIMILAR = 0.75
_SHORTEST_BEGINNING = 4
_SHORTEST_ENDING = 5
_LONGEST_WORD = 40
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_TOKEN = re.compile(r"""(?<!\w)["“«„][^"“”»]{1,80}["”»“]|\w+(?:[-/.]\w+)*""")
_SHORTEST_CLAUSE = 4
_CLAUSE_END = re.compile(r"[.,;:!?()\n—–]")
_NUMBER_OR_LETTER = re.compile(r"\d| \w$")
_RUSSIAN = re.compile("[а-я]+")


@cache
def listed_words(name: str) -> frozenset[str]:
    """One of the word lists in the languages' `matters.py`."""
    return frozenset(words(" ".join(lang.phrases("matters", name))))


@lru_cache(maxsize=20_000)
def meaning(word: str) -> str:
    """The stem of a lower-case word, or nothing if it does not say what a text is about."""
    empty = len(word) < 2 or not word.isalpha() or word in common_words() or word in months()
    return "" if empty or _stem(word) in _filler() else _stem(word)


def _stem(word: str) -> str:
    # A few words do not show their language, and a stem must be the same wherever its word stands.
    return stem(stem(word[:_LONGEST_WORD]), "de")


@cache
def _filler() -> frozenset[str]:
    return frozenset(map(_stem, listed_words("FILLER")))


@lru_cache(maxsize=20_000)
def _parts(word: str) -> frozenset[str]:
    beginnings = (word[:length] for length in range(_SHORTEST_BEGINNING, len(word)))
    return frozenset((word, *beginnings, *(word[-length:] for length in range(_SHORTEST_ENDING, len(word)))))


class Topic:
    """The stems that say what a text is about. "Sign" meets "signature" in it, and "Vertrag" meets "Mietvertrag"."""

    def __init__(self, stems: Iterable[str]) -> None:
        self.stems = frozenset(stems) - {""}
        self._parts = frozenset[str]().union(*map(_parts, self.stems))

    @classmethod
    def of(cls, text: str) -> "Topic":
        return cls(map(meaning, words(MONEY.sub(" ", text))))

    def __len__(self) -> int:
        return len(self.stems)

    def __contains__(self, word: str) -> bool:
        return word in self._parts or not self.stems.isdisjoint(_parts(word))

    def __and__(self, other: "Topic") -> frozenset[str]:
        return frozenset(word for word in self.stems if word in other)

    def __sub__(self, other: "Topic") -> "Topic":
        shared = self & other
        return Topic(self.stems - shared) if shared else self

    def __or__(self, other: "Topic") -> "Topic":
        return Topic(self.stems | other.stems)


NOTHING = Topic(())


@dataclass(frozen=True, slots=True)
class Gist:
    topic: Topic
    """Without the bracket at the wording's end, which names the sender or the subject rather than the request."""
    names: Topic
    """Its capitalised words after the first, which tell one child's form from the other's."""
    negated: bool
    is_vague: bool
    """It names no thing, as in "Do it by Friday"."""


@lru_cache(maxsize=4096)
def gist(wording: str) -> Gist:
    request = bare_request(wording)
    negated = not listed_words("NEGATIONS").isdisjoint(words(request))
    topic, after_verb = Topic.of(request) or Topic(map(_stem, words(request))), request.partition(" ")[2]
    return Gist(topic, capitalised(after_verb), negated, not Topic.of(after_verb))


def capitalised(text: str) -> Topic:
    return Topic.of(" ".join(filter(str.istitle, _LETTERS.findall(text))))


def specific(text: str) -> Topic:
    """What a text is about, without words such as "bill" and "parcel"."""
    return Topic(Topic.of(text).stems - _generic())


@cache
def _generic() -> frozenset[str]:
    return frozenset(("", *map(meaning, listed_words("GENERIC"))))


def blanks(sentence: str, *, opening: bool = False) -> Iterator[tuple[str, str]]:
    """A sentence as a form: without its names, numbers and titles, and then with them.

    A capital need not make a name of the first word. With `opening` it is taken for one, where it could be.
    """
    tokens = _TOKEN.findall(sentence)
    filled = [_is_filled_in(tokens, at) for at in range(len(tokens))]
    if opening:
        may_be_name = len(tokens) >= _SHORTEST_CLAUSE and re.match(r" ?\w+ ", sentence) and specific(tokens[0])
        filled = [True, *filled[1:]] if may_be_name else []
    if not any(filled):
        return
    fixed = [token.lower() for token, is_blank in zip(tokens, filled, strict=True) if not is_blank]
    if any(map(meaning, fixed)) or (fixed and not all(token[0].isalnum() for token in tokens)):
        yield " ".join(fixed), " ".join(tokens).lower()


def _is_filled_in(tokens: list[str], at: int) -> bool:
    token, before, after = tokens[at], tokens[at - 1] if at else "", "".join(tokens[at + 1 : at + 2])
    if token.isdecimal() and len(token) < 3:
        # "Flat 2" is a name, and "3 days" is a count.
        is_named = meaning(before.lower()) or before.lower() in listed_words("NUMBERED")
        return bool(is_named) and (not after.isalpha() or after.lower() in common_words())
    if not token.replace("-", "").isalpha():
        return True
    # "Will" and "May" are everyday words, until they own something.
    is_name = len(token) == 1 or after == "s" or meaning(token.lower()) not in _generic() or token.lower() in months()
    return bool(at and token[0].isupper() and is_name)


def filled_otherwise(one: str, other: str) -> bool:
    """Whether two lines are one form with other names or numbers in it. In a title, capitals mark no names."""
    if any(line.istitle() and line.count(" ") and not _NUMBER_OR_LETTER.search(line) for line in (one, other)):
        return False
    ours = dict(blanks(one))
    return any(ours.get(form, said) != said for form, said in blanks(other))


def likeness(one: Gist, other: Gist, *, ignoring: Topic = NOTHING) -> float:
    """From 0 to 1. `ignoring` is what both would say anyway, such as the sender's name."""
    first, second = one.topic - ignoring, other.topic - ignoring
    if not first or not second:
        first, second = one.topic, other.topic
    if one.negated != other.negated or not first or not second:
        return float(one is other)
    fewer, more = sorted((first, second), key=len)
    # One wording may lie within the other, but a single shared word in a long one proves little.
    return len(fewer & more) / max(len(fewer), len(more) / 2.5)


def contrast(one: str, other: str, one_says: Topic, other_says: Topic) -> bool:
    """Whether two texts name different things of one sort: "the budget report" and "the expense report".

    A word that the other side says anywhere makes no difference.
    """
    ours = {place for place, word in _qualifiers(one) if word not in other_says}
    return any(place in ours for place, word in _qualifiers(other) if word not in one_says)


def swapped(one: str, other: str, one_says: Topic, other_says: Topic) -> bool:
    """Whether two requests are the same but for one thing: "Scan the lease" and "Scan the waiver".

    A word that the other side says anywhere makes no difference.
    """
    ours, theirs = (list(filter(None, map(meaning, words(MONEY.sub(" ", text))))) for text in (one, other))
    # Another verb may ask for the same.
    if not {*ours} & {*theirs} or words(one)[:1] != words(other)[:1]:
        return False
    differences = [edit for edit in SequenceMatcher(None, ours, theirs).get_opcodes() if edit[0] != "equal"]
    if len(differences) != 1:
        return False
    _, start, end, other_start, other_end = differences[0]
    new, old = Topic({*ours[start:end]} - _generic()), Topic({*theirs[other_start:other_end]} - _generic())
    return bool(new and old and not new & other_says and not old & one_says)


def _qualifiers(text: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each word that narrows another, with that other and what joins them: "gas bill", "отчёт по закупкам"."""
    for clause in _CLAUSE_END.split(re.sub(r"['’]s\b", "", MONEY.sub(",", text))):
        said = words(clause)
        for at, word in enumerate(said):
            if not (head := meaning(word)):
                continue
            if at and (before := meaning(said[at - 1])):
                # Russian has no article to part a verb from its object, but adjectives of one noun end alike.
                yield (head, f"-{said[at - 1][-1]}" if _RUSSIAN.fullmatch(word) else ""), before
            if (joined := said[at + 1 : at + 4]) and joined[0] in listed_words("JOINERS"):
                yield from [((head, joined[0]), after) for after in map(meaning, joined[1:]) if after][:1]
