"""Text to the encoder's token ids."""

from pathlib import Path

from sentencepiece import SentencePieceProcessor

_START, _END, _UNKNOWN = 0, 2, 3
_LONGEST_TOKEN = 16


class Tokenizer:
    def __init__(self, path: Path) -> None:
        self._pieces = SentencePieceProcessor(model_file=str(path))

    def encode(self, text: str, limit: int) -> list[int]:
        """At most `limit` ids, counting the two that mark the start and the end."""
        pieces = self._pieces.encode(text[: limit * _LONGEST_TOKEN].encode(errors="ignore"))[: limit - 2]
        # The model's vocabulary is SentencePiece's moved up by one, with the unknown piece elsewhere.
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]
