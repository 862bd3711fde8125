"""The jobs of extraction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from inboxtui.config import ExtractSettings
from inboxtui.domain import Correction, Extraction, Message
from inboxtui.engine.hosting.jobs import Job

if TYPE_CHECKING:
    from inboxtui.models.resident import Models


@dataclass(frozen=True)
class Extract(Job[Extraction]):
    message: Message
    settings: ExtractSettings
    corrections: tuple[Correction, ...] = ()
    trusted: bool = False
    """The owner vouched for the mail or its sender, so it is never junk."""

    def run(self, models: "Models", report: Callable[[Any], None]) -> Extraction:
        from inboxtui.extract.extractor import Extractor

        return Extractor(models, self.settings).extract(self.message, self.corrections, trusted=self.trusted)
