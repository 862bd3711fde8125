"""Runs the encoder on llama.cpp, many texts to a batch."""

import functools
import os
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import ModelFailed, ModelMissing
from inboxtui.models import native
from inboxtui.models.encoder import files
from inboxtui.models.encoder.conversion import WIDTH, merge_delta
from inboxtui.models.encoder.files import Variant
from inboxtui.models.encoder.tokens import Tokenizer

MAX_TOKENS = 256
# Attention is computed across a whole batch and then masked, so a larger one is slower for each token.
_BATCH_TOKENS = 128
_BATCH_TEXTS = 32
_VOCABULARY = 250_002
_ROW_BYTES = WIDTH * 2


class Encoder:
    """One thread may use it at a time."""

    def __init__(self, variant: Variant, threads: int) -> None:
        if not files.encoders_present():
            raise ModelMissing("The sentence encoder is not downloaded yet; run `inboxtui model pull`.")
        if variant is Variant.SPOTTER:
            merge_delta()
        self.fingerprint = files.fingerprint(variant)
        self._tokenizer = _shared_tokenizer(files.folder() / files.TOKENIZER)
        self._table = files.token_table()
        if self._table.stat().st_size < _VOCABULARY * _ROW_BYTES:
            raise _damaged(self._table)
        model, self._context = _load(files.converted(variant), threads)
        self._batch = llama_cpp.llama_batch_init(MAX_TOKENS, WIDTH, 1)
        self._inputs = np.ctypeslib.as_array(self._batch.embd, (MAX_TOKENS, WIDTH))
        weakref.finalize(self, _free, self._batch, self._context, model)

    def embed(self, texts: Sequence[str], limit: int = 128) -> NDArray[np.float32]:
        """A mean-pooled vector for each text, not normalised, from its first `limit` tokens (`MAX_TOKENS` at most)."""
        encoded = [self._tokenizer.encode(text, min(limit, MAX_TOKENS)) for text in texts]
        vectors = [vector for batch in _batches(encoded) for vector in self._run(batch)]
        return np.array(vectors, np.float32).reshape(len(texts), WIDTH)

    def _run(self, texts: list[list[int]]) -> list[NDArray[np.float32]]:
        batch = self._batch
        places = [(text, position) for text, tokens in enumerate(texts) for position in range(len(tokens))]
        for slot, (text, position) in enumerate(places):
            batch.pos[slot], batch.n_seq_id[slot], batch.logits[slot] = position, 1, True
            batch.seq_id[slot][0] = text
        batch.n_tokens = len(places)
        # Read, not mapped: a mapping would count the whole table against the worker's memory in the end.
        with self._table.open("rb", buffering=0) as table:
            rows = b"".join(os.pread(table.fileno(), _ROW_BYTES, at * _ROW_BYTES) for ids in texts for at in ids)
        self._inputs[: len(places)] = np.frombuffer(rows, "<f2").reshape(-1, WIDTH)
        if status := llama_cpp.llama_encode(self._context, batch):
            raise ModelFailed(f"The sentence encoder failed (llama.cpp status {status}); check that memory is free.")
        pooled = (llama_cpp.llama_get_embeddings_seq(self._context, text) for text in range(len(texts)))
        return [np.ctypeslib.as_array(vector, (WIDTH,)).copy() for vector in pooled]


def load_encoder(*, tuned: bool, threads: int) -> Encoder:
    return Encoder(Variant.SPOTTER if tuned else Variant.PLAIN, threads)


def _batches(encoded: list[list[int]]) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    for tokens in encoded:
        if batch and (len(batch) == _BATCH_TEXTS or sum(map(len, batch)) + len(tokens) > _BATCH_TOKENS):
            yield batch
            batch = []
        batch.append(tokens)
    if batch:
        yield batch


@functools.cache
def _shared_tokenizer(path: Path) -> Tokenizer:
    try:
        return Tokenizer(path)
    except (OSError, RuntimeError, ValueError):
        raise _damaged(path) from None


def _load(path: Path, threads: int) -> tuple[llama_cpp.llama_model_p, llama_cpp.llama_context_p]:
    native.start()
    model = llama_cpp.llama_model_load_from_file(os.fsencode(path), llama_cpp.llama_model_default_params())
    if not model:
        raise _damaged(path)
    wanted = llama_cpp.llama_context_default_params()
    wanted.n_ctx = wanted.n_batch = wanted.n_ubatch = MAX_TOKENS
    wanted.n_seq_max = _BATCH_TEXTS
    wanted.n_threads = wanted.n_threads_batch = threads
    wanted.embeddings = wanted.kv_unified = True
    wanted.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
    context = llama_cpp.llama_init_from_model(model, wanted)
    if not context:
        llama_cpp.llama_model_free(model)
        raise ModelMissing("The sentence encoder could not be started; check that memory is free.")
    return model, context


def _free(batch: llama_cpp.llama_batch, context: llama_cpp.llama_context_p, model: llama_cpp.llama_model_p) -> None:
    llama_cpp.llama_batch_free(batch)
    llama_cpp.llama_free(context)
    llama_cpp.llama_model_free(model)


def _damaged(path: Path) -> ModelMissing:
    return ModelMissing(f"{path} is damaged; delete it and run `inboxtui model pull`.")
