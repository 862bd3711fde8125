"""[[sinks]]"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from inboxtui.config.base import UserPath, WithPassword, is_loopback
from inboxtui.domain import Kind

_ONLY_CALDAV = ("url", "username", "ca_file", "password_command", "password_env", "password_file")


class Sink(WithPassword):
    type: Literal["todotxt", "taskwarrior", "ical", "caldav", "markdown"]
    """`todotxt`, `taskwarrior`, `ical`, `caldav` or `markdown`."""
    path: UserPath | None = None
    """The file for `todotxt` and `markdown`, the folder for `ical`, or another data folder for `taskwarrior`."""
    kinds: tuple[Kind, ...] | None = Field(default=None, min_length=1)
    """The kinds that go here. Where not set: facts for `markdown`, and all other kinds for the other types."""
    url: str = ""
    """For `caldav`: the calendar's address."""
    username: str = ""
    """For `caldav`: the login."""
    ca_file: UserPath | None = None
    """For `caldav`: a PEM file of certificates to trust."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.type == "caldav":
            self._check_caldav()
        elif stray := next((key for key in _ONLY_CALDAV if getattr(self, key)), None):
            raise ValueError(f'{stray} is only for type = "caldav"; remove it')
        elif self.path is None and self.type != "taskwarrior":
            raise ValueError(f"set path, the {'folder' if self.type == 'ical' else 'file'} to write to")
        # The worker and a script run in different folders, and must mean the same file.
        if self.path and not self.path.is_absolute():
            raise ValueError("path must start with / or ~")
        return self

    def _check_caldav(self) -> None:
        try:
            parts = urlsplit(self.url)
            sound = parts.scheme in ("http", "https") and parts.port != 0 and not set(self.url) & set("\\?#\t\r\n")
        except ValueError:
            sound = False
        if not sound or not parts.hostname:
            raise ValueError("set url to the calendar's address, such as https://dav.example.org/anna/tasks/")
        if "@" in parts.netloc:
            raise ValueError("url takes no login; set username, and password_command or password_file")
        if parts.scheme == "http" and not is_loopback(parts.hostname):
            raise ValueError("an http url is only for a server on this machine; use https")
        if self.path:
            raise ValueError("a caldav sink has a url and no path; remove path")
        if sum(map(bool, (self.password_command, self.password_env, self.password_file))) > 1:
            raise ValueError("keep only one of password_command, password_env and password_file")

    def takes(self, kind: Kind) -> bool:
        return kind in self.kinds if self.kinds else (kind is Kind.FACT) == (self.type == "markdown")


def by_name(sinks: Iterable[Sink]) -> dict[str, Sink]:
    """Sinks by what messages, the store and the keyring call them: "ical sink", then "ical sink 2"."""
    named = {}
    seen: Counter[str] = Counter()
    for sink in sinks:
        seen[sink.type] += 1
        named[f"{sink.type} sink{f' {seen[sink.type]}' if seen[sink.type] > 1 else ''}"] = sink
    return named
