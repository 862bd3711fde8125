"""Mail or transcript in, findings out."""

from collections.abc import Callable, Sequence
from datetime import datetime

from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import MAX_CANDIDATES, Correction, Extraction, Finding, Kind, Message, ModelFailed, Outcome, Turn
from inboxtui.extract.calendar import calendar_findings, is_calendar_answer
from inboxtui.extract.spot import Spot
from inboxtui.extract.transcript import Transcripts
from inboxtui.extract.whole import read_whole
from inboxtui.models.resident import Models


class Extractor:
    """It holds no store and no mailbox, so it cannot act. A model that is missing raises ModelMissing."""

    def __init__(self, models: Models, settings: ExtractSettings) -> None:
        self._models = models
        self._settings = settings

    def extract(self, message: Message, corrections: Sequence[Correction] = (), *, trusted: bool = False) -> Extraction:
        """Corrections come newest first. A trusted mail is never taken for a promotion."""
        if is_calendar_answer(message) or not self._settings.kinds:
            return Extraction(Outcome.NOTHING)
        entries = [entry for entry in calendar_findings(message) if entry.kind in self._settings.kinds]
        try:
            read = self._read(message, corrections, trusted)
        except ModelFailed as failure:
            return Extraction(Outcome.ERROR, reason=str(failure))
        findings = [*entries, *(finding for finding in read.findings if not _repeats(finding, entries))]
        return Extraction(Outcome.CANDIDATES, tuple(findings[:MAX_CANDIDATES])) if findings else read

    def extract_transcript(
        self,
        turns: Sequence[Turn],
        when: datetime,
        corrections: Sequence[Correction] = (),
        everyone: bool = False,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Extraction:
        try:
            return Transcripts(self._models, self._settings).extract(turns, when, corrections, everyone, progress)
        except ModelFailed as failure:
            return Extraction(Outcome.ERROR, reason=str(failure))

    def _read(self, message: Message, corrections: Sequence[Correction], trusted: bool) -> Extraction:
        has_text = bool(message.own_text.strip())
        # A subject alone can be a request ("Call the plumber"), but not in one word.
        if not has_text and len(message.headers.subject.split()) < 2:
            return Extraction(Outcome.EMPTY)
        if self._settings.mode == "spot":
            read = Spot(self._models, self._settings).extract(message, corrections, trusted)
        elif has_text:
            findings = tuple(read_whole(self._models.writer(), self._settings, message, corrections))
            read = Extraction(Outcome.CANDIDATES if findings else Outcome.NOTHING, findings)
        else:
            read = Extraction(Outcome.EMPTY)
        return Extraction(Outcome.EMPTY) if read.outcome is Outcome.NOTHING and not has_text else read


def _repeats(finding: Finding, entries: Sequence[Finding]) -> bool:
    """An invitation's text describes the entry that is attached, and a cancellation's text may still read like one."""
    same_day = any(finding.due in (None, entry.due) or entry.cancelled for entry in entries)
    return finding.kind in (Kind.EVENT, Kind.REMINDER) and same_day
