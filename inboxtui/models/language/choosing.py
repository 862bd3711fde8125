"""Picks the likeliest next token, among those that a grammar allows."""

import ctypes

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from inboxtui.domain import ModelFailed
from inboxtui.models.language.cache import Logits
from inboxtui.models.language.vocabulary import Vocabulary

_TOKEN_DATA = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
# Trying every token against a grammar costs as much as a step of the model, and a favourite nearly always fits.
_SHORTLISTS = (1, 64, 2048)


class Chooser:
    def __init__(self, vocabulary: Vocabulary, gbnf: str | None) -> None:
        self._grammar = None
        if gbnf is not None:
            self._grammar = llama_cpp.llama_sampler_init_grammar(vocabulary.handle, gbnf.encode(), b"root")
            if not self._grammar:
                raise ModelFailed("The grammar for this mail could not be built.")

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
        raise ModelFailed("The language model could not finish its reply within the grammar.")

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
