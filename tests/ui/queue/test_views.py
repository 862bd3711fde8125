import random

import pytest

from inboxtui.engine.queue.review import Review
from inboxtui.ui.queue.views import Arrangement, Group, Slot, View
from tests.ui.scene import day

OLD_MAIL = {"mail": {"hours": 24 * 12}, "first_sync": True}


def arrange(scene):
    return Arrangement(scene.store, View.QUEUE, day(0), 0.45)


def order(arrangement):
    return [row.id for row in arrangement.rows() if isinstance(row, Slot)]


@pytest.mark.parametrize(
    ("text", "due", "more", "group"),
    [
        ("Pay", -1, {}, Group.OVERDUE),
        ("Pay", 0, {}, Group.TODAY),
        ("Pay", 6, {}, Group.WEEK),
        ("Pay", 7, {}, Group.LATER),
        ("Pay", None, {}, Group.UNDATED),
        ("Pay by Friday", None, {}, Group.WEEK),
        ("Pay", 1, {"confidence": 0.3}, Group.UNLIKELY),
        ("Fair", -1, {"kind": "event"}, Group.OLDER),
        ("Fair", -1, {"kind": "event", "ends": f"{day(1)}T23:59:00"}, Group.TODAY),
        ("Pay", None, OLD_MAIL, Group.OLDER),
        ("Pay", -10, OLD_MAIL, Group.OLDER),
        ("Pay", -2, OLD_MAIL, Group.OVERDUE),
        ("Pay", 3, OLD_MAIL, Group.WEEK),
        ("Pay", None, {"first_sync": True}, Group.UNDATED),
        ("Pay by Friday", None, {"mail": {"hours": 24 * 7}}, Group.OVERDUE),
        ("Pay", -1, {"news": "paid"}, Group.SETTLED),
        ("Pay", 1, {"news": "moved"}, Group.WEEK),
        ("Pay", 1, {"elsewhere": "trashed"}, Group.SETTLED),
        ("Pay", 1, {"elsewhere": "answered"}, Group.WEEK),
        ("Pay", 0, {"suspect": "Forged."}, Group.SUSPECT),
        ("Pay", None, {**OLD_MAIL, "confidence": 0.3, "chased_at": 1}, Group.UNDATED),
        ("Choir", -6, {"kind": "event", "next_due": str(day(1))}, Group.WEEK),
    ],
)
def test_groups(scene, text, due, more, group):
    candidate = scene.candidate(text, due, **more)
    assert arrange(scene).group_of(candidate) is group


def test_a_chased_row_leads_its_group(scene):
    soon, chased, overdue = (
        scene.candidate("Pay", 1),
        scene.candidate("Pay", 5, chased_at=1),
        scene.candidate("Pay", -1),
    )
    assert order(arrange(scene)) == [overdue, chased, soon]


def test_one_mails_rows_stay_together_as_far_as_their_days_allow(scene):
    first = scene.candidate("Send the estimate", 1)
    other, undated = scene.candidate("Pay", 2), scene.candidate("Call")
    login, slides, trip = (scene.sibling(first, "More", due) for due in (None, 4, 30))
    assert order(arrange(scene)) == [first, slides, login, other, trip, undated]


def test_following_changes_gives_the_order_of_a_fresh_start(scene):
    chance, review = random.Random(2), Review(scene.store)
    ids = [scene.candidate("Pay", due) for due in (None, 1, 9)]
    ids += [scene.sibling(chance.choice(ids), "More") for _ in range(6)]
    arrangement = arrange(scene)
    for _ in range(60):
        chosen = [chance.choice(ids)]
        review.set_due(chosen, chance.choice([None, *map(day, range(-2, 10))]))
        chance.choice([review.dismiss, review.restore, review.restore])(chosen)
        arrangement.take_changes()
        arrangement.settle()
        assert arrangement.rows() == arrange(scene).rows()


def test_no_outside_change_parts_the_cursor_from_the_next_and_the_order_comes_right_afterwards(scene):
    chance, review = random.Random(1), Review(scene.store)

    def due():
        return chance.choice([None, *range(-3, 12)])

    for _ in range(4):
        scene.candidate("Pay", due())
    arrangement = arrange(scene)
    for _ in range(80):
        before = order(arrangement)
        at = chance.randrange(len(before) - 1)
        scene.candidate("Pay", due())
        review.set_due([chance.choice(before)], day(chance.randrange(-3, 12)))
        arrangement.take_changes()
        arrangement.settle(*before[at : at + 2])
        after = order(arrangement)
        assert after[after.index(before[at]) + 1] == before[at + 1]
        assert len(after) == len(before) + 1
    arrangement.settle()
    assert order(arrangement) == order(arrange(scene))
