"""Where the app leans on what Textual does not promise. An upgrade that changes one of these fails here."""

import asyncio

import pytest
from textual.app import App

from inboxtui.ui.app import InboxApp

UNUSED = "Tooltip, ToastRack"


async def widgets_of_a_real_run(app):
    """`run_test` would set the two switches itself."""

    async def look(pilot):
        await pilot.pause(0)
        app.exit([type(each).__name__ for each in app.screen.query(UNUSED)])

    return await app.run_async(headless=True, auto_pilot=look)


async def test_no_tooltip_or_toast_rack_is_built(home, scene):
    assert sorted(await widgets_of_a_real_run(App())) == ["ToastRack", "Tooltip"]
    assert await widgets_of_a_real_run(InboxApp(home, connect=scene.worker.connect)) == []


async def test_what_a_widget_notifies_shows_with_no_toast_rack(open_app):
    async with open_app() as owner:
        assert not owner.app.screen.query(UNUSED)
        owner.app.screen.queue.notify("[b]Saved[/b]", title="Title", timeout=1, markup=True)
        await owner.sees("[b]Saved[/b]")


@pytest.mark.parametrize(("rows", "has_bar"), [(2, False), (40, True)])
async def test_a_list_has_a_scroll_bar_when_it_needs_one(open_app, scene, rows, has_bar):
    for days in range(rows):
        scene.candidate(f"Task {days}", days)
    async with open_app() as owner:
        assert ("▐" in owner.screen) is has_bar


@pytest.mark.parametrize("where", ["handler", "timer", "worker"])
async def test_any_crash_ends_the_app_and_prints_no_local_or_message(home, scene, capfd, where):
    def crash():
        password = " ".join(["open", "sesame"])
        raise ValueError(password)

    async def work():
        crash()

    async def provoke(pilot):
        screen = pilot.app.screen
        {
            "handler": lambda: screen.call_later(crash),
            "timer": lambda: screen.set_timer(0.01, crash),
            "worker": lambda: screen.run_worker(work()),
        }[where]()

    app = InboxApp(home, connect=scene.worker.connect)
    async with asyncio.timeout(60):
        await app.run_async(headless=True, auto_pilot=provoke)
    assert (app.return_code, app.crash.partition(".py")[0]) == (1, "ValueError at ui/test_textual_internals")
    printed = "".join(capfd.readouterr())
    assert "sesame" not in printed
    assert "Traceback" not in printed
