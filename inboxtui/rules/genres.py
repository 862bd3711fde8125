"""The everyday genres of mail in genres.txt, as the encoder sees them."""

import contextlib
import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inboxtui.home import model_folder
from inboxtui.rules.prompt import Traits

if TYPE_CHECKING:
    from inboxtui.models.encoder.model import Encoder

Vectors = NDArray[np.floating]

_SOURCE = Path(__file__).with_name("genres.txt")
# A phrase starts to name a genre at the first similarity, and names it fully from the second.
_NAMING = (0.45, 0.75)
_RUNNER_UP_MARGIN = 0.1
_RIDGE = 3.0


@dataclass(slots=True)
class _Genre:
    shares: dict[str, float]
    """How far the mail of each genre belongs to this one."""
    trait: str = ""
    phrases: list[str] = field(default_factory=list)
    mails: list[str] = field(default_factory=list)


class Separator(NamedTuple):
    """Tells the mail of the genres that some phrases name from the rest."""

    sureness: float
    """That they name any."""
    weights: Vectors
    bias: float
    traits: Vectors
    """How far each trait speaks for them."""


class Genres:
    def __init__(self, encoder: "Encoder") -> None:
        genres = _read(_SOURCE.read_text(encoding="utf-8"))
        mails = [(name, mail) for name, genre in genres.items() for mail in genre.mails]
        phrases = [(name, phrase) for name, genre in genres.items() for phrase in genre.phrases]
        vectors = _embedded_once(encoder, [text for _, text in mails + phrases])
        self._mail_centre, self._phrase_centre = vectors[: len(mails)].mean(0), vectors[len(mails) :].mean(0)
        self.mails = self.centred(vectors[: len(mails)])
        self._phrases = unit(vectors[len(mails) :] - self._phrase_centre)
        self._named = np.array([[owner == name for owner, _ in phrases] for name in genres])
        self._members = np.array([[genre.shares.get(owner, 0) for owner, _ in mails] for genre in genres.values()])
        self._traits = np.array([[genre.trait == name for name in Traits._fields] for genre in genres.values()])

    def centred(self, mails: Vectors) -> Vectors:
        """Mails' unit vectors without what all mail has in common."""
        return unit(mails - self._mail_centre)

    def separator(self, phrases: Vectors) -> Separator:
        similar = unit(phrases - self._phrase_centre) @ self._phrases.T
        by_genre = np.array([similar[:, named].max(1) for named in self._named])
        near_best = np.clip(1 - (by_genre.max(0) - by_genre) / _RUNNER_UP_MARGIN, 0, 1)
        relevance = (np.interp(by_genre, _NAMING, (0, 1)) * near_best).max(1)
        traits = (self._traits * relevance[:, None]).max(0)
        if not (sureness := float(relevance.max())):
            return Separator(0, np.zeros_like(self._mail_centre), 0, traits)
        labels = (self._members * relevance[:, None]).max(0) / sureness
        inside = labels > 0.5
        rarity = np.where(inside, inside.mean(), 1 - inside.mean()) * 2
        duals = np.linalg.solve(self.mails @ self.mails.T + 1 + _RIDGE * np.diag(rarity), 2 * labels - 1)
        return Separator(sureness, duals @ self.mails, float(duals.sum()), traits)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def _read(source: str) -> dict[str, _Genre]:
    genres: dict[str, _Genre] = {}
    for line in source.splitlines():
        if line.startswith("="):
            name, _, others = line[1:].partition(":")
            genre = genres[name.strip()] = _Genre(dict.fromkeys([name.strip(), *others.split()], 1))
        elif line.startswith("~"):
            genre.shares |= dict.fromkeys(line[1:].split(), 0.5)
        elif line.startswith("+"):
            genre.trait = line[1:].strip()
        elif line.startswith("?"):
            genre.phrases = [phrase.strip() for phrase in line[1:].split("|")]
        elif line and not line.startswith("#"):
            genre.mails.append(line.replace(" | ", ". ", 1))
    return genres


def _embedded_once(encoder: "Encoder", texts: Sequence[str]) -> Vectors:
    """Encoding these texts of ours takes seconds, so their vectors are kept beside the models."""
    digest = hashlib.sha256("\n".join((encoder.fingerprint, *texts)).encode()).hexdigest()[:16]
    path = model_folder() / f"genres-{digest}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path))
    vectors = unit(encoder.embed(texts))
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    with contextlib.suppress(OSError):
        np.save(draft, vectors)
        draft.replace(path)
    return vectors
