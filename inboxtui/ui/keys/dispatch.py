"""Finds the action for a key, and runs it."""

import asyncio
import inspect
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from inboxtui.domain import Problem
from inboxtui.store.database import describe_failure
from inboxtui.ui.keymap import key_name
from inboxtui.ui.keys.here import Here, Subject
from inboxtui.ui.keys.registry import Action, registry
from inboxtui.ui.session import session_of

Offer = tuple[Action, DOMNode]

# Turns of the event loop in which a coroutine reaches its first wait, having opened any dialog.
_TURNS_TO_START = 4
_PATIENCE_SECONDS = 1


def in_reach(screen: Screen[Any]) -> Iterator[DOMNode]:
    """From the focused widget outward, by way of any that it `acts_for`. A dialog hides the app's own actions."""
    for node in (screen.focused or screen).ancestors_with_self:
        yield node
        if partner := getattr(node, "acts_for", None):
            yield partner
        if node.is_modal:
            return


def _scopes(node: DOMNode) -> tuple[str, ...]:
    return getattr(node, "SCOPES", ())


def offered(screen: Screen[Any]) -> list[Offer]:
    """Every action that can run now, the innermost first, without those whose every key an inner one has taken."""
    keymap, offers, taken = session_of(screen).keymap, {}, set[str]()
    for node in in_reach(screen):
        for action in (action for scope in _scopes(node) for action in registry().in_scope(scope)):
            keys = keymap.keys(action.name)
            if action.name not in offers and not (keys and taken.issuperset(keys)):
                offers[action.name] = action, node
                taken.update(keys)
    return list(offers.values())


def offer_for(app: App[Any], event: events.Key) -> Offer | None:
    """None if the key is no action's, or if a widget on the way, such as a text field, uses it itself."""
    keymap, key = session_of(app).keymap, key_name(event.key, event.character)
    bound = app.screen.active_bindings.get(event.key)
    for node in in_reach(app.screen):
        if node.check_consume_key(event.key, event.character):
            return None
        for scope in _scopes(node):
            if name := keymap.find(scope, key):
                return registry().actions[name], node
        if bound and bound.node is node and node is not app.screen:
            return None
    return None


async def route_key(app: App[Any], event: events.Key) -> bool:
    """Runs the key's action, if it has one, and returns once the screen has taken that in.

    A slow link delivers keys in bursts. Each must meet the screen that the one before it left, or the letters of a
    filter would be taken for commands.
    """
    screen, focused = app.screen, app.focused or app.screen
    if (offer := offer_for(app, event)) is None:
        if event.is_printable or not takes_text(focused):
            return False
        # Left to Textual, Backspace or Tab would take effect after the letters that follow it.
        await _catch_up(focused)
        bound = screen.active_bindings.get(event.key)
        return bound is not None and await app.run_action(bound.binding.action, bound.node)
    await _catch_up(focused)
    session = session_of(app)
    # All that the key changes goes into one frame.
    with app.batch_update():
        if session.notice and not (session.notice.undoable and offer[0].scope == "list"):
            session.say(None)
        perform(app, offer)
        for _ in range(_TURNS_TO_START):
            await asyncio.sleep(0)
    app.screen.check_idle()
    # What a pane posts reaches its screen by way of each widget in between.
    sender = getattr(focused, "acts_for", focused)
    for node in [focused, *sender.ancestors_with_self] if app.screen is screen else [app.screen]:
        if isinstance(node, Widget):
            await _catch_up(node)
    return True


def takes_text(widget: Widget | None) -> bool:
    return widget is not None and widget.check_consume_key("a", "a")


def here(app: App[Any], node: DOMNode | None = None) -> Here:
    describe = next((each.subject for each in in_reach(app.screen) if hasattr(each, "subject")), Subject)
    return Here(app, session_of(app), describe(), node)


def perform(app: App[Any], offer: Offer) -> None:
    action, node = offer
    for each in in_reach(app.screen):
        if hasattr(each, "before_action"):
            attempt(app, each.before_action)
    attempt(app, partial(action.run, here(app, node)))


def attempt(node: DOMNode, call: Callable[[], object]) -> None:
    """Runs the call, in the background if it is a coroutine. A `Problem` becomes a notice."""
    app = node.app

    async def finish(result: Awaitable[object]) -> None:
        with _reported(app):
            await result

    with _reported(app):
        if inspect.iscoroutine(result := call()):
            # The description replaces Textual's own, which would hold the call's arguments.
            node.run_worker(finish(result), description="action")


@contextmanager
def _reported(app: App[Any]) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        app.notify(str(problem), severity="error")
    except sqlite3.Error as error:
        app.notify(str(describe_failure(error, session_of(app).home.store)), severity="error")


async def _catch_up(widget: Widget) -> None:
    """Waits until the widget has handled what was sent to it, but never for long: it may be on its way out."""
    handled = asyncio.Event()
    if widget.post_message(events.Callback(callback=handled.set)):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await handled.wait()
