from datetime import UTC, datetime

from inboxtui.domain import Problem, Status
from inboxtui.engine.queue.review import Review
from inboxtui.engine.worker.requests.status import StoreChanged
from inboxtui.ui.queue.views import Arrangement
from tests.ui.scene import day


def wordings(scene, status=Status.PENDING):
    return [candidate.finding.text for candidate in Review(scene.store).candidates(status)]


def three(scene):
    return [scene.candidate(text, due) for text, due in (("Alpha", 1), ("Bravo", 3), ("Charlie", 5))]


async def test_one_key_each_accepts_dismisses_and_finishes_and_names_what_went(open_app, scene):
    three(scene)
    async with open_app() as owner:
        await owner.press("d")
        await owner.sees("Dismissed “Alpha”  u undoes")
        await owner.press("y", "x")
        await owner.sees("All clear")
    assert [wordings(scene, status) for status in (Status.DISMISSED, Status.ACCEPTED, Status.DONE)] == [
        ["Alpha"],
        ["Bravo"],
        ["Charlie"],
    ]


async def test_a_russian_layout_dismisses_and_undoes(open_app, scene):
    three(scene)
    async with open_app() as owner:
        await owner.press("о", "в", "в", "г")
    assert wordings(scene, Status.DISMISSED) == ["Bravo"]


async def test_undo_and_the_cursors_place_survive_a_restart(open_app, scene):
    three(scene)
    async with open_app() as owner:
        await owner.press("d", "j")
    async with open_app() as owner:
        await owner.press("y")
        assert wordings(scene, Status.ACCEPTED) == ["Charlie"]
        await owner.press("u", "u")
        await owner.sees("Undone: dismissed 1 candidate · “Alpha”")
        await owner.press("u")
        await owner.sees("There is nothing to undo.")
        await owner.press("x")
    assert wordings(scene, Status.DONE) == ["Alpha"]


async def test_an_arrival_is_shown_but_never_comes_between_the_cursor_and_the_next(open_app, scene):
    three(scene)
    async with open_app() as owner:
        scene.candidate("Urgent", -1)
        scene.candidate("Wedged", 2)
        scene.worker.emit(StoreChanged())
        await owner.sees("Wedged")
        assert "Just in" in owner.screen
        await owner.press("d", "d")
        assert "Just in" not in owner.screen
    assert wordings(scene, Status.DISMISSED) == ["Alpha", "Bravo"]


async def test_the_queue_works_with_no_worker_and_says_why(open_app, scene):
    async def refuse(home):
        raise Problem("The worker stopped as it started.")

    three(scene)
    scene.worker.connect = refuse
    async with open_app() as owner:
        await owner.sees("The worker stopped as it started.")
        await owner.press("enter")
        await owner.until(lambda: owner.screen.count("The worker stopped as it started.") == 2)
        await owner.press("d")
    assert wordings(scene) == ["Bravo", "Charlie"]


async def test_a_selection_is_decided_in_one_step_and_teaches_nothing(open_app, scene):
    three(scene)
    async with open_app() as owner:
        await owner.press("space", "j", "space")
        await owner.sees("2 selected")
        await owner.press("d")
        assert wordings(scene) == ["Bravo"]
        assert not scene.store.execute("SELECT 1 FROM candidates WHERE lesson != 0").fetchall()
        await owner.press("u")
    assert len(wordings(scene)) == 3


async def test_a_filter_typed_in_a_burst_is_not_taken_for_commands(open_app, scene):
    three(scene)
    scene.candidate("Pay the Daddy bill", 9)
    async with open_app() as owner:
        await owner.press("/", *"daddy", "enter", "y")
        await owner.sees("Nothing matches “daddy”")
        await owner.press("escape")
        await owner.sees("Alpha")
    assert (wordings(scene, Status.ACCEPTED), wordings(scene, Status.DISMISSED)) == (["Pay the Daddy bill"], [])


async def test_editing_dating_and_snoozing(open_app, scene):
    (candidate,) = [scene.candidate("Call")]
    async with open_app(now=datetime(2099, 3, 11, 9, tzinfo=UTC)) as owner:
        await owner.press("e", *" Tom", "enter", "t", *"soonish", "enter")
        await owner.sees("That is not a date.")
        await owner.press("ctrl+u", *"15 apr", "enter", "s", *"2w", "enter")
        await owner.sees("Snoozed until Wed 25 Mar 08:00")
    (stored,) = Review(scene.store).get([candidate])
    assert (stored.finding.text, str(stored.finding.due), stored.status) == ("Call Tom", "2099-04-15", Status.SNOOZED)


async def test_by_friday_offers_the_day_counted_from_the_mail_and_sets_it_only_when_confirmed(open_app, scene):
    candidate = scene.candidate("Send the form by Friday", mail={"hours": 24 * 6})
    async with open_app() as owner:
        await owner.sees("Fri 6 Mar?")
        await owner.press("t")
        await owner.sees("Fri 6 Mar 2026, 5 days ago")
        await owner.press("escape")
        assert Review(scene.store).get([candidate])[0].finding.due is None
        await owner.press("t", "enter")
        await owner.sees("Due Fri 6 Mar")
    assert Review(scene.store).get([candidate])[0].finding.due == day(-5)


async def test_folds_open_and_one_key_clears_older_but_none_clears_what_was_only_replied_to(open_app, scene):
    scene.household()
    async with open_app((80, 28)) as owner:
        assert "Take our survey" not in owner.screen
        await owner.press("G", "k", "enter")
        await owner.sees("Take our survey")
        await owner.press("C", "W")
        await owner.sees("Nothing here is settled.")
    assert wordings(scene, Status.DISMISSED) == ["Book club"]
    assert not scene.store.execute("SELECT 1 FROM candidates WHERE lesson != 0").fetchall()


async def test_the_other_views_finish_and_restore(open_app, scene):
    three(scene)
    async with open_app() as owner:
        await owner.press("y", "d", "]", "x")
        await owner.sees("Done 1")
        await owner.press("]")
        await owner.sees("Nothing is snoozed")
        await owner.press("]", "r", "escape")
        await owner.sees("Queue 2")
    assert (wordings(scene), wordings(scene, Status.DONE)) == (["Bravo", "Charlie"], ["Alpha"])


async def test_muting_names_the_sender_and_takes_their_candidates(open_app, scene):
    three(scene)
    async with open_app() as owner:
        await owner.press("m")
        await owner.sees("Muted dana@example.org and dismissed 3 candidates")
        await owner.press("u")
        await owner.sees("Queue 3")


async def test_a_key_does_not_read_the_whole_queue_again(open_app, scene, monkeypatch):
    three(scene)
    async with open_app() as owner:
        monkeypatch.delattr(Arrangement, "_load")
        monkeypatch.delattr(Review, "candidates")
        await owner.press("j", "d", "u", "y")
    monkeypatch.undo()
    assert wordings(scene) == ["Alpha", "Charlie"]


async def test_marking_done_in_the_accepted_view_moves_on_and_deliveries_show_while_pending(open_app, scene, tmp_path):
    scene.configure(f'[[sinks]]\ntype = "todotxt"\npath = "{tmp_path}/todo.txt"')
    three(scene)
    async with open_app() as owner:
        await owner.press("y", "y", "y", "]")
        await owner.sees("3 to deliver")
        assert owner.screen.count("sending") == 3
        await owner.press("x", "x")
    assert wordings(scene, Status.DONE) == ["Alpha", "Bravo"]


async def test_a_long_wording_is_shown_whole_on_a_small_screen(open_app, scene):
    scene.candidate("Ask the landlord " + "very " * 18 + "politely", 3)
    async with open_app() as owner:
        assert (owner.screen.count("very"), "politely" in owner.screen) == (18, True)


async def test_a_flood_of_arrivals_keeps_the_top_in_view_and_the_cursor_on_its_candidate(open_app, scene):
    async with open_app() as owner:
        for text in ("First", "Second"):
            scene.candidate(text, 100)
        scene.worker.emit(StoreChanged())
        await owner.sees("Second")
        for days in range(-1, 20):
            scene.candidate(f"Sooner {days}.", days)
            scene.worker.emit(StoreChanged())
            await owner.sees(f"Queue {days + 4}")
            assert all(text in owner.screen for text in ("Overdue", "Sooner -1.", "First", "Second"))
        assert f"{21 - owner.screen.count('Sooner')} more · g goes to the top" in owner.screen
        await owner.press("d", "d")
        assert "goes to the top" not in owner.screen
    assert wordings(scene, Status.DISMISSED) == ["First", "Second"]


async def test_a_queue_that_filled_behind_set_up_starts_at_its_top(open_app, scene, home):
    home.config.write_text("")
    async with open_app(hooks=True) as owner:
        await owner.sees("Where is your mail?")
        for text, due in (("Far", 30), ("Urgent", 0)):
            scene.candidate(text, due)
            owner.session.look_around()
        await owner.press("escape", "d")
        await owner.sees("Dismissed “Urgent”")
