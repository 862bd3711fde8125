"""Texts in, vectors out."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import ModelMissing
from inboxtui.models.encoder import files
from inboxtui.models.encoder.conversion import WIDTH, merge_delta
from inboxtui.models.encoder.files import Variant
from inboxtui.models.encoder.layers import MAX_TOKENS, Layers, States
from inboxtui.models.encoder.tokens import Tokenizer

_VOCABULARY = 250_002
_ROW_BYTES = WIDTH * 2


class Encoder:
    """One thread may use it at a time."""

    def __init__(self, variants: Sequence[Variant], threads: int) -> None:
        self.fingerprint = files.fingerprint(variants[-1])
        self._tokenizer = _shared_tokenizer(files.folder() / files.TOKENIZER)
        self._table = files.token_table()
        if self._table.stat().st_size < _VOCABULARY * _ROW_BYTES:
            raise files.damaged(self._table)
        self._first, *self._rest = (Layers(files.converted(variant), threads) for variant in variants)

    def embed(self, texts: Sequence[str], limit: int = 128) -> NDArray[np.float32]:
        """A mean-pooled vector for each text, not normalised, from its first `limit` tokens (`MAX_TOKENS` at most)."""
        return self.finish(self.begin(texts, limit))

    def begin(self, texts: Sequence[str], limit: int) -> list[States]:
        """The texts after the early layers, from where only some need go on to `finish`."""
        encoded = [self._tokenizer.encode(text, min(limit, MAX_TOKENS)) for text in texts]
        # Read, not mapped: a mapping would count the whole table against the worker's memory in the end.
        with self._table.open("rb", buffering=0) as table:
            rows = [b"".join(os.pread(table.fileno(), _ROW_BYTES, at * _ROW_BYTES) for at in ids) for ids in encoded]
        return self._first.run([np.frombuffer(row, "<f2").reshape(-1, WIDTH).astype(np.float32) for row in rows])

    def finish(self, texts: Sequence[States]) -> NDArray[np.float32]:
        for layers in self._rest:
            texts = layers.run(texts)
        return pooled(texts)


def pooled(texts: Sequence[States]) -> NDArray[np.float32]:
    return np.array([states.mean(axis=0) for states in texts], np.float32).reshape(len(texts), WIDTH)


def load_encoder(*, tuned: bool, threads: int) -> Encoder:
    if not files.encoders_present():
        raise ModelMissing("The sentence encoder is not downloaded yet; run `inboxtui model pull`.")
    if tuned:
        merge_delta()
    return Encoder((Variant.EARLY, Variant.LATE) if tuned else (Variant.PLAIN,), threads)


@functools.cache
def _shared_tokenizer(path: Path) -> Tokenizer:
    try:
        return Tokenizer(path)
    except (OSError, RuntimeError, ValueError):
        raise files.damaged(path) from None
