"""Finds the action for a key, and runs it."""

import asyncio
import inspect
import pkgutil
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.widget import Widget

from inboxtui.domain import Problem
from inboxtui.ui.here import Here, Subject
from inboxtui.ui.keys import key_name
from inboxtui.ui.registry import Action
from inboxtui.ui.session import session_of

Offer = tuple[Action, DOMNode]


def _chain(app: App[Any]) -> Iterator[DOMNode]:
    """From the focused widget outward. A dialog hides the app's own actions."""
    for node in (app.screen.focused or app.screen).ancestors_with_self:
        yield node
        if node.is_modal:
            return


def _scopes(node: DOMNode) -> tuple[str, ...]:
    return getattr(node, "SCOPES", ())


def offered(app: App[Any]) -> list[Offer]:
    """Every action that can run now, the innermost first."""
    registry = session_of(app).registry
    return [(action, node) for node in _chain(app) for scope in _scopes(node) for action in registry.in_scope(scope)]


def offer_for(app: App[Any], event: events.Key) -> Offer | None:
    """None if the key is no action's, or if a widget on the way, such as a text field, uses it itself."""
    registry, key = session_of(app).registry, key_name(event.key, event.character)
    for node in _chain(app):
        if node.check_consume_key(event.key, event.character):
            return None
        for scope in _scopes(node):
            if action := registry.find(scope, key):
                return action, node
        if node is not app.screen and event.key in node._bindings.key_to_bindings:
            return None
    return None


def here(app: App[Any]) -> Here:
    describe = next((node.subject for node in _chain(app) if hasattr(node, "subject")), Subject)
    return Here(app, session_of(app), describe())


def perform(app: App[Any], offer: Offer) -> None:
    action, node = offer
    if action.run:
        call_hook(app, action.run)
        return
    name = f"action_{action.verb}"
    if owner := next((outer for outer in node.ancestors_with_self if hasattr(outer, name)), None):
        attempt(app, getattr(owner, name))


def call_hook(app: App[Any], target: str, *arguments: object) -> None:
    attempt(app, partial(pkgutil.resolve_name(target), here(app), *arguments))


def attempt(node: DOMNode, call: Callable[[], object]) -> None:
    """Runs the call, in the background if it is a coroutine. A `Problem` becomes a notice."""
    app = node.app

    async def finish(result: Awaitable[object]) -> None:
        try:
            await result
        except Problem as problem:
            app.notify(str(problem), severity="error")

    try:
        result = call()
    except Problem as problem:
        app.notify(str(problem), severity="error")
    else:
        if inspect.iscoroutine(result):
            # The description replaces Textual's own, which would hold the call's arguments.
            node.run_worker(finish(result), description="action")


async def catch_up(widget: Widget) -> None:
    """Waits until the widget has handled what was sent to it.

    A slow link delivers keys in bursts. Each must meet the screen that the one before it left, or the letters of a
    filter would be taken for commands.
    """
    handled = asyncio.Event()
    if widget.call_later(handled.set):
        waiting = asyncio.ensure_future(handled.wait())
        await asyncio.wait([waiting], timeout=1)
        waiting.cancel()
