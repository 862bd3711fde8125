"""From an imported document to its findings: the models' job for it, and the worker's service that queues them."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any

from inboxtui.config import ExtractSettings, Settings
from inboxtui.domain import Correction, Extraction, Headers, Message, ModelFailed, Outcome, Problem, Turn
from inboxtui.engine.queue.findings import enqueue
from inboxtui.engine.queue.learned import Learning
from inboxtui.engine.services.locator import imported_message, locate, remember
from inboxtui.engine.worker.connections import Lane
from inboxtui.engine.worker.jobs import Extract, Job, Priority
from inboxtui.engine.worker.requests.imports import Examine, Import, Imported, ImportItem, TranscriptProgress
from inboxtui.engine.worker.requests.status import StoreChanged
from inboxtui.engine.worker.service import Context, Report, Route, Service, stream
from inboxtui.engine.worker.work_loop import RecentFailure
from inboxtui.mail.junk import junk_reason
from inboxtui.mail.suspect import suspicion
from inboxtui.sources.owner import Owner
from inboxtui.store.candidates import Candidates
from inboxtui.store.early_news import EarlyNews
from inboxtui.store.learned import SenderChoice, Senders
from inboxtui.store.locations import Locations
from inboxtui.store.messages import Messages, StoredMessage
from inboxtui.translation import N_, _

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


def why_skipped(headers: Headers, settings: Settings, owner: Owner) -> str:
    """Why an imported mail is junk, or an empty string."""
    if owner.wrote_to_others(headers) and not all(account.read_sent for account in settings.accounts):
        return N_("your own mail")
    return junk_reason(headers)


def plan(
    document: ImportItem,
    settings: Settings,
    corrections: tuple[Correction, ...],
    owner: Owner,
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
    if not trusted and (reason := why_skipped(message.headers, settings, owner)):
        return Extraction(Outcome.JUNK, reason=reason)
    if not (message.headers.subject or message.own_text or message.calendars or message.documents):
        return Extraction(Outcome.EMPTY)
    return Extract(
        message, settings.extract, corrections, trusted, owner.wrote_to_others(message.headers), owner.addresses
    )


class Imports(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._gone = RecentFailure()
        self._rereading = self.add_loop(self._read_news_again, news=(StoreChanged,))

    def problems(self) -> list[str]:
        return [*super().problems(), *self._gone.problems()]

    def routes(self) -> list[Route]:
        return [stream(Examine, self._examine), stream(Import, self._import)]

    async def _examine(self, request: Examine, report: Report) -> Extraction:
        return await self._extract(request.document, report, everyone=request.everyone, trusted=False)

    async def _import(self, request: Import, report: Report) -> Imported:
        store, document, message = self.context.store, request.document, request.document.message
        messages = Messages(store)
        stored = messages.record(message.headers, document.location, message.text)
        remember(stored.identity, message)
        # The queue drops what it already holds, so a second extraction adds only what the first left out.
        again = request.insist or (request.everyone and document.turns is not None)
        again |= stored.waiting and stored.account is None
        if not again and (earlier := self._earlier(stored)):
            return earlier
        choice = Senders(store).choice(stored.sender)
        started = time.monotonic()
        if choice is SenderChoice.MUTED and not request.insist:
            extraction = Extraction(Outcome.JUNK, reason=N_("muted sender"))
        else:
            trusted = request.insist or choice is SenderChoice.ALLOWED
            extraction = await self._extract(document, report, everyone=request.everyone, trusted=trusted)
        # A watcher or another import may have handled the same mail meanwhile.
        if not again and (earlier := self._earlier(messages.get(stored.id) or stored)):
            return earlier
        ids = await self._queue(stored, document, extraction, time.monotonic() - started)
        if ids:
            await self._rereading.settle()
        return Imported(stored.id, extraction, added=len(ids))

    async def _read_news_again(self) -> None:
        """An imported receipt may have come before its bill. Watched mail is read again by its account's pipeline."""
        early = EarlyNews(self.context.store)
        while stored := early.next_unwatched():
            started = time.monotonic()
            if message := await self._open(stored):
                files = [one.mailbox for one in Locations(self.context.store).of(stored.id) if not one.account]
                document = ImportItem(os.path.basename(files[0]) if files else "pasted", message)
                extraction = await self._extract(document, lambda _event: None, everyone=False, trusted=True)
                if extraction.outcome is not Outcome.ERROR:
                    await self._queue(stored, document, extraction, time.monotonic() - started)
                    continue
            early.leave_waiting(stored)
            said = _(
                "An imported mail of {day} may settle a new row, but could not be read again. Import it once more.",
                day=stored.date.date().isoformat(),
            )
            self._gone.show(said)

    async def _open(self, stored: StoredMessage) -> Message | None:
        try:
            if message := await imported_message(self.context, stored.id):
                return message
            at = await locate(self.context, stored.id, Lane.BACKGROUND)
            source = self.context.connections.source(at.account, Lane.BACKGROUND)
            return await source.message(at.mailbox, at.key, documents=True)
        except Problem:
            return None

    async def _queue(
        self, stored: StoredMessage, document: ImportItem, extraction: Extraction, seconds: float
    ) -> list[int]:
        owner = await self.context.connections.owner()
        store, message, source = self.context.store, document.message, f"file:{document.name}"
        own = document.turns is None and owner.wrote_to_others(message.headers)
        is_known = (
            own or Senders(store).choice(stored.sender) is SenderChoice.ALLOWED or Messages(store).knows_sender(stored)
        )
        suspect = suspicion(message, is_known, own_addresses=[address.email for address in owner.addresses])
        settings = self.context.settings.extract
        ids = enqueue(store, stored.id, message, extraction, source, settings, seconds, own=own, suspect=suspect)
        if ids:
            self.context.bus.publish(StoreChanged())
        return ids

    def _earlier(self, stored: StoredMessage) -> Imported | None:
        if stored.outcome is None or stored.outcome is Outcome.ERROR:
            return None
        findings = tuple(candidate.finding for candidate in Candidates(self.context.store).of_message(stored.id))
        return Imported(stored.id, Extraction(stored.outcome, findings, stored.reason), known=True)

    async def _extract(self, document: ImportItem, report: Report, *, everyone: bool, trusted: bool) -> Extraction:
        corrections = Learning(self.context.store).corrections()
        owner = await self.context.connections.owner()
        job = plan(document, self.context.settings, corrections, owner, everyone=everyone, trusted=trusted)
        if isinstance(job, Extraction):
            return job
        try:
            return await self.context.models.run(job, Priority.OWNER, report)
        except ModelFailed as problem:
            return Extraction(Outcome.ERROR, reason=str(problem))
