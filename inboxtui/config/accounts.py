"""[[accounts]]"""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from inboxtui.config.base import UserPath, WithPassword, is_loopback
from inboxtui.text import clean


class Account(WithPassword):
    name: str = Field(min_length=1)
    """What the account is called in the app and in rules."""
    host: str = ""
    """The IMAP server."""
    port: int | None = Field(default=None, ge=1, le=65535)
    """993 for `tls`, otherwise 143."""
    security: Literal["tls", "starttls", "none"] = "tls"
    """`tls`, `starttls`, or `none` for a server on this machine."""
    username: str = ""
    """The IMAP login."""
    token_command: str | None = None
    """A shell command that prints an OAuth2 access token. It runs at each connect."""
    ca_file: UserPath | None = None
    """A PEM file of certificates to trust."""
    fingerprint: str | None = None
    """The SHA-256 fingerprint of the one certificate to trust."""
    maildir: UserPath | None = None
    """A Maildir to watch in place of a server."""
    mailboxes: tuple[str, ...] = Field(("INBOX",), min_length=1)
    """The mailboxes to watch: the first by IDLE, the rest by polling."""
    addresses: tuple[str, ...] = ()
    """Your other addresses."""
    first_sync_days: int = Field(default=14, ge=0, le=36500)
    """How far back the first sync reads."""
    poll_seconds: float = Field(default=300, gt=0)
    """How often mailboxes without IDLE are checked."""
    timeout_seconds: float = Field(default=60, gt=0)
    """A server that is silent for this long is dropped and called again."""
    unread_only: bool = False
    """Skip mail that is already read when it is first seen."""

    @field_validator("mailboxes")
    @classmethod
    def _as_sources_name_them(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys("INBOX" if name.upper() == "INBOX" else clean(name) for name in names))

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.host) == bool(self.maildir):
            raise ValueError("set either host (for IMAP) or maildir")
        if self.host and not self.username:
            raise ValueError("set username, the login for this server")
        if self.host and self.security == "none" and not is_loopback(self.host):
            raise ValueError('security = "none" is only for a server on this machine; use "tls" or "starttls"')
        if sum(map(bool, (self.password_command, self.password_env, self.password_file, self.token_command))) > 1:
            raise ValueError("keep only one of password_command, password_env, password_file and token_command")
        return self

    @property
    def imap_port(self) -> int:
        return self.port or (993 if self.security == "tls" else 143)

    @property
    def own_addresses(self) -> frozenset[str]:
        return frozenset(address.lower() for address in (self.username, *self.addresses) if "@" in address)
