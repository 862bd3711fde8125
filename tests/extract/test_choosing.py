from datetime import date

import pytest

from inboxtui.domain import Address, Headers, Kind
from inboxtui.extract.addressing import Addressees
from inboxtui.extract.choosing import Spotted, choose
from inboxtui.extract.dates import Schedule

MAY, JUNE = date(2026, 5, 1), date(2026, 6, 1)


def spot(index, text, kind=Kind.TASK, due=None, confidence=0.9, **flags):
    return Spotted(index, text, kind, confidence, Schedule(due), is_subject=index < 0, **flags)


def chosen(*spots):
    return [(each.text, each.schedule.due) for each in choose(spots)]


def test_a_bill_in_subject_amount_and_date_is_one_task():
    assert chosen(
        spot(-1, "Payment due", is_payment=True),
        spot(1, "Amount due: $84.20", is_payment=True),
        spot(2, "Due date: 1 May", due=MAY, confidence=0.99, is_payment=True),
    ) == [("Amount due: $84.20", MAY)]


def test_a_button_or_a_deadline_line_joins_the_request_that_it_belongs_to():
    request = "We cannot switch the account on until you confirm this address."
    assert chosen(spot(0, request), spot(1, "Verify email", confidence=0.99), spot(2, "Deadline: 1 May", due=MAY)) == [
        (request, MAY)
    ]


def test_the_remarks_round_a_request_lend_it_their_deadline_and_are_no_tasks():
    assert chosen(
        spot(0, "Your hedge blocks the path.", is_remark=True, confidence=0.99),
        spot(1, "Please cut the hedge back."),
        spot(2, "Otherwise the council acts on 1 May.", due=MAY, is_remark=True),
    ) == [("Please cut the hedge back.", MAY)]


def test_a_remark_with_a_deadline_or_a_sum_of_its_own_is_kept():
    request = spot(0, "Please sign by 1 May.", due=MAY)
    assert len(chosen(request, spot(1, "The court sits on 1 June.", due=JUNE, is_remark=True))) == 2
    assert len(chosen(request, spot(1, "The rest comes to $40.", is_payment=True, is_remark=True))) == 2


def test_bills_with_different_deadlines_stay_apart():
    bills = (
        spot(0, "Pay $5 by 1 May.", due=MAY, is_payment=True),
        spot(1, "Pay $7 by 1 June.", due=JUNE, is_payment=True),
    )
    assert len(chosen(*bills)) == 2


def test_an_event_given_only_in_fields_is_named_by_the_subject():
    assert chosen(
        spot(-1, "Planned maintenance", Kind.EVENT),
        spot(3, "Start: 1 May", Kind.EVENT, MAY),
        spot(4, "End: 1 June", Kind.EVENT, JUNE),
    ) == [("Planned maintenance", MAY)]


def test_a_reminder_of_a_tasks_own_deadline_is_dropped():
    assert chosen(spot(0, "It expires on 1 May.", Kind.REMINDER, MAY), spot(1, "Renew it.", due=MAY)) == [
        ("Renew it.", MAY)
    ]


def test_let_me_know_is_not_a_second_task():
    assert chosen(spot(0, "Which colour?"), spot(1, "Let me know.", confidence=0.99)) == [("Which colour?", None)]


def test_the_three_surest_are_kept_in_the_mails_order():
    asks = {"Call Dana.": 0.7, "Buy milk.": 0.6, "Sign the lease.": 0.9, "Feed the cat.": 0.8}
    kept = chosen(*(spot(index, text, confidence=asks[text]) for index, text in enumerate(asks)))
    assert [text for text, _ in kept] == ["Call Dana.", "Sign the lease.", "Feed the cat."]


@pytest.mark.parametrize(
    ("sentence", "about_me", "opening", "for_another"),
    [
        ("Bob, please send the figures.", "Anna Petrova", "", True),
        ("Can you send the figures, Bob?", "", "Hi Anna,", True),
        ("Anna, please send Bob the figures.", "Anna Petrova", "", False),
        ("Bob, Anna, please send the figures.", "Anna Petrova", "", False),
        ("Mum, please send the figures.", "Anna Petrova", "", False),
        ("Bob, please send the figures.", "", "", False),
    ],
)
def test_a_request_is_anothers_only_on_evidence(sentence, about_me, opening, for_another):
    headers = Headers(to=(Address("Bob Hill", "bob@example.org"),), cc=(Address("", "anna@example.org"),))
    assert Addressees(headers, opening, about_me).is_for_another(sentence) is for_another


def test_a_doubtful_subject_adds_nothing_to_what_the_body_says():
    visit = spot(0, "Your visit is on 1 May.", Kind.EVENT, MAY)
    assert chosen(spot(-1, "Doctor's appointment", confidence=0.6), visit) == [(visit.text, MAY)]
