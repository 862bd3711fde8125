from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from inboxtui.domain import MAX_WORDING, Document, Kind, News, Origin, Outcome
from inboxtui.extract.wording.figures import numbers
from tests.extract.reader.conftest import PerfectPass


def texts(extraction):
    return [finding.text for finding in extraction.findings]


def test_a_bill_that_is_stated_three_times_is_one_row_with_its_thing_sum_and_sender(read):
    body = "{1}Please [[say:settle up]].\n\nAmount due: [[amount:$64.10]]\nDue date: [[due:January 15]]\n\n{1}Pay now"
    (found,) = read("task pay", body, "{1}Your [[thing:invoice 412]] is ready").findings
    assert (found.text, found.due) == ("Pay invoice 412, $64.10 (Elm Water)", date(2027, 1, 15))


def test_each_request_keeps_its_own_deadline(read):
    body = (
        "{1}Could you [[say:return the form]] by [[due:January 8]]? {2}And [[say2:book the van]].\n\n"
        "The van is needed by [[due2:January 15]]."
    )
    found = read("task submit, task book", body, "", sort="person", sender="Ida Berg").findings
    assert [(each.text, each.due.day) for each in found] == [
        ("Return the form (Ida Berg)", 8),
        ("Book the van (Ida Berg)", 15),
    ]


def test_a_mail_with_more_than_three_matters_says_so_in_its_last_row(read):
    jobs = ["sign the lease", "book the van", "call the notary", "order the boxes", "cancel the milk"]
    body = " ".join(f"{{{row}}}Please [[say{row}:{job}]]." for row, job in enumerate(jobs, 1))
    found = texts(read(", ".join(["task other"] * 5), body, "Moving house", "person", "Ida Berg"))
    assert len(found) == 3 and found[-1].endswith("(Ida Berg; +2 more in the mail)")


def test_a_relative_deadline_stays_in_the_wording_and_only_suggests_a_day(read):
    body = "{1}Can you [[say:send the revised estimate]] [[due:by Friday]]?"
    (found,) = read("task submit", body, sort="person", sender="Ida Berg").findings
    assert (found.text, found.due) == ("Send the revised estimate by Friday (Ida Berg)", None)
    assert found.suggested_due == date(2026, 12, 25)


def test_a_date_with_two_readings_stays_in_the_wording(read):
    (found,) = read("task sign", "{1}Please sign the [[thing:tenancy agreement]] by [[due:03/04/2027]].").findings
    assert (found.due, "03/04/2027" in found.text) == (None, True)


@pytest.mark.parametrize("days", ["between January 10 and January 15", "с 10 по 15 января"])
def test_what_is_to_be_done_between_two_days_is_due_on_the_second(read, days):
    assert read("task submit", f"{{1}}[[say:Submit the readings]] [[due:{days}]].").findings[0].due == date(2027, 1, 15)


@pytest.mark.parametrize(
    ("body", "starts", "ends"),
    [
        ("When: [[start:March 3, 6-8 pm]]", "18:00", "03 20:00"),
        ("Date: [[start:March 3]]\nTime: [[start:9:30 AM]]", "09:30", None),
        ("Date: [[start:March 3]]\nStart time: [[start:22:00]]\nEnd time: [[end:23:30]]", "22:00", "03 23:30"),
        ("Start: [[start:2027-03-03 22:00 UTC]]\nEnd: [[end:2027-03-04 02:00 UTC]]", "22:00+00:00", "04 02:00+00:00"),
        ("It is on [[start:March 3 at 10:00]]. All times are in CET.", "10:00+01:00", None),
        ("Arrival: [[start:March 3, 15:00]]\nDeparture: [[end:March 9]]", "15:00", "09 23:59"),
    ],
)
def test_an_event_keeps_its_time_zone_and_end(read, body, starts, ends):
    (found,) = read("event attend", f"{{1}}Your [[thing:visit]] is booked.\n\n{body}").findings
    assert found.starts.isoformat(" ", "minutes") == f"2027-03-03 {starts}"
    assert (found.ends and found.ends.isoformat(" ", "minutes")[8:]) == ends


@pytest.mark.parametrize(
    "when", ["[[start:2 December 2026 01:00]] to [[end:2 December 2026 05:00]]", "2 December 2026"]
)
def test_a_past_event_is_never_queued(read, when):
    assert not read("event attend", f"{{1}}The [[thing:maintenance]] is on {when}.").findings


def test_a_trip_gives_each_leg(read):
    body = (
        "{1}[[thing:Flight ZB12]] | [[thing:Leeds]] | [[thing:Porto]] | [[start:13 Feb 2027 07:25]]\n"
        "{2}[[thing2:Flight ZB13]] | [[thing2:Faro]] | [[thing2:Luton]] | [[start2:20 Feb 2027 18:40]]"
    )
    found = read("event travel, event travel", body, sender="Zebra Air").findings
    assert [(each.text, each.due.day) for each in found] == [
        ("Flight ZB12 Leeds to Porto (Zebra Air)", 13),
        ("Flight ZB13 Faro to Luton (Zebra Air)", 20),
    ]


def test_a_secret_that_the_reader_marks_is_masked_in_a_wording_and_a_place(read):
    body = "{1}[[thing:Rehearsal]] is on [[start:March 3]] at [[place:the Annex, knock and say]] [[secret:pelican]]."
    (found,) = read("event attend", body).findings
    assert "pelican" not in found.text + found.place and found.place.startswith("the Annex")


def test_a_figure_is_masked_whole_if_a_part_of_it_is_secret(read):
    body = "{1}Please [[say:book the seats with 4929 ]][[secret:1187 3301]][[say: 0056]]."
    assert texts(read("task book", body, "")) == ["Book the seats with *** (Elm Water)"]


def test_of_two_sums_that_may_be_owed_neither_is_shown(read):
    body = "{1}Please pay [[thing:invoice 412]] of [[amount:£96.40]].\n\nA fee of [[amount:£12]] may be added."
    assert texts(read("task pay", body)) == ["Pay invoice 412 (Elm Water)"]


def test_a_sign_in_mail_gives_no_row_whatever_it_asks(read):
    assert read("task confirm", "{1}Please [[say:confirm your address]].", sort="sign-in").outcome is Outcome.NOTHING


def test_a_promise_is_a_row_only_in_the_owners_own_mail(read):
    body = "{1}I'll [[say:send the floor plan]] [[due:tomorrow]]. {2}Please [[say2:book the surveyor]]."
    theirs = read("promise other, task book", body, "House", "person", "Ida Berg").findings
    assert [(each.origin, each.suggested_due) for each in theirs] == [(Origin.ASKED, None)]
    ours = read("promise other, task book", body, "House", "person own", "Me", to=["Ida Berg"]).findings
    assert [(each.origin, each.text) for each in ours] == [
        (Origin.PROMISED, "Send the floor plan tomorrow (Ida Berg)"),
        (Origin.WAITING, "Book the surveyor: House (Ida Berg)"),
    ]


def test_a_request_to_another_recipient_is_not_the_owners(read):
    body = "{1}Sam, please [[say:book the room]]. {2}Anna, please [[say2:draft the risk log]]."
    found = read("task book, task other", body, sort="person", to=["Anna Lund", "Sam Roe"], about_me="Anna")
    assert [text.partition(" (")[0] for text in texts(found)] == ["Draft the risk log"]


def test_an_attachment_that_cannot_be_read_is_to_be_opened(read):
    scan = Document("letter.pdf", sealed=True)
    assert texts(read("task open", "{1}See the attached letter.", documents=(scan,))) == ["Open letter.pdf (Elm Water)"]


def test_news_names_its_sentence_and_its_new_day(read):
    body = "{done}The login works again. {moved}The review is now on [[due:January 15]]."
    done, moved = read("", body, sort="person").updates
    assert (done.news, done.text) == (News.DONE, "The login works again.")
    assert (moved.news, moved.due) == (News.MOVED, date(2027, 1, 15))


@pytest.mark.parametrize(("days", "new"), [("until Tuesday", date(2026, 12, 22)), ("until Tuesday or by Friday", None)])
def test_a_move_whose_day_is_not_marked_takes_its_only_day(read, days, new):
    (moved,) = read("", f"{{moved}}The sketches can wait {days}.", sort="person").updates
    assert moved.suggested_due == new


def test_a_fact_is_a_row_only_when_facts_are_turned_on(read):
    body = "{1}Your seat is 14C."
    assert not read("fact other", body).findings
    assert [found.kind for found in read("fact other", body, kinds=(Kind.FACT,)).findings] == [Kind.FACT]


def test_a_polite_question_loses_its_mark_and_a_real_one_keeps_it(read):
    body = (
        "{1}Could you [[say:send my tax statement by]] [[due:28 December]][[say:?]] {2}[[say2:Who has the shed key?]]"
    )
    found = read("task submit, task reply", body, "", "person", "Ida Berg")
    assert texts(found) == ["Send my tax statement (Ida Berg)", "Who has the shed key? (Ida Berg)"]


@pytest.mark.parametrize(
    ("marked", "whole"),
    [
        ("[[say:chip in $]]84.20", "$84.20"),
        ("[[say:look for parcel 9400 1118]] 9922 3197 4284 90", "9400 1118 9922 3197 4284 90"),
    ],
)
def test_a_figure_that_the_reader_marks_in_part_is_kept_whole(read, marked, whole):
    assert whole in texts(read("task other", f"{{1}}Please {marked}, if you would be so kind."))[0]


def test_a_reminder_of_what_has_already_run_out_is_kept(read):
    (found,) = read(
        "reminder expire", "{1}[[say:The loan of Middlemarch ran out]] on [[due:December 1, 2026]]."
    ).findings
    assert (found.kind, found.due) == (Kind.REMINDER, date(2026, 12, 1))


def test_an_event_that_is_alone_takes_the_only_day_ahead(read):
    body = "{1}You are booked on [[thing:Pottery for Beginners]].\n\nBooked: December 1, 2026\n\nJanuary 15, 2027"
    assert read("event attend", body).findings[0].due == date(2027, 1, 15)


def test_a_written_day_that_bears_out_a_relative_one_is_the_due_date(read):
    body = "{1}Please [[say:hand over your keys]] [[due:by Friday]].\n\nThe office shuts on December 25, 2026."
    assert read("task other", body).findings[0].due == date(2026, 12, 25)


def test_the_day_that_the_row_shows_is_left_out_however_it_is_written(read):
    body = "{1}Your [[thing:eye test]] is booked.\n\nDate: [[start:2027-01-15 10:00]]"
    assert texts(read("event attend", body, "{1}Appointment on January 15")) == ["Appointment: eye test (Elm Water)"]


def test_a_title_that_is_only_faintly_marked_is_named(read):
    body = "{1}Your hold is waiting at the desk.\n\nTitle: [[thing:Silas Marner]]"
    found = read("task collect", body, "Hold notice", sure={"Silas": 0.15, "Marner": 0.15})
    assert texts(found) == ["Collect: Your hold is waiting at the desk, Silas Marner (Elm Water)"]


def test_a_bill_shows_its_only_sum_though_it_is_faintly_marked(read):
    body = "{1}Please pay [[thing:invoice 412]].\n\nTotal: [[amount:£96.40]]"
    assert texts(read("task pay", body, sure={"£": 0.25, "96.40": 0.25})) == ["Pay invoice 412, £96.40 (Elm Water)"]


def test_a_warning_of_what_happens_if_not_is_no_order_not_to(read):
    body = "{1}If you do not [[say:finish your application]], we will delete it."
    (text,) = texts(read("task other", body, "Grant"))
    assert text.startswith("If you do not finish your application, we will delete it")


def test_of_two_likely_starts_the_first_is_taken(read):
    body = "{1}Your [[thing:trip]] is booked.\n\nOut: [[start:2027-01-08]]\n\nBack: [[start:2027-01-15]]"
    assert read("event travel", body, sure={"2027-01-08": 0.8}).findings[0].due == date(2027, 1, 8)


def test_of_two_likely_days_the_later_is_the_new_one(read):
    body = "{1}{moved}Your [[thing:eye test]] of [[start:2027-01-08]] has changed.\n\nDate: [[start:2027-01-15]]"
    assert read("event attend", body, sure={"2027-01-15": 0.8}).findings[0].due == date(2027, 1, 15)


@pytest.mark.parametrize(
    ("day", "due"), [("2026-12-10", date(2026, 12, 10)), ("2026-12-20", None), ("2026-06-01", None)]
)
def test_a_faintly_marked_day_is_due_if_it_has_lately_passed_but_not_if_it_is_the_mails_own(read, day, due):
    body = f"{{1}}Please [[say:return the projector]].\n\nDate: [[due:{day}]]"
    assert read("task return", body, sure={day: 0.1}).findings[0].due == due


def test_a_request_for_some_days_is_answered_before_the_first(read):
    body = "{1}Please [[say:approve the leave]] from [[due:January 10 to January 15]]."
    assert read("task approve", body).findings[0].due == date(2027, 1, 10)


@pytest.mark.parametrize(
    ("rest", "line"),
    [
        ("bis zum [[due:18. Januar]] frei, dann bauen wir.", "Geben Sie den neuen Standplan frei"),
        ("Frau Roth, sie holt ihn ab.", "Geben Sie den neuen Standplan Frau Roth"),
    ],
)
def test_a_german_clause_is_kept_to_its_end(read, rest, line):
    body = f"{{1}}Bitte [[say:geben Sie den neuen Standplan]] {rest}"
    assert texts(read("task other", body, sort="person"))[0].startswith(f"{line} (")


def test_an_order_starts_at_its_verb_though_that_is_faintly_marked(read):
    body = "{1}We ask you to [[say:replace the smoke alarm in the hall]]."
    assert texts(read("task other", body, "", sure={"replace": 0.3})) == [
        "Replace the smoke alarm in the hall (Elm Water)"
    ]


def test_the_places_of_a_leg_get_no_direction_unless_they_follow_its_number(read):
    body = "{1}[[thing:Porto]] from [[thing:Leeds]] on [[thing:flight ZB12]], [[start:13 Feb 2027 07:25]]"
    assert " to " not in texts(read("event travel", body, sender="Zebra Air"))[0]


def test_what_is_to_be_attended_is_an_event_with_its_time(read):
    body = "{1}Let us [[say:meet at the depot]] on [[start:26 January at 11:00]]."
    (found,) = read("task attend", body, sort="person").findings
    assert (found.kind, found.starts.hour) == (Kind.EVENT, 11)


@pytest.mark.parametrize("sort", ["person", "notice"])
def test_any_scores_give_short_wordings_with_only_the_mails_figures(read, monkeypatch, sort):
    body = (
        '{1}Hi, (if you can) do not pay $84.20 for "Flat 12", but ring us by 15 January? And: | x | 4471.\n\n'
        "?! Go.\n\nThe the of, on Friday at 10:00 - flight ZB12 | Leeds | Porto"
    )
    chance, perfect = np.random.default_rng(1), PerfectPass.scores

    def any_scores(self, windows=None):
        scores = perfect(self)
        names = ("cues", "kinds", "acts", "tags")
        return replace(scores, **{name: chance.random(getattr(scores, name).shape) ** 2 for name in names})

    monkeypatch.setattr(PerfectPass, "scores", any_scores)
    wordings = [text for _ in range(60) for text in texts(read("task other", body, "Re: a note", sort))]
    assert len(set(wordings)) > 20
    for wording in wordings:
        assert 0 < len(wording) <= MAX_WORDING
        assert numbers(wording.partition("; +")[0]) <= numbers(body), wording
