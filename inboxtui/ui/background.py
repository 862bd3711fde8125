"""Work that runs beside the keys."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from textual.dom import DOMNode
from textual.worker import Worker


def start(node: DOMNode, work: Callable[[], Awaitable[None]], slot: str) -> Worker[None]:
    """Cancels what the node was running in this slot. The work ends with the node."""
    # Without a description Textual keeps the work's repr, arguments and all.
    return node.run_worker(cast(Any, work), group=slot, exclusive=True, description="background")
