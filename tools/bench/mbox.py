"""Streaming an mbox, and the speed of reading mail.

Method: the bundled fictional samples are repeated, each copy with its own Message-ID, into mboxes of N and 10 N mails.
Each is read to its end by `read_paths` in a fresh process, which reports its CPU time (imports and first mail left out)
and its peak resident memory. The smaller is timed three times and the median kept. Headers are timed on the same
samples with eight Received lines and a DKIM signature added. The large message is a short text with an attachment
that brings it just under the size limit. No model takes part.
"""

import argparse
import base64
import itertools
import multiprocessing
import re
import resource
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from pathlib import Path

from inboxtui.mail.headers import parse_headers
from inboxtui.mail.limits import MAX_MESSAGE_BYTES
from inboxtui.sources.files import read_paths

_SEPARATOR = b"From sample@example.org Wed Mar 11 09:30:00 2026\n"
_TRANSIT = b"Received: from mx.example.org (mx.example.org [192.0.2.1])\n\tby imap.example.org; 11 Mar 2026\n" * 8
_TRANSIT += b"DKIM-Signature: v=1; a=rsa-sha256; d=example.org; b=" + b"\n\t".join([b"A" * 70] * 5) + b"\n"


def _samples() -> list[bytes]:
    found = sorted(files("inboxtui").joinpath("samples").iterdir(), key=str)
    return [sample.read_bytes() for sample in found if sample.name.endswith(".eml")]


def _write_mbox(path: Path, count: int) -> None:
    with path.open("wb") as file:
        for number, sample in zip(range(count), itertools.cycle(_samples())):
            mail = re.sub(rb"(?im)^(Message-ID: <)", rb"\g<1>%d." % number, sample)
            file.write(_SEPARATOR + mail.replace(b"\nFrom ", b"\n>From ") + b"\n")


def _write_large(path: Path) -> None:
    with path.open("wb") as file:
        file.write(b"Subject: Scans\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nPlease sign these.\n--b\n")
        file.write(b"Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n")
        lines = base64.encodebytes(bytes(57_000))
        file.writelines(lines for _ in range(MAX_MESSAGE_BYTES // len(lines) - 1))
        file.write(b"--b--\n")


def _read(path: Path, expected: int) -> tuple[float, float]:
    items = read_paths([path])
    warmed = sum(not item.problem for item in itertools.islice(items, int(expected > 1)))
    started = time.process_time()
    assert warmed + sum(not item.problem for item in items) == expected
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _measure(path: Path, expected: int) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_read, path, expected).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mails", type=int, default=2_000, help="N, the size of the smaller mbox")
    count = parser.parse_args().mails
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mail"
        _write_mbox(path, count)
        small_seconds, small_memory = map(
            statistics.median, zip(*(_measure(path, count) for _ in range(3)), strict=True)
        )
        _write_mbox(path, 10 * count)
        seconds, memory = _measure(path, 10 * count)
        print(f"mbox, {10 * count:,} mails against {count:,}: {seconds / small_seconds:.1f} times as long (target: 12)")
        print(f"mbox, peak memory: {memory:.0f} MB against {small_memory:.0f} MB (target: flat)")
        print(f"mbox, reading: {10 * count / seconds:,.0f} mails a second")
        _write_large(path)
        seconds, memory = _measure(path, 1)
        print(f"a 50 MB message: {seconds:.2f} s, peak memory {memory:.0f} MB")
    mails = [_TRANSIT + sample for sample in _samples()] * 100
    started = time.process_time()
    for mail in mails:
        parse_headers(mail)
    print(
        f"headers: {len(mails) / (time.process_time() - started):,.0f} mails a second (target: 2,000 for all of sync)"
    )


if __name__ == "__main__":
    main()
