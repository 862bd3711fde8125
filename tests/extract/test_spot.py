"""The real encoder and delta, on plain cases that are not among the seeds."""

from datetime import UTC, date, datetime

import pytest

from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import Headers, Kind, Message, ModelMissing, Outcome, Turn
from inboxtui.extract.spot import Spot
from inboxtui.extract.transcript import Transcripts

SENT = datetime(2026, 1, 5, 9, tzinfo=UTC)
BILL = "Your gas bill of $61.30 is due on January 19."
PROMOTION = "Our winter sale is on! Take 40% off all coats with code SNOW. Hurry, it ends soon. Shop now."


@pytest.fixture
def spotter_only(models, monkeypatch):
    def missing():
        raise ModelMissing("There is no language model.")

    monkeypatch.setattr(models, "writer", missing)
    return models


@pytest.fixture
def extract(spotter_only):
    def run(body, subject="", trusted=False, **settings):
        message = Message(Headers(subject, date=SENT), body, body)
        return Spot(spotter_only, ExtractSettings(**settings)).extract(message, (), trusted)

    return run


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (BILL, Kind.TASK),
        ("Your bill is ready.\n\nAmount due\n\n$61.30\n\nDue date\n\nJanuary 19", Kind.TASK),
        ("Your bill is ready.\n\nAmount due: $61.30\nDue date: January 19", Kind.TASK),
        ("Пожалуйста, пришлите копию паспорта до 19 января.", Kind.TASK),
        ("Bitte schicken Sie uns das Formular bis zum 19. Januar.", Kind.TASK),
        ("Por favor, devuelva el formulario antes del 19 de enero.", Kind.TASK),
        ("Merci de renvoyer le formulaire avant le 19 janvier.", Kind.TASK),
        ("Your appointment with the optician is on 19 January at 10:30.", Kind.EVENT),
        ("Your travel insurance expires on 19 January.", Kind.REMINDER),
    ],
)
def test_one_candidate_of_the_right_kind_with_its_date_and_no_language_model(extract, body, kind):
    assert [(found.kind, found.due) for found in extract(body).findings] == [(kind, date(2026, 1, 19))]


@pytest.mark.parametrize(
    "body",
    [
        f"{BILL} AutoPay is on, so it will be paid automatically from your account.",
        "Your gas bill of $0.00 is due on January 19.",
        "Amount due: $61.30\nDue date: January 19\nAutoPay is on, so it will be paid automatically.",
        "Thanks for the lovely evening. I'll send you the photos tomorrow.",
        "Мы получили вашу оплату. Ничего делать не нужно.",
        "Your appointment with the optician is on 19 November 2025 at 10:30.",
    ],
)
def test_look_alikes_give_nothing(extract, body):
    assert extract(body).outcome is Outcome.NOTHING


def test_a_promotion_is_junk_unless_its_sender_is_trusted(extract):
    assert extract(PROMOTION, "40% off everything").outcome is Outcome.JUNK
    assert extract(PROMOTION, "40% off everything", trusted=True).outcome is not Outcome.JUNK


def test_the_subject_counts_as_a_sentence_except_in_a_reply(extract):
    assert extract("", "Please call the plumber today").findings
    assert not extract("Done, thanks.", "Re: Please call the plumber today").findings


def test_a_kind_can_be_turned_off_or_given_a_threshold(extract):
    assert not extract(BILL, kinds=(Kind.EVENT,)).findings
    assert not extract(BILL, thresholds={Kind.TASK: 1.0}).findings
    assert not extract("Your booking reference is KD83PL.").findings
    assert extract("Your booking reference is KD83PL.", kinds=(Kind.FACT,)).findings


def test_the_owners_line_in_a_list_of_actions_is_a_task(extract):
    body = "Actions\n\n- Sam: size the database work\n- Anna: draft the risk log by 19 January"
    assert "Draft the risk log by 19 January" in [found.text for found in extract(body, about_me="Anna Lund").findings]


def test_a_request_after_many_sentences_is_found(extract):
    chatter = " ".join(f"On day {number} we walked along the coast." for number in range(30))
    assert len(extract(f"{chatter} Please send me the signed lease by Friday.").findings) == 1


MEETING = [
    Turn("Mark Hill", "Sales were flat. It would be nice to have a bigger office some day."),
    Turn("Anna Petrova", "I sent the report yesterday. I'll update the price list by 19 January."),
    Turn("Anna Lund", "I'll order the new chairs tomorrow."),
]


def todos(models, turns, about_me="", **options):
    return Transcripts(models, ExtractSettings(about_me=about_me)).extract(turns, SENT, **options)


def test_a_transcript_gives_the_owners_commitments_or_everyones(spotter_only):
    (own,) = todos(spotter_only, MEETING, "Anna Petrova").findings
    assert (own.text, own.due) == ("Update the price list by 19 January", date(2026, 1, 19))
    everyones = todos(spotter_only, MEETING, "Anna Petrova", everyone=True).findings
    assert [found.text for found in everyones] == [own.text, "Order the new chairs tomorrow (Anna Lund)"]


def test_a_long_transcript_is_read_to_its_end_with_no_overall_cap(spotter_only):
    work = ["book the hall", "email the printer", "renew the domain", "fix the invoice", "order the badges"]
    turns = [turn for each in work for turn in (*[MEETING[0]] * 6, Turn("Anna", f"I'll {each} tomorrow."))]
    steps = []
    found = todos(spotter_only, turns, "Anna", progress=lambda done, total: steps.append(done / total)).findings
    assert [each.text.lower().split(" tomorrow")[0] for each in found] == work
    assert steps == sorted(steps) and steps[-1] == 1


def test_an_empty_transcript_touches_no_model():
    assert todos(None, [Turn("Anna", " ")]).outcome is Outcome.EMPTY


def test_a_window_is_an_event_under_any_date_but_a_time_stamp_is_none(extract):
    window = "We will carry out planned maintenance.\nStart: 2 January 2026 01:00 UTC\nEnd: 2 January 2026 05:00 UTC"
    assert [(found.kind, found.due) for found in extract(window).findings] == [(Kind.EVENT, date(2026, 1, 2))]
    assert not extract("Date: 19 Jan 2026 15:27:25 GMT").findings
