"""The training loop, and the calibration of its result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from inboxtui.extract.spotter import Head
from tools.training.examples import Example, Line
from tools.training.network import Network

_BATCH_SENTENCES = 72
_LEARNING_RATE = 1.2e-3
_WARM_UP = 0.06
_WHOLE_MAIL_WEIGHT = 2.0
_GATE_WEIGHT = 0.3
_RARE = (Head.REMINDER, Head.FACT, Head.REFUSAL)
_MISS = torch.tensor([3.0 if head in _RARE else 1.0 for head in Head])
_STOPPED = -8.0


@dataclass(frozen=True)
class Scored:
    example: Example
    gate: Tensor
    logits: Tensor
    """Far below zero for a sentence that the gate stopped."""
    passed: Tensor
    junk: Tensor


def fit(network: Network, epochs: Sequence[Sequence[Example]]) -> Iterator[float]:
    """Trains, and yields each epoch's mean loss."""
    batches = [list(_batches(epoch)) for epoch in epochs]
    steps = max(sum(map(len, batches)), 1)
    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), (1 - step / steps) / (1 - _WARM_UP))
    )
    for epoch in batches:
        network.train()
        total = 0.0
        for batch in epoch:
            loss = sum(_loss(scored) for scored in _run(network, batch)) / _BATCH_SENTENCES
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += loss.item()
        yield total / len(epoch)


@torch.no_grad()
def score(network: Network, examples: Sequence[Example]) -> list[Scored]:
    network.eval()
    return [scored for batch in _batches(examples) for scored in _run(network, batch)]


def calibrate(network: Network, left_out: Sequence[Scored]) -> None:
    """Platt scaling of each head, folded into its last layer. Tasks are fitted by the mail, as the owner meets them."""
    layer = network.head["scores"]
    for head in Head:
        pairs = [pair for scored in left_out for pair in outcomes(scored, head)]
        slope, shift = _platt(*torch.tensor(pairs).T)
        with torch.no_grad():
            layer.weight[head] *= slope
            layer.bias[head] = layer.bias[head] * slope + shift


def outcomes(scored: Scored, head: Head) -> list[tuple[float, float]]:
    """Logits with their labels: one for each labelled sentence, or for a task, one for a whole mail."""
    logits, example = scored.logits[:, head].tolist(), scored.example
    if example.asks is not None and head is Head.TASK:
        return [(max(logits), float(example.asks))]
    lines = zip(logits, example.lines, strict=True)
    return [(logit, float(line.targets[head])) for logit, line in lines if line.weights[head] == 1]


def _platt(logits: Tensor, targets: Tensor) -> tuple[float, float]:
    change = torch.zeros(2, requires_grad=True)
    optimiser = torch.optim.LBFGS([change], line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        # The penalty keeps a head with few examples close to what it was.
        value = (
            cross_entropy(logits * change[0].exp() + change[1], targets, reduction="sum") + 4 * change.square().sum()
        )
        value.backward()
        return value

    optimiser.step(loss)
    return change[0].exp().item(), change[1].item()


def _batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for example in examples:
        batch.append(example)
        if sum(len(member.lines) for member in batch) >= _BATCH_SENTENCES:
            yield batch
            batch = []
    if batch:
        yield batch


def _run(network: Network, batch: list[Example]) -> list[Scored]:
    targets, weights = _labels([line for example in batch for line in example.lines])
    forced = targets.any(1) & network.training
    logits = network([[line.text for line in example.lines] for example in batch], weights > 0, forced)
    scores = logits.scores.where(logits.passed[:, None], _STOPPED)
    sizes = [len(example.lines) for example in batch]
    return list(map(Scored, batch, *(part.split(sizes) for part in (logits.gate, scores, logits.passed)), logits.junk))


def _labels(lines: Sequence[Line]) -> tuple[Tensor, Tensor]:
    targets, weights = np.stack([(line.targets, line.weights) for line in lines], axis=1)
    return torch.from_numpy(targets), torch.from_numpy(weights)


def _loss(scored: Scored) -> Tensor:
    example = scored.example
    targets, weights = _labels(example.lines)
    loss = cross_entropy(scored.logits, targets, weights, reduction="sum", pos_weight=_MISS)
    loss = loss + _GATE_WEIGHT * cross_entropy(scored.gate, targets, weights, reduction="sum", pos_weight=3 * _MISS)
    if example.asks is not None:
        best = scored.logits[:, Head.TASK].max()
        loss = loss + _WHOLE_MAIL_WEIGHT * cross_entropy(best, torch.tensor(float(example.asks)))
    if example.junk is not None:
        loss = loss + (3 if example.junk else 1) * cross_entropy(scored.junk, torch.tensor(float(example.junk)))
    return loss
