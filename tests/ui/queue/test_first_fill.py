from dataclasses import replace
from datetime import timedelta

import pytest

from inboxtui.domain import Status
from inboxtui.engine.worker.requests.status import AccountStatus, ConnectionState, StoreChanged, Watch, WorkerStatus
from tests.ui.queue.test_triage import wordings
from tests.ui.scene import WATCHING

READING = replace(WATCHING, backlog=9)


@pytest.fixture(autouse=True)
def _in_a_first_sync(scene):
    scene.worker.answers[Watch] = READING


async def arrive(owner, scene, **due):
    for text, days in due.items():
        scene.candidate(text, days)
    scene.worker.emit(StoreChanged())
    await owner.sees(f"Queue {len(wordings(scene))}")


async def report(owner, scene, status):
    scene.worker.emit(status)
    await owner.until(lambda: owner.session.status == status)


def wait(owner, seconds):
    later = owner.session.now() + timedelta(seconds=seconds)
    owner.session.now = lambda: later


def under_cursor(owner):
    (candidate,) = owner.app.screen.queue.pointed_at().candidates
    return candidate.finding.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_an_empty_queue_fills_in_its_order_with_the_cursor_on_top(open_app, scene, size):
    async with open_app(size) as owner:
        await arrive(owner, scene, First=20, Second=100)
        await arrive(owner, scene, Wedged=50, **{f"Sooner {days}.": days for days in range(15)})
        assert under_cursor(owner) == "Sooner 0."
        scene.candidate("Last", -1)
        await report(owner, scene, WATCHING)
        assert under_cursor(owner) == "Last"
        assert "Just in" not in owner.screen
        assert "goes to the top" not in owner.screen
        wait(owner, 1)
        await owner.press("d", "d")
    assert wordings(scene, Status.DISMISSED) == ["Last", "Sooner 0."]


@pytest.mark.parametrize("status", [READING, WATCHING])
@pytest.mark.parametrize(
    ("keys", "hit"), [("dd", ["First", "Second"]), ("jd", ["Second"]), ("  d", ["First", "Second"])]
)
async def test_keys_that_cross_with_arrivals_hit_the_rows_that_were_seen(open_app, scene, status, keys, hit):
    async with open_app() as owner:
        await arrive(owner, scene, Early=200)
        await arrive(owner, scene, First=20, Second=100)
        wait(owner, 5)
        await arrive(owner, scene, Urgent=0, Wedged=50)
        wait(owner, 0.2)
        await arrive(owner, scene, Late=-1)
        await report(owner, scene, status)
        assert under_cursor(owner) == "Late"
        await owner.press(*keys)
    assert wordings(scene, Status.DISMISSED) == hit


@pytest.mark.parametrize("end", ["key", "click", "reader", "caught up"])
async def test_the_cursor_stays_once_the_owner_has_begun_or_the_mail_is_read(open_app, scene, end):
    async with open_app((160, 40)) as owner:
        await arrive(owner, scene, First=20)
        if end == "key":
            await owner.press("k")
        elif end == "caught up":
            await report(owner, scene, WATCHING)
            await report(owner, scene, READING)
        else:
            await owner.pilot.click("QueuePane" if end == "click" else "ReaderPane", offset=(10, 2))
        await arrive(owner, scene, Urgent=0)
        wait(owner, 5)
        await owner.press("d")
    assert wordings(scene, Status.DISMISSED) == ["First"]


async def test_keys_and_troubles_before_the_first_row_do_not_end_it(open_app, scene):
    scene.worker.answers[Watch] = WorkerStatus()
    async with open_app() as owner:
        await owner.press("j", "escape", "3", "1")
        for state in (ConnectionState.LOCKED, ConnectionState.CONNECTING):
            await report(owner, scene, WorkerStatus((AccountStatus("home", state),)))
        await arrive(owner, scene, First=20)
        await arrive(owner, scene, Urgent=0)
        assert under_cursor(owner) == "Urgent"


async def test_a_queue_that_had_rows_at_the_start_keeps_its_cursor(open_app, scene):
    scene.candidate("First", 20)
    async with open_app() as owner:
        await arrive(owner, scene, Urgent=0)
        assert under_cursor(owner) == "First"
