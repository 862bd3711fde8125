"""A CalDAV calendar. Each item has an address of its own, and every change is conditional on its ETag."""

import ssl
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

import httpx

from inboxtui.config import Sink
from inboxtui.domain import Kind
from inboxtui.sinks.base import Found, ItemRefused, PasswordRefused, SinkAway, SinkProblem, UidRefused
from inboxtui.sinks.ical import Entries
from inboxtui.text import one_line
from inboxtui.translation import _

_SECONDS = 15
_MAX_BYTES = 32 << 20
_MOST_REDIRECTS = 5
_NAMES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav", "s": "http://calendarserver.org/ns/"}
_PROPERTIES = (
    "<d:resourcetype/><d:displayname/><d:current-user-principal/><c:calendar-home-set/>"
    "<c:supported-calendar-component-set/>"
)
_IS_CALENDAR = ".//d:resourcetype/c:calendar"
_GONE = (404, 410)


@dataclass(frozen=True, slots=True)
class RemoteCalendar:
    url: str
    name: str
    kinds: tuple[Kind, ...]
    """What it can hold."""


def find_calendars(sink: Sink, password: Callable[[], str]) -> list[RemoteCalendar]:
    """`sink.url` may be a calendar or only the server. It blocks, and raises a SinkProblem if it finds none."""
    with closing(CalDav(sink, password)) as server:
        return server.calendars()


class CalDav(Entries):
    batch = 20

    def __init__(self, sink: Sink, password: Callable[[], str]) -> None:
        self._sink, self._password = sink, password
        self._url = sink.url.rstrip("/") + "/"

    @classmethod
    def open(cls, sink: Sink, password: Callable[[], str]) -> Self:
        return cls(sink, password)

    def stamp(self) -> str:
        found = _tree(self._propfind(self._url, "<s:getctag/><d:sync-token/>"))
        if found is None:
            return ""
        return found.findtext(".//s:getctag", "", _NAMES) + found.findtext(".//d:sync-token", "", _NAMES)

    def changed(self, versions: Mapping[str, str]) -> Collection[str]:
        found = _tree(self._propfind(self._url, "<d:getetag/>", depth=1))
        if found is None:
            return versions.keys()
        listed = {
            unquote(part.findtext("d:href", "", _NAMES)).rpartition("/")[2]: part.findtext(".//d:getetag", "", _NAMES)
            for part in found
        }
        # One that is listed with no ETag has the empty one here, which no version equals.
        return [uid for uid, version in versions.items() if listed.get(f"{uid}.ics") != (version or None)]

    def require_present(self, landmark: str) -> None:
        if self._propfind(self._url, "<d:resourcetype/>").status_code in _GONE:
            raise SinkAway.of(self._url, _("To start afresh, make that calendar again."))

    def check(self) -> str:
        calendars, fault = self._discover()
        if fault:
            listed = ", ".join(calendar.url for calendar in calendars[:10])
            raise SinkProblem(one_line(_("{reason} Set url to one of {urls}", reason=fault, urls=listed)))
        for kind in Kind:
            if self._sink.takes(kind) and kind not in calendars[0].kinds:
                raise SinkProblem(
                    _(
                        "{url} cannot hold the kind {kind}. Set kinds, and add another sink for it.",
                        url=self._url,
                        kind=kind,
                    )
                )
        return self._url

    def calendars(self) -> list[RemoteCalendar]:
        """The calendar at the sink's url, or else all of the owner's on that server."""
        return self._discover()[0]

    def _discover(self) -> tuple[list[RemoteCalendar], str]:
        """At least one calendar, and why the url is not that of the first."""
        answer = self._propfind(self._url, _PROPERTIES, may_redirect=True)
        found = _tree(answer)
        if found is not None and found.find(_IS_CALENDAR, _NAMES) is not None:
            return [_described(self._url, found)], ""
        fault = self._no_calendar(answer) if answer.is_error else _("{url} is not a calendar.", url=self._url)
        if calendars := self._calendars(self._url, found) or self._calendars(*self._well_known()):
            return calendars, str(fault)
        if found is not None:
            raise SinkProblem(_("{url} is not a calendar. Set url to a calendar's own.", url=self._url))
        raise _redirected(self._url, answer) if answer.is_redirect else self._no_calendar(answer)

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    def _get(self, uid: str) -> tuple[str, str] | None:
        response = self._ask("GET", self._address(uid), {"Accept": "text/calendar"})
        if response.status_code in _GONE:
            return None
        if not response.is_success or "BEGIN:VCALENDAR" not in response.text.upper():
            raise self._no_calendar(response)
        return response.content.decode(errors="replace"), response.headers.get("ETag", "")

    def _put(self, uid: str, text: str, over: Found | None) -> None:
        condition = _unchanged(over) if over else {"If-None-Match": "*"}
        response = self._ask(
            "PUT", self._address(uid), {"Content-Type": "text/calendar; charset=utf-8", **condition}, text
        )
        if not over and response.status_code in (400, 403, 409):
            raise UidRefused(_refusal(response))
        _require_taken(response)

    def _delete(self, found: Found) -> None:
        response = self._ask("DELETE", self._address(found.uid), _unchanged(found))
        if response.status_code not in _GONE:
            _require_taken(response)

    def _address(self, uid: str) -> str:
        return f"{self._url}{uid}.ics"

    def _propfind(self, url: str, names: str, depth: int = 0, *, may_redirect: bool = False) -> httpx.Response:
        spaces = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in _NAMES.items())
        headers = {"Depth": str(depth), "Content-Type": "application/xml"}
        body = f"<d:propfind {spaces}><d:prop>{names}</d:prop></d:propfind>"
        return self._ask("PROPFIND", url, headers, body, may_redirect=may_redirect)

    def _well_known(self) -> tuple[str, ElementTree.Element | None]:
        """Where the server says that CalDAV begins (RFC 6764), and what is there."""
        url = urljoin(self._url, "/.well-known/caldav")
        for _hop in range(_MOST_REDIRECTS):
            response = self._propfind(url, _PROPERTIES, may_redirect=True)
            if not response.is_redirect:
                return url, _tree(response)
            url = self._followed(url, response.headers.get("Location", ""))
        return url, None

    def _calendars(self, url: str, found: ElementTree.Element | None) -> list[RemoteCalendar]:
        """The owner's calendars, so that the server's address is enough to learn theirs."""
        for step, depth in (("d:current-user-principal", 0), ("c:calendar-home-set", 1)):
            if found is None or not (link := found.findtext(f".//{step}/d:href", "", _NAMES)):
                return []
            url = self._followed(url, link)
            found = _tree(self._propfind(url, _PROPERTIES, depth))
        parts = () if found is None else found
        calendars = (part for part in parts if part.find(_IS_CALENDAR, _NAMES) is not None)
        return [_described(self._followed(url, part.findtext("d:href", "", _NAMES)), part) for part in calendars]

    def _followed(self, url: str, link: str) -> str:
        """The password goes only where the owner sent it."""
        url = urljoin(url, link.strip())
        if urlsplit(url)[:2] != urlsplit(self._url)[:2]:
            raise SinkProblem(
                one_line(_("{url} is not a calendar. Look for yours under {other}", url=self._url, other=url))
            )
        return url

    def _no_calendar(self, response: httpx.Response) -> SinkProblem:
        return SinkProblem(
            _(
                "{url} is no calendar of yours (HTTP {status}). Check the address and the login.",
                url=self._url,
                status=response.status_code,
            )
        )

    @cached_property
    def _login(self) -> tuple[str, str]:
        return self._sink.username, self._password()

    @cached_property
    def _client(self) -> httpx.Client:
        try:
            trusted = ssl.create_default_context(cafile=self._sink.ca_file)
        except OSError:
            raise SinkProblem(_("{path} is not a readable PEM file. Check ca_file.", path=self._sink.ca_file)) from None
        login = self._login if self._sink.username else None
        # A compressed answer has a weak ETag, or one with a suffix, which If-Match cannot use.
        headers = {"Accept-Encoding": "identity"}
        return httpx.Client(auth=login, verify=trusted, trust_env=False, timeout=_SECONDS, headers=headers)

    def _ask(
        self, method: str, url: str, headers: dict[str, str], body: str | None = None, *, may_redirect: bool = False
    ) -> httpx.Response:
        response = self._exchange(method, url, headers, body)
        challenge = response.headers.get("WWW-Authenticate", "").lower()
        if challenge.startswith("digest") and isinstance(self._client.auth, httpx.BasicAuth):
            self._client.auth = httpx.DigestAuth(*self._login)
            response = self._exchange(method, url, headers, body)
        status = response.status_code
        if status == 401:
            raise PasswordRefused(_("the server refused the login. Check username and the password."))
        if response.is_redirect and not may_redirect:
            raise _redirected(url, response)
        if status in (429, 502, 503, 504):
            raise SinkProblem(
                _("the server is busy or down (HTTP {status}). Look at its log if this goes on.", status=status)
            )
        return response

    def _exchange(self, method: str, url: str, headers: dict[str, str], body: str | None) -> httpx.Response:
        try:
            with self._client.stream(method, url, headers=headers, content=body) as response:
                content = bytearray()
                for chunk in response.iter_raw():
                    content += chunk
                    if len(content) > _MAX_BYTES:
                        raise SinkProblem(_("the server's answer is over {size} MB. Check url.", size=_MAX_BYTES >> 20))
                return httpx.Response(response.status_code, headers=response.headers, content=bytes(content))
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise SinkProblem(_("the server's certificate is not trusted. Check url, or set ca_file.")) from None
            raise SinkProblem(
                _("no CalDAV server answers at {url}. Check the address and the network.", url=self._url)
            ) from None


def _described(url: str, found: ElementTree.Element) -> RemoteCalendar:
    held = {part.get("name") for part in found.iterfind(".//c:supported-calendar-component-set/c:comp", _NAMES)}
    kinds = tuple(kind for kind in Kind if not held or ("VEVENT" if kind is Kind.EVENT else "VTODO") in held)
    name = found.findtext(".//d:displayname", "", _NAMES) or unquote(url.rstrip("/").rpartition("/")[2])
    return RemoteCalendar(url, one_line(name, 80), kinds)


def _unchanged(found: Found) -> dict[str, str]:
    return {"If-Match": found.version} if found.version.startswith('"') else {}


def _require_taken(response: httpx.Response) -> None:
    if response.status_code == 412:
        raise ItemRefused.changed_meanwhile()
    if not response.is_success:
        raise ItemRefused(_refusal(response))


def _refusal(response: httpx.Response) -> str:
    return _("the server refused an item (HTTP {status}). Run `inboxtui doctor`.", status=response.status_code)


def _redirected(url: str, response: httpx.Response) -> SinkProblem:
    target = one_line(urljoin(url, response.headers.get("Location", "")), 200)
    return SinkProblem(_("the server redirects to {target}. Set url to the calendar's final address.", target=target))


def _tree(response: httpx.Response) -> ElementTree.Element | None:
    try:
        return ElementTree.fromstring(response.content) if response.status_code == 207 else None
    except ElementTree.ParseError:
        return None
