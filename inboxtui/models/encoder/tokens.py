"""Text to the encoder's token ids."""

import functools
from pathlib import Path

from sentencepiece import SentencePieceProcessor

MAX_TOKENS = 256
START, END = 0, 2

_UNKNOWN = 3
_LONGEST_TOKEN = 16


class Tokenizer:
    def __init__(self, path: Path) -> None:
        self._pieces = _parsed(path.read_bytes())

    def encode(self, text: str, limit: int) -> list[int]:
        """At most `limit` ids, counting the two that mark the start and the end."""
        return [START, *self.pieces(text[: limit * _LONGEST_TOKEN])[: limit - 2], END]

    def pieces(self, text: str) -> list[int]:
        return [_id_of(piece) for piece in self._pieces.encode(text.encode(errors="ignore"))]

    def attached(self, sign: str) -> int:
        """The id of a punctuation mark that has no space before it."""
        return _id_of(self._pieces.piece_to_id(sign))


@functools.cache
def _parsed(model: bytes) -> SentencePieceProcessor:
    """Both encoders come with the same file, which takes most of a second to load."""
    pieces = SentencePieceProcessor()
    pieces.load_from_serialized_proto(model)
    return pieces


def _id_of(piece: int) -> int:
    # The model's vocabulary is SentencePiece's moved up by one, with the unknown piece elsewhere.
    return piece + 1 if piece else _UNKNOWN
