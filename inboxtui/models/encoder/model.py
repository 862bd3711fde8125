"""Texts in, vectors out."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import ModelMissing
from inboxtui.models.encoder import files
from inboxtui.models.encoder.conversion import merge_delta
from inboxtui.models.encoder.files import FOR_READER, FOR_RULES, Published
from inboxtui.models.encoder.layers import Layers, States
from inboxtui.models.encoder.tokens import MAX_TOKENS, Tokenizer
from inboxtui.translation import _

_VOCABULARY = 250_002


class Encoder:
    """One thread may use it at a time."""

    def __init__(self, published: Published, layers: Path, threads: int) -> None:
        self.tokenizer = _tokenizer(published.tokenizer)
        self._table, self._width = published.token_table, published.width
        if self._table.stat().st_size < _VOCABULARY * self._width * 2:
            raise files.damaged(self._table)
        self._layers = Layers(layers, threads)

    def embed(self, texts: Sequence[str], limit: int = 128) -> NDArray[np.float32]:
        """A mean-pooled vector for each text, not normalised, from its first `limit` tokens (`MAX_TOKENS` at most)."""
        read = self._layers.run([self._vectors(self.tokenizer.encode(text, min(limit, MAX_TOKENS))) for text in texts])
        return np.array([states.mean(axis=0) for states in read], np.float32).reshape(len(texts), self._width)

    def states(self, ids: Sequence[int], added: States) -> States:
        """What the last layer makes of each token, when a row of `added` goes in with the token's own vector."""
        return self._layers.run([self._vectors(ids) + added])[0]

    def _vectors(self, ids: Sequence[int]) -> States:
        # Read, not mapped: a mapping would count the whole table against the worker's memory in the end.
        with self._table.open("rb", buffering=0) as table:
            rows = b"".join(os.pread(table.fileno(), self._width * 2, at * self._width * 2) for at in ids)
        return np.frombuffer(rows, "<f2").reshape(-1, self._width).astype(np.float32)


def load_encoder(*, tuned: bool, threads: int) -> Encoder:
    published = FOR_READER if tuned else FOR_RULES
    if not published.present:
        raise ModelMissing(_("The sentence encoder is not downloaded yet; run `inboxtui model pull`."))
    if tuned:
        merge_delta()
    return Encoder(published, files.reader_layers() if tuned else published.untouched, threads)


def _tokenizer(path: Path) -> Tokenizer:
    try:
        return Tokenizer(path)
    except (OSError, RuntimeError, ValueError):
        raise files.damaged(path) from None
