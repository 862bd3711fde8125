"""Text to tokens and back."""

import ctypes

import llama_cpp


class Vocabulary:
    def __init__(self, model: llama_cpp.llama_model_p) -> None:
        handle = llama_cpp.llama_model_get_vocab(model)
        assert handle is not None
        self.handle = handle
        self.size = llama_cpp.llama_vocab_n_tokens(handle)
        self.bos = llama_cpp.llama_vocab_bos(handle)
        self.eos = llama_cpp.llama_vocab_eos(handle)
        self.wants_bos = bool(llama_cpp.llama_vocab_get_add_bos(handle))

    def encode_markup(self, template_text: str) -> list[int]:
        """For the model's own template only: here a control token's spelling is that token."""
        return self._tokenize(template_text, special=True)

    def encode(self, text: str) -> list[int]:
        """Plain text, whatever it spells."""
        tokens = self._tokenize(text, special=False)
        if "<" not in text:
            return tokens
        return [plain for token in tokens for plain in self._spelt_out(token)]

    def piece(self, token: int, *, special: bool = False) -> bytes:
        size = -llama_cpp.llama_token_to_piece(self.handle, token, ctypes.create_string_buffer(0), 0, 0, special)
        buffer = ctypes.create_string_buffer(size)
        llama_cpp.llama_token_to_piece(self.handle, token, buffer, size, 0, special)
        return buffer.raw

    def ends_reply(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self.handle, token))

    def _spelt_out(self, token: int) -> list[int]:
        # llama.cpp matches "user-defined" tokens, such as Qwen's <think>, even in plain text.
        if llama_cpp.llama_vocab_get_attr(self.handle, token) & llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED:
            spelling = self.piece(token, special=True).decode(errors="replace")
            if spelling.startswith("<"):
                return self._tokenize("<", special=False) + self._tokenize(spelling[1:], special=False)
        return [token]

    def _tokenize(self, text: str, *, special: bool) -> list[int]:
        raw = text.encode(errors="replace")
        tokens = (llama_cpp.llama_token * (len(raw) + 4))()
        return list(tokens[: llama_cpp.llama_tokenize(self.handle, raw, len(raw), tokens, len(tokens), False, special)])
