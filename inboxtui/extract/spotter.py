"""Scores sentences with the fine-tuned encoder and its heads."""

import functools
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from inboxtui.models.encoder.files import DELTA

if TYPE_CHECKING:
    from inboxtui.models.encoder.model import Encoder

Floats = NDArray[np.float32]

SENTENCE_TOKENS = 72

_LINK = re.compile(r"(?:https?://|www\.)\S+")
_LONG_CODE = re.compile(r"\S{40,}")


class Head(IntEnum):
    """The columns of a sentence's scores."""

    TASK = 0
    EVENT = 1
    REMINDER = 2
    FACT = 3
    COMMITMENT = 4
    """The writer or speaker will do something."""
    PAYMENT = 5
    """Money is owed: a task, unless the mail also says that it is settled."""
    SETTLED = 6
    """It is paid, or will be with no action."""
    ASSIGNMENT = 7
    """In speech: somebody is given work for later."""
    AGREEMENT = 8
    REFUSAL = 9
    """In speech: the work is turned down, called off or already done."""


MAIL_HEADS = (Head.TASK, Head.EVENT, Head.REMINDER, Head.FACT, Head.PAYMENT, Head.SETTLED)
SPEECH_HEADS = (Head.COMMITMENT, Head.ASSIGNMENT, Head.AGREEMENT, Head.REFUSAL)


class Spotter:
    """Most sentences plainly do not matter, and a gate stops those after a third of the encoder."""

    def __init__(self, encoder: "Encoder", heads: Sequence[Head]) -> None:
        self._encoder = encoder
        self._heads = list(heads)
        self._weights = _head_weights()

    def read(self, sentences: Sequence[str]) -> Floats:
        """For `scores` and `junk`: each sentence's early vector, then its late one or zeros."""
        from inboxtui.models.encoder.model import pooled

        distinct = {text: row for row, text in enumerate(dict.fromkeys(sentences))}
        states = self._encoder.begin([for_encoder(text) for text in distinct], SENTENCE_TOKENS)
        early = pooled(states)
        passed = np.flatnonzero(self._layer("gate", early)[:, self._heads].max(axis=1) > 0)
        late = np.zeros_like(early)
        late[passed] = self._encoder.finish([states[row] for row in passed])
        return np.hstack([early, late])[[distinct[text] for text in sentences]]

    def scores(self, vectors: Floats) -> Floats:
        """Each `Head`'s probability for consecutive sentences, each seen beside its neighbours and the whole."""
        early, late = np.hsplit(vectors, 2)
        gist = np.tanh(self._layer("gist", early))
        edge = np.zeros_like(gist[:1])
        signs = self._signs(vectors)
        whole = np.tile(np.hstack([gist.mean(axis=0), signs.mean(axis=0), signs.max(axis=0)]), (len(gist), 1))
        seen = np.hstack([late, np.vstack([edge, gist[:-1]]), np.vstack([gist[1:], edge]), whole])
        hidden = np.maximum(self._layer("hidden", seen), 0)
        scores = _sigmoid(self._layer("scores", np.hstack([late, hidden])))
        scores[~late.any(axis=1)] = 0
        return scores

    def junk(self, vectors: Floats) -> Floats:
        """One probability: that the mail that starts with these sentences is a promotion or a newsletter."""
        signs = self._signs(vectors)
        return _sigmoid(self._layer("junk", np.hstack([signs.mean(axis=0), signs[:4].mean(axis=0)])))

    def _signs(self, vectors: Floats) -> Floats:
        """What each sentence gives away about the sort of mail that it is in."""
        return np.maximum(self._layer("signs", vectors), 0)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        # einsum keeps BLAS out: its threads spin on after a product, on the cores that llama.cpp needs.
        outputs: Floats = np.einsum("...i,oi->...o", inputs, self._weights[f"head.{name}.weight"])
        return outputs + self._weights[f"head.{name}.bias"]


def for_encoder(sentence: str) -> str:
    """The sentence without links and codes, which would use up its tokens, and not in capitals, which it misreads."""
    # A few words in capitals are a heading or a button, and should look like one.
    shouts = sentence.isupper() and sentence.count(" ") > 4
    return _LONG_CODE.sub("code", _LINK.sub("link", sentence.capitalize() if shouts else sentence))


@functools.cache
def _head_weights() -> dict[str, Floats]:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(DELTA).items() if name.startswith("head.")}


def _sigmoid(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32)
