"""The worker's housekeeping."""

import asyncio
import logging
import time

from inboxtui.engine.queue.matters import index_older
from inboxtui.engine.worker.service import Context, Service
from inboxtui.store.candidates import purge_dismissed
from inboxtui.store.early_news import EarlyNews
from inboxtui.text import plural

log = logging.getLogger(__name__)
_DAY = 86400
# Answering a request takes several turns of the event loop, and none of them should wait for another batch.
_REST_SECONDS = 0.02


class Upkeep(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.add_loop(self._tidy)

    async def _tidy(self) -> float:
        while index_older(self.context.store):
            await asyncio.sleep(_REST_SECONDS)
        before = time.time() - self.context.settings.store.purge_after_days * _DAY
        EarlyNews(self.context.store).forget(before)
        if count := purge_dismissed(self.context.store, before):
            log.info("purged the wording of %s", plural(count, "dismissed candidate"))
        return _DAY / 4
