from dataclasses import replace
from datetime import datetime, timedelta

from inboxtui.domain import Novelty, Problem, Status
from inboxtui.engine.queue.review import Review
from inboxtui.engine.worker.requests.browse import FetchSenders
from inboxtui.engine.worker.requests.status import AccountStatus, ConnectionState, StoreChanged, Watch
from inboxtui.ui.queue.explanations import explanations
from inboxtui.ui.session import Waiting
from tests.ui.queue.test_triage import wordings
from tests.ui.scene import WATCHING, day
from tools import screenshots


def stored(scene, candidate):
    return Review(scene.store).get([candidate])[0]


def explained(owner):
    return " ".join(cell.text for cell in explanations(owner.app.screen.queue.subject().candidates[0], owner.session))


async def test_settled_rows_say_why_and_one_key_clears_them(open_app, scene):
    scene.candidate("Alpha", 1)
    scene.candidate("Pay the bill", -1, news="paid", news_subject="Your receipt")
    scene.candidate("Draw a logo", news="cancelled", news_subject="Never mind")
    async with open_app() as owner:
        for text in ("Settled 2", "paid · Your receipt", "cancelled · Never mind", "W clears 2 settled"):
            await owner.sees(text)
        assert "Overdue" not in owner.screen
        await owner.press("W")
        assert (wordings(scene, Status.DONE), wordings(scene, Status.DISMISSED)) == (["Pay the bill"], ["Draw a logo"])
        await owner.press("u")
        await owner.sees("Settled 2")


async def test_a_row_that_was_settled_wrongly_is_kept_open(open_app, scene):
    scene.candidate("Pay the bill", -1, news="paid", news_subject="Your receipt")
    async with open_app() as owner:
        assert "“Your receipt” says that this is paid." in explained(owner)
        await owner.press("r")
        await owner.sees("Overdue")
        await owner.press("W")
    assert wordings(scene) == ["Pay the bill"]


async def test_a_row_that_was_moved_wrongly_is_moved_back(open_app, scene):
    meeting = scene.candidate("Meet Kim", 5, news="moved", news_subject="New time", unmoved=f'{{"due": "{day(2)}"}}')
    async with open_app() as owner:
        await owner.sees("moved · New time")
        await owner.press("r")
        await owner.sees("Fri 13 Mar")
    assert (stored(scene, meeting).finding.due, stored(scene, meeting).news) == (day(2), None)


async def test_a_row_that_is_settled_under_the_cursor_stays_there_and_can_be_cleared(open_app, scene):
    bill, _ = scene.candidate("Pay the bill", 1), scene.candidate("Bravo", 2)
    async with open_app() as owner:
        scene.store.update("candidates", bill, {"news": "paid", "news_subject": "Your receipt"})
        scene.worker.emit(StoreChanged())
        await owner.sees("paid · Your receipt")
        assert owner.screen.index("Pay the bill") < owner.screen.index("Bravo")
        await owner.press("W")
    assert wordings(scene) == ["Bravo"]


async def test_a_change_to_an_accepted_item_is_carried_by_a_key(open_app, scene):
    item = scene.candidate("Dentist", 2, status="accepted")
    scene.candidate("Dentist", 5, revises=item, news="moved", news_subject="New time")
    async with open_app() as owner:
        await owner.sees("accepted, now moved · y updates it · New time")
        assert "You accepted it as “Dentist, Fri 13 Mar”." in explained(owner)
        await owner.press("d")
        await owner.sees("Left as you accepted it")
        assert stored(scene, item).finding.due == day(2)
        await owner.press("u", "y")
        await owner.sees("Changed what you accepted")
    assert (stored(scene, item).finding.due, wordings(scene)) == (day(5), [])


async def test_accepting_confirms_a_suggested_day_and_none_removes_it(open_app, scene):
    first, second = (scene.candidate(f"Send {what} by Friday") for what in ("this", "that"))
    async with open_app() as owner:
        await owner.sees("Fri 13 Mar?")
        await owner.press("y")
        await owner.sees("Accepted for Fri 13 Mar")
        await owner.press("t", *"none", "enter")
        await owner.sees("Undated")
    assert (stored(scene, first).finding.due, stored(scene, second).finding.suggested_due) == (day(2), None)


async def test_a_series_shows_its_next_day_and_how_often_it_meets(open_app, scene):
    # The store moves a series on by the real clock.
    now = datetime.now().astimezone()
    first = now.date() - timedelta(13)
    weekly = {"recurrence": f"{first}|FREQ=WEEKLY||||", "starts": f"{first}T10:00:00"}
    scene.candidate("Stand-up", (first - day(0)).days, kind="event", **weekly)
    async with open_app(now=now) as owner:
        await owner.sees("tomorrow 10:00")
        assert "weekly" in owner.screen


async def test_a_wait_is_out_of_sight_until_it_comes_back(open_app, scene):
    wait = scene.candidate("Confirm the van", origin="waiting", status="snoozed", snoozed_until=4e9)
    async with open_app() as owner:
        assert "Confirm the van" not in owner.screen
        await owner.press("]", "]")
        await owner.sees("Waiting for an answer 1")
        await owner.press("escape")
        scene.store.update("candidates", wait, {"snoozed_until": 1})
        scene.worker.emit(StoreChanged())
        await owner.sees("•waiting  Confirm the van")
        assert "no answer yet" in owner.screen


async def test_a_suspect_row_shows_the_address_and_the_reason(open_app, scene):
    scene.candidate("Log in", 0, suspect="Its link leads elsewhere.", mail={"sender": "Bank Security"})
    async with open_app() as owner:
        await owner.sees("bank@example.org")
        assert ("Bank Security" in owner.screen, "Today" in owner.screen) == (False, False)
        await owner.press("enter")
        await owner.sees("This mail may be forged. Its link leads elsewhere.")


async def test_a_row_names_its_sender_once_and_the_filter_finds_senders_out_of_view(open_app, scene):
    scene.candidate("Pay invoice 412 (Larkfield Hosting)", 1, mail={"sender": "Larkfield Hosting"})
    with scene.store.transaction():
        for number in range(300):
            scene.candidate(f"Chore {number}", 2, mail={"sender": "Tom Ash"})
    scene.candidate("Renew the permit", 90, mail={"sender": "Пётр Ильин"})
    async with open_app() as owner:
        await owner.sees("Tom Ash")
        assert (owner.screen.count("Larkfield Hosting"), "email:" in owner.screen) == (1, False)
        assert sum(len(each.message_ids) for each in scene.worker.asked if isinstance(each, FetchSenders)) < 100
        await owner.press("/", *"петр", "enter")
        await owner.sees("Renew the permit")
        assert "Chore" not in owner.screen


async def test_senders_are_asked_for_again_when_the_server_is_back(open_app, scene):
    scene.candidate("Alpha")
    answer, scene.worker.answers[FetchSenders] = scene.worker.answers[FetchSenders], Problem("No route.")
    scene.worker.answers[Watch] = replace(WATCHING, accounts=(AccountStatus("home", ConnectionState.OFFLINE, "Down."),))
    async with open_app() as owner:
        await owner.until(lambda: any(isinstance(each, FetchSenders) for each in scene.worker.asked))
        scene.worker.answers[FetchSenders] = answer
        scene.worker.emit(WATCHING)
        await owner.sees("Dana Whitfield")


async def test_one_key_steps_through_what_is_new_and_no_fold_hides_it(open_app, scene):
    scene.candidate("Seen", 1)
    scene.candidate("Moved", 2, novelty="changed")
    scene.candidate("Doubtful", confidence=0.2)
    scene.candidate("Missed party", -2, kind="event", novelty="new")
    async with open_app() as owner:
        await owner.sees("N steps through 2 new")
        assert ("•event    Missed party" in owner.screen, "Doubtful" in owner.screen) == (True, False)
        await owner.press("N")
        assert owner.app.screen.queue.subject().candidates[0].finding.text == "Moved"
        await owner.press("N", "N")
        await owner.sees("Nothing else here is new or changed.")
        owner.app.screen.save_place()
        await owner.press("]", "[", "g")
        assert ("•" in owner.screen, "Missed party" in owner.screen) == (False, True)
    async with open_app() as owner:
        assert ("•" in owner.screen, "Missed party" in owner.screen) == (False, False)


async def test_an_unseen_row_in_a_fold_keeps_no_arrival_from_its_group(open_app, scene):
    scene.candidate("Alpha", 1)
    scene.candidate("Missed party", -2, kind="event", novelty="new")
    async with open_app() as owner:
        scene.candidate("Bravo", 30)
        scene.worker.emit(StoreChanged())
        await owner.sees("Later 1")


async def test_a_filter_puts_the_cursor_on_what_it_finds_in_a_fold(open_app, scene):
    scene.household()
    async with open_app() as owner:
        await owner.press("/", *"survey", "enter", "y")
    assert wordings(scene, Status.ACCEPTED) == ["Take our survey"]


async def test_the_readmes_picture_makes_room_for_a_settled_bill_a_promise_and_a_wait(open_app, scene):
    scene.matters().household()
    async with open_app(screenshots.WIDE) as owner:
        assert "paid ·" not in owner.screen
        await screenshots.make_room(owner, owner.app.screen.queue)
        assert all(text in owner.screen for text in ("paid ·", "promise", "no answer yet", "Overdue"))


async def test_only_rows_that_were_in_view_count_as_seen(open_app, scene):
    ids = [scene.candidate(f"Chore {days}", days, novelty="new") for days in range(10, 30)]
    async with open_app() as owner:
        await owner.press("j")
        assert owner.screen.count("•") > 5
    assert [stored(scene, each).novelty for each in (ids[0], ids[5], ids[-1])] == [Novelty.SEEN] * 2 + [Novelty.NEW]


async def test_a_change_that_comes_after_a_look_is_not_taken_as_seen(open_app, scene):
    first, _ = scene.candidate("Alpha", 1, novelty="new"), scene.candidate("Bravo", 2)
    async with open_app() as owner:
        await owner.press("j")
        scene.store.update("candidates", first, {"news": "moved", "novelty": "changed"})
        owner.app.screen.save_place()
        assert stored(scene, first).novelty is Novelty.CHANGED


async def test_a_failed_delivery_stays_in_view_beside_a_long_notice(open_app, scene):
    item = scene.candidate("Alpha", status="accepted")
    async with open_app() as owner:
        await owner.press("]")
        owner.session.waiting = Waiting({item: "The disk is full."})
        owner.app.notify("Very " * 14 + "long")
        await owner.sees("1 not delivered")
        assert "The disk is full." in explained(owner)
