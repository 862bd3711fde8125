"""The loss, the training steps, and the calibration of their result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as binary_loss
from torch.nn.functional import cross_entropy

from inboxtui.domain import News, Sort
from tools.training.examples import Example
from tools.training.mixture import EPOCHS
from tools.training.network import Logits, Network
from tools.training.targets import Targets, Weighted

BATCH_TOKENS = 1280


class _Round(NamedTuple):
    start: int
    epochs: int
    learning_rate: float
    cool_down: float
    """The share of the round through which the learning rate falls."""
    stress: float
    """On news, and on the parting of rows."""


_ROUNDS = (
    _Round(0, EPOCHS, 8e-4, 0.7, 1),
    _Round(EPOCHS, 1, 4e-4, 0.7, 2.5),
    _Round(EPOCHS + 1, 2, 6e-4, 0.55, 1.6),
    _Round(EPOCHS + 3, 1, 3e-4, 0.9, 2.5),
    _Round(EPOCHS + 4, 1, 2e-4, 0.9, 1.6),
    _Round(EPOCHS + 5, 3, 4.5e-4, 0.7, 1.8),
)
_WARM_UP = 0.03
_FREEZE = 0.52
"""Epochs."""
_SMOOTHING = 0.02
"""Labels are not always right, and a head that is pushed to certainty learns their mistakes by heart."""
_MAILS_A_BATCH = 12
_AGAINST_SHIFTS = 20.0
"""A shift is fitted on some twenty projects, where one odd project would move it far. This holds it near 0."""


def optimiser_for(network: Network) -> torch.optim.Optimizer:
    return torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def step(network: Network, optimiser: torch.optim.Optimizer, batch: Sequence[Targets], epochs_done: float) -> float:
    """In each round the learning rate rises and falls afresh."""
    start, epochs, rate, cool_down, stress = next(each for each in reversed(_ROUNDS) if each.start <= epochs_done)
    progress = (epochs_done - start) / epochs
    for group in optimiser.param_groups:
        group["lr"] = rate * min((progress + 1e-4) / _WARM_UP, 1, (1 - progress) / cool_down)
    if epochs_done > _FREEZE:
        network.freeze_lower_layers()
    network.train()
    read = network([each.sheet for each in batch])
    loss = sum(_loss(network, logits, each, stress) for logits, each in zip(read, batch, strict=True)) / _MAILS_A_BATCH
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimiser.step()
    optimiser.zero_grad()
    return loss.item()


def batches(examples: Iterable[Targets]) -> Iterator[list[Targets]]:
    batch: list[Targets] = []
    for example in examples:
        batch.append(example)
        if sum(member.tokens for member in batch) >= BATCH_TOKENS:
            yield batch
            batch = []
    if batch:
        yield batch


@torch.no_grad()
def verdicts(network: Network, examples: Iterable[Targets]) -> list[tuple[Example, float, float]]:
    """Each labelled example with its logit for wanting something, and the chance that a person wrote it."""
    network.eval()
    return [
        (each.example, logits.wants.item(), logits.sort.softmax(0)[list(Sort).index(Sort.PERSON)].item())
        for batch in batches(each for each in examples if each.example.wants is not None)
        for each, logits in zip(batch, network([each.sheet for each in batch]), strict=True)
    ]


def calibration(left_out: Sequence[tuple[Example, float, float]]) -> dict[str, np.ndarray]:
    """Platt scaling as one more head. People and systems get a shift each, since unseen systems are harder to read."""
    seen = torch.tensor([(logit, personal) for _, logit, personal in left_out])
    targets = torch.tensor([float(bool(example.wants)) for example, _, _ in left_out])
    layer = torch.nn.Linear(2, 1)
    optimiser = torch.optim.LBFGS(layer.parameters(), max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        shifts = torch.cat([layer.bias, layer.bias + layer.weight[0, 1]])
        value = binary_loss(layer(seen)[:, 0], targets, reduction="sum") + _AGAINST_SHIFTS * shifts.square().sum()
        value.backward()
        return value

    optimiser.step(loss)
    return {f"head.calibration.{name}": tensor.half().numpy() for name, tensor in layer.state_dict().items()}


def _loss(network: Network, logits: Logits, targets: Targets, stress: float) -> Tensor:
    example = targets.example
    loss = 0.5 * _weighted(logits.cues, targets.cues) + 0.7 * stress * _weighted(logits.news, targets.news)
    loss = loss + 0.15 * _weighted(logits.tags, targets.tags)
    for scores, classes, weight in ((logits.kind, targets.kinds, 0.5), (logits.act, targets.acts, 0.4)):
        if (classes >= 0).any():
            loss = loss + weight * cross_entropy(scores, torch.from_numpy(classes), label_smoothing=_SMOOTHING)
    if example.wants is not None:
        target = torch.tensor(1 - _SMOOTHING if example.wants else _SMOOTHING)
        loss = loss + (2.5 if example.source == "modern" else 1.5) * binary_loss(logits.wants, target)
    if example.sort:
        loss = loss + 0.3 * cross_entropy(logits.sort, torch.tensor(list(Sort).index(example.sort)))
    if example.news is not None:
        told = torch.tensor([float(news in example.news) for news in News])
        loss = loss + 0.7 * stress * binary_loss(logits.mail_news, told, reduction="sum")
    if pairs := list(targets.pairs()):
        first, second, same = map(torch.tensor, zip(*pairs, strict=True))
        weight = stress * len(pairs) ** -0.5
        loss = loss + weight * binary_loss(network.same(logits.paired, first, second), same.float(), reduction="sum")
    return loss


def _weighted(logits: Tensor, labels: Weighted) -> Tensor:
    return binary_loss(logits, torch.from_numpy(labels.targets), torch.from_numpy(labels.weights), reduction="sum")
