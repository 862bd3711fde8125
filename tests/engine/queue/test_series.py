"""A weekly series of eight meetings from 9 March, whose organiser splits it and then changes it again."""

from dataclasses import replace
from datetime import date

import pytest

from inboxtui.domain import Status
from inboxtui.extract.calendar import calendar_findings
from inboxtui.recurrence import Series

WHOLE = ("DTSTART:20260309T100000", "RRULE:FREQ=WEEKLY;COUNT=8")
CANCELLED = "STATUS:CANCELLED"


def meeting(day, to=None, *, onward=False):
    named = f"RECURRENCE-ID{';RANGE=THISANDFUTURE' * onward}:2026{day}T100000"
    return named, f"DTSTART:2026{to}T100000" if to else CANCELLED


SPLIT = meeting("0323", "0325", onward=True)


@pytest.fixture(params=["pending", "accepted"])
def after(request, queue):
    """The days that stand after these mails. Each is a list of entries, or one entry."""

    def days(*mails, order=1):
        for number, entries in list(enumerate(mails))[::order]:
            head = f"BEGIN:VEVENT\nUID:choir\nSUMMARY:Choir\nSEQUENCE:{number}\n"
            entries = entries if isinstance(entries, list) else [entries]
            text = "".join(head + "\n".join(entry) + "\nEND:VEVENT\n" for entry in entries)
            mail = replace(queue.mail(day=number - len(mails)), calendars=(f"BEGIN:VCALENDAR\n{text}END:VCALENDAR\n",))
            queue.arrive(*calendar_findings(mail), message=mail)
            if request.param == "accepted" and (pending := queue.review.candidates()):
                queue.review.accept([one.id for one in pending])
        rows = [one for one in queue.review.candidates(None) if one.status in (Status.PENDING, Status.ACCEPTED)]
        return " ".join(sorted(f"{day:%m%d}" for one in rows for day in days_of(one.finding)))

    return days


def days_of(finding) -> list[date]:
    if finding.cancelled:
        return []
    return list(Series.parse(finding.recurrence).days()) if finding.recurrence else [finding.due]


@pytest.mark.parametrize("start", [(WHOLE, SPLIT), ([WHOLE, SPLIT],)], ids=["split later", "split at once"])
@pytest.mark.parametrize(
    ("changes", "days"),
    [
        ([], "0309 0316 0325 0401 0408 0415 0422 0429"),
        ([meeting("0316")], "0309 0325 0401 0408 0415 0422 0429"),
        ([meeting("0323")], "0309 0316 0401 0408 0415 0422 0429"),
        ([meeting("0406")], "0309 0316 0325 0401 0415 0422 0429"),
        ([meeting("0408")], "0309 0316 0325 0401 0415 0422 0429"),
        ([meeting("0323", "0327")], "0309 0316 0327 0401 0408 0415 0422 0429"),
        ([meeting("0406", "0410")], "0309 0316 0325 0401 0410 0415 0422 0429"),
        ([meeting("0406", "0410"), meeting("0406")], "0309 0316 0325 0401 0415 0422 0429"),
        ([meeting("0316", onward=True)], "0309"),
        ([meeting("0323", onward=True)], "0309 0316"),
        ([meeting("0406", onward=True)], "0309 0316 0325 0401"),
        ([meeting("0413", "0402"), meeting("0406", onward=True)], "0309 0316 0325 0401"),
        ([meeting("0330", "0420"), meeting("0406", onward=True)], "0309 0316 0325 0420"),
        ([meeting("0413", "0417", onward=True)], "0309 0316 0325 0401 0408 0417 0424 0501"),
        ([meeting("0413", "0417", onward=True), meeting("0420")], "0309 0316 0325 0401 0408 0417 0501"),
        ([(CANCELLED,)], ""),
        ([meeting("0406", "0410"), (*WHOLE, CANCELLED)], ""),
    ],
)
def test_a_change_reaches_the_part_that_has_its_meeting(after, start, changes, days):
    assert after(*start, *changes) == days


def test_a_series_that_was_put_back_a_week_loses_the_meeting_that_is_named(after):
    days = after(WHOLE, meeting("0406", "0413", onward=True), meeting("0413"))
    assert days == "0309 0316 0323 0330 0413 0427 0504"


def test_a_split_series_that_is_sent_again_with_a_moved_meeting_stays_the_same(after):
    mail = [WHOLE, meeting("0406", "0413", onward=True), meeting("0413", "0421")]
    assert after(mail, mail, meeting("0420")) == "0309 0316 0323 0330 0413 0421 0504"


def test_an_invitation_that_is_read_late_lacks_what_was_moved_or_cancelled_since(after):
    assert after(WHOLE, meeting("0316"), meeting("0406", "0408"), order=-1) == "0309 0323 0330 0408 0413 0420 0427"
