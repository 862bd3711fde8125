import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.domain import MAX_WORDING, Kind
from inboxtui.extract.wording.figures import numbers
from inboxtui.extract.wording.lines import word
from inboxtui.extract.wording.parts import Act, Parts
from inboxtui.text import bare_request, one_line


def task(language="en", sender="", **parts):
    return word(Parts(Kind.TASK, **parts), language, sender)


def test_a_notice_gets_its_verb_in_the_language_of_the_mail():
    wording = task("ru", "Таймхост", act=Act.PAY, things=("счёт № 4471",), amount="1 290 ₽")
    assert wording == "Оплатить: счёт № 4471, 1 290 ₽ (Таймхост)"


def test_a_person_keeps_their_own_verb():
    assert task(act=Act.PAY, say="chip in for the gift", things=("gift",), is_personal=True) == "Chip in for the gift"


def test_with_nothing_marked_the_wording_is_the_subject_and_the_sender():
    assert task(sender="Elm Library", subject="Re: [loans] Overdue items") == "Overdue items (Elm Library)"


def test_words_that_name_nothing_get_the_subject():
    assert task(say="take a look", subject="Roof survey") == "Take a look: Roof survey"


def test_the_day_that_the_row_shows_goes_with_the_words_that_led_to_it():
    assert task(say=f"renew the parking permit no later than {Parts.DAY}") == "Renew the parking permit"


@pytest.mark.parametrize(
    ("say", "todo"),
    [
        ("пришлите подписанный акт и позвоните бухгалтеру", "Прислать подписанный акт и позвонить бухгалтеру"),
        ("смету на кухню пришлю", "Смету на кухню прислать"),
        ("Валя просила вернуть форму", "Валя просила вернуть форму"),
        ("поздравь тётю Валю с юбилеем", "Поздравить тётю Валю с юбилеем"),
        ("не оплачивайте старый счёт за воду", "Не оплачивайте старый счёт за воду"),
        ("придёшь на собрание жильцов дома?", "Придёшь на собрание жильцов дома?"),
    ],
)
def test_a_russian_verb_becomes_an_infinitive_and_a_name_stays_a_name(say, todo):
    assert task("ru", say=say) == todo


def test_a_sender_that_is_an_address_is_not_stored():
    assert task(sender="kim@example.org", say="sign the new office lease") == "Sign the new office lease"


@given(st.integers(0, 30), st.integers(0, 30))
def test_shortening_keeps_a_negation_wherever_it_stands(before, after):
    wording = task(sender="Ida Berg", say=f"sign {'lengthy ' * before}papers but do not post {'heavy ' * after}parcels")
    assert len(wording) <= MAX_WORDING and "not post" in wording


@given(st.integers(80, 125), st.sampled_from(["14 820 руб.", "DE14 3704 0044 0532 0130 00"]))
def test_shortening_never_cuts_a_figure(length, figure):
    wording = task("ru", say=f"оплатить {'я' * (length - 9)} на {figure} и ещё кое-что сверх того, как договорились")
    assert "14" not in wording or figure.rstrip(".") in wording


PIECES = "send|the|not|$84.20|,|?|:|(|)|«|https://example.org/x|a@example.org|code 4821|пришлите|{name}|\x1b[31m|—"
phrases = st.lists(st.sampled_from([*PIECES.split("|"), Parts.DAY]), max_size=14).map(" ".join) | st.text(max_size=200)


@given(
    st.sampled_from(Kind),
    st.sampled_from(Act),
    st.lists(phrases, min_size=8, max_size=8),
    st.sampled_from(["en", "ru"]),
)
def test_any_parts_give_a_short_clean_line_with_no_secret_and_no_new_figure(kind, act, texts, language):
    say, first, second, party, deadline, sentence, subject, sender = map(one_line, texts)
    wording = word(Parts(kind, act, say, (first, second), "$5", party, deadline, sentence, subject), language, sender)
    assert 0 < len(wording) <= MAX_WORDING and wording == one_line(wording)
    assert not re.search(r"example\.org|4821", wording)
    assert numbers(wording) <= numbers(one_line(" ".join([*texts, "5"]))) or "…" in wording


def test_a_report_of_how_things_stand_gets_its_verb():
    wording = task(sender="Rota", act=Act.APPROVE, subject="Leave request from Ida Berg")
    assert wording == "Approve or reject: Leave request from Ida Berg (Rota)"


def test_words_that_say_what_to_do_get_no_second_verb():
    assert task(act=Act.FIX, say="to update your card", things=("Pro plan",)) == "Update your card: Pro plan"


def test_a_common_noun_is_no_thing_to_pay():
    assert task(act=Act.PAY, things=("invoices",), subject="Overdue reminder 3") == "Pay: Overdue reminder 3"


def test_an_order_gets_the_subject_that_says_why_and_is_matched_without_it():
    wording = task(sender="Nimbus", say="top up your wallet", things=("Vault 2TB",), subject="Backups are paused")
    assert wording == "Top up your wallet: Vault 2TB · Backups are paused (Nimbus)"
    assert bare_request(wording) == "Top up your wallet: Vault 2TB"


def test_a_subject_that_only_repeats_the_line_is_left_out():
    wording = task(say="update your card details", things=("Vault 2TB",), subject="Card details for Vault 2TB needed")
    assert wording == "Update your card details: Vault 2TB"


def test_a_subject_that_holds_the_words_takes_their_place():
    wording = task(say="Printer is offline", is_an_order=False, subject="Escalated ticket 88: Printer is offline")
    assert wording == "Escalated ticket 88: Printer is offline"


def test_a_bare_title_gives_way_to_the_subject():
    wording = task(say='"Order toner"', things=('"Order toner"',), subject='Assigned to you: "Order toner"')
    assert wording == 'Assigned to you: "Order toner"'


def test_words_that_only_report_get_a_verb():
    assert task(act=Act.FIX, say="your card was declined", is_an_order=False) == "Fix: your card was declined"


def test_a_subject_that_states_the_matter_better_leads():
    wording = task(say="It needs your attention", subject="Backup 12 failed", is_an_order=False, subject_leads=True)
    assert wording.startswith("Backup 12 failed")


@pytest.mark.parametrize(
    ("language", "say", "todo"),
    [
        ("en", "But please water the tomato plants", "Water the tomato plants"),
        ("es", "Por favor, firme el nuevo contrato de alquiler", "Firme el nuevo contrato de alquiler"),
        ("de", "Bitte Herrn Roth zurückrufen", "Bitte Herrn Roth zurückrufen"),
    ],
)
def test_a_todo_starts_at_its_verb(language, say, todo):
    assert task(language, say=say) == todo


def test_an_event_whose_sentence_only_gave_its_day_is_named_by_the_subject():
    parts = Parts(Kind.EVENT, say=f"Can we do {Parts.DAY}?", subject="Re: Budget review", is_personal=True)
    assert word(parts, "en", "Ida Berg") == "Budget review (Ida Berg)"


def test_a_file_name_is_a_thing():
    wording = task(say="download the shared file today", things=("minutes.pdf",))
    assert wording == "Download the shared file today: minutes.pdf"


def test_the_sender_is_no_thing_to_pay():
    wording = task(sender="Fern Stores", act=Act.PAY, things=("Fern Stores",), subject="Order 77 is unpaid")
    assert wording == "Pay: Order 77 is unpaid (Fern Stores)"


@pytest.mark.parametrize(
    ("language", "guess", "wording"),
    [("en", "Emma", "Ready for pickup: Emma"), ("de", "Medien", "Ready for pickup")],
)
def test_a_suspected_name_is_added_unless_any_noun_looks_like_it(language, guess, wording):
    assert task(language, subject="Ready for pickup", guess=guess) == wording


@pytest.mark.parametrize(("is_a_route", "wording"), [(True, "ZB12 Leeds to Porto"), (False, "ZB12, Leeds, Porto")])
def test_a_journey_has_a_direction_only_if_it_is_a_route(is_a_route, wording):
    assert (
        word(Parts(Kind.EVENT, Act.TRAVEL, things=("ZB12", "Leeds", "Porto"), is_a_route=is_a_route), "en") == wording
    )


def test_no_word_is_doubled_where_two_parts_meet():
    assert task(say="send the draft proposal by", deadline="by Monday") == "Send the draft proposal by Monday"
    assert task("ru", act=Act.PAY, things=("Оплатить", "счёт 12")) == "Оплатить: счёт 12"


def test_a_long_order_is_cut_before_the_name_of_its_thing_is():
    say = "come and fetch it from the lending desk of the branch that is named at the foot of this message"
    wording = task(sender="Elm Library", say=say, things=("Silas Marner",))
    assert wording.startswith("Come and fetch it") and wording.endswith("…: Silas Marner (Elm Library)")


def test_a_thing_that_starts_with_the_orders_last_word_goes_on_from_it():
    assert task(say="finish the review", things=('review of "Tide Tables"',)) == 'Finish the review of "Tide Tables"'


def test_an_order_that_is_only_the_plain_verb_gives_way_to_the_thing():
    assert task(act=Act.RETURN, say="return them to avoid fines", things=("Silas Marner",)) == "Return Silas Marner"


def test_a_thing_is_not_named_twice_where_the_subject_has_it_with_a_number():
    wording = task(act=Act.PAY, things=("Water Bill",), subject="Water Bill for account 7712")
    assert wording == "Pay: Water Bill for account 7712"


def test_a_days_preposition_goes_with_it_in_a_mail_that_is_mostly_in_another_language():
    assert task("de", say=f"send me the signed stock list by {Parts.DAY}") == "Send me the signed stock list"
