"""The encoder with low-rank changes, and the heads, in PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inboxtui.extract.spotter import SENTENCE_TOKENS, Head, for_encoder
from inboxtui.models.encoder import files
from inboxtui.models.encoder.conversion import ATTENTION_HEADS, EARLY_LAYERS, LAYERS, WIDTH, Tensors, plain_tensors
from inboxtui.models.encoder.tokens import Tokenizer

_RANK = 12
_GAIN = 2.0
_DROPOUT = 0.1
_WORD_DROPOUT = 0.08
_GATE = -3.2
_PASSED_BY_LOT = 0.08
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

    def load(self, delta: dict[str, Tensor]) -> None:
        self.shift.copy_(delta[f"{self.name}.bias"])
        if self.weight.ndim == 2:
            self.up.copy_(delta[f"{self.name}.weight.up"] / _GAIN)
            self.down.copy_(delta[f"{self.name}.weight.down"])


class Layer(nn.Module):
    """Starts with the norm that ends the layer before, so that the network can be cut where its GGUF files are."""

    def __init__(self, plain: Tensors, index: int) -> None:
        super().__init__()
        own = ("attn_q", "attn_k", "attn_v", "attn_output", "attn_output_norm", "ffn_up", "ffn_down")
        entry = f"blk.{index - 1}.layer_output_norm" if index else "token_embd_norm"
        self.parts = nn.ModuleList(Adapted(plain, name) for name in (entry, *(f"blk.{index}.{name}" for name in own)))

    def forward(self, tokens: Tensor, mask: Tensor) -> Tensor:
        entry, query, key, value, output, norm, up, down = self.parts
        tokens = entry(tokens)
        shape = (len(mask), SENTENCE_TOKENS, ATTENTION_HEADS, -1)
        queries, keys, values = (part(tokens).view(shape).transpose(1, 2) for part in (query, key, value))
        # PyTorch's fused attention takes several times as long to differentiate on a CPU.
        attended = (queries * queries.shape[-1] ** -0.5 @ keys.mT + mask).softmax(-1) @ values
        tokens = norm(tokens + output(attended.transpose(1, 2).reshape(-1, WIDTH)))
        return tokens + down(functional.gelu(up(tokens)))


@dataclass(frozen=True)
class Logits:
    gate: Tensor
    scores: Tensor
    passed: Tensor
    """Whether each sentence went through the late layers. The scores of the others mean nothing."""
    junk: Tensor


class Network(nn.Module):
    """The heads mirror `inboxtui.extract.spotter.Spotter`."""

    def __init__(self) -> None:
        super().__init__()
        plain = plain_tensors()
        self._tokenizer = Tokenizer(files.folder() / files.TOKENIZER)
        self._table = torch.from_numpy(np.fromfile(files.token_table(), "<f2").reshape(-1, WIDTH))
        self._positions = torch.tensor(plain["position_embd.weight"] + plain["token_types.weight"][0])
        self.layers = nn.ModuleList(Layer(plain, index) for index in range(LAYERS))
        self.norm = Adapted(plain, f"blk.{LAYERS - 1}.layer_output_norm")
        sizes = {
            "gate": (WIDTH, len(Head)),
            "gist": (WIDTH, _GIST),
            "hidden": (WIDTH + 3 * _GIST + 2 * _SIGNS, _HIDDEN),
            "scores": (WIDTH + _HIDDEN, len(Head)),
            "signs": (2 * WIDTH, _SIGNS),
            "junk": (2 * _SIGNS, 1),
        }
        self.head = nn.ModuleDict({name: nn.Linear(*size) for name, size in sizes.items()})
        for name in ("gate", "scores"):
            nn.init.constant_(self.head[name].bias, -2.5)

    def forward(self, mails: Sequence[Sequence[str]], labelled: Tensor, forced: Tensor) -> Logits:
        """A sentence goes on to the late layers if it is `forced`, or the gate of a `labelled` head lets it."""
        ids = [self._tokenizer.encode(for_encoder(text), SENTENCE_TOKENS) for mail in mails for text in mail]
        lengths = torch.tensor([len(sentence) for sentence in ids])
        states = functional.layer_norm(_through(self.layers[:EARLY_LAYERS], self._inputs(ids), lengths), (WIDTH,))
        early = self._dropped(_means(states, lengths))
        gate = self.head["gate"](early)
        admitted = ((gate > _GATE) & labelled).any(1)
        passed = admitted | forced | (torch.rand(len(ids)) < _PASSED_BY_LOT * self.training)
        late = torch.zeros_like(early)
        if passed.any():
            states = _through(self.layers[EARLY_LAYERS:], states[passed.repeat_interleave(lengths)], lengths[passed])
            late[passed] = self._dropped(_means(self.norm(states), lengths[passed]))

        sizes = [len(mail) for mail in mails]
        signs = self.head["signs"](torch.cat([early, late * admitted[:, None]], 1)).relu().split(sizes)
        around = torch.cat(list(map(self._around, self.head["gist"](early).tanh().split(sizes), signs)))
        hidden = self.head["hidden"](torch.cat([late, around], 1)).relu()
        scores = self.head["scores"](torch.cat([late, hidden], 1))
        pooled = torch.stack([torch.cat([mail.mean(0), mail[:4].mean(0)]) for mail in signs])
        return Logits(gate, scores, passed, self.head["junk"](pooled)[:, 0])

    def delta(self) -> dict[str, np.ndarray]:
        tensors = {f"head.{name}": tensor for name, tensor in self.head.state_dict().items()}
        # At run time the gate opens at zero.
        tensors["head.gate.bias"] = tensors["head.gate.bias"] - _GATE
        for part in self.modules():
            if isinstance(part, Adapted):
                tensors |= part.delta()
        return {name: tensor.detach().half().numpy() for name, tensor in tensors.items()}

    @torch.no_grad()
    def load(self, delta: Tensors) -> None:
        """The inverse of `delta`."""
        tensors = {name: torch.tensor(tensor).float() for name, tensor in delta.items()}
        self.head.load_state_dict({name: tensors[f"head.{name}"] for name in self.head.state_dict()})
        self.head["gate"].bias += _GATE
        for part in self.modules():
            if isinstance(part, Adapted):
                part.load(tensors)

    def _inputs(self, ids: list[list[int]]) -> Tensor:
        words = self._table[[token for sentence in ids for token in sentence]].float()
        if self.training:
            words = words * (torch.rand(len(words), 1) > _WORD_DROPOUT)
        return words + self._positions[[position for sentence in ids for position in range(len(sentence))]]

    def _dropped(self, vectors: Tensor) -> Tensor:
        return functional.dropout(vectors, _DROPOUT, self.training)

    def _around(self, gist: Tensor, signs: Tensor) -> Tensor:
        edge = torch.zeros_like(gist[:1])
        whole = torch.cat([gist.mean(0), signs.mean(0), signs.amax(0)]).expand(len(gist), -1)
        around = torch.cat([torch.cat([edge, gist[:-1]]), torch.cat([gist[1:], edge]), whole], 1)
        return functional.dropout(around, 0.3, self.training)


def _through(layers: nn.ModuleList, tokens: Tensor, lengths: Tensor) -> Tensor:
    """Runs the sentences' tokens, which lie end to end, several sentences to a row so that little is padding."""
    starts, rows = _packed(lengths.tolist())
    slots = torch.arange(len(tokens)) + (torch.tensor(starts) - lengths.cumsum(0) + lengths).repeat_interleave(lengths)
    owners = torch.full((rows * SENTENCE_TOKENS,), -1).index_copy(0, slots, torch.repeat_interleave(lengths))
    packed = torch.zeros(len(owners), WIDTH).index_copy(0, slots, tokens)
    mask = torch.where(owners.view(rows, 1, -1, 1) == owners.view(rows, 1, 1, -1), 0, -1e4).bfloat16()
    halved = torch.cpu._is_avx512_bf16_supported()
    with torch.autocast("cpu", torch.bfloat16, enabled=halved):
        packed = packed.bfloat16() if halved else packed
        for layer in layers:
            packed = layer(packed, mask)
    return packed[slots].float()


def _packed(lengths: list[int]) -> tuple[list[int], int]:
    """Where each sentence starts, and the number of rows."""
    starts, used = [0] * len(lengths), np.zeros(len(lengths), np.int64)
    for number in sorted(range(len(lengths)), key=lambda number: -lengths[number]):
        row = int(np.argmax(used + lengths[number] <= SENTENCE_TOKENS))
        starts[number] = row * SENTENCE_TOKENS + int(used[row])
        used[row] += lengths[number]
    return starts, int(np.count_nonzero(used))


def _means(tokens: Tensor, lengths: Tensor) -> Tensor:
    return torch.zeros(len(lengths), WIDTH).index_add(0, torch.repeat_interleave(lengths), tokens) / lengths[:, None]
