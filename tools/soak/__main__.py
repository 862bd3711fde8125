"""python -m tools.soak [--seed N] [--mails N] [--faults N] [--keep FOLDER]"""

import argparse
import random
import signal
import sys
import tempfile
import threading
from pathlib import Path

import tools.soak
from inboxtui.config.settings import ModelSettings
from inboxtui.models.downloads import pull_encoder, pull_language, pull_rules_encoder
from tests.fixtures.models import SMALL_MODEL
from tests.servers.dovecot import why_unavailable
from tools.soak import faults
from tools.soak.runner import soak

_MOST_GROWTH = 1.1


def main():
    parser = argparse.ArgumentParser(description=tools.soak.__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mails", type=int, default=3000)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the home and its log")
    options = parser.parse_args()
    if reason := why_unavailable():
        sys.exit(reason)
    pull_encoder(lambda _: None)
    pull_rules_encoder(lambda _: None)
    pull_language(ModelSettings(name=SMALL_MODEL), lambda _: None)
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with tempfile.TemporaryDirectory(prefix="soak-") as scratch:
        if options.keep:
            options.keep.mkdir()
        result = soak(
            (options.keep or Path(scratch)).absolute(),
            seed=options.seed,
            mail_count=options.mails,
            plan=faults.plan(random.Random(options.seed), options.faults),
            report=lambda line: print(line, file=sys.stderr),
            stop=stop,
        )
    for sentence in result.wrong:
        print(sentence)
    print(f"mails: {result.mails}, with {result.verdicts} candidates reviewed")
    print(f"faults that struck: {result.struck.total()} of {result.rounds}, of {len(result.struck)} kinds")
    print(f"missed, doubled or lost: {len(result.wrong)} (target 0)")
    print(f"slowest recovery: {result.slowest_recovery:.1f} s")
    costliest = ", ".join(f"{name} {seconds:.0f} s" for name, seconds in result.seconds.most_common(3))
    print(f"time in faults: {result.seconds.total():.0f} s, most of it in {costliest}")
    early, late = result.memory_span if result.memory else (0, 0)
    if result.memory:
        print(f"worker's memory: {early / 2**20:.0f} MB, then {late / 2**20:.0f} MB (target: within 10%)")
    sys.exit(bool(result.wrong) or late > early * _MOST_GROWTH)


main()
