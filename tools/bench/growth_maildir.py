"""How reading a Maildir grows with the number of folders and of mails.

Method: each folder holds old mail, as hard links to one file, and new mail is spread evenly over the folders. Timed in
CPU seconds: the first scan of every folder, reading the new mail from the folders in turn after a restart, noticing one
more mail in each folder, and archiving the new mail. The larger run has ten times the folders and the new mail, and
then a third has ten times the old and the new mail in the same folders. The smallest is run three times and the
median kept. No model and no store takes part.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path

from inboxtui.sources.maildir.folder import PARTS
from inboxtui.sources.maildir.source import MaildirSource

# ext4 allows a file 65,000 links.
_LINKS = 60_000
_SETTLING_SECONDS = 2.1


def _mail(sent: datetime) -> bytes:
    return f"From: dana@example.org\nSubject: Photo\nDate: {format_datetime(sent)}\n\nA heron.\n".encode()


def _fill(root: Path, names: list[str], old: int, new: int) -> None:
    now = datetime.now(UTC)
    for name in (*names, "Archive"):
        for part in PARTS:
            (root / name / part).mkdir(parents=True)
        for number in range(old):
            original = root / name / "tmp" / str(number // _LINKS)
            if number % _LINKS == 0:
                original.write_bytes(_mail(now - timedelta(days=365)))
            os.link(original, root / name / "cur" / f"{number}.old:2,S")
    for number in range(new):
        (root / names[number % len(names)] / "new" / f"{number}.new").write_bytes(_mail(now))


async def _measure(folders: int, old: int, new: int) -> dict[str, float]:
    names, since, seconds = [f"F{n}" for n in range(folders)], datetime.now(UTC) - timedelta(days=14), {}

    async def timed(name: str, work: list[Awaitable]) -> list:
        started = time.process_time()
        results = [await one for one in work]
        seconds[name] = time.process_time() - started
        return results

    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        _fill(root, names, old, new)
        await asyncio.sleep(_SETTLING_SECONDS)
        source = MaildirSource("bench", root)
        scans = await timed("the first scan", [source.scan(name, None, since) for name in names])
        turns = zip(*(scan.arrivals for scan in scans), strict=True)
        mails = [mail for keys in turns for mail in zip(names, keys, strict=True)]
        assert len(mails) == new
        source = MaildirSource("bench", root)
        await timed("reading", [source.raw(name, key) for name, key in mails])
        for name in names:
            (root / name / "new" / "another").write_bytes(_mail(datetime.now(UTC)))
        again = [source.scan(name, scan.cursor, since) for name, scan in zip(names, scans, strict=True)]
        assert all(scan.arrivals for scan in await timed("noticing a mail", again))
        await timed("archiving", [source.move(name, key, "Archive") for name, key in mails])
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", type=int, default=10_000, help="old mails in each folder of the smaller run")
    parser.add_argument("--new", type=int, default=50, help="new mails in each folder of the smaller run")
    options = parser.parse_args()
    runs = [asyncio.run(_measure(3, options.old, 3 * options.new)) for _ in range(3)]
    small = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    for label, large in (
        ("30 folders against 3", asyncio.run(_measure(30, options.old, 30 * options.new))),
        ("ten times the mail in 3 folders", asyncio.run(_measure(3, 10 * options.old, 30 * options.new))),
    ):
        for name, seconds in large.items():
            print(
                f"Maildir, {label}, {name}: {seconds:.3f} s and {small[name]:.3f} s, "
                f"{seconds / small[name]:.1f} times as long (target: 12)"
            )


if __name__ == "__main__":
    main()
