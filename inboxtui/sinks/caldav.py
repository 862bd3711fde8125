"""A CalDAV calendar. Each item has an address of its own, and every change is conditional on its ETag."""

import ssl
from collections.abc import Callable
from functools import cached_property
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import httpx

from inboxtui.config import Sink
from inboxtui.domain import Kind
from inboxtui.sinks.base import Found, ItemRefused, PasswordRefused, SinkProblem
from inboxtui.sinks.ical import Entries
from inboxtui.text import one_line

_SECONDS = 15
_MAX_BYTES = 4 << 20
_NAMES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}
_PROPERTIES = (
    f'<d:propfind xmlns:d="{_NAMES["d"]}" xmlns:c="{_NAMES["c"]}"><d:prop><d:resourcetype/>'
    "<d:current-user-principal/><c:calendar-home-set/><c:supported-calendar-component-set/></d:prop></d:propfind>"
)
_IS_CALENDAR = ".//d:resourcetype/c:calendar"


class CalDav(Entries):
    def __init__(self, sink: Sink, password: Callable[[], str]) -> None:
        self._sink, self._password = sink, password
        self._url = sink.url.rstrip("/") + "/"

    def remove(self, found: Found) -> None:
        response = self._ask("DELETE", self._address(found.uid), _unchanged(found))
        if response.status_code not in (404, 410):
            _require_taken(response)

    def check(self) -> str:
        found = self._properties(self._url)
        if found.find(_IS_CALENDAR, _NAMES) is None:
            calendars = self._calendars(found)
            remedy = f"Set url to one of {', '.join(calendars[:10])}" if calendars else "Set url to a calendar's own."
            raise SinkProblem(one_line(f"{self._url} is not a calendar. {remedy}"))
        held = {part.get("name") for part in found.iterfind(".//c:supported-calendar-component-set/c:comp", _NAMES)}
        for kind in Kind:
            if held and self._sink.takes(kind) and ("VEVENT" if kind is Kind.EVENT else "VTODO") not in held:
                raise SinkProblem(f"{self._url} holds no {kind}s. Set kinds, and add another sink for those.")
        return self._url

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    def _get(self, uid: str) -> tuple[str, str] | None:
        response = self._ask("GET", self._address(uid), {"Accept": "text/calendar"})
        if response.status_code in (404, 410):
            return None
        if not response.is_success or "BEGIN:VCALENDAR" not in response.text.upper():
            raise self._no_calendar(response)
        return response.content.decode(errors="replace"), response.headers.get("ETag", "")

    def _put(self, uid: str, text: str, over: Found | None) -> None:
        condition = _unchanged(over) if over else {"If-None-Match": "*"}
        response = self._ask(
            "PUT", self._address(uid), {"Content-Type": "text/calendar; charset=utf-8", **condition}, text
        )
        _require_taken(response)

    def _address(self, uid: str) -> str:
        return f"{self._url}{uid}.ics"

    def _properties(self, url: str, depth: int = 0) -> ElementTree.Element:
        response = self._ask("PROPFIND", url, {"Depth": str(depth), "Content-Type": "application/xml"}, _PROPERTIES)
        try:
            if response.status_code == 207:
                return ElementTree.fromstring(response.content)
        except ElementTree.ParseError:
            pass
        raise self._no_calendar(response)

    def _calendars(self, found: ElementTree.Element) -> list[str]:
        """The owner's calendars, so that the server's address is enough to learn theirs."""
        for step, depth in (("d:current-user-principal", 0), ("c:calendar-home-set", 1)):
            link = found.findtext(f".//{step}/d:href", "", _NAMES)
            url = urljoin(self._url, link)
            # The password goes only where the owner sent it.
            if urlsplit(url)[:2] != urlsplit(self._url)[:2]:
                raise SinkProblem(one_line(f"{self._url} is not a calendar. Look for yours under {url}"))
            if not link:
                return []
            found = self._properties(url, depth)
        calendars = (part for part in found if part.find(_IS_CALENDAR, _NAMES) is not None)
        return [urljoin(self._url, part.findtext("d:href", "", _NAMES)) for part in calendars]

    def _no_calendar(self, response: httpx.Response) -> SinkProblem:
        return SinkProblem(
            f"{self._url} is no calendar of yours (HTTP {response.status_code}). Check url and username."
        )

    @cached_property
    def _login(self) -> tuple[str, str]:
        return self._sink.username, self._password()

    @cached_property
    def _client(self) -> httpx.Client:
        try:
            trusted = ssl.create_default_context(cafile=self._sink.ca_file)
        except OSError:
            raise SinkProblem(f"{self._sink.ca_file} is not a readable PEM file. Check ca_file.") from None
        login = self._login if self._sink.username else None
        # A compressed answer has a weak ETag, or one with a suffix, which If-Match cannot use.
        headers = {"Accept-Encoding": "identity"}
        return httpx.Client(auth=login, verify=trusted, trust_env=False, timeout=_SECONDS, headers=headers)

    def _ask(self, method: str, url: str, headers: dict[str, str], body: str | None = None) -> httpx.Response:
        response = self._exchange(method, url, headers, body)
        challenge = response.headers.get("WWW-Authenticate", "").lower()
        if challenge.startswith("digest") and isinstance(self._client.auth, httpx.BasicAuth):
            self._client.auth = httpx.DigestAuth(*self._login)
            response = self._exchange(method, url, headers, body)
        status = response.status_code
        if status == 401:
            raise PasswordRefused("the server refused the login. Check username and the password.")
        if 300 <= status < 400:
            target = one_line(urljoin(url, response.headers.get("Location", "")), 200)
            raise SinkProblem(f"the server redirects to {target}. Set url to the calendar's final address.")
        if status in (429, 502, 503, 504):
            raise SinkProblem(f"the server is busy or down (HTTP {status}). Look at its log if this goes on.")
        return response

    def _exchange(self, method: str, url: str, headers: dict[str, str], body: str | None) -> httpx.Response:
        try:
            with self._client.stream(method, url, headers=headers, content=body) as response:
                content = bytearray()
                for chunk in response.iter_raw():
                    content += chunk
                    if len(content) > _MAX_BYTES:
                        raise SinkProblem(f"the server's answer is over {_MAX_BYTES >> 20} MB. Check url.")
                return httpx.Response(response.status_code, headers=response.headers, content=bytes(content))
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise SinkProblem("the server's certificate is not trusted. Check url, or set ca_file.") from None
            raise SinkProblem(f"no CalDAV server answers at {self._url}. Check url and the network.") from None


def _unchanged(found: Found) -> dict[str, str]:
    return {"If-Match": found.version} if found.version.startswith('"') else {}


def _require_taken(response: httpx.Response) -> None:
    if response.status_code == 412:
        raise ItemRefused.changed_meanwhile()
    if not response.is_success:
        raise ItemRefused(f"the server refused an item (HTTP {response.status_code}). Run `inboxtui doctor`.")
