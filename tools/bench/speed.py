"""Time a mail, against asking the language model about each whole mail.

The baseline is baseline.py, which lies beside the data folder: one chat completion under a JSON grammar a mail. It
and the whole extractor (spotting, dates and wording) get the same GGUF, two threads and the same mails' own text, one
after the other, each with its models loaded and one mail read beforehand. The mails are a seeded sample of MailEx dev,
half of which ask something, and of newsletters/. The mixed figure weights those two means so that one mail in ten
asks. The time for mail with nothing to do is over other MailEx dev mails and the sampled newsletters, where they gave
no candidate: all their time divided by all their words.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from inboxtui.config import ModelSettings, Settings
from inboxtui.domain import Headers, Message
from inboxtui.engine.evaluation.public import public_mail
from inboxtui.engine.evaluation.sets import MailSet, read_sets
from inboxtui.extract.extractor import Extractor
from inboxtui.models.catalog import language_reference
from inboxtui.models.resident import Models

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SEED = 7
QUIET_MAILS = 80
WARM_UP = "The boiler is due for its yearly service, which nobody has arranged, and we are counting on you for that."


@dataclass(frozen=True)
class Timed:
    seconds: float
    words: int
    found: bool


def time_ours(extractor: Extractor, messages: list[Message]) -> list[Timed]:
    timed = []
    for message in messages:
        start = time.monotonic()
        found = bool(extractor.extract(message).findings)
        timed.append(Timed(time.monotonic() - start, len(message.own_text.split()), found))
    return timed


def time_baseline(script: Path, model: Path, messages: list[Message]) -> float:
    texts = json.dumps([message.own_text for message in messages])
    done = subprocess.run([sys.executable, script, model], input=texts, capture_output=True, text=True, check=True)
    return float(done.stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--mails", type=int, default=30, help="how many MailEx mails; a fifth as many newsletters")
    options = parser.parse_args()
    baseline = options.data.parent / "baseline.py"
    if not baseline.is_file():
        print(f"skipped: there is no {baseline}")
        return

    chance = random.Random(SEED)
    dev = next(read_sets(options.data / "mailex" / "dev.jsonl"))
    assert isinstance(dev, MailSet)
    asking, other = ([case.message for case in dev.cases if case.task is asks] for asks in (True, False))
    for messages in (asking, other):
        chance.shuffle(messages)
    half = options.mails // 2
    office = asking[:half] + other[:half]
    unseen = [mail.message for mail in public_mail(options.data, "newsletters") if mail.left_out]
    newsletters = chance.sample(unseen, max(options.mails // 5, 1))

    settings = Settings(model=ModelSettings(threads=2))
    reference, models = language_reference(settings.model), Models(settings)
    extractor = Extractor(models, settings.extract)
    models.language()
    extractor.extract(Message(Headers(), WARM_UP, WARM_UP))
    timed = [time_ours(extractor, messages) for messages in (office, newsletters, other[half : half + QUIET_MAILS])]
    models.unload_language()
    ours = [mean(each.seconds for each in group) for group in timed[:2]]
    theirs = [time_baseline(baseline, reference.path, messages) for messages in (office, newsletters)]

    print(f"{reference.name}; {len(office)} MailEx dev mails and {len(newsletters)} newsletters")
    for name, office_share, target in (("MailEx dev", 1, 5), ("one mail in ten asks", 0.2, 20)):
        our, their = (office_share * pair[0] + (1 - office_share) * pair[1] for pair in (ours, theirs))
        print(f"{name}: {our:.2f} s a mail against {their:.2f} s, {their / our:.1f} times faster (target {target})")
    quiet = [each for group in timed[1:] for each in group if not each.found]
    for name, group in (("", quiet), (", MailEx dev alone", [each for each in timed[2] if not each.found])):
        seconds = 200 * sum(each.seconds for each in group) / sum(each.words for each in group)
        print(f"nothing to do{name}: {seconds:.3f} s for each 200 words, over {len(group)} mails (target 0.15)")


if __name__ == "__main__":
    main()
