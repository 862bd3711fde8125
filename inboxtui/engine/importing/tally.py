"""How a batch went, in the words that the command and the app share."""

from dataclasses import dataclass

from inboxtui.domain import Extraction, Outcome
from inboxtui.engine.importing.requests import Imported
from inboxtui.text import plural


@dataclass
class Tally:
    read: int = 0
    added: int = 0
    known: int = 0
    failed: int = 0

    def count(self, imported: Imported | None) -> None:
        """None is a file that could not be read."""
        self.read += 1
        self.failed += imported is None or imported.extraction.outcome is Outcome.ERROR
        if imported:
            self.added += imported.added
            self.known += imported.known

    def __str__(self) -> str:
        counts = [f"{self.read - self.failed:,} read", f"{plural(self.added, 'candidate')} added"]
        counts += [f"{self.known:,} seen before"] * bool(self.known) + [f"{self.failed:,} failed"] * bool(self.failed)
        return ", ".join(counts)


def describe(extraction: Extraction) -> str:
    match extraction.outcome:
        case Outcome.CANDIDATES:
            return plural(len(extraction.findings), "candidate") if extraction.findings else "already in the queue"
        case Outcome.JUNK:
            return f"skipped ({extraction.reason or 'junk'})"
        case Outcome.EMPTY:
            return "no text"
        case Outcome.NOTHING:
            return "nothing to do"
        case Outcome.ERROR:
            return "failed"


def describe_import(imported: Imported) -> str:
    text = describe(imported.extraction)
    if imported.known:
        return f"{text}, seen before"
    repeats = len(imported.extraction.findings) - imported.added
    return f"{text}, {repeats} already in the queue" if repeats > 0 else text
