"""The worker's side of importing."""

import time

from inboxtui.domain import Extraction, ModelFailed, Outcome
from inboxtui.engine.hosting.jobs import Priority
from inboxtui.engine.importing.jobs import plan
from inboxtui.engine.importing.recalling import remember
from inboxtui.engine.importing.requests import Document, Examine, Import, Imported
from inboxtui.engine.learning import Learning
from inboxtui.engine.queueing import enqueue
from inboxtui.engine.worker.requests import StoreChanged
from inboxtui.engine.worker.service import Report, Route, Service, stream
from inboxtui.store.candidates import Candidates
from inboxtui.store.messages import Messages, StoredMessage
from inboxtui.store.senders import Choice, Senders


class Importing(Service):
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
        if not again and (earlier := self._earlier(stored)):
            return earlier
        choice = Senders(store).choice(stored.sender)
        started = time.monotonic()
        if choice is Choice.MUTED and not request.insist:
            extraction = Extraction(Outcome.JUNK, reason="muted sender")
        else:
            trusted = request.insist or choice is Choice.ALLOWED
            extraction = await self._extract(document, report, everyone=request.everyone, trusted=trusted)
        # A watcher or another import may have handled the same mail meanwhile.
        if not again and (earlier := self._earlier(messages.get(stored.id) or stored)):
            return earlier
        source, seconds = f"file:{document.name}", time.monotonic() - started
        ids = enqueue(store, stored.id, message, extraction, source, self.context.settings.extract, seconds)
        if ids:
            self.context.bus.publish(StoreChanged())
        return Imported(stored.id, extraction, added=len(ids))

    def _earlier(self, stored: StoredMessage) -> Imported | None:
        if stored.outcome is None or stored.outcome is Outcome.ERROR:
            return None
        findings = tuple(candidate.finding for candidate in Candidates(self.context.store).of_message(stored.id))
        return Imported(stored.id, Extraction(stored.outcome, findings, stored.reason), known=True)

    async def _extract(self, document: Document, report: Report, *, everyone: bool, trusted: bool) -> Extraction:
        corrections = Learning(self.context.store).corrections()
        job = plan(document, self.context.settings, corrections, everyone=everyone, trusted=trusted)
        if isinstance(job, Extraction):
            return job
        try:
            return await self.context.models.run(job, Priority.OWNER, report)
        except ModelFailed as problem:
            return Extraction(Outcome.ERROR, reason=str(problem))
