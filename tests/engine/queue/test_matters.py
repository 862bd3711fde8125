import shutil
import time
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from inboxtui.domain import Address, Kind, Status
from inboxtui.engine.queue.arrival import Hasher
from inboxtui.engine.queue.matters import index_older
from inboxtui.engine.queue.review import Review
from inboxtui.store.candidates import purge_dismissed
from inboxtui.store.database import Store
from tests.fixtures.queue import START, Queue, news, task

BILL = task("Pay the Riverside Water bill of $84.20", "2026-03-15")
MOVED = news("moved", "It has been corrected.")


def invitation(day, sequence=0, hour=14, **more):
    starts = datetime(2026, 3, day, hour, tzinfo=UTC)
    more = {"starts": starts, "calendar_uid": "uid", "sequence": sequence, **more}
    return task("Parents' evening", f"2026-03-{day}", kind=Kind.EVENT, **more)


@pytest.mark.parametrize("dismissed", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (task("Send Dana the signed lease by Friday"), task("Return the signed lease")),
        (BILL, task("Pay your bill of $84.20 by March 15", "2026-03-15")),
        (BILL, task("Settle the outstanding water balance of $84.20", "2026-03-15")),
        (BILL, task("Pay the water bill")),
        (
            task("Sign the permission slip (Trip to the planetarium)"),
            task("Sign the permission slip (Last call, parents)"),
        ),
        (task("Прислать Ольге подписанный договор"), task("Отправить подписанный договор до пятницы")),
        (task("Оплатить счёт на 4 320 руб. до 15 марта", "2026-03-15"), task("Оплатить 4320 ₽", "2026-03-15")),
    ],
)
def test_a_reminder_gives_no_second_candidate(queue, first, second, dismissed):
    ids = queue.arrive(first)
    if dismissed:
        queue.review.dismiss(ids)
    assert set(queue.arrive(second, day=5)) <= set(ids)
    assert queue.pending() == ([] if dismissed else [first.text])


@pytest.mark.parametrize(
    ("first", "second", "day"),
    [
        (task("Send Dana the signed lease"), task("Send Dana the holiday photos"), 1),
        (task("Send Dana the signed lease"), task("Send Dana the signed lease"), 22),
        (task("Pay the water bill", "2026-03-15"), task("Pay the gas bill", "2026-03-15"), 0),
        (
            task("Pay Mia's school trip fee of $12", "2026-03-15"),
            task("Pay Leo's school trip fee of $12", "2026-03-15"),
            0,
        ),
        (
            task("Bring a towel (Class visit to the old Roman villa)"),
            task("Bring boots (Class visit to the old Roman villa)"),
            1,
        ),
        (task("Pay invoice 1041"), task("Pay invoice 1042"), 1),
        (task("Pay the bill for March"), task("Pay the bill for April"), 15),
        (task("Оплатить квитанцию за март"), task("Оплатить квитанцию за апрель"), 15),
        (task("Wire the deposit"), task("Do not wire the deposit"), 1),
        (BILL, task(BILL.text, "2026-04-15"), 30),
        (BILL, task("Pay the Riverside Water bill of $91.00", "2026-04-15"), 10),
        (BILL, task("Pay the Riverside Water bill of $340.00", "2026-03-22"), 7),
        (task("Submit the timesheet", "2026-03-06"), task("Submit the timesheet", "2026-03-13"), 7),
        (task("Swimming", "2026-03-09", kind=Kind.EVENT), task("Swimming", "2026-03-16", kind=Kind.EVENT), 1),
        (task("Passport renewal", "2026-03-09"), task("Passport renewal", "2026-03-09", kind=Kind.EVENT), 1),
        (BILL, task("Pay the Riverside Water bill of $31.10", "2026-03-15"), 1),
        (task("Pay the attached invoice", "2026-03-20"), task("Pay the attached invoice", "2026-03-24"), 1),
        (task("Send the final quarterly budget report"), task("Send the final quarterly expense report"), 1),
    ],
)
def test_another_matter_is_a_new_candidate(queue, first, second, day):
    queue.arrive(first)
    queue.arrive(second, day=day)
    assert len(queue.pending()) == 2
    assert not any(candidate.changed for candidate in queue.review.candidates())


def test_another_sender_repeats_a_request_only_within_its_thread(queue):
    queue.arrive("Book the hall", thread="<root@example.org>")
    assert queue.arrive("Book the hall", sender="Omar", thread="<root@example.org>") == []
    assert queue.arrive("Book the hall", sender="Priya")


@pytest.mark.parametrize(
    "later", [task(BILL.text, "2026-03-22"), task("Pay the Riverside Water bill of $48.20", "2026-03-15")]
)
def test_a_changed_deadline_or_amount_updates_the_pending_candidate(queue, later):
    ids = queue.arrive(BILL)
    assert queue.arrive(later, MOVED, day=2, subject="Corrected bill") == ids
    (candidate,) = queue.review.candidates()
    assert (candidate.finding, candidate.changed, candidate.evidence) == (later, True, "Corrected bill")


def test_a_change_after_a_dismissal_raises_one_marked_candidate(queue):
    queue.review.dismiss(queue.arrive(BILL))
    (raised,) = queue.arrive(task(BILL.text, "2026-03-22"), MOVED, day=2)
    assert queue.one(raised).changed
    assert queue.arrive(task(BILL.text, "2026-03-22"), day=4) == []
    assert queue.review.count(Status.DISMISSED) == 1


def test_an_older_mail_that_is_read_later_does_not_undo_the_change(queue):
    queue.arrive(task(BILL.text, "2026-03-22"), day=2, thread="<bill>")
    assert queue.arrive(BILL, day=0, thread="<bill>") == []
    assert queue.review.candidates()[0].finding.due == date(2026, 3, 22)


def test_a_bill_that_is_read_after_its_bare_reminder_keeps_its_date(queue):
    queue.arrive("Pay the water bill", day=5)
    queue.arrive(BILL, day=0)
    assert [(one.finding, one.changed) for one in queue.review.candidates()] == [(BILL, False)]


def test_an_edited_candidate_still_knows_its_reminder(queue):
    (one,) = queue.arrive(BILL)
    queue.review.edit(one, task("Sort out the utilities", "2026-03-10", kind=Kind.REMINDER))
    assert queue.arrive(BILL, day=3) == []


def test_extracting_a_mail_again_adds_only_what_is_new(queue):
    message = queue.mail()
    queue.review.dismiss(queue.arrive("Call the plumber", message=message))
    queue.arrive("Call the plumber", "Pay the rent", message=message)
    assert queue.pending() == ["Pay the rent"]


@pytest.mark.parametrize("update", [invitation(20, 1), invitation(18, 1, hour=16), invitation(18, 1, cancelled=True)])
def test_a_calendar_update_changes_the_pending_candidate(queue, update):
    ids = queue.arrive(invitation(18))
    assert queue.arrive(update, day=1, sender="Calendar") == ids
    (candidate,) = queue.review.candidates()
    assert (candidate.finding.starts, candidate.finding.cancelled) == (update.starts, update.cancelled)


def test_a_cancellation_is_raised_for_an_accepted_event_and_not_for_a_dismissed_one(queue):
    ids = queue.arrive(invitation(18))
    queue.review.dismiss(ids)
    assert queue.arrive(invitation(18, 1, cancelled=True), day=1) == []
    queue.review.accept(ids)
    (raised,) = queue.arrive(invitation(18, 1, cancelled=True), day=2)
    assert queue.one(raised).changed and queue.one(raised).finding.cancelled
    assert queue.one(ids[0]).status is Status.ACCEPTED


def test_a_stale_or_repeated_invitation_changes_nothing(queue):
    queue.arrive(invitation(20, 1), day=1)
    assert queue.arrive(invitation(18, 0), day=2) == queue.arrive(invitation(20, 1), day=3) == []


def test_an_update_that_was_taken_back_changes_nothing_when_it_is_read_last(queue):
    queue.arrive(invitation(18))
    assert queue.arrive(invitation(18, 2), day=2) == queue.arrive(invitation(20, 1), day=1) == []


def test_a_cancellation_is_raised_for_an_accepted_event_whose_update_was_dismissed(queue):
    queue.review.accept(queue.arrive(invitation(18)))
    queue.review.dismiss(queue.arrive(invitation(18, 1, hour=16), day=1))
    (raised,) = queue.arrive(invitation(18, 2, cancelled=True), day=2)
    assert queue.one(raised).finding.cancelled


@pytest.mark.parametrize("order", [1, -1])
def test_a_second_deadline_beside_the_repeated_one_overwrites_nothing(queue, order):
    first, second = task("Pay the instalment", "2026-03-15"), task("Pay the instalment", "2026-03-29")
    queue.arrive(first)
    queue.arrive(*[first, second][::order], day=2)
    assert [candidate.finding for candidate in queue.review.candidates()] == [first, second]


def test_small_print_about_a_change_does_not_make_the_next_bill_replace_this_one(queue):
    queue.arrive(BILL)
    queue.arrive(task("Pay the Riverside Water bill of $91.00", "2026-04-15"), day=10, body="Our terms were updated.")
    assert len(queue.pending()) == 2


@pytest.mark.parametrize("dismissed", [False, True])
def test_a_relative_deadline_that_moves_is_a_change(queue, dismissed):
    ids = queue.arrive("Send Dana the lease by Friday")
    if dismissed:
        queue.review.dismiss(ids)
    queue.arrive("Send Dana the lease by Wednesday", day=1)
    (candidate,) = queue.review.candidates()
    assert (candidate.finding.text, candidate.changed) == ("Send Dana the lease by Wednesday", True)


@pytest.mark.parametrize(
    ("reminder", "day"),
    [
        (task("Send Dana the lease tomorrow"), 3),
        (task("Send Dana the lease by March 6", "2026-03-06"), 2),
        (task("Send Dana the lease by Friday"), 7),
        (task("Send Dana the lease today"), 8),
    ],
)
def test_a_relative_deadline_that_is_said_again_or_chased_is_no_change(queue, reminder, day):
    queue.review.dismiss(queue.arrive("Send Dana the lease by Friday"))
    assert queue.arrive(reminder, day=day) == []


def test_an_event_that_the_owner_moved_still_knows_its_reminder(queue):
    visit = task("Dentist", "2026-03-09", kind=Kind.EVENT, starts=datetime(2026, 3, 9, 14, tzinfo=UTC))
    queue.review.set_due(queue.arrive(visit), date(2026, 3, 11))
    assert queue.arrive(visit, day=3) == []


def test_english_words_that_resemble_foreign_ones_announce_no_change(queue):
    queue.arrive(task("Submit the timesheet", "2026-03-06"))
    queue.arrive(task("Submit the timesheet", "2026-03-13"), day=7, body="Hours reported to Amplify are paid.")
    assert len(queue.pending()) == 2


@pytest.mark.parametrize(("edited", "kept"), [("Sort out the utilities", True), ("Pay for water by March 15", False)])
def test_a_moved_deadline_keeps_the_owners_wording_unless_that_names_the_old_day(queue, edited, kept):
    (one,) = queue.arrive(BILL)
    queue.review.edit(one, task(edited, "2026-03-15"))
    queue.arrive(task(BILL.text, "2026-03-22"), MOVED, day=2, subject="Corrected bill")
    assert queue.pending() == [edited if kept else BILL.text]
    queue.review.undo()
    assert queue.one(one).finding == task(BILL.text, "2026-03-22")


@pytest.mark.parametrize(
    ("wording", "first", "second"),
    [
        ("Pay the bill", ("Bill for meter 55120", ""), ("Bill for meter 55903", "")),
        ("Pay the bill", ("Your bill", "Invoice no. INV-2210."), ("Your bill", "Invoice no. INV-2299.")),
        ("Pay the fee of $12", ("Ivy: zoo outing", ""), ("Max: zoo outing", "")),
        ("Sign the form", ("Consent", "The coach takes Ivy to the zoo."), ("Consent", "The coach takes Max there.")),
        ("Sign the document", ("To sign: Tenancy", ""), ("To sign: Pension transfer", "")),
        ("Оплатить счёт", ("Счёт № 17", ""), ("Счёт № 18", "")),
        ("Оплатить квитанцию", ("Квитанция за январь", ""), ("Квитанция за февраль", "")),
        ("Rechnung bezahlen", ("Ihre Rechnung", "Rechnungsnummer: 88120"), ("Ihre Rechnung", "Rechnung Nr. 88455")),
    ],
)
def test_what_the_subject_or_the_text_tells_apart_stays_apart(queue, wording, first, second):
    for day, (subject, body) in enumerate((first, second, first)):
        queue.arrive(task(wording, "2026-03-20"), subject=subject, body=body, day=day)
    assert [one.evidence for one in queue.review.candidates()] == [first[0], second[0]]


@pytest.mark.parametrize("subject", ["Reminder", "Your payment is overdue", "Final notice: account 55120"])
def test_a_reminder_under_another_subject_is_the_same_matter(queue, subject):
    queue.arrive(BILL, subject="Your March statement", body="Account 55120. Call us on 020 7946 0958.")
    assert queue.arrive(task("Pay $84.20 (Riverside)", "2026-03-15"), subject=subject, day=9) == []


def test_dismissed_stays_dismissed_however_many_candidates_follow(queue):
    queue.review.dismiss(queue.arrive("Send the signed lease"))
    for number in range(40):
        queue.arrive(f"Pay invoice {7000 + number}")
    assert queue.arrive("Return the lease with your signature", day=2) == []


@pytest.mark.parametrize("purged", [False, True])
def test_a_row_without_clues_still_matches_a_new_style_of_wording(queue, purged):
    queue.review.dismiss(queue.arrive(BILL, sender="Riverside Water", thread="<bill>"))
    if purged:
        purge_dismissed(queue.store, time.time() + 1)
    queue.store.execute("DELETE FROM clues")
    queue.store.set_state("indexed", "0")
    again = task("Pay bill, $84.20 (Riverside Water)", "2026-03-15")
    assert queue.arrive(again, sender="Riverside Water", day=3, thread="<bill>" if purged else None) == []


def test_the_owner_can_write_while_older_rows_get_their_clues(queue, monkeypatch):
    ids, headline = queue.arrive(BILL), Hasher.headline
    queue.store.set_state("indexed", "0")

    def dismiss_meanwhile(*arguments):
        with Store.open(queue.store.path) as app:
            app.execute("PRAGMA busy_timeout = 0")
            Review(app).dismiss(ids)
        return headline(*arguments)

    monkeypatch.setattr(Hasher, "headline", dismiss_meanwhile)
    assert (index_older(queue.store), index_older(queue.store), queue.pending()) == (True, False, [])


@pytest.mark.parametrize("sender", ["Dana Whitfield", Address("Garage", "desk@garage.example")])
def test_another_booking_with_the_same_calendar_uid_is_another_event(queue, sender):
    queue.arrive(invitation(18))
    starts = datetime(2026, 3, 25, 8, tzinfo=UTC)
    queue.arrive(task("Tyre change", "2026-03-25", kind=Kind.EVENT, starts=starts, calendar_uid="uid"), sender=sender)
    assert queue.pending() == ["Parents' evening", "Tyre change"]


@pytest.mark.parametrize(
    ("sender", "organiser", "rows"),
    [
        ("desk@ash.example", "", 2),
        ("desk@ash.example", "desk@ash.example", 2),
        ("desk@ash.example", "dana@example.org", 1),
        ("desk@example.org", "", 1),
        ("desk@example.org", "desk@example.org", 2),
    ],
)
def test_another_senders_revision_needs_the_same_organiser_however_long_its_uid(queue, sender, organiser, rows):
    uid = "7d1c9e52-43aa-4f0b-9d37-6f1be0a4c8d2"
    queue.arrive(invitation(18, calendar_uid=uid, organiser="dana@example.org"))
    queue.arrive(invitation(25, 1, calendar_uid=uid, organiser=organiser), sender=Address("Ash School", sender))
    assert len(queue.pending()) == rows


def test_a_cancellation_that_names_only_the_uid_keeps_the_title_and_the_time(queue):
    (one,) = queue.arrive(invitation(18))
    queue.arrive(task("Notice", kind=Kind.EVENT, calendar_uid="uid", sequence=1, cancelled=True))
    found = queue.one(one).finding
    assert (found.text, found.starts, found.cancelled) == ("Parents' evening", invitation(18).starts, True)


def test_no_code_in_a_mail_is_hashed(queue):
    counts = []
    for body in ("See you.", "Your door code is 481516."):
        (one,) = queue.arrive("Collect the parcel", body=body, sender=f"Shop{len(counts)}")
        counts += queue.store.execute("SELECT count(*) FROM clues WHERE candidate_id = ?", (one,)).fetchone()
    assert counts[0] == counts[1]


def test_rows_of_the_released_store_stay_dismissed_and_take_news(home):
    shutil.copy(Path(__file__).parents[2] / "store" / "released" / "v4.db", home.store)
    with Store.open(home.store) as store:
        queue, day = Queue(store), (date(2026, 12, 23) - START.date()).days
        assert queue.arrive("Оплатить: счёт, 900 ₽ (Ольга)", sender="Olga", subject="Счёт", day=day) == []
        (lease,) = queue.review.candidates(Status.ACCEPTED)
        (proposal,) = queue.arrive(news("moved", "The lease can wait.", "2027-01-29"), subject="Re: Lease", day=day)
        (moved,) = queue.review.accept([proposal])
        assert (moved.id, moved.finding.text, moved.finding.due) == (lease.id, "Sign the lease", date(2027, 1, 29))


@pytest.mark.parametrize(
    ("day", "ends", "rows"),
    [
        ("2026-02-20", None, 0),
        ("2026-03-02", "2026-03-02T08:00+00:00", 0),
        ("2026-03-02", "2026-03-02T08:00-05:00", 1),
        ("2026-02-20", "2026-03-04T23:59", 1),
        ("2026-03-01", None, 1),
    ],
)
def test_a_calendar_entry_that_was_over_when_it_was_sent_gives_no_row(queue, day, ends, rows):
    queue.arrive(task("Check-up", day, kind=Kind.EVENT, ends=ends and datetime.fromisoformat(ends), calendar_uid="a"))
    assert len(queue.pending()) == rows
