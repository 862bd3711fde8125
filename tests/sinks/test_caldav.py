import socket
from contextlib import ExitStack, closing
from datetime import date, datetime

import pytest

from inboxtui.config import Sink, parse_settings
from inboxtui.domain import Kind, UsageProblem
from inboxtui.sinks.base import ItemRefused, PasswordRefused, SinkProblem
from inboxtui.sinks.caldav import CalDav
from tests.fixtures.sinks import PASSWORD
from tests.sinks.items import TRICKY, item

EVENTS_ONLY = """<c:mkcalendar xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><d:set><d:prop>
<c:supported-calendar-component-set><c:comp name="VEVENT"/></c:supported-calendar-component-set>
</d:prop></d:set></c:mkcalendar>"""


@pytest.fixture
def calendar(radicale):
    with ExitStack() as stack:
        yield lambda url, password=PASSWORD: stack.enter_context(
            closing(CalDav(Sink(**radicale.sink(url)), lambda: password))
        )


def test_the_server_keeps_each_kind_and_wording_as_written(radicale, calendar):
    sink = calendar(radicale.new_calendar().rstrip("/"))
    kinds = (Kind.TASK, Kind.REMINDER, Kind.EVENT, Kind.EVENT)
    for wording, kind in zip(TRICKY, kinds, strict=True):
        one = item(wording, "2026-03-15", kind, starts=datetime(2026, 3, 15, 19), place="Hall, room 2")
        sink.write(one, None)
        assert sink.find(one.uid).content == sink.content(one)


def test_a_change_made_on_the_server_meanwhile_is_not_overwritten(radicale, calendar):
    sink, bill = calendar(radicale.new_calendar()), item()
    sink.write(bill, None)
    stale = sink.find(bill.uid)
    sink.mark(stale, date(2026, 3, 9))
    for change in (lambda: sink.write(bill, stale), lambda: sink.write(bill, None), lambda: sink.remove(stale)):
        with pytest.raises(ItemRefused):
            change()
    assert sink.find(bill.uid).done


def test_the_check_names_each_fault(radicale, calendar):
    url = radicale.new_calendar()
    assert calendar(url).check() == url
    with pytest.raises(PasswordRefused):
        calendar(url, "wrong").check()
    with pytest.raises(SinkProblem, match=f"Set url to one of {radicale.url}anna/"):
        calendar(radicale.url).check()
    with pytest.raises(SinkProblem, match="HTTP 404"):
        calendar(f"{radicale.url}anna/missing").check()
    with pytest.raises(SinkProblem, match="holds no tasks"):
        calendar(radicale.new_calendar(EVENTS_ONLY)).check()
    with socket.socket() as closed, pytest.raises(SinkProblem, match="no CalDAV server answers"):
        closed.bind(("127.0.0.1", 0))
        calendar(f"http://127.0.0.1:{closed.getsockname()[1]}/").check()


@pytest.mark.parametrize(
    ("table", "remedy"),
    [
        ('type = "todo.txt"', "'todotxt'"),
        ('type = "ical"', "set path, the folder"),
        ('type = "todotxt"\npath = "todo.txt"', "must start with / or ~"),
        ('type = "todotxt"\npath = "~/todo.txt"\nusername = "anna"', "only for"),
        ('type = "caldav"\nurl = "dav.example.org"', "set url"),
        ('type = "caldav"\nurl = "http://dav.example.org/"', "use https"),
        ('type = "caldav"\nurl = "https://anna:secret@dav.example.org/"', "takes no login"),
    ],
)
def test_wrong_settings_name_their_remedy(table, remedy):
    with pytest.raises(UsageProblem, match=remedy) as raised:
        parse_settings(f"[[sinks]]\n{table}")
    assert "secret" not in str(raised.value)
