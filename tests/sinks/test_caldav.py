import socket
import ssl
import threading
from contextlib import ExitStack, closing
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from inboxtui.config import Sink, parse_settings
from inboxtui.domain import Kind, UsageProblem
from inboxtui.sinks.base import ItemRefused, PasswordRefused, SinkProblem
from inboxtui.sinks.caldav import CalDav
from tests.fixtures.sinks import PASSWORD
from tests.servers.dovecot import make_certificate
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


@pytest.fixture
def odd_server(tmp_path):
    """Speaks TLS with a certificate of its own, wants Digest logins, and answers with the status in the path."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_known = self.headers.get("Authorization", "").startswith('Digest username="anna"')
            self.send_response(int(self.path.split("/")[1]) if is_known else 401)
            self.send_header("WWW-Authenticate", 'Digest realm="dav", nonce="1", qop="auth"')
            self.send_header("Location", "/elsewhere/")
            self.end_headers()

    certificate, key = make_certificate(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def find(status, ca_file=certificate):
            url = f"https://127.0.0.1:{server.server_port}/{status}/"
            with closing(CalDav(Sink(type="caldav", url=url, username="anna", ca_file=ca_file), lambda: "x")) as sink:
                return sink.find("uid")

        yield find
        server.shutdown()


def test_only_a_trusted_servers_plain_no_means_that_an_item_is_gone(odd_server):
    assert odd_server(404) is None
    for status, cause in ((200, "no calendar"), (302, "redirects to"), (500, "HTTP 500"), (503, "busy")):
        with pytest.raises(SinkProblem, match=cause):
            odd_server(status)
    with pytest.raises(SinkProblem, match="set ca_file"):
        odd_server(404, ca_file=None)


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
