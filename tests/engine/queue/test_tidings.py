"""Which matter a piece of news means when it is faint, comes from elsewhere, or leaves the new day unmarked."""

from datetime import date, datetime

import pytest

from inboxtui.domain import Address, Kind, Origin, Sort
from tests.fixtures.queue import news, task

BILL = task("Pay invoice 412, $64.10 (Larkfield Hosting)", "2026-03-20")
VISIT = task("Check-up with Dr Osei", "2026-03-05", kind=Kind.EVENT, starts=datetime(2026, 3, 5, 14))
THREAD = {"thread": "<root@example.org>"}
MINE = {"own": True, "sender": "Anna", "to": ["Dana Whitfield"], **THREAD}


@pytest.mark.parametrize(("text", "settled"), [("We have your $64.10.", True), ("We have your invoice money.", False)])
def test_less_sure_news_is_believed_where_the_sum_bears_it_out(queue, text, settled):
    (one,) = queue.arrive(BILL)
    queue.arrive(news("paid", text, confidence=0.7), day=1)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize(("sort", "settled"), [(Sort.NOTICE, True), (Sort.PERSON, False)])
def test_a_system_speaks_for_its_domain_and_a_person_does_not(queue, sort, settled):
    (one,) = queue.arrive(BILL, sender=Address("Accounts", "accounts@larkfield.example"))
    other = Address("Appeals", "appeals@desk.larkfield.example")
    queue.arrive(news("cancelled", "Invoice 412 is void."), day=1, sender=other, sort=sort)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize(("payee", "settled"), [("Larkfield Hosting", True), ("Larkfield Cycles", False)])
def test_a_payment_service_settles_the_bill_of_the_payee_that_it_names(queue, payee, settled):
    (one,) = queue.arrive(BILL, sender=Address("Larkfield Hosting", "billing@larkfield.example"))
    service = Address("Tillpoint", "receipts@tillpoint.example")
    queue.arrive(news("paid", f"You paid $64.10 to {payee}."), day=1, sender=service, sort=Sort.RECEIPT)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize(("child", "settled"), [("Ivy", True), ("Max", False)])
def test_a_receipt_is_told_by_the_sentence_with_its_sum(queue, child, settled):
    (one,) = queue.arrive(task("Pay Ivy's lessons, $48"), body="The fee for Ivy is $48.")
    queue.arrive(news("paid", "Payment received"), day=1, body=f"Thanks! The $48 for {child} has come in.")
    assert queue.one(one).settled is settled


def test_a_paid_bill_that_is_asked_for_again_is_open(queue):
    (one,) = queue.arrive(BILL)
    queue.arrive(news("paid", "We received $64.10."), day=1)
    assert queue.arrive(BILL, day=3, subject="Payment reversed") == [one]
    assert not queue.one(one).settled


def test_a_bill_that_has_grown_by_a_fee_is_one_matter_and_the_new_sum_settles_it(queue):
    ids = queue.arrive(BILL)
    assert queue.arrive(task("Pay $69.10", "2026-04-03"), day=22, body="With a $5 fee you owe $69.10.") == ids
    assert queue.arrive(news("paid", "We received $69.10."), day=24) == ids


def test_a_bill_shows_its_sum_with_each_fee_and_an_older_notice_does_not_lower_it(queue):
    queue.arrive(BILL)
    for day, owed, body in (
        (22, "$69.10", "With a $5 fee you owe $69.10."),
        (30, "$76.10", "We added $7, so you owe $76.10."),
        (25, "$69.10", "With a $5 fee you owe $69.10."),
    ):
        queue.arrive(task(f"Pay {owed}", "2026-04-03"), day=day, body=body)
    (row,) = queue.review.candidates()
    assert (row.finding.text, row.finding.due) == (BILL.text.replace("64.10", "76.10"), BILL.due)
    assert row.changed and row.chased_at and not row.news


@pytest.mark.parametrize("agreed", [True, False])
def test_a_fee_on_an_accepted_bill_is_proposed_once(queue, agreed):
    (item,) = queue.review.accept(queue.arrive(BILL))
    notice, body = task("Pay $69.10", "2026-04-03"), "With a $5 fee you owe $69.10."
    queue.arrive(notice, day=22, body=body)
    (proposal,) = queue.review.candidates()
    assert (proposal.revises, queue.one(item.id).finding) == (item.id, item.finding)
    (queue.review.accept if agreed else queue.review.dismiss)([proposal.id])
    queue.arrive(notice, day=25, body=body)
    assert ("$69.10" in queue.one(item.id).finding.text, queue.pending()) == (agreed, [])


def test_a_bill_shows_what_is_left_after_a_part_was_paid(queue):
    queue.arrive(BILL)
    paid = news("paid", "We received $20.00.")
    queue.arrive(task("Pay $44.10", "2026-03-20"), paid, day=2, body=f"{paid.text} Please pay the other $44.10.")
    assert [(one.finding.text, one.settled) for one in queue.review.candidates()] == [
        (BILL.text.replace("64.10", "44.10"), False)
    ]


@pytest.mark.parametrize(
    ("sort", "day", "confidence", "settled"),
    [
        (Sort.PERSON, 1, 0.65, True),
        (Sort.NOTICE, 1, 0.65, False),
        (Sort.NOTICE, 1, 0.9, True),
        (Sort.NOTICE, 0, 0.9, False),
    ],
)
def test_a_persons_reply_ends_a_wait_readily_and_a_systems_instant_one_never(queue, sort, day, confidence, settled):
    (one,) = queue.arrive(task("Get the certificate (Dana)", origin=Origin.WAITING), **MINE)
    queue.arrive(news("done", "It is registered.", confidence=confidence), day=day, sort=sort, **THREAD)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize(("rest", "settled"), [("", True), (" You will have it on Friday.", False)])
def test_the_owners_reply_that_names_a_day_ahead_has_not_delivered(queue, rest, settled):
    (one,) = queue.arrive("Write the reference", **THREAD)
    queue.arrive(news("answered", "Yes, gladly.", confidence=0.92), day=1, body=f"Yes, gladly.{rest}", **MINE)
    assert queue.one(one).settled is settled


def test_a_promise_for_the_day_that_was_asked_takes_the_request_on(queue):
    ids = queue.arrive("Review the contract by Friday", **THREAD)
    assert queue.arrive(task("Have my comments ready by Friday", origin=Origin.PROMISED), day=1, **MINE) == ids


def test_the_owners_name_is_no_sign_of_a_matter(queue):
    queue.arrive("Anna, hand in the expenses", to=["Anna Berg"])
    assert queue.arrive(news("cancelled", "Anna, yoga is off."), day=1, to=["Anna Berg"], subject="Tonight") == []


def test_a_request_that_is_called_off_takes_its_bare_request_to_reply_along(queue):
    ids = queue.arrive("Give Ben a ride", "Let me know by Thursday: Football", subject="Football", **THREAD)
    assert sorted(queue.arrive(news("cancelled", "Never mind."), day=1, **THREAD)) == ids


def test_a_request_that_only_repeats_its_subject_does_not_end_with_its_neighbour(queue):
    asked = (task(text, origin=Origin.WAITING) for text in ("Send the figures", "Confirm the venue"))
    _, venue = queue.arrive(*asked, subject="Figures", **MINE)
    assert queue.arrive(news("answered", "The venue is confirmed."), day=1, **THREAD) == [venue]


def test_news_that_names_nothing_means_the_mail_that_it_answers(queue):
    queue.arrive("Book the hall", **THREAD)
    second = queue.mail(day=1, **THREAD)
    ids = queue.arrive("Hire a band", message=second)
    assert queue.arrive(news("cancelled", "Never mind."), day=2, thread=second.headers.message_id) == ids


@pytest.mark.parametrize(("bookings", "settled"), [(1, 1), (2, 0)])
def test_a_systems_bare_cancellation_means_its_only_booking(queue, bookings, settled):
    queue.arrive(*[VISIT, task("Eye test", "2026-03-19", kind=Kind.EVENT)][:bookings], subject="Booked")
    assert (
        len(queue.arrive(news("cancelled", "Your visit is off."), day=1, subject="Sorry", sort=Sort.NOTICE)) == settled
    )


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Thursday is out, so come on Friday.", datetime(2026, 3, 6, 14)),
        ("Not 5 March at 14:00, but 12 March at 9:30.", datetime(2026, 3, 12, 9, 30)),
        ("Не в четверг, а в пятницу в 18:00.", datetime(2026, 3, 6, 18)),
        ("It has been put back two weeks.", datetime(2026, 3, 19, 14)),
        ("We have to start a day earlier.", datetime(2026, 3, 4, 14)),
        ("Приём сдвигается на неделю.", datetime(2026, 3, 12, 14)),
        ("It will be some time next week.", VISIT.starts),
        ("It will be on Friday or on Saturday.", VISIT.starts),
    ],
)
def test_a_move_whose_day_was_not_marked_takes_the_only_other_day(queue, text, starts):
    (one,) = queue.arrive(VISIT, **THREAD)
    queue.arrive(news("moved", text), day=1, **THREAD)
    assert (queue.one(one).news, queue.one(one).finding.starts) == ("moved", starts)


def test_a_notice_of_a_move_gives_no_row_of_its_own(queue):
    ids = queue.arrive(VISIT, subject="Check-up confirmation")
    starts = datetime(2026, 3, 12, 9)
    move = news("moved", "Your check-up has a new time.", "2026-03-12", starts=starts)
    again = task("Check-up changed", "2026-03-12", kind=Kind.EVENT, starts=starts)
    assert queue.arrive(move, again, day=1, subject="Check-up changed") == ids
    assert queue.one(ids[0]).finding.due == date(2026, 3, 12)


def test_a_reminder_that_reports_a_state_is_the_request_again(queue):
    queue.arrive(task("Fill in the family questionnaire", "2026-03-31"))
    missing = "Your family questionnaire has not reached us"
    queue.arrive(task(missing, "2026-03-31"), news("chased", missing, confidence=0.2), day=9)
    assert len(queue.pending()) == 1


def test_a_part_payment_leaves_one_open_row_which_the_rest_settles(queue):
    ids = queue.arrive(BILL)
    part = news("paid", "Of the $64.10 we have received $20.")
    queue.arrive(part, task("Pay the remaining $44.10", "2026-03-20"), day=1)
    assert [(one.id, one.settled) for one in queue.review.candidates()] == [(ids[0], False)]
    assert queue.arrive(news("paid", "We received $44.10."), day=2) == ids


def test_one_payment_settles_each_invoice_that_it_names(queue):
    ids = [queue.arrive(task(f"Pay invoice {number}, ${sum_}"))[0] for number, sum_ in ((501, 60), (502, 25), (503, 9))]
    assert sorted(queue.arrive(news("paid", "We received $85 for invoices 501 and 502."), day=1)) == ids[:2]


def test_a_payments_own_reference_does_not_tell_it_from_its_bill(queue):
    ids = queue.arrive(BILL, body="Reference 40021877.")
    assert queue.arrive(news("paid", "We received $64.10. Payment reference 99310442."), day=1) == ids


@pytest.mark.parametrize("text", ["We received $30 for parking.", "Payment for parking: $30."])
def test_the_same_sum_paid_for_another_thing_settles_nothing(queue, text):
    queue.arrive("Pay for heating, $30")
    assert queue.arrive(news("paid", text), day=1, subject="Thanks") == []


def test_news_that_lacks_the_thing_which_a_row_and_its_subject_name_is_of_another(queue):
    queue.arrive("Return the signed waiver", subject="Waiver")
    assert queue.arrive(news("done", "The signed lease has arrived."), day=1, subject="Thanks") == []


def test_a_meeting_that_moves_does_not_move_a_task_on_its_topic(queue):
    (one,) = queue.arrive(task("Send the stock count", "2026-03-12"))
    starts = datetime(2026, 3, 18, 11)
    move = news("moved", "The stock meeting is now on 18 March.", "2026-03-18", starts=starts)
    queue.arrive(move, task("Stock meeting", "2026-03-18", kind=Kind.EVENT, starts=starts), day=1)
    assert (queue.one(one).news, len(queue.pending())) == (None, 2)


def test_a_receipt_that_names_the_whole_sum_before_the_part_paid_settles_nothing(queue):
    queue.arrive(BILL)
    text = "Of the $64.10 we have received $20."
    assert queue.arrive(news("paid", text), day=1, body=f"{text} The other $44.10 is due on 20 March.") == []


def test_a_move_that_names_nothing_means_the_threads_only_dated_row(queue):
    visit, _ = queue.arrive(VISIT, "Bring the referral", **THREAD)
    assert queue.arrive(news("moved", "Make it Friday."), day=1, **THREAD) == [visit]


def test_a_reminder_of_tomorrows_visit_is_known_by_its_number(queue):
    queue.arrive(VISIT, subject="Booking 77410")
    reminder = task("Kev is coming", kind=Kind.EVENT, suggested_due=VISIT.due)
    assert queue.arrive(reminder, day=2, subject="See you soon (booking 77410)") == []


def test_namesakes_with_hosts_of_their_own_keep_their_own_matters(queue):
    senders = (Address("Dana Whitfield", f"dana@{host}.provider.example") for host in ("north", "south"))
    first, second = (queue.arrive("Send the lease", sender=sender, sort=Sort.PERSON) for sender in senders)
    assert first and second and first != second
