"""What waits outside the queue: deliveries to sinks, and the rules' proposals."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from inboxtui.config import Settings
from inboxtui.store.database import Store


@dataclass(frozen=True)
class Waiting:
    deliveries: Mapping[int, str] = field(default_factory=dict)
    """By candidate: why it is not delivered, or nothing while it is on its way."""
    left_alone: Mapping[int, str] = field(default_factory=dict)
    """By candidate: what the owner did to it in the sink."""
    proposals: int = 0


def find_waiting(store: Store, settings: Settings) -> Waiting:
    """An owner with no sinks or rules does not pay for their imports."""
    proposals = 0
    if settings.rules:
        from inboxtui.store.rules import Decisions

        proposals = Decisions(store).count_proposals([rule.name for rule in settings.rules])
    if not settings.sinks:
        return Waiting(proposals=proposals)
    from inboxtui.engine.delivery.outbox import Outbox

    outbox = Outbox(store, settings)
    return Waiting(outbox.pending(), outbox.left_alone(), proposals)
