from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import Headers, Kind, Message
from inboxtui.extract.calendar import calendar_findings, is_calendar_answer
from inboxtui.extract.extractor import Extractor
from inboxtui.mail.limits import MAX_CALENDAR_CHARACTERS
from inboxtui.recurrence import Series, at_next, ended_before

HEADERS = Headers(subject="Invitation", date=datetime(2026, 12, 20, 9, tzinfo=UTC))
START = "DTSTART:20270303T100000Z"


def entry(*lines, name="VEVENT", uid="a@example.org"):
    return "\r\n".join([f"BEGIN:{name}", f"UID:{uid}", *lines, f"END:{name}"])


def calendar(*entries, method="REQUEST"):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", f"METHOD:{method}", *entries, "END:VCALENDAR", ""])


def findings(*calendars):
    return calendar_findings(Message(HEADERS, calendars=calendars))


def only(*lines, **options):
    (finding,) = findings(calendar(entry(*lines), **options))
    return finding


def test_an_invitation_keeps_its_time_zone_and_place():
    found = only(
        "SUMMARY:Check-up\\, Dr. Amari",
        "DTSTART;TZID=Europe/Berlin:20270303T003000",
        "DURATION:PT45M",
        "LOCATION:8 Orchard\r\n  Road",
        "SEQUENCE:2",
    )
    assert (found.kind, found.text, found.place) == (Kind.EVENT, "Check-up, Dr. Amari", "8 Orchard Road")
    assert (found.due, found.starts.isoformat()) == (date(2027, 3, 3), "2027-03-03T00:30:00+01:00")
    assert found.ends - found.starts == timedelta(minutes=45)
    assert (found.calendar_uid, found.sequence, found.cancelled) == ("a@example.org", 2, False)


def test_the_organiser_is_known_by_their_address():
    assert only("DTSTART:20270303T100000", "ORGANIZER;CN=Dana:MAILTO:Dana@example.org").organiser == "dana@example.org"


def test_outlook_zone_names_are_understood():
    assert only("DTSTART;TZID=Russian Standard Time:20270303T100000").starts.utcoffset() == timedelta(hours=3)


def test_a_zone_defined_in_the_part_is_used():
    zone = "BEGIN:VTIMEZONE\r\nTZID:Custom\r\nBEGIN:STANDARD\r\nDTSTART:16010101T000000\r\nTZOFFSETFROM:{0}\r\n"
    zone += "TZOFFSETTO:{0}\r\nEND:STANDARD\r\nEND:VTIMEZONE"
    # Outlook gives every sender's own zone the same name, so one mail's must not be used for the next.
    for hours in (5, 7):
        (found,) = findings(calendar(zone.format(f"+0{hours}00"), entry("DTSTART;TZID=Custom:20270303T100000")))
        assert found.starts.utcoffset() == timedelta(hours=hours)


def test_a_zone_that_changes_every_second_is_not_followed():
    zone = "BEGIN:VTIMEZONE\r\nTZID:Odd\r\nBEGIN:STANDARD\r\nDTSTART:16010101T000000\r\nRRULE:FREQ=SECONDLY\r\n"
    zone += "TZOFFSETFROM:+0100\r\nTZOFFSETTO:+0100\r\nEND:STANDARD\r\nEND:VTIMEZONE"
    (found,) = findings(calendar(zone, entry("DTSTART;TZID=Odd:20270303T100000")))
    assert found.starts.utcoffset() == timedelta(hours=1)


@pytest.mark.parametrize("line", ["DTSTART:20270303T100000", "DTSTART;TZID=Nowhere/Known:20270303T100000"])
def test_a_time_with_no_known_zone_stays_naive(line):
    assert only(line).starts == datetime(2027, 3, 3, 10)


@pytest.mark.parametrize(("end", "ends"), [("20270304", None), ("20270306", datetime(2027, 3, 5, 23, 59))])
def test_an_all_day_event_has_no_time(end, ends):
    found = only("DTSTART;VALUE=DATE:20270303", f"DTEND;VALUE=DATE:{end}")
    assert (found.due, found.starts, found.ends) == (date(2027, 3, 3), None, ends)


def test_a_cancellation_is_marked_however_it_is_written():
    assert only(START, "STATUS:CANCELLED").cancelled
    assert only(method="CANCEL").cancelled
    assert only(START, "SUMMARY:Canceled: Choir", method="CANCEL").text == "Choir"


def test_a_todo_is_a_task_until_it_is_completed():
    (found,) = findings(calendar(entry("SUMMARY:File taxes", "DUE;VALUE=DATE:20270415", name="VTODO")))
    assert (found.kind, found.due) == (Kind.TASK, date(2027, 4, 15))
    assert findings(calendar(entry("STATUS:COMPLETED", name="VTODO"))) == []


@pytest.mark.parametrize(
    ("lines", "due"),
    [
        (["RRULE:FREQ=WEEKLY"], "2026-12-22"),
        (["RRULE:FREQ=WEEKLY;UNTIL=20270301", "EXDATE;TZID=Europe/Berlin:20261222T180000"], "2026-12-29"),
        (["RRULE:FREQ=MONTHLY;BYDAY=1TU"], "2027-01-05"),
        (["RRULE:FREQ=WEEKLY;COUNT=2"], "2026-09-08"),
        (["RRULE:FREQ=SECONDLY"], "2026-09-01"),
        (["RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"], "2026-09-01"),
        (["RRULE:FREQ=MONTHLY;BYDAY=53MO"], "2026-09-01"),
    ],
)
def test_a_series_is_shown_at_its_next_occurrence(lines, due):
    found = only("DTSTART;TZID=Europe/Berlin:20260901T180000", *lines)
    assert (str(found.due), found.starts.hour) == (due, 18)


def test_cancelling_one_occurrence_leaves_the_series_alone():
    one = only("RECURRENCE-ID:20270310T100000Z", method="CANCEL")
    assert one.due == date(2027, 3, 10)
    assert one.calendar_uid != only(START, "RRULE:FREQ=WEEKLY").calendar_uid


def days(finding):
    return [f"{day:%m-%d}" for day in Series.parse(finding.recurrence).days()]


BERLIN = "DTSTART;TZID=Europe/Berlin:20270107T190000"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["RRULE:FREQ=WEEKLY;UNTIL=20270121T180000Z"], ["01-07", "01-14", "01-21"]),
        (["RRULE:FREQ=WEEKLY;UNTIL=20270121T175959Z"], ["01-07", "01-14"]),
        (["RRULE:FREQ=WEEKLY;UNTIL=20270301;COUNT=2;BYHOUR=19"], ["01-07", "01-14"]),
        (["RRULE:FREQ=DAILY;COUNT=3", "EXDATE:20270108T180000Z"], ["01-07", "01-09"]),
        (["RDATE;TZID=Europe/Berlin:20270202T190000,20270309T190000"], ["01-07", "02-02", "03-09"]),
    ],
)
def test_a_series_has_the_days_that_its_entry_gives(lines, expected):
    assert days(only(BERLIN, *lines)) == expected


def test_a_series_in_a_zone_of_the_mails_own_keeps_its_summer_time():
    change = "BEGIN:{0}\r\nDTSTART:16010101T0{4}0000\r\nTZOFFSETFROM:+0{1}00\r\nTZOFFSETTO:+0{2}00\r\n"
    change += "RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH={3}\r\nEND:{0}\r\n"
    changes = change.format("STANDARD", 2, 1, 10, 3) + change.format("DAYLIGHT", 1, 2, 3, 2)
    zone = f"BEGIN:VTIMEZONE\r\nTZID:Mine\r\n{changes}END:VTIMEZONE"
    (found,) = findings(calendar(zone, entry("DTSTART;TZID=Mine:20270107T190000", "RRULE:FREQ=WEEKLY")))
    assert at_next(found, date(2027, 7, 1)).starts.isoformat() == "2027-07-01T19:00:00+02:00"


def test_what_a_series_own_mail_moves_or_cancels_is_taken_out_of_it():
    def exception(day, *lines):
        return entry(f"RECURRENCE-ID;TZID=Europe/Berlin:202701{day}T190000", *lines)

    moved, series = findings(
        calendar(
            exception("07", "DTSTART;TZID=Europe/Berlin:20270108T200000"),
            entry(BERLIN, "RRULE:FREQ=WEEKLY;COUNT=4"),
            exception("14", "STATUS:CANCELLED"),
            exception("21", "DTSTART;TZID=Europe/Berlin:20270121T190000", "DESCRIPTION:Bring a pencil"),
        )
    )
    assert (moved.starts.day, moved.occurrence, moved.series_uid) == (8, date(2027, 1, 7), series.calendar_uid)
    assert (series.due, days(series)) == (date(2027, 1, 21), ["01-21", "01-28"])


def test_an_extra_meeting_at_another_hour_is_an_event_of_its_own():
    series, extra = findings(
        calendar(entry(BERLIN, "RRULE:FREQ=WEEKLY;COUNT=2", "RDATE;TZID=Europe/Berlin:20270116T100000"))
    )
    assert (days(series), extra.starts.isoformat()) == (["01-07", "01-14"], "2027-01-16T10:00:00+01:00")


def test_a_cancellation_may_be_for_all_later_meetings():
    rest = entry("RECURRENCE-ID;RANGE=THISANDFUTURE;TZID=Europe/Berlin:20270121T190000", "STATUS:CANCELLED")
    (alone,), (series,) = findings(calendar(rest)), findings(calendar(entry(BERLIN, "RRULE:FREQ=WEEKLY;COUNT=9"), rest))
    assert (alone.onward, days(series)) == (True, ["01-07", "01-14"])
    assert days(ended_before(series, date(2027, 1, 7))) == []


def onward(day, to, *lines):
    later = f"RECURRENCE-ID;RANGE=THISANDFUTURE;TZID=Europe/Berlin:2027{day}T190000"
    return entry(later, f"DTSTART;TZID=Europe/Berlin:2027{to}", *lines)


@pytest.mark.parametrize(
    ("rule", "day", "to", "before", "after"),
    [
        ("WEEKLY;COUNT=5", "0121", "0121T200000", ["01-07", "01-14"], ["01-21", "01-28", "02-04"]),
        ("WEEKLY;BYDAY=TH;UNTIL=20270205", "0121", "0122T200000", ["01-07", "01-14"], ["01-22", "01-29", "02-05"]),
        ("MONTHLY;BYDAY=1TH;COUNT=4", "0204", "0208T200000", ["01-07"], ["02-08", "03-08", "04-05"]),
    ],
)
def test_a_move_of_this_and_following_moves_every_later_meeting(rule, day, to, before, after):
    old, new = findings(calendar(entry(BERLIN, f"RRULE:FREQ={rule}"), onward(day, to)))
    assert (days(old), days(new)) == (before, after)
    assert at_next(new, date(2027, 12, 1)).starts.hour == 20


def test_a_later_exception_still_applies_to_the_moved_meetings():
    off = entry("RECURRENCE-ID;TZID=Europe/Berlin:20270128T190000", "STATUS:CANCELLED")
    _old, new = findings(calendar(entry(BERLIN, "RRULE:FREQ=WEEKLY;COUNT=5"), onward("0121", "0122T200000"), off))
    assert days(new) == ["01-22", "02-05"]


def test_a_move_of_this_and_following_may_bring_its_own_rule():
    (new,) = findings(calendar(onward("0121", "0122T200000", "RRULE:FREQ=WEEKLY;COUNT=2")))
    assert (new.onward, new.occurrence, days(new)) == (True, date(2027, 1, 21), ["01-22", "01-29"])


@pytest.mark.parametrize("rest", ["BEGIN:VEVENT\r\nSUMM", "BEGIN:VTODO\r\nno colon\r\nEND:VTODO\r\nEND:VCALENDAR"])
def test_a_whole_entry_is_read_though_its_calendar_is_damaged(rest):
    (found,) = findings(calendar(entry(BERLIN), method="CANCEL").replace("END:VCALENDAR", rest))
    assert (found.starts.isoformat(), found.cancelled) == ("2027-01-07T19:00:00+01:00", True)


def test_two_legs_that_share_a_uid_are_two_events():
    legs = entry(START, "SUMMARY:Train to Ghent"), entry("DTSTART:20270306T100000Z", "SUMMARY:Train home")
    assert [found.text for found in findings(calendar(*legs), calendar(*legs))] == ["Train to Ghent", "Train home"]


@pytest.mark.parametrize(
    ("line", "starts"),
    [
        ("DTSTART:20270303T231500-0700", "2027-03-03T23:15:00-07:00"),
        ("DTSTART:2027-03-03T01:15+05:30", "2027-03-03T01:15:00+05:30"),
        ("DTSTART;TZID=Europe/Berlin:2027-03-03T09:00:00", "2027-03-03T09:00:00+01:00"),
        ('DTSTART;TZID="(UTC+04:00) Somewhere":20270303T090000', "2027-03-03T09:00:00+04:00"),
    ],
)
def test_a_time_that_is_written_with_an_offset_keeps_it(line, starts):
    assert only(line).starts.isoformat() == starts


def test_a_time_in_utc_falls_on_the_owners_day(in_auckland):
    once, weekly = only("DTSTART:20270303T200000Z"), only("DTSTART:20261202T200000Z", "RRULE:FREQ=WEEKLY")
    (todo,) = findings(calendar(entry("DUE:20270303T200000Z", name="VTODO")))
    assert (once.due, once.starts.hour, todo.due) == (date(2027, 3, 4), 9, date(2027, 3, 4))
    assert weekly.due == date(2026, 12, 24)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("SUMMARY;ENCODING=QUOTED-PRINTABLE:Caf=C3=\r\n=A9 morning", "Café morning"),
        ("SUMMARY;QUOTED-PRINTABLE;CHARSET=windows-1251:=C2=F0=E0=F7", "Врач"),
        ("SUMMARY;ENCODING=QUOTED-PRINTABLE:Pr=FCfung=0D=0AEND:VEVENT", "Prüfung END:VEVENT"),
        ("SUMMARY;ENCODING=BASE64;CHARSET=UTF-8:Q2Fmw6k=", "Café"),
        ("SUMMARY:Open day\u2028Room 4\x85west", "Open day Room 4 west"),
    ],
)
def test_a_title_is_read_as_its_property_says(line, text):
    found = only(line, START)
    assert (found.text, found.due) == (text, date(2027, 3, 3))


def test_a_guests_answer_is_no_event():
    answer = Message(HEADERS, calendars=(calendar(entry(START), method="REPLY"),))
    assert calendar_findings(answer) == []
    assert is_calendar_answer(answer)
    assert not is_calendar_answer(Message(HEADERS, calendars=(calendar(entry(START)),)))


def test_the_same_entry_twice_gives_its_newest_revision():
    (found,) = findings(calendar(entry(START, "SEQUENCE:1")), calendar(entry(START)))
    assert found.sequence == 1


def test_the_three_soonest_to_come_are_kept_and_the_last_counts_the_rest():
    starts = ["20270305", "20200101", "20270301", "20270309", "20270303"]
    source = calendar(*(entry(f"DTSTART:{day}", "SUMMARY:Bins", uid=day) for day in starts), method="PUBLISH")
    found = Extractor(None, ExtractSettings()).extract(Message(HEADERS, calendars=(source,))).findings
    assert [(each.due.day, each.text) for each in found] == [
        (1, "Bins"),
        (3, "Bins"),
        (5, "Bins (+1 more in the mail)"),
    ]


def test_links_passwords_and_escapes_are_not_kept():
    found = only(START, "SUMMARY:Call https://example.org/j/1 passcode 4711", "LOCATION:\x1b[31mZoom, password 99")
    assert (found.text.split()[0], found.place[:4]) == ("Call", "Zoom")
    assert not any(secret in found.text + found.place for secret in ("example", "4711", "99", "\x1b"))
    assert only(START, "SUMMARY:Code review").text == "Code review"


def test_a_broken_or_oversized_part_is_passed_over(tmp_path):
    good = calendar(entry(START))
    file = tmp_path / "private.ics"
    file.write_text(good)
    assert len(findings("BEGIN:VCALENDAR\nEND:VEVENT", calendar(entry("DTSTART:soon")), good)) == 1
    assert findings(str(file)) == []
    assert findings(calendar(entry(START, "DESCRIPTION:" + "x" * MAX_CALENDAR_CHARACTERS))) == []


NAMES = [
    "DTSTART",
    "DTEND",
    "DURATION",
    "RRULE",
    "EXDATE",
    "RDATE",
    "SEQUENCE",
    "SUMMARY",
    "RECURRENCE-ID",
    "DTSTART;TZID=/",
]
VALUES = [
    "20260101",
    "20260101T100000Z",
    "99991231T235959",
    "P9999999D",
    "-PT1H",
    "FREQ=DAILY;UNTIL=x",
    "FREQ=DAILY",
    "FREQ=MONTHLY;BYDAY=53MO;COUNT=2;UNTIL=20270101",
    "2026-01-01T10:00+01:00",
    "",
]


@given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(VALUES) | st.text(max_size=8)), max_size=6))
def test_no_entry_raises(properties):
    for found in findings(calendar(entry(*(":".join(pair) for pair in properties)))):
        assert found.text


@pytest.mark.parametrize(
    "start",
    [
        "DTSTART:20270205T2040Z",
        "DTSTART:20270205T204000.000Z",
        "dtstart: 20270205t204000z ",
        "DTSTART;TZID=America/New_York:20270205T204000Z",
        "DTSTART;TZID=-05:00:20270205T154000",
        "DTSTART;TZID=america/new york:20270205T154000",
        "DTSTART;TZID=Eastern Time (US & Canada):20270205T154000",
    ],
)
def test_a_start_is_read_as_booking_sites_write_it(start):
    assert only("SUMMARY:Flight", start).starts == datetime(2027, 2, 5, 20, 40, tzinfo=UTC)
