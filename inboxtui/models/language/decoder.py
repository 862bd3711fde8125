"""Keeps the tokens that the model has read, so that no prefix is read twice, and picks the next under a grammar."""

import ctypes
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import ModelFailed
from inboxtui.models import heartbeat, native
from inboxtui.models.language.tokenizer import Vocabulary
from inboxtui.translation import _

Logits = NDArray[np.float32]
SLOTS = 4
"""Wording, rules and a conversation take turns, and each keeps its own prefix."""
BATCH = 256
_TOKEN_DATA = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
# Trying every token against a grammar costs as much as a step of the model, and a favourite nearly always fits.
_SHORTLISTS = (1, 64, 2048)


@dataclass(slots=True)
class CacheSlot:
    id: int
    tokens: list[int] = field(default_factory=list)


class Cache:
    """All slots share one pool of cells. When it is full, those used longest ago give theirs up."""

    def __init__(self, context: llama_cpp.llama_context_p, vocabulary_size: int, threads: int) -> None:
        self._context, self._threads = context, threads
        self._memory = llama_cpp.llama_get_memory(context)
        self._vocabulary_size = vocabulary_size
        self._batch = llama_cpp.llama_batch_init(BATCH, 0, 1)
        self._slots: dict[Hashable, CacheSlot] = {object(): CacheSlot(id) for id in range(SLOTS)}
        self.size = llama_cpp.llama_n_ctx(context)
        self.tokens_read = 0

    def close(self) -> None:
        llama_cpp.llama_batch_free(self._batch)

    def read(self, key: Hashable, tokens: Sequence[int]) -> Logits:
        """Makes the key's slot hold these tokens. The logits after the last of them hold until the next read."""
        slot = self._slots[key] = self._slots.pop(key if key in self._slots else next(iter(self._slots)))
        pairs = enumerate(zip(slot.tokens, tokens, strict=False))
        shared = next((at for at, (held, wanted) in pairs if held != wanted), len(slot.tokens))
        self._rewind(slot, min(shared, len(tokens) - 1))
        self._make_room(slot, len(tokens))
        for start in range(len(slot.tokens), len(tokens), BATCH):
            self._decode(slot, tokens[start : start + BATCH])
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, -1), (self._vocabulary_size,))

    def _rewind(self, slot: CacheSlot, keep: int) -> None:
        if keep < len(slot.tokens) and not self._forget(slot, keep):
            # A recurrent or hybrid model cannot go part of the way back.
            self._forget(slot, keep := 0)
        del slot.tokens[keep:]

    def _forget(self, slot: CacheSlot, start: int) -> bool:
        assert self._memory is not None
        return bool(llama_cpp.llama_memory_seq_rm(self._memory, slot.id, start, -1))

    def _make_room(self, slot: CacheSlot, length: int) -> None:
        others = [other for other in self._slots.values() if other is not slot]
        for other in others:
            if (excess := length + sum(len(each.tokens) for each in others) - self.size) > 0:
                self._rewind(other, max(len(other.tokens) - excess, 0))

    def _decode(self, slot: CacheSlot, tokens: Sequence[int]) -> None:
        batch = self._batch
        batch.n_tokens = len(tokens)
        for row, token in enumerate(tokens):
            batch.token[row] = token
            batch.pos[row] = len(slot.tokens) + row
            batch.n_seq_id[row] = 1
            batch.seq_id[row][0] = slot.id
            batch.logits[row] = row == len(tokens) - 1
        status = native.run(llama_cpp.llama_decode, self._context, batch, self._threads)
        slot.tokens += tokens
        if status == native.ABORTED:
            self._rewind(slot, len(slot.tokens) - len(tokens))
            heartbeat.beat()
        if status:
            self._forget(slot, 0)
            slot.tokens.clear()
            raise ModelFailed(_("The language model could not read its prompt; check that the box has memory free."))
        self.tokens_read += len(tokens)


class Chooser:
    def __init__(self, vocabulary: Vocabulary, gbnf: str | None) -> None:
        self._grammar = None
        if gbnf is not None:
            self._grammar = llama_cpp.llama_sampler_init_grammar(vocabulary.handle, gbnf.encode(), b"root")
            if not self._grammar:
                raise ModelFailed(_("The grammar for this mail could not be built."))

    def close(self) -> None:
        if self._grammar:
            llama_cpp.llama_sampler_free(self._grammar)

    def choose(self, logits: Logits) -> int:
        if not self._grammar:
            return int(logits.argmax())
        for count in (*(count for count in _SHORTLISTS if count < len(logits)), len(logits)):
            likeliest = np.argpartition(logits, -count)[-count:] if count > 1 else np.array([logits.argmax()])
            if (token := self._best_allowed(likeliest, logits)) is not None:
                llama_cpp.llama_sampler_accept(self._grammar, token)
                return token
        raise ModelFailed(_("The language model could not finish its reply within the grammar."))

    def _best_allowed(self, tokens: NDArray[np.intp], logits: Logits) -> int | None:
        assert self._grammar is not None
        options = np.zeros(len(tokens), _TOKEN_DATA)
        options["id"], options["logit"] = tokens, logits[tokens]
        array = llama_cpp.llama_token_data_array(
            options.ctypes.data_as(llama_cpp.llama_token_data_p), len(options), -1, False
        )
        llama_cpp.llama_sampler_apply(self._grammar, ctypes.byref(array))
        best = options[options["logit"].argmax()]
        return int(best["id"]) if np.isfinite(best["logit"]) else None
