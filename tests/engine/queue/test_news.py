import time
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from inboxtui.domain import Address, Extraction, Kind, Novelty, Origin, Outcome, Sort, Status
from inboxtui.engine.queue.changes import comes_back
from inboxtui.engine.queue.findings import enqueue
from inboxtui.engine.queue.records import listed
from inboxtui.recurrence import Series
from inboxtui.store.candidates import purge_dismissed
from inboxtui.store.early_news import EarlyNews
from inboxtui.store.messages import Messages
from tests.fixtures.queue import START, news, task

BILL = task("Pay invoice 412, $64.10 (Larkfield)", "2026-03-20")
RECEIPT = news("paid", "We received your payment of $64.10.")
VISIT = task(
    "Check-up with Dr Osei",
    "2026-03-09",
    kind=Kind.EVENT,
    starts=datetime(2026, 3, 9, 14),
    ends=datetime(2026, 3, 9, 15),
)
THREAD = {"thread": "<root@example.org>"}
MINE = {"own": True, "sender": "Anna", "to": ["Dana Whitfield"], **THREAD}
LATER = (datetime.now(UTC) - START).days


def states(queue):
    return [one.news for one in sorted(queue.review.candidates(None), key=lambda one: one.id)]


def test_a_receipt_marks_the_bill_and_one_key_clears_it(queue):
    ids = queue.arrive(BILL)
    assert queue.arrive(RECEIPT, day=3, subject="Thank you") == ids
    bill = queue.one(ids[0])
    assert (bill.status, listed(bill)["news"], bill.news_subject) == (Status.PENDING, "paid", "Thank you")
    assert [one.status for one in queue.review.clear_settled(ids)] == [Status.DONE]
    queue.review.undo()
    assert queue.one(ids[0]) == bill
    assert queue.review.keep_open(ids)[0].news is None


@pytest.mark.parametrize(
    ("text", "mail"),
    [
        ("We received $64.10 for invoice 398.", {}),
        ("We received $64.10.", {"subject": "Receipt for invoice #398"}),
        ("We received $20.00 of the $64.10 that is due.", {}),
        ("We received $64.10 for invoice 412.", {"sender": "Omar"}),
        ("We received $64.10 for invoice 412.", {"day": -1}),
        ("We received $64.10 for invoice 412.", {"suspect": "It failed a check."}),
    ],
)
def test_another_receipt_settles_nothing(queue, text, mail):
    queue.arrive(BILL)
    assert queue.arrive(news("paid", text), **{"day": 2, **mail}) == []


def test_a_receipt_that_fits_two_bills_settles_neither_and_one_that_names_its_own_does(queue):
    queue.arrive(BILL)
    queue.arrive(task("Pay invoice 431, $64.10 (Larkfield)", "2026-03-27"), day=1)
    queue.arrive(RECEIPT, day=2)
    assert states(queue) == [None, None]
    queue.arrive(RECEIPT, day=2, subject="Receipt: invoice 412")
    assert states(queue) == ["paid", None]


def test_a_receipt_may_come_from_the_firms_other_address(queue):
    ids = queue.arrive(BILL, sender=Address("Larkfield Billing", "billing@larkfield.example"))
    other = Address("Larkfield", "receipts@mail.larkfield.example")
    assert queue.arrive(RECEIPT, day=1, sender=other, sort=Sort.RECEIPT) == ids


def test_a_chaser_after_a_receipt_opens_the_bill_again(queue):
    (bill,) = queue.arrive(BILL)
    queue.arrive(RECEIPT, day=1)
    queue.arrive(news("chased", "Your payment of $64.10 bounced, and is still owed."), day=3)
    assert (queue.one(bill).news, bool(queue.one(bill).chased_at)) == (None, True)


def test_each_piece_of_news_finds_its_own_row(queue):
    estimate, *_ = queue.arrive("Send the quote by Friday (Dana)", "Fix the test login", "Renew the licence", **THREAD)
    later = news("moved", "The quote can wait until Wednesday.", suggested_due=date(2026, 3, 11))
    queue.arrive(later, news("done", "The login works again."), day=2, **THREAD)
    assert states(queue) == ["moved", "done", None]
    moved = queue.one(estimate).finding
    assert (moved.text, moved.due, moved.suggested_due) == ("Send the quote (Dana)", None, date(2026, 3, 11))


def test_never_mind_settles_a_threads_only_request_and_none_of_several(queue):
    queue.arrive("Book the hall", thread="<one>")
    queue.arrive("Order the cake", "Hire a band", thread="<two>")
    for thread in ("<one>", "<two>", None):
        queue.arrive(news("cancelled", "Never mind."), day=1, thread=thread)
    assert states(queue) == ["cancelled", None, None]


@pytest.mark.parametrize(
    ("thing", "state"), [("Thursday's team lunch", None), ("The press release", "cancelled"), ("", "cancelled")]
)
def test_news_of_another_thing_in_the_same_thread_settles_nothing(queue, thing, state):
    queue.arrive("Write the press release", **THREAD)
    queue.arrive(news("cancelled", f"{thing or 'It'} is off.", thing=thing), day=1, **THREAD)
    assert states(queue) == [state]


def test_one_sentence_can_settle_two_rows(queue):
    queue.arrive("Прислать акт", "Прислать счёт", "Позвонить бухгалтеру", **THREAD)
    queue.arrive(news("done", "Акт и счёт во вложении."), day=1, **MINE)
    assert states(queue) == ["done", "done", None]


@pytest.mark.parametrize(
    ("sender", "to", "state"), [("Omar", 1, "answered"), ("Dana Whitfield", 1, None), ("Omar", 9, None)]
)
def test_an_answer_counts_if_someone_else_gives_it_for_the_owner(queue, sender, to, state):
    queue.arrive("Say whether Ivy can come", replace(VISIT, text="Party"), **THREAD)
    queue.arrive(news("answered", "She would love to."), day=1, sender=sender, to=["Leo"] * to, **THREAD)
    assert states(queue) == [state, None]


@pytest.mark.parametrize("text", ["The budget report is no longer needed.", "Der Ausflug fällt aus."])
def test_news_of_another_thing_from_the_same_sender_settles_nothing(queue, text):
    queue.arrive("Send the expense report")
    assert queue.arrive(news("cancelled", text), day=1, subject="Update") == []


def test_an_appointment_moves_outside_its_thread_and_can_be_moved_back(queue):
    ids = queue.arrive(VISIT, "Fill in the history form", subject="Your check-up")[:1]
    starts = datetime(2026, 3, 16, 9, 30)
    move = news("moved", "Your check-up is now on 16 March at 9:30.", "2026-03-16", starts=starts)
    again = task("Check-up", "2026-03-16", kind=Kind.EVENT, starts=starts)
    assert queue.arrive(move, again, day=2, subject="New time") == ids
    assert queue.one(ids[0]).finding == replace(
        VISIT, due=starts.date(), starts=starts, ends=starts + timedelta(hours=1)
    )
    assert queue.review.keep_open(ids)[0].finding == VISIT


def test_a_cancellation_for_another_day_leaves_the_event(queue):
    queue.arrive(VISIT)
    assert queue.arrive(news("cancelled", "Your check-up on 23 March is cancelled."), day=1) == []
    assert queue.arrive(news("cancelled", "Your check-up on 9 March is cancelled."), VISIT, day=1)


def test_a_chaser_raises_its_row_and_adds_only_what_is_new(queue):
    ids = queue.arrive("Send the revised quote", **THREAD)
    queue.review.snooze(ids, datetime.now(UTC) + timedelta(9))
    queue.review.mark_seen(ids)
    queue.arrive(news("chased", "Any chance of a look today?"), "Have a look today", "Book the hall", day=4, **THREAD)
    assert sorted(queue.pending()) == ["Book the hall", "Send the revised quote"]
    assert (queue.one(ids[0]).chased_at.day, queue.one(ids[0]).novelty) == (6, Novelty.CHANGED)


@pytest.mark.parametrize(
    ("finding", "update", "status", "due", "cancelled"),
    [
        (BILL, RECEIPT, Status.DONE, 20, False),
        (BILL, news("cancelled", "Invoice 412 is void."), Status.DISMISSED, 20, False),
        (BILL, news("moved", "Invoice 412 is now due on 30 March.", "2026-03-30"), Status.ACCEPTED, 30, False),
        (VISIT, news("cancelled", "Your check-up is cancelled."), Status.ACCEPTED, 9, True),
    ],
)
def test_news_of_an_accepted_item_is_only_proposed_until_a_key_carries_it(
    queue, finding, update, status, due, cancelled
):
    (item,) = queue.review.accept(queue.arrive(finding))
    (proposal,) = queue.arrive(update, day=2)
    assert (queue.one(proposal).revises, queue.one(item.id).finding) == (item.id, finding)
    (after,) = queue.review.accept([proposal])
    assert (after.id, after.status, after.finding.due.day, after.finding.cancelled) == (item.id, status, due, cancelled)
    assert queue.review.candidates(None) == [after]
    queue.review.undo()
    assert (queue.one(item.id).status, queue.one(item.id).finding) == (Status.ACCEPTED, finding)
    queue.review.dismiss([proposal])
    assert queue.one(item.id) == item


def test_a_second_change_updates_the_proposal_and_undoing_the_accept_leaves_one_row(queue):
    (item,) = queue.review.accept(queue.arrive(BILL))
    for day in (25, 28):
        queue.arrive(news("moved", "Invoice 412 has a new date.", f"2026-03-{day}"), day=day - 20)
    assert queue.review.count() == 1
    queue.review.undo()
    assert [(one.id, one.finding.due.day) for one in queue.review.candidates(None)] == [(item.id, 28)]


def test_accepting_confirms_a_suggested_day(queue):
    ids = queue.arrive("Send the lease by Friday")
    assert [listed(queue.one(ids[0]))[name] for name in ("due", "suggested_due")] == [None, "2026-03-06"]
    assert [listed(queue.review.accept(ids)[0])[name] for name in ("due", "suggested_due")] == ["2026-03-06", None]
    queue.review.undo()
    assert queue.one(ids[0]).finding.due is None


@pytest.mark.parametrize(
    "wording",
    ["Do it by Friday (Dana)", "Send the lease by Friday (Dana)", "Post the signed lease from Leeds by Friday"],
)
def test_a_promise_settles_nothing_and_is_not_cleared_away(queue, wording):
    ids = queue.arrive("Send the signed lease", **THREAD)
    queue.arrive(task(wording, origin=Origin.PROMISED), news("answered", "Will do."), day=1, **MINE)
    queue.store.update("candidates", ids[0], {"elsewhere": "answered"})
    assert queue.review.clear_settled(ids) == []
    (row,) = queue.review.candidates()
    assert (row.news, row.finding.origin, row.finding.suggested_due) == (None, Origin.PROMISED, date(2026, 3, 6))


@pytest.mark.parametrize(
    ("day", "sent", "back"), [(None, 2, 6), (None, 5, 11), (None, 7, 12), (date(2026, 3, 4), 2, 5)]
)
def test_a_wait_comes_back_after_its_day_or_three_working_days(day, sent, back):
    assert comes_back(day, datetime(2026, 3, sent, 12)).date() == date(2026, 3, back)


@pytest.mark.parametrize(
    ("day", "before", "after"), [(LATER, Status.SNOOZED, Status.DONE), (0, Status.PENDING, Status.PENDING)]
)
def test_a_wait_is_hidden_until_it_comes_back_and_an_answer_ends_it(queue, day, before, after):
    (wait,) = queue.arrive(task("Hear about the boiler (Dana)", origin=Origin.WAITING), day=day, **MINE)
    queue.review.count()
    assert queue.one(wait).status is before
    queue.arrive(news("answered", "Someone will come on Tuesday."), day=day + 1, **THREAD)
    assert (queue.one(wait).status, queue.one(wait).news) == (after, "answered")


def test_the_owners_own_chaser_starts_the_wait_anew(queue):
    ids = queue.arrive(task("Get the quote (Dana)", origin=Origin.WAITING), day=LATER - 10, **MINE)
    assert queue.review.count() == 1
    assert queue.arrive(news("chased", "Any news?"), day=LATER, **MINE) == ids
    assert queue.review.count() == 0


@pytest.mark.parametrize(("day", "count"), [(LATER - 20, 0), (LATER - 1, 2)])
def test_a_first_sync_brings_only_the_promises_and_waits_that_are_recent(queue, day, count):
    message, messages = queue.mail(day=day, to=["Omar"]), Messages(queue.store)
    stored = messages.record(message.headers)
    messages.admit(stored.id, "home", stored.date, True, own=True)
    found = (task("Send the map", origin=Origin.PROMISED), task("Get the key", origin=Origin.WAITING))
    assert len(enqueue(queue.store, stored.id, message, Extraction(Outcome.CANDIDATES, found), "email:Sent")) == count


def test_a_reply_that_was_read_before_its_request_is_read_again(queue):
    messages = Messages(queue.store)
    request, reply = queue.mail(**THREAD), queue.mail(day=1, sender="Omar", **THREAD)
    for message, said in ((reply, news("done", "I did it.")), (request, "Book the hall")):
        stored = messages.record(message.headers)
        messages.admit(stored.id, "home", stored.date, False)
        queue.arrive(said, message=message)
    assert messages.next_waiting("home").identity == messages.identity(reply.headers)


def test_a_forged_copy_of_a_bill_neither_changes_nor_hides_the_real_one(queue):
    queue.arrive(BILL, suspect="It failed a check.")
    queue.arrive(BILL, day=1)
    queue.arrive(replace(BILL, due=date(2026, 3, 5)), news("moved", "Pay now."), day=2, suspect="It failed a check.")
    assert [(one.finding.due.day, one.news) for one in queue.review.candidates() if not one.suspect] == [(20, None)]


def test_a_series_shows_its_next_meeting_and_skips_a_cancelled_one(queue):
    weekly = str(Series(VISIT.due, "FREQ=WEEKLY"))
    (one,) = queue.arrive(replace(VISIT, recurrence=weekly, calendar_uid="uid"))
    upcoming = queue.review.candidates()[0].upcoming
    assert 0 <= (upcoming.due - date.today()).days < 7
    assert (upcoming.starts.weekday(), upcoming.ends.hour) == (0, 15)
    skipped = {"occurrence": upcoming.due, "series_uid": "uid", "calendar_uid": "uid/1", "cancelled": True}
    assert queue.arrive(replace(upcoming, recurrence="", **skipped), day=1) == [one]
    (series,) = queue.review.candidates()
    assert (series.upcoming.due - upcoming.due, series.settled) == (timedelta(7), False)


def test_what_is_finished_in_a_sink_is_done_here_and_costs_no_undo(queue):
    ids = queue.arrive(BILL)
    queue.review.accept(ids)
    queue.arrive(RECEIPT, day=1)
    assert [(one.status, one.done_in) for one in queue.review.finished_in_sink(ids, "todotxt")] == [("done", "todotxt")]
    assert queue.pending() == []
    assert queue.review.reopened_in_sink(ids)[0].status is Status.ACCEPTED
    assert queue.review.undo().label == "Accepted 1 candidate"


def test_purging_leaves_no_word_of_a_matter_or_of_its_news(queue):
    ids = queue.arrive(task("Pay zqxbill 412", "2026-03-20"))
    queue.review.accept(ids)
    queue.review.accept(queue.arrive(news("moved", "Zqxbill 412 can wait.", "2026-03-25"), day=1, subject="zqxlater"))
    queue.review.clear_settled(queue.arrive(news("cancelled", "Zqxbill 412 is void."), day=2, subject="zqxvoid"))
    assert purge_dismissed(queue.store, time.time() + 1) == 1
    assert b"zqx" not in queue.store.path.read_bytes()


@pytest.mark.parametrize(
    ("votes", "state"),
    [
        ({"done": 0.4}, None),
        ({"done": 0.7, "cancelled": 0.4}, "done"),
        ({"done": 0.4, "cancelled": 0.3, "moved": 0.6}, "moved"),
        ({"done": 0.6, "chased": 0.5}, None),
        ({"cancelled": 0.9, "chased": 0.35}, "cancelled"),
    ],
)
def test_unsure_or_contrary_news_leaves_a_matter_open(queue, votes, state):
    queue.arrive("Book the hall", **THREAD)
    queue.arrive(*(news(what, "About the hall.", confidence=sure) for what, sure in votes.items()), day=1, **THREAD)
    assert states(queue) == [state]


def test_an_answer_ends_the_wait_for_it_and_the_bare_request_to_reply(queue):
    asked = ("Can I claim the bike? (Dana)", "Let me know by Thursday (Dana)", "Get the receipts (Dana)")
    queue.arrive(*(task(text, origin=Origin.WAITING) for text in asked), **MINE)
    queue.arrive(news("answered", "Yes, you can claim the bike."), day=1, **THREAD)
    assert states(queue) == ["answered", "answered", None]


def test_phone_and_card_numbers_do_not_tell_a_receipt_from_its_bill(queue):
    ids = queue.arrive(BILL, body="Questions? Call 0345 600 1122.")
    assert queue.arrive(news("paid", "We received $64.10 from your card ending 4410."), day=1) == ids


@pytest.mark.parametrize(("said", "state"), [("Got it, thanks.", None), ("The lease is signed.", "done")])
def test_a_reply_that_promises_something_settles_only_what_it_names(queue, said, state):
    queue.arrive("Sign the lease", **THREAD)
    queue.arrive(task("Post the paperwork", origin=Origin.PROMISED), news("done", said), day=1, **MINE)
    assert states(queue) == [state, None]


def test_a_series_that_is_cancelled_from_a_day_onward_ends_before_it(queue):
    queue.arrive(replace(VISIT, recurrence=str(Series(VISIT.due, "FREQ=WEEKLY")), calendar_uid="uid"))
    rest = {"occurrence": date(2026, 3, 23), "series_uid": "uid", "calendar_uid": "uid/1", "onward": True}
    queue.arrive(replace(VISIT, due=date(2026, 3, 23), cancelled=True, **rest), day=1)
    assert [one.upcoming.due for one in queue.review.candidates()] == [date(2026, 3, 16)]


def test_a_series_that_is_moved_from_a_day_onward_goes_on_as_a_second_one(queue):
    queue.arrive(replace(VISIT, recurrence=str(Series(VISIT.due, "FREQ=WEEKLY;COUNT=5")), calendar_uid="uid"))
    rest = {"occurrence": date(2026, 3, 23), "series_uid": "uid", "calendar_uid": "uid/1", "onward": True}
    for revision, day in enumerate((24, 25), 1):
        moved = replace(VISIT, due=date(2026, 3, day), starts=None, ends=None, sequence=revision, **rest)
        queue.arrive(moved, day=revision)
        days = sorted(list(Series.parse(one.finding.recurrence).days()) for one in queue.review.candidates())
        assert days == [
            [VISIT.due + timedelta(7 * week) for week in range(2)],
            [moved.due + timedelta(7 * week) for week in range(3)],
        ]


def test_a_secret_in_a_subject_is_masked_and_its_replies_still_find_the_row(queue):
    subject = "Call at example.org, passcode 771204"
    (one,) = queue.arrive("Send the agenda", subject=subject)
    queue.arrive(news("cancelled", "Never mind."), subject=f"Re: {subject}", day=1)
    row = queue.one(one)
    assert (row.evidence, row.news_subject) == ("Call at example.org, passcode ***", f"Re: {row.evidence}")


def test_a_row_with_no_day_takes_the_one_that_a_repeat_counts(queue):
    ids = queue.arrive("Book the cabin at Heron Lake")
    again = task("Book the cabin at Heron Lake by tomorrow")
    queue.arrive(again, day=1, suspect="It failed a check.")
    assert queue.one(ids[0]).finding.suggested_due is None
    assert queue.arrive(again, day=2) == ids
    row = queue.one(ids[0])
    assert (row.finding.due, row.finding.suggested_due) == (None, START.date() + timedelta(days=3))
    assert row.chased_at is not None


def test_no_links_token_is_stored_with_a_subject(queue):
    (one,) = queue.arrive(BILL, subject="Pay at https://example.org/pay?t=kestrel")
    queue.arrive(RECEIPT, day=1, subject="Thanks: https://example.org/r/kestrel")
    row = queue.one(one)
    assert (row.evidence, row.news_subject) == ("Pay at https://example.org/***", "Thanks: https://example.org/***")


@pytest.mark.parametrize(
    ("sender", "text", "day", "is_read_again"),
    [
        (Address("Larkfield Billing", "billing@larkfield.example"), RECEIPT.text, 3, True),
        (Address("Larkfield", "receipts@mail.larkfield.example"), RECEIPT.text, 3, True),
        (Address("Bank", "alerts@bank.example"), "You paid $64.10 to Larkfield.", 3, True),
        (Address("Bank", "alerts@bank.example"), "You paid $12.00 to Heron Cafe.", 3, False),
        (Address("Larkfield Billing", "billing@larkfield.example"), RECEIPT.text, -3, False),
    ],
)
def test_a_receipt_that_was_read_before_its_bill_is_read_again(queue, sender, text, day, is_read_again):
    messages, receipt = Messages(queue.store), queue.mail(day=day, sender=sender, body=text)
    messages.admit(messages.record(receipt.headers).id, "home", START, False)
    queue.arrive(news("paid", text), message=receipt, sort=Sort.RECEIPT)
    ids = queue.arrive(BILL, sender=Address("Larkfield Billing", "billing@larkfield.example"))
    assert bool(messages.next_waiting("home")) is is_read_again
    if is_read_again:
        assert queue.arrive(news("paid", text), message=receipt, sort=Sort.RECEIPT) == ids
        queue.arrive(task("Pay invoice 398, $64.10 (Larkfield)", "2026-03-10"), day=-9, sender=sender)
        assert messages.next_waiting("home") is None


def test_news_that_fitted_no_row_is_forgotten_in_time(queue):
    queue.arrive(RECEIPT)
    for before, kept in ((time.time() - 60, True), (time.time() + 60, False)):
        EarlyNews(queue.store).forget(before)
        assert bool(queue.store.execute("SELECT * FROM early_news").fetchall()) is kept


def test_who_calls_off_a_request_means_their_own_and_not_a_later_question_about_it(queue):
    queue.arrive(task("Get a quote and order fifty lanyards for the spring fair"), **THREAD)
    queue.arrive(task("Do we need new lanyards, or will stickers do?"), day=1, sender="Omar", **THREAD)
    queue.arrive(news("cancelled", "Forget it, no need for new lanyards."), day=2, **THREAD)
    assert states(queue) == ["cancelled", None]


def test_a_reply_settles_the_row_of_its_thread_and_not_another_that_shares_a_stray_word(queue):
    queue.arrive("Look at the jammed printer for Omar, if you do not mind", subject="Office")
    queue.arrive("Approve the new rota", subject="Sign-off", day=1, **THREAD)
    queue.arrive(news("cancelled", "Never mind, Omar approved it."), subject="Re: Sign-off", day=2, **THREAD)
    assert states(queue) == [None, "cancelled"]


def test_a_reminder_that_quotes_more_of_the_same_subject_adds_no_row(queue):
    subject = "Class 2A visit to the zoo"
    ids = queue.arrive(task("Sign Ida's form: visit to the zoo", "2026-03-10"), subject=subject)
    queue.arrive(
        task("Sign Ida's form: Class 2A visit to the zoo", "2026-03-10"), subject=f"Reminder: {subject}", day=1
    )
    assert [row.id for row in queue.review.candidates()] == ids
