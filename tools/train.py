"""Trains the spotter and writes the delta that ships in the package: `python -m tools.train`."""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.numpy import load_file, save_file

from inboxtui.extract.spotter import Head
from inboxtui.models.encoder.conversion import pull_plain
from inboxtui.models.encoder.files import DELTA
from tools.training.corpora import Corpora
from tools.training.examples import Example
from tools.training.fitting import Scored, calibrate, fit, outcomes, score
from tools.training.network import Network
from tools.training.seeds import Seeds

_KEPT = 0.35
"""The share of `--start` in the result. A point between the two does better on unseen mail than either."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared" / "data")
    parser.add_argument("--output", type=Path, default=DELTA)
    parser.add_argument("--start", type=Path, help="a delta to go on from, in place of the untouched encoder")
    parser.add_argument("--epochs", type=int, default=5, help="0 only measures and calibrates --start")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not (options.data / "mailex").is_dir():
        parser.error(f"there is no mailex folder in {options.data}; docs/training.md lists what --data must hold")

    torch.manual_seed(options.seed)
    chance = random.Random(options.seed)
    pull_plain(lambda progress: None if progress.done else print(progress.label))
    corpora, seeds = Corpora(options.data, left_out=False), Seeds(left_out=False)
    epochs = [_epoch(corpora, seeds, chance) for _ in range(options.epochs)]
    left_out = [*Corpora(options.data, left_out=True).mailex(), *Seeds(left_out=True).deal(chance)]

    network = Network()
    start = load_file(options.start) if options.start else {}
    if start:
        network.load(start)
    started = time.monotonic()
    for number, loss in enumerate(fit(network, epochs), 1):
        print(f"Epoch {number}: loss {loss:.3f} after {time.monotonic() - started:.0f} s", flush=True)
    if start:
        network.load({name: _KEPT * start[name] + (1 - _KEPT) * new for name, new in network.delta().items()})
    scores = score(network, left_out)
    _report(scores)
    calibrate(network, scores)
    save_file(network.delta(), options.output)
    print(f"Wrote {options.output} ({options.output.stat().st_size / 1e6:.1f} MB)")


def _epoch(corpora: Corpora, seeds: Seeds, chance: random.Random) -> list[Example]:
    examples = [*corpora.deal(chance), *seeds.deal(chance)]
    chance.shuffle(examples)
    return examples


def _report(left_out: Sequence[Scored]) -> None:
    for source in ("mailex", "seeds", "speech"):
        passed = torch.cat([scored.passed for scored in left_out if scored.example.source == source])
        print(f"{source}: {passed.float().mean():.0%} of sentences pass the gate")
        for head in Head:
            pairs = [pair for scored in left_out if scored.example.source == source for pair in outcomes(scored, head)]
            if wanted := sum(target for _, target in pairs):
                found = [target for logit, target in pairs if logit > 0]
                precision, recall = sum(found) / max(len(found), 1), sum(found) / wanted
                print(f"{source} {head.name.lower()}: precision {precision:.3f}, recall {recall:.3f} of {wanted:.0f}")


if __name__ == "__main__":
    main()
