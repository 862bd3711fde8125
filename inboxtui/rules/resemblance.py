"""What the encoder alone makes of a question about a mail, before any teaching."""

import functools
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from inboxtui.rules.genres import Genres, Vectors, unit
from inboxtui.rules.prompt import Prompt
from inboxtui.text import words

if TYPE_CHECKING:
    from inboxtui.models.encoder.model import Encoder

# A logistic fit on development questions and mail, with three mails in ten matching.
_BIAS, _GENRE, _NAMES_GENRE = -3.3, 5.7, 3.7
_SIMILARITY, _SIMILARITY_WITH_GENRE = 14.6, 9.7
_SHARED_WORDS = 2.5
_TRAIT, _USUAL_TRAIT = 2.0, 0.3
_NO_OPINION = -1.0

_FRAME = re.compile(
    r"^(is|are|does|do|was|has|did)\s+(this|it|the)(\s+(e-?mail|message|mail|letter))?\s+"
    r"|^(это|является ли( это)?)\s+(письмо\s+)?|\?$",
    re.IGNORECASE,
)
_ALTERNATIVES = re.compile(r",| or | или ")
# What a question rules out would only attract the encoder: "…, and not an advertisement".
_EXCLUSION = re.compile(
    r"(,|\b(and|but|а|и|но))?\s*\b(not|isn['’]t|doesn['’]t|other than|rather than|except|unrelated|не|кроме)\b.*",
    re.IGNORECASE,
)
_EMPTY_WORDS = frozenset(
    words("this that about does with from have email mail message mention someone something anything")
    + words("письмо письме говорится есть меня")
)
_STEM = 5


@dataclass(frozen=True, slots=True)
class Encoded:
    vector: Vectors
    traits: Vectors
    stems: frozenset[str]


@dataclass(frozen=True, slots=True)
class _Meaning:
    directions: Vectors
    """One for each of the question's alternatives."""
    offsets: Vectors
    traits: Vectors
    stems: frozenset[str]


class Resemblance:
    """Weighs the genres that a question names, its similarity to the mail, and the words that the two share."""

    def __init__(self, encoder: "Encoder") -> None:
        self._encoder = encoder
        self._genres = Genres(encoder)
        self._meaning = functools.lru_cache(maxsize=256)(self._understand)
        # Each further mark has a rule fitted again to the same mails.
        self.encode = functools.lru_cache(maxsize=256)(self._encode)

    def _encode(self, mail: Prompt) -> Encoded:
        vector = self._genres.centred(unit(self._encoder.embed([mail.gist])))[0]
        stems = frozenset(word[:length] for word in words(mail.gist) for length in (_STEM - 1, _STEM))
        return Encoded(vector, np.array(mail.traits) - _USUAL_TRAIT, stems)

    def log_odds(self, mail: Encoded, question: str) -> float:
        if (meaning := self._meaning(question)) is None:
            return _NO_OPINION
        shared = len(meaning.stems & mail.stems) / max(len(meaning.stems), 1)
        closest = (meaning.directions @ mail.vector + meaning.offsets).max()
        return float(closest + _SHARED_WORDS * np.sqrt(shared) + _TRAIT * meaning.traits @ mail.traits)

    def _understand(self, question: str) -> _Meaning | None:
        core = _EXCLUSION.sub("", _FRAME.sub("", question)).strip()
        stems = frozenset(word[:_STEM] for word in words(core) if len(word) > 3 and word not in _EMPTY_WORDS)
        if not words(core) or (not stems and _EXCLUSION.search(question)):
            return None
        alternatives = {core, *(part.strip() for part in _ALTERNATIVES.split(core) if words(part))}
        phrases = unit(self._encoder.embed(sorted(alternatives)))
        sureness, weights, bias, traits = self._genres.separator(phrases)
        phrases = phrases * np.interp(sureness, (0, 1), (_SIMILARITY, _SIMILARITY_WITH_GENRE))
        usual = np.median(self._genres.mails @ phrases.T, axis=0)
        offset = _BIAS + sureness * (_NAMES_GENRE + _GENRE * bias)
        return _Meaning(phrases + _GENRE * sureness * weights, offset - usual, traits, stems)
