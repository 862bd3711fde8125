"""The model's part, and what holds for every wording."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inboxtui.domain import MAX_WORDING, Correction, Kind, ModelFailed, ModelMissing
from inboxtui.extract.wording.figures import negations, numbers
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.wording import Shape, Wording, shape_of
from inboxtui.text import one_line
from tests.fixtures.models import ScriptedModel

TRIP = "The trip costs £18, to be paid through the school portal by 7 June."


def task(model, sentence=TRIP, corrections=(), **setting):
    return Wording(lambda: model, corrections).word(Kind.TASK, sentence, Setting(**setting))


def test_a_clause_that_is_a_good_todo_does_not_load_the_model():
    wording = Wording(lambda: pytest.fail("the model was loaded"))
    assert wording.word(Kind.TASK, "Please sign the lease.", Setting()) == "Sign the lease"


def test_the_model_words_a_statement_and_its_deadline_is_put_back():
    assert task(ScriptedModel("Pay £18 through the school portal")) == "Pay £18 through the school portal by 7 June"


@pytest.mark.parametrize(
    "reply",
    ["Pay £81 by 7 June", "Pay the trip by 7 June", "Оплатить £18", "", ModelFailed("Cut off."), ModelMissing("Gone.")],
)
def test_a_reply_that_fails_the_check_falls_back_to_the_clause(reply):
    assert task(ScriptedModel(reply)) == "The trip costs £18, to be paid through the school portal by 7 June"


@pytest.mark.parametrize(
    ("sentence", "start", "kept"),
    [
        ("After insurance, your share is $140.00 or so, due within 30 days.", "", "$140.00"),
        ('Dana has sent you "Roof survey" to review and sign.', "Review and sign ", ""),
        ("На игру каждому нужна белая футболка и щитки.", "П", "белую футболку и щитки"),
    ],
)
def test_the_real_model_keeps_to_the_sentence(language_model, sentence, start, kept):
    wording = task(language_model, sentence)
    assert wording.startswith(start) and kept in wording


def test_the_real_model_picks_what_a_pronoun_stands_for(language_model):
    wording = task(language_model, "Please sign it.", before=("The notary prepared a deed.",))
    assert wording in ("Sign the deed", "Sign the notary")


def test_an_edited_wording_is_edited_the_same_way_again():
    assert task(None, "Please water the ferns.", [Correction("Water the ferns", "Ferns!")]) == "Ferns!"


def test_an_edit_does_not_bring_back_last_months_figure():
    edits = [Correction("Pay the gas bill", "Pay the gas bill of $70")]
    assert task(ScriptedModel("Pay the gas bill of $70"), "Please pay the gas bill.", edits) == "Pay the gas bill"


def test_the_newest_similar_edits_are_the_models_examples():
    edits = [Correction(f"Pay the gas bill of ${n}", f"Settle gas ${n}") for n in range(9)]
    model = ScriptedModel("Settle gas $84.20")
    unrelated = Correction("Walk the dog", "Walk Rex")
    assert task(model, "Please pay the gas bill of $84.20.", [unrelated, *edits]) == "Settle gas $84.20"
    shown = [turn.text for turn in model.asked[0][0] if turn.role == "assistant"]
    assert shown == ["Settle gas $3", "Settle gas $2", "Settle gas $1", "Settle gas $0"]


@pytest.mark.parametrize(
    "reply", ["Pay the gas bill of $84.20", "Do not pay gas $7", "Do not pay $84.20", "Do not pay gas"]
)
def test_an_example_can_neither_drop_a_negation_nor_lend_its_amount(reply):
    edits = [Correction("Do not pay the gas bill of $7", "Skip gas $7")]
    wording = task(ScriptedModel(reply), "Do not pay the gas bill of $84.20.", edits)
    assert wording == "Do not pay the gas bill of $84.20"


@given(st.integers(0, 30), st.integers(0, 30))
def test_shortening_keeps_a_negation_wherever_it_stands(before, after):
    wording = task(None, f"Please sign {'lengthy ' * before}papers but do not post {'heavy ' * after}parcels.")
    assert len(wording) <= MAX_WORDING and "do not post" in wording


@given(st.integers(80, 125))
def test_shortening_never_cuts_an_amount(length):
    wording = task(None, f"Оплатите {'я' * (length - 9)} на 14 820 руб. и ещё кое-что сверх того, как договорились")
    assert "14" not in wording or "14 820 руб" in wording


PIECES = re.split(
    r"\|",
    "please|could you|send|me|it|them|the|your|not|don't|pay|bill|is due|by|$84.20"
    "|15 May|if|,|?|:|(|)|and|I|I'll|must be|"
    "signed|needs|https://example.org/x|a@example.org|code 4821|пожалуйста|пришлите|мне|её|не|нужно|оплатить|счёт|до|"
    "4 820 руб.|я|мой|если|давай|нужна|к оплате|bitte|merci de|¿puedes|\\1|{name}|\x1b[31m|—",
)


@settings(max_examples=250)
@given(
    st.sampled_from(Kind),
    st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text(max_size=200),
    st.sampled_from(["", "Dana Whitlock", "Ирина", "Riverside Water", "A\\1 \\g", "d@example.org"]),
    st.sampled_from(["", "Re: Lease", "See https://example.org/y"]),
    st.booleans(),
)
def test_any_sentence_gives_a_short_clean_line_with_no_secret_and_no_new_figure(kind, sentence, sender, subject, own):
    wording = Wording().word(kind, sentence, Setting(subject, sender, ("The lease is attached.",), commitment=own))
    assert 0 < len(wording) <= MAX_WORDING and wording == one_line(wording)
    assert not re.search(r"example\.org|4821", wording)
    assert numbers(wording) <= numbers(f"{one_line(sentence)} {sender}") or "…" in wording
    assert negations(wording) == 0 or negations(sentence)


@pytest.mark.parametrize(
    ("sentence", "shape"),
    [
        ("I'll book the hall.", Shape.REQUEST),
        ("It's almost certainly me.", Shape.REMARK),
        ("Ванну вы сами продавать будете?", Shape.QUESTION),
    ],
)
def test_a_request_is_told_from_a_question_and_a_remark(sentence, shape):
    assert shape_of(sentence, Setting(commitment=True)) is shape
