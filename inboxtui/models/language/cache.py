"""The tokens that the model has read, kept in memory so that no prefix is read twice."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import ModelFailed

Logits = NDArray[np.float32]

THREADS_OF_TALK = 4
"""Wording, rules and a conversation take turns, and each keeps its own prefix."""
BATCH = 256


@dataclass(slots=True)
class Thread:
    id: int
    tokens: list[int] = field(default_factory=list)


class Cache:
    """All threads share one pool of cells. When it is full, those used longest ago give theirs up."""

    def __init__(self, context: llama_cpp.llama_context_p, vocabulary_size: int) -> None:
        self._context = context
        self._memory = llama_cpp.llama_get_memory(context)
        self._vocabulary_size = vocabulary_size
        self._batch = llama_cpp.llama_batch_init(BATCH, 0, 1)
        self._threads: dict[Hashable, Thread] = {object(): Thread(id) for id in range(THREADS_OF_TALK)}
        self.size = llama_cpp.llama_n_ctx(context)
        self.tokens_read = 0

    def close(self) -> None:
        llama_cpp.llama_batch_free(self._batch)

    def thread(self, key: Hashable) -> Thread:
        self._threads[key] = self._threads.pop(key if key in self._threads else next(iter(self._threads)))
        return self._threads[key]

    def read(self, thread: Thread, tokens: Sequence[int], outputs: int = 1) -> list[Logits]:
        """Makes the thread hold these tokens. The logits after each of the last `outputs` hold until the next read."""
        shared = next(
            (at for at, pair in enumerate(zip(thread.tokens, tokens, strict=False)) if pair[0] != pair[1]), None
        )
        self._rewind(thread, min(len(thread.tokens) if shared is None else shared, len(tokens) - outputs))
        self._make_room(thread, len(tokens))
        # The short batch goes first, so that the last one holds all the outputs.
        while left := len(tokens) - len(thread.tokens):
            count = left % BATCH or BATCH
            self._decode(thread, tokens[len(thread.tokens) :][:count], outputs if count == left else 0)
        rows = (llama_cpp.llama_get_logits_ith(self._context, row) for row in range(-outputs, 0))
        return [np.ctypeslib.as_array(row, (self._vocabulary_size,)) for row in rows]

    def _rewind(self, thread: Thread, keep: int) -> None:
        if keep < len(thread.tokens) and not self._forget(thread, keep):
            # A recurrent or hybrid model cannot go part of the way back.
            self._forget(thread, keep := 0)
        del thread.tokens[keep:]

    def _forget(self, thread: Thread, start: int) -> bool:
        assert self._memory is not None
        return bool(llama_cpp.llama_memory_seq_rm(self._memory, thread.id, start, -1))

    def _make_room(self, thread: Thread, length: int) -> None:
        others = [other for other in self._threads.values() if other is not thread]
        for other in others:
            if (excess := length + sum(len(each.tokens) for each in others) - self.size) > 0:
                self._rewind(other, max(len(other.tokens) - excess, 0))

    def _decode(self, thread: Thread, tokens: Sequence[int], outputs: int) -> None:
        batch = self._batch
        batch.n_tokens = len(tokens)
        for row, token in enumerate(tokens):
            batch.token[row] = token
            batch.pos[row] = len(thread.tokens) + row
            batch.n_seq_id[row] = 1
            batch.seq_id[row][0] = thread.id
            batch.logits[row] = row >= len(tokens) - outputs
        if llama_cpp.llama_decode(self._context, batch):
            self._forget(thread, 0)
            thread.tokens.clear()
            raise ModelFailed("The language model could not read its prompt; check that the box has memory free.")
        thread.tokens += tokens
        self.tokens_read += len(tokens)
