"""One sender's second matter never overwrites, settles or hides the first, whatever news it seems to bring."""

from datetime import datetime

import pytest

from inboxtui.domain import Kind
from tests.fixtures.queue import news, task

DAY, LATER = "2026-03-20", "2026-03-24"


def event(text, day, hour):
    return task(text, day, kind=Kind.EVENT, starts=datetime.fromisoformat(day).replace(hour=hour))


def stray(finding, what, confidence):
    day = {"due": finding.due and finding.due.isoformat(), "starts": finding.starts} if what == "moved" else {}
    return [news(what, finding.text, confidence=confidence, **day)] if what else []


def assert_two_rows(queue, first, second):
    assert [(one.finding.text, one.finding.due, one.news) for one in queue.review.candidates()] in (
        [(one.text, one.due, None) for one in order] for order in ((first, second), (second, first))
    )


@pytest.mark.parametrize(("what", "confidence"), [(None, 0), ("moved", 0.9), ("chased", 0.9)])
@pytest.mark.parametrize(
    ("wording", "subject", "body", "fillings"),
    [
        ("Sign the slip", "Consent", "Pupil: {}", ("IVY MARSH", "MAX MARSH")),
        ("Sign the slip", "Consent", "{} is going to the zoo.", ("Ivy", "Max")),
        ("Sign the slip", "Slip for {}", "", ("Paul", "Paula")),
        ("Signer la fiche", "Autorisation de sortie pour {}", "", ("Émile", "Éloïse")),
        ("Zettel unterschreiben", "Ausflug", "Bitte unterschreiben Sie den Zettel für {}.", ("Ida", "Max")),
        ("Оплатить обеды, 900 ₽", "Обеды", "Ученик: {}", ("Орлов Пётр", "Орлова Мария")),
        ("Collect parcel", "Ready", "Parcel 9205 5901 6491 {} 7510 89 is here.", ("7312", "8840")),
        ("Check in", "Check-in is open", "Booking reference: {}", ("QRTZLM", "HVWKPA")),
        ("Pay card, $25.00", "Statement", "It is for the card ending in {}.", ("2210", "8841")),
        ("Pay rent, $900", "Rent", "The rent for flat {} is due.", ("2", "7")),
        ("Approve the timesheet", "Timesheet week {}", "", ("2", "3")),
        ("Pay rent, $900", "Rent Unit {}", "", ("A", "B")),
        ("Sign {}'s slip", "Trip", "", ("Will", "May")),
        ("Pay invoice", "Invoice {}", "", ("A-2210", "B-2210")),
        ("Renew the domain, $12", "{} expires soon", "", ("fern.org", "moss.org")),
        ("Return the book", "Library", '"{}" is due.', ("Emma", "Ulysses")),
        ("Pay for {}, $12", "From the office", "", ("the zoo outing", "swimming lessons")),
    ],
)
def test_one_form_filled_in_twice_is_two_matters(queue, wording, subject, body, fillings, what, confidence):
    first, second = (task(wording.format(filling), DAY) for filling in fillings)
    for finding, filling, extra in zip((first, second), fillings, ([], stray(second, what, confidence)), strict=True):
        queue.arrive(finding, *extra, subject=subject.format(filling), body=body.format(filling))
    assert_two_rows(queue, first, second)
    assert queue.arrive(first, subject=subject.format(fillings[0]), body=body.format(fillings[0]), day=2) == []


@pytest.mark.parametrize("what", [None, "moved", "chased"])
@pytest.mark.parametrize(
    ("first", "second", "subjects", "thread"),
    [
        (event("Check-up", DAY, 10), event("Check-up", LATER, 15), ("Booked", "Booked"), None),
        (event("Check-up", DAY, 10), event("Check-up", DAY, 11), ("Booked", "Booked"), None),
        (event("Piano lesson", DAY, 10), event("Piano lesson", LATER, 10), ("Piano", "Re: Piano"), "<t>"),
        (task("Collect parcel", DAY), task("Collect parcel", LATER), ("Ready", "Ready"), None),
        (task("Pay account 2210, $30", DAY), task("Pay account 2210, $30", LATER), ("Bill", "Bill"), None),
        (task("Pay $12", DAY), task("Pay $12", DAY), ("Zoo outing", "Swimming lessons"), None),
        (task("Sign the document"), task("Sign the document"), ("To sign: Lease", "To sign: Lease guarantee"), None),
        (task("Fill in the timesheet"), task("Fill in the timesheet"), ("Week of 16 Feb", "Week of 23 Feb"), None),
        (task("Sign the contract"), task("Book the van"), ("Moving", "Re: Moving"), "<t>"),
    ],
)
def test_faint_news_joins_no_two_matters(queue, first, second, subjects, thread, what):
    queue.arrive(first, subject=subjects[0], thread=thread)
    queue.arrive(
        second,
        *stray(second, what if second.due or what == "chased" else None, 0.49),
        subject=subjects[1],
        thread=thread,
        day=1,
    )
    assert_two_rows(queue, first, second)


@pytest.mark.parametrize(
    "bodies",
    [
        ("Invoice 2210", "And here is invoice 2287"),
        ("$120.00, or $5.00 more if late.", "$75.00, or $5.00 more if late."),
    ],
)
def test_a_second_invoice_is_told_by_its_text(queue, bodies):
    for body in bodies:
        queue.arrive(task("Pay the invoice", DAY), body=body, thread="<t>" if "$" not in body else None)
    assert len(queue.pending()) == 2


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Your domain expires in {} days", "You have {} days left."),
        ("Домен истекает через {} дней", "Осталось {} дней."),
    ],
)
def test_a_countdown_is_one_matter(queue, subject, body):
    for days in (18, 7):
        queue.arrive(task("Renew the domain", DAY), subject=subject.format(days), body=body.format(days))
    assert len(queue.pending()) == 1


@pytest.mark.parametrize(
    ("text", "more", "settled"),
    [
        ("Your check-up is cancelled.", "Patient: Ivy\n\nStatus: Cancelled", True),
        ("Your check-up on 20 March at 10:00 is cancelled.", "", True),
        ("Your check-up is cancelled.", "Patient: Max", False),
        ("Your check-up on 20 March at 15:00 is cancelled.", "", False),
        ("Your check-up is cancelled.", "It was booked for 27 March.", False),
    ],
)
def test_a_cancellation_settles_only_its_own_appointment(queue, text, more, settled):
    (one,) = queue.arrive(event("Check-up", DAY, 10), subject="Booked", body="Patient: Ivy\n\nStatus: Confirmed")
    queue.arrive(news("cancelled", text), subject="Cancelled", body=f"{text}\n\n{more}", day=2)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize(
    ("wording", "first", "update", "second", "settled"),
    [
        ("Pay for the zoo, $12", "Zoo", news("paid", "We got $12 for swimming."), "Receipt: swimming", False),
        ("Pay for the zoo, $12", "Zoo", news("paid", "Thanks for your payment of $12."), "Your payment", True),
        ("Sign the document", "To sign: Lease", news("done", "All signed the document."), "Completed: Pension", False),
        ("Sign the document", "To sign: Lease", news("done", "All signed the document."), "Completed: Lease", True),
    ],
)
def test_news_of_another_thing_settles_nothing(queue, wording, first, update, second, settled):
    (one,) = queue.arrive(wording, subject=first)
    queue.arrive(update, subject=second, day=2)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize("thread", [None, "<t>"])
@pytest.mark.parametrize(
    ("wording", "fillings"),
    [
        ("Print, sign and scan the {}", ("lease", "waiver")),
        ("Drop the {} at the front desk downstairs", ("keys", "laptop")),
        ("Pay {}, $40.00 (Dana)", ("heating", "parking")),
        ("Подписать и отсканировать {} поставки оборудования", ("договор", "акт")),
        ("{} prüfen, unterschreiben und einscannen", ("Den Vertrag", "Den Antrag")),
    ],
)
def test_wordings_that_differ_only_by_their_thing_are_two_matters(queue, wording, fillings, thread):
    first, second = (task(wording.format(filling), DAY) for filling in fillings)
    for finding in (first, second):
        queue.arrive(finding, body=finding.text, thread=thread)
    assert_two_rows(queue, first, second)


@pytest.mark.parametrize("number", ["4471", "554471", "8800 554 471", "****4471"])
@pytest.mark.parametrize("form", ["account ending {}", "account, ending in {}", "account XXXX-{}"])
@pytest.mark.parametrize(("digits", "settled"), [("4471", True), ("9902", False)])
def test_a_receipt_with_an_accounts_last_digits_settles_only_that_accounts_bill(queue, number, form, digits, settled):
    (one,) = queue.arrive(task("Pay the bill, $40.00", DAY), body=f"This is the bill for account {number}.")
    queue.arrive(news("paid", f"We received $40.00 for your {form.format(digits)}."), day=2)
    assert queue.one(one).settled is settled


@pytest.mark.parametrize(("due", "what"), [(None, "chased"), (DAY, None), ("2026-03-28", None)])
@pytest.mark.parametrize("bill", ["Pay water bill, GBP 52.30", "Pay Document 4100-0326, GBP 52.30"])
@pytest.mark.parametrize("notice", ["Pay £52.30", "Pay to avoid a £9 late fee, £52.30", "Pay late fee, £9"])
def test_an_overdue_notice_is_known_by_its_sum_and_day_whatever_the_bill_was_called(queue, bill, notice, due, what):
    queue.arrive(task(bill, DAY), subject="Document 4100-0326", body="Water bill\nDue: GBP 52.30\nPay by 20 March")
    said = "Your £52.30, due on 20 March, has not reached us."
    body = f"{said} Pay by 28 March to avoid a £9 late fee."
    queue.arrive(task(notice, due), *([news(what, said)] if what else []), subject="Arrears", body=body, day=19)
    assert queue.pending() == [bill]


def test_the_next_bill_is_a_new_matter_though_it_cites_the_last_one(queue):
    first, second = task("Pay the bill, £52.30", DAY), task("Pay the bill, £52.30", "2026-04-20")
    queue.arrive(first)
    queue.arrive(second, body="Last time: £52.30, due 20 March. Now: £52.30, due 20 April.", day=30)
    assert_two_rows(queue, first, second)


@pytest.mark.parametrize(("number", "rows"), [("2210", 1), ("2287", 2)])
def test_a_reminder_in_other_words_is_known_by_its_invoices_number(queue, number, rows):
    queue.arrive(task("Pay invoice 2210", DAY), subject="Invoice 2210")
    chased = news("chased", f"Invoice {number} is still unpaid.")
    queue.arrive(task(f"Settle it: Invoice {number}", DAY), chased, subject=f"Reminder: invoice {number}", day=2)
    assert len(queue.pending()) == rows


@pytest.mark.parametrize(
    ("subject", "first", "second"),
    [
        ("Forms for Ida and Max", "Sign the form for Ida", "Sign the form for Max"),
        ("Moves", "Move the piano from Room 101 to Room 204", "Move the piano from Room 204 to Room 101"),
    ],
)
def test_wordings_that_swap_their_names_stay_apart_under_one_subject(queue, subject, first, second):
    queue.arrive(first, subject=subject)
    queue.arrive(second, subject=subject, day=1)
    assert sorted(queue.pending()) == sorted([first, second])
