"""Deciding whether to trust a server."""

import functools
import hashlib
import re
import ssl
from pathlib import Path

from inboxtui.config import Account
from inboxtui.sources.base import SourceProblem

# OpenSSL's X509_V_ERR_* numbers.
_CAUSES = {
    9: "is not valid yet (check this machine's clock)",
    10: "has expired",
    18: "is self-signed",
    19: "comes from an unknown authority",
    20: "comes from an unknown authority",
    62: "is for another host name",
    64: "is for another address",
}


class Untrusted(SourceProblem):
    """The server's certificate fails the check. No password was sent."""

    fingerprint = ""
    """That of the certificate which the server showed, where it is known."""

    def __init__(self, sentence: str, fingerprint: str = "") -> None:
        super().__init__(sentence)
        self.fingerprint = fingerprint


def context_for(account: Account) -> ssl.SSLContext:
    if account.fingerprint:
        return unverified_context()
    if not account.ca_file:
        return _system_context()
    try:
        return _context(account.ca_file)
    except OSError as error:
        cause = "holds no PEM certificate" if isinstance(error, ssl.SSLError) else f"cannot be read ({error.strerror})"
        raise Untrusted(f"{account.name}: {account.ca_file} {cause}. Check ca_file.") from None


def unverified_context() -> ssl.SSLContext:
    """For a connection that is judged by its fingerprint, or only asked for it."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def fingerprint_of(session: ssl.SSLObject) -> str:
    return hashlib.sha256(session.getpeercert(binary_form=True) or b"").digest().hex(":").upper()


def check_pin(account: Account, session: ssl.SSLObject) -> None:
    found = fingerprint_of(session)
    # As openssl prints it ("sha256 Fingerprint=AB:…"), or bare.
    pinned = re.sub(r"^.*=|^SHA-?256|[\s:]", "", (account.fingerprint or found).upper())
    if pinned != found.replace(":", ""):
        raise Untrusted(
            f"{account.name}: the server's certificate is not the pinned one. "
            f'If you know that it was replaced, set fingerprint = "{found}".',
            found,
        )


def untrusted(account: Account, error: ssl.SSLCertVerificationError, fingerprint: str) -> Untrusted:
    cause = _CAUSES.get(error.verify_code, f"fails verification ({error.verify_message})")
    return Untrusted(
        f"{account.name}: the server's certificate {cause}. "
        f'Check host, set ca_file, or pin it with fingerprint = "{fingerprint or "…"}".',
        fingerprint,
    )


@functools.cache
def _system_context() -> ssl.SSLContext:
    return _context(None)


def _context(ca_file: Path | None) -> ssl.SSLContext:
    return ssl.create_default_context(cafile=ca_file)
