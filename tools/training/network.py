"""The encoder's first layers with low-rank changes, and the heads, in PyTorch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inboxtui.extract.spotter import SENTENCE_TOKENS, Head, for_encoder
from inboxtui.models.encoder import files
from inboxtui.models.encoder.conversion import ATTENTION_HEADS, WIDTH, Tensors, plain_tensors
from inboxtui.models.encoder.tokens import Tokenizer

_RANK = 16
_GAIN = 2.0
_DROPOUT = 0.1
_GIST, _HIDDEN, _SIGNS = 24, 96, 48


class Adapted(nn.Module):
    """A frozen linear layer or layer norm, with a trainable change."""

    def __init__(self, plain: Tensors, name: str) -> None:
        super().__init__()
        self.name = name
        self.weight, self.bias = (torch.tensor(plain[f"{name}.{role}"]) for role in ("weight", "bias"))
        self.shift = nn.Parameter(torch.zeros_like(self.bias))
        if self.weight.ndim == 2:
            self.down = nn.Parameter(torch.randn(_RANK, self.weight.shape[1]) * self.weight.shape[1] ** -0.5)
            self.up = nn.Parameter(torch.zeros(self.weight.shape[0], _RANK))

    def forward(self, inputs: Tensor) -> Tensor:
        if self.weight.ndim == 1:
            return functional.layer_norm(inputs, (WIDTH,), self.weight, self.bias + self.shift, 1e-12)
        frozen = functional.linear(inputs, self.weight, self.bias + self.shift)
        return torch.addmm(frozen, functional.linear(inputs, self.down), self.up.T, alpha=_GAIN)

    def delta(self) -> dict[str, Tensor]:
        if self.weight.ndim == 1:
            return {f"{self.name}.bias": self.shift}
        name = self.name
        return {f"{name}.bias": self.shift, f"{name}.weight.up": self.up * _GAIN, f"{name}.weight.down": self.down}


class Layer(nn.Module):
    def __init__(self, plain: Tensors, index: int) -> None:
        super().__init__()
        names = "attn_q attn_k attn_v attn_output attn_output_norm ffn_up ffn_down layer_output_norm"
        self.parts = nn.ModuleList(Adapted(plain, f"blk.{index}.{name}") for name in names.split())

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        query, key, value, output, first_norm, up, down, second_norm = self.parts
        shape = (len(mask), SENTENCE_TOKENS, ATTENTION_HEADS, -1)
        queries, keys, values = (part(tokens).view(shape).transpose(1, 2) for part in (query, key, value))
        # PyTorch's fused attention takes several times as long to differentiate on a CPU.
        attended = (queries * queries.shape[-1] ** -0.5 @ keys.mT + mask).softmax(-1) @ values
        tokens = first_norm(tokens + output(attended.transpose(1, 2).reshape(-1, WIDTH)))
        return second_norm(tokens + down(functional.gelu(up(tokens))))


class Network(nn.Module):
    """The heads mirror `inboxtui.extract.spotter.Spotter`."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        plain = plain_tensors()
        self._tokenizer = Tokenizer(files.folder() / files.TOKENIZER)
        self._table = torch.from_numpy(np.fromfile(files.token_table(), "<f2").reshape(-1, WIDTH))
        self._positions = torch.tensor(plain["position_embd.weight"] + plain["token_types.weight"][0])
        self.norm = Adapted(plain, "token_embd_norm")
        self.layers = nn.ModuleList(Layer(plain, index) for index in range(layers))
        sizes = {
            "gist": (WIDTH, _GIST),
            "hidden": (WIDTH + 3 * _GIST, _HIDDEN),
            "scores": (WIDTH + _HIDDEN, len(Head)),
            "signs": (WIDTH, _SIGNS),
            "junk": (2 * _SIGNS, 1),
        }
        self.head = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})
        nn.init.constant_(self.head["scores"].bias, -2.5)

    def forward(self, mails: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
        """The logits of every sentence, in order, and each mail's junk logit."""
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
            vectors = self.embed([text for mail in mails for text in mail])
        vectors = functional.dropout(vectors.float(), _DROPOUT, self.training)
        sizes = [len(mail) for mail in mails]
        around = torch.cat([self._around(gist) for gist in self.head["gist"](vectors).tanh().split(sizes)])
        hidden = self.head["hidden"](torch.cat([vectors, around], 1)).relu()
        signs = self.head["signs"](vectors).relu().split(sizes)
        pooled = torch.stack([torch.cat([mail.mean(0), mail[:4].mean(0)]) for mail in signs])
        return self.head["scores"](torch.cat([vectors, hidden], 1)), self.head["junk"](pooled)[:, 0]

    def embed(self, texts: Sequence[str]) -> Tensor:
        ids, positions, owners = _packed([self._tokenizer.encode(for_encoder(text), SENTENCE_TOKENS) for text in texts])
        mask = torch.where(owners[:, :, None] == owners[:, None, :], 0, -1e4)[:, None].bfloat16()
        words = self._table[ids.flatten()].float()
        if self.training:
            words = words * (torch.rand(len(words), 1) > _DROPOUT / 2)
        tokens = functional.dropout(self.norm(words + self._positions[positions.flatten()]), _DROPOUT, self.training)
        if torch.is_autocast_enabled("cpu"):
            tokens = tokens.bfloat16()
        for layer in self.layers:
            tokens = layer(tokens, mask)
        owners = owners.flatten()
        sums = torch.zeros(len(texts) + 1, WIDTH).index_add(0, owners, tokens.float())
        return sums[:-1] / owners.bincount()[: len(texts), None]

    def delta(self) -> dict[str, np.ndarray]:
        tensors = {f"head.{name}": tensor for name, tensor in self.head.state_dict().items()}
        for part in self.modules():
            if isinstance(part, Adapted):
                tensors |= part.delta()
        return {name: tensor.detach().half().numpy() for name, tensor in tensors.items()}

    def _around(self, gist: Tensor) -> Tensor:
        edge = torch.zeros_like(gist[:1])
        around = torch.cat([torch.cat([edge, gist[:-1]]), torch.cat([gist[1:], edge]), gist.mean(0).expand_as(gist)], 1)
        return functional.dropout(around, 0.3, self.training)


def _packed(sentences: list[list[int]]) -> tuple[Tensor, Tensor, Tensor]:
    """Token ids, positions and sentence numbers, with several sentences to a row so that little is padding."""
    ids, positions, owners = np.zeros((3, len(sentences), SENTENCE_TOKENS), np.int64)
    owners[:] = len(sentences)
    used = np.zeros(len(sentences), np.int64)
    for number, tokens in sorted(enumerate(sentences), key=lambda item: -len(item[1])):
        row = np.argmax(used + len(tokens) <= SENTENCE_TOKENS)
        place = (row, slice(used[row], used[row] + len(tokens)))
        ids[place], positions[place], owners[place] = tokens, range(len(tokens)), number
        used[row] += len(tokens)
    # oneDNN compiles its kernels anew for every shape, so the number of rows is rounded up.
    rows = -(-np.count_nonzero(used) // 4) * 4
    return torch.from_numpy(ids[:rows]), torch.from_numpy(positions[:rows]), torch.from_numpy(owners[:rows])
