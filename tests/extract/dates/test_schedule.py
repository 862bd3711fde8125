"""In each mail, ⟦⟧ marks the sentence that was spotted."""

from datetime import UTC, date, datetime

import pytest

from inboxtui.domain import Kind
from inboxtui.extract.dates import MailDates, Schedule

SENT = datetime(2026, 12, 20, 9, tzinfo=UTC)


def schedule(marked, kind, subject=""):
    span = (marked.index("⟦"), marked.index("⟧") - 1) if "⟦" in marked else None
    return MailDates(marked.replace("⟦", "").replace("⟧", ""), SENT, None, subject).schedule(span, kind)


@pytest.mark.parametrize(
    "mail",
    [
        "⟦Please pay your bill by January 15.⟧",
        "⟦Pay the invoice dated December 21 by January 15.⟧",
        "⟦Your bill for December 1 - December 31 is due January 15.⟧",
        "⟦The form must be sent by January 15 for the trip on January 20.⟧",
        "⟦For the trip on January 20, return the form no later than January 15.⟧",
        "⟦The deadline has moved from January 8 to January 15.⟧",
        "⟦Send it by January 15 instead of January 8.⟧",
        "⟦Submit your readings between January 10 and January 15.⟧",
        "⟦Please pay.⟧\n\nInvoice date: December 21, 2026\nDue date: January 15, 2027",
        "Statement date | 12/21/2026\nPayment due | 01/15/2027\n\n⟦Your bill is ready.⟧",
        "⟦Please pay.⟧\n\nIssued\nDecember 21\n\nDue date\nJanuary 15",
        "⟦Please pay.⟧\n\nInvoice | Issued | Due | Amount\nA-17 | Dec 21, 2026 | Jan 15, 2027 | $40",
        "⟦Please pay.⟧\n\nInvoice   Due date       Issued\n-------------\nA-17      Jan 15, 2027   Dec 21, 2026",
        "⟦Please pay.⟧\nBilling period: Dec 1 to Dec 31\nDue Jan 15",
        "⟦Could you sign the lease?⟧ I need it by January 15.",
        "⟦Please confirm your seat for January 20.⟧ The deadline is January 15.",
        "⟦Your statement is ready.⟧\n\nThanks for being with us. Payment is due on January 15.",
        "⟦Have the report sent on January 15.⟧",
        "⟦Please collect your parcel.⟧ We will hold it until January 15.",
        "⟦Please update your card.⟧ Otherwise your account will be suspended on January 15.",
        "⟦Please renew your permit.⟧ Your current permit ends on January 15.",
        "⟦Заберите посылку.⟧ Она будет храниться до 15 января.",
        "⟦Оплатите счёт № 17 от 21.12.2026 до 15.01.2027.⟧",
        "⟦Просим оплатить квитанцию.⟧\n\nДата выставления: 21.12.2026\nСрок оплаты: до 15.01.2027",
        "⟦Передайте показания с 10 по 15 января.⟧",
        "⟦Пришлите скан договора.⟧ Крайний срок — 15 января.",
        "⟦Bitte begleichen Sie die Rechnung vom 21.12.2026.⟧\n\nFällig am: 15.01.2027",
        "⟦Por favor, pague su factura.⟧\nFecha de emisión: 21/12/2026\nFecha de vencimiento: 15/01/2027",
        "⟦Merci de régler votre facture du 21 décembre.⟧\nDate d'échéance : 15/01/2027",
    ],
)
def test_the_deadline_is_found(mail):
    assert schedule(mail, Kind.TASK) == Schedule(date(2027, 1, 15))


@pytest.mark.parametrize(
    "mail",
    [
        "⟦Please pay the invoice issued on December 21.⟧",
        "⟦Please pay.⟧\nInvoice date: December 21\nBilling period: December 1 - December 31",
        "⟦Please review the notes we took on December 3.⟧",
        "⟦Please reply to the letter sent on December 20.⟧",
        "⟦Please call me.⟧ The rent is due on January 15.",
        "⟦Please send the photos.⟧ Also, return the form by January 15.",
        "⟦Please pay by Friday.⟧\n\nNext payment due: January 15",
        "⟦Please pay by 03/04.⟧",
        "⟦Оплатите счёт от 21 декабря.⟧",
        "⟦Оплатите услуги за период с 1 по 31 декабря.⟧",
        "From: Kim <kim@example.org>\nDate: Mon, Dec 21, 2026 at 9:02 AM\n\n⟦Please sign the lease.⟧",
    ],
)
def test_other_dates_are_not_deadlines(mail):
    assert schedule(mail, Kind.TASK) == Schedule()


def test_a_term_that_has_begun_is_remembered_for_its_end():
    assert schedule("⟦Полис действует с 15.01.2026 по 14.01.2027.⟧", Kind.REMINDER).due == date(2027, 1, 14)


def test_an_overdue_bill_keeps_its_deadline():
    assert schedule("⟦Your payment was due on December 1.⟧", Kind.TASK).due == date(2026, 12, 1)


def test_a_weekday_takes_the_date_that_the_mail_gives_it():
    assert schedule("⟦Please pay by Friday.⟧\nDue date: December 25", Kind.TASK).due == date(2026, 12, 25)


def test_subject_and_body_lend_each_other_their_deadline():
    assert schedule("⟦Please fill in the form.⟧", Kind.TASK, "Form due January 15").due == date(2027, 1, 15)
    assert schedule("Hello. It is due on January 15.", Kind.TASK, "Sign the form").due == date(2027, 1, 15)


def test_each_request_keeps_its_own_deadline():
    mail = "Return the form by January 8. ⟦Pay the fee by January 15.⟧"
    assert schedule(mail, Kind.TASK).due == date(2027, 1, 15)


@pytest.mark.parametrize(
    ("mail", "starts", "ends", "place"),
    [
        ("⟦The party is on March 3 at 6 pm at 27 Foundry Lane.⟧", "18:00", None, "27 Foundry Lane"),
        ("⟦On March 3 we meet in the school gym at 6 PM.⟧", "18:00", None, "the school gym"),
        (
            "⟦You are invited!⟧\n\nWhen: March 3, 6-8 pm\nWhere: Elm Hall, Room 2",
            "18:00",
            "03 20:00",
            "Elm Hall, Room 2",
        ),
        ("⟦You are booked.⟧\nDate: March 3\nTime: 9:30 AM\nLocation:\nElm Clinic", "09:30", None, "Elm Clinic"),
        ("⟦Join us for a picnic!⟧ It is on March 3. It starts at 1 pm. RSVP by February 20.", "13:00", None, ""),
        ("⟦Come on March 3 at 10:00 in New Year mood.⟧", "10:00", None, ""),
        ("⟦The meeting on March 1 is moved to March 3 at 10:00.⟧", "10:00", None, ""),
        (
            "Sent: December 20, 2026\n⟦Planned work will affect your line.⟧\nStart time: 2027-03-03 22:00 UTC\n"
            "End time: 2027-03-04 02:00 UTC\nBackup date: 2027-03-10",
            "22:00+00:00",
            "04 02:00+00:00",
            "",
        ),
        ("⟦Work is planned.⟧\nDate: March 3\nStart time: 22:00\nEnd time: 23:30", "22:00", "03 23:30", ""),
        (
            "⟦Work is planned.⟧\nStart date and time | End date and time | Time zone\n"
            "3/3/2027 | 3:00 AM | 3/3/2027 | 9:00 AM | Eastern",
            "03:00-05:00",
            "03 09:00-05:00",
            "",
        ),
        ("⟦The call is on March 3 at 10:00.⟧ All times are in CET.", "10:00+01:00", None, ""),
        ("⟦Собрание состоится 3 марта в 18:30 в кабинете 12.⟧", "18:30", None, "в кабинете 12"),
        (
            "⟦Ждём вас 3 марта в 10:00 по адресу: ул. Садовая, д. 7.⟧ Не опаздывайте.",
            "10:00",
            None,
            "ул. Садовая, д. 7",
        ),
        ("⟦Вы записаны к врачу.⟧\nДата: 03.03.2027\nВремя: 9:15\nКабинет: 204", "09:15", None, "Кабинет 204"),
        ("⟦Der Elternabend ist am 3. März um 19 Uhr im Raum 12.⟧", "19:00", None, "Raum 12"),
        ("⟦La réunion aura lieu le 3 mars à 18h dans la salle des fêtes.⟧", "18:00", None, "salle des fêtes"),
    ],
)
def test_an_event_keeps_its_time_zone_and_place(mail, starts, ends, place):
    found = schedule(mail, Kind.EVENT)
    assert (found.due, found.place) == (date(2027, 3, 3), place)
    assert found.starts.isoformat(" ", "minutes")[11:] == starts
    assert (found.ends and found.ends.isoformat(" ", "minutes")[8:]) == ends


def test_an_event_of_whole_days_ends_with_its_last():
    found = schedule("⟦The school is closed March 3-5.⟧", Kind.EVENT)
    assert found == Schedule(date(2027, 3, 3), None, datetime(2027, 3, 5, 23, 59))


@pytest.mark.parametrize(
    ("where", "secret"),
    [
        ("Zoom https://meet.example.org/j/1?pwd=abc", "example"),
        ("meet.example.org/abc-defg", "abc"),
        ("Elm Hall (door code 4711)", "4711"),
        ("Online, password: hunter2", "hunter"),
        ("ул. Садовая, 7, код домофона 41К", "41"),
    ],
)
def test_a_place_holds_no_link_password_or_code(where, secret):
    assert secret not in schedule(f"⟦Come on March 3.⟧\nWhere: {where}", Kind.EVENT).place


def test_a_day_chosen_by_a_model_gets_its_time():
    dates = MailDates("Issued December 21. We meet on March 3 at 10:00 in Room 4.", SENT)
    assert dates.days == [date(2026, 12, 21), date(2027, 3, 3)]
    assert dates.on(dates.days[1], Kind.EVENT) == Schedule(dates.days[1], datetime(2027, 3, 3, 10), None, "Room 4")
