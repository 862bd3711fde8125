"""Trains the reader from scratch and writes the delta that ships in the package: `python -m tools.train`.

A run that is stopped goes on from its checkpoint when the same command is given again.
"""

import argparse
import hashlib
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import torch
from safetensors.numpy import save_file

from inboxtui.models.encoder import files
from inboxtui.models.encoder.conversion import pull
from inboxtui.models.encoder.tokens import Tokenizer
from tools.training.examples import Example
from tools.training.mixture import EPOCHS, Mixture
from tools.training.network import Network
from tools.training.steps import batches, calibration, optimiser_for, step, verdicts
from tools.training.targets import Targets

_SAVE_EVERY = 60
"""Seconds."""


@dataclass
class Run:
    network: Network
    optimiser: torch.optim.Optimizer
    checkpoint: Path
    epochs: Sequence[Sequence[Example]]
    done: int = 0
    """Examples, counted through all epochs."""

    def save(self) -> None:
        state = {"network": self.network.state_dict(), "optimiser": self.optimiser.state_dict()}
        unfinished = self.checkpoint.with_suffix(".part")
        torch.save(state | {"past": self._past(), "done": self.done, "chance": torch.get_rng_state()}, unfinished)
        unfinished.replace(self.checkpoint)

    def resume(self) -> None:
        state = torch.load(self.checkpoint)
        self.done = state["done"]
        if state["past"] != self._past():
            raise SystemExit(f"{self.checkpoint} is from a run with other data or options; delete it to start again.")
        self.network.load_state_dict(state["network"])
        self.optimiser.load_state_dict(state["optimiser"])
        torch.set_rng_state(state["chance"])

    def _past(self) -> str:
        """A hash of what was trained on so far. The epochs still to come may change between a stop and a start."""
        texts = "".join(example.text for example in islice(chain(*self.epochs), self.done))
        return hashlib.sha256(f"{EPOCHS} {texts}".encode(errors="replace")).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared" / "data")
    parser.add_argument("--output", type=Path, default=files.DELTA)
    parser.add_argument("--checkpoint", type=Path, default=Path("reader.checkpoint"))
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not (options.data / "modern").is_dir():
        parser.error(f"there is no modern folder in {options.data}; docs/training.md lists what --data must hold")

    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    chance = random.Random(options.seed)
    pull(files.FOR_READER, lambda progress: None if progress.done else print(progress.label))
    tokenizer = Tokenizer(files.FOR_READER.tokenizer)
    mixture, network = Mixture(options.data), Network()
    run = Run(network, optimiser_for(network), options.checkpoint, mixture.epochs(chance))
    if options.checkpoint.exists():
        run.resume()

    _fit(run, tokenizer)
    left_out = [Targets(example, tokenizer, random.Random(0)) for example in mixture.left_out]
    scored = verdicts(network, left_out)
    _report([(example, logit) for example, logit, _ in scored])
    # Written mail is easier than real mail, and would make the reader too sure.
    real = [each for each in scored if each[0].source != "written"]
    save_file(network.delta() | calibration(real), options.output)
    print(f"Wrote {options.output} ({options.output.stat().st_size / 1e6:.1f} MB). The checkpoint can be deleted.")


def _fit(run: Run, tokenizer: Tokenizer) -> None:
    saved, losses, tokens, first = time.monotonic(), [], 0, 0
    for number, epoch in enumerate(run.epochs):
        remaining = range(run.done - first, len(epoch))
        for batch in batches(Targets(epoch[at], tokenizer, random.Random(first + at)) for at in remaining):
            epochs_done = number + (run.done - first) / len(epoch)
            losses.append(step(run.network, run.optimiser, batch, epochs_done))
            run.done += len(batch)
            tokens += sum(each.tokens for each in batch)
            if (seconds := time.monotonic() - saved) > _SAVE_EVERY:
                run.save()
                mean, speed = sum(losses) / len(losses), tokens / seconds
                print(f"{epochs_done:.2f} epochs: loss {mean:.3f}, {speed:.0f} tokens a second", flush=True)
                saved, losses, tokens = time.monotonic(), [], 0
        first += len(epoch)
    run.save()


def _report(scored: Sequence[tuple[Example, float]]) -> None:
    for source in sorted({example.source for example, _ in scored}):
        wanted, quiet = (
            [logit for example, logit in scored if example.source == source and example.wants is wants]
            for wants in (True, False)
        )
        found, kept_quiet = sum(logit > 0 for logit in wanted), sum(logit <= 0 for logit in quiet)
        area = sum(yes > no for yes in wanted for no in quiet) / max(len(wanted) * len(quiet), 1)
        print(f"{source}: found {found} of {len(wanted)}, quiet {kept_quiet} of {len(quiet)}, ROC AUC {area:.3f}")


if __name__ == "__main__":
    main()
