"""From a document to its findings, in the worker's model process or in a command's own."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from inboxtui.config import ExtractSettings, Settings
from inboxtui.domain import Correction, Extraction, Outcome, Turn
from inboxtui.engine.hosting.extraction import Extract
from inboxtui.engine.hosting.jobs import Job
from inboxtui.engine.importing.requests import Document, TranscriptProgress
from inboxtui.mail.junk import junk_reason

if TYPE_CHECKING:
    from inboxtui.models.resident import Models


@dataclass(frozen=True)
class ExtractTranscript(Job[Extraction]):
    turns: tuple[Turn, ...]
    when: datetime
    settings: ExtractSettings
    corrections: tuple[Correction, ...]
    everyone: bool

    def run(self, models: "Models", report: Callable[[Any], None]) -> Extraction:
        from inboxtui.extract.extractor import Extractor

        return Extractor(models, self.settings).extract_transcript(
            self.turns,
            self.when,
            self.corrections,
            self.everyone,
            lambda done, total: report(TranscriptProgress(done / max(total, 1))),
        )


def plan(
    document: Document,
    settings: Settings,
    corrections: tuple[Correction, ...],
    *,
    everyone: bool = False,
    trusted: bool = False,
) -> Extraction | Job[Extraction]:
    """The outcome, where it takes no model to tell; otherwise the job that finds it."""
    message = document.message
    if document.turns is not None:
        if not document.turns:
            return Extraction(Outcome.EMPTY)
        when = message.headers.date or datetime.now().astimezone()
        return ExtractTranscript(document.turns, when, settings.extract, corrections, everyone)
    if not trusted and (reason := junk_reason(message.headers, (), settings.own_addresses)):
        return Extraction(Outcome.JUNK, reason=reason)
    if not (message.headers.subject or message.own_text or message.calendars):
        return Extraction(Outcome.EMPTY)
    return Extract(message, settings.extract, corrections, trusted)
