"""Whether each account can be watched."""

import asyncio
import shlex
from collections.abc import Iterator
from functools import partial

from inboxtui.config import Account, Settings
from inboxtui.engine.doctor.checks import Check, Health, probe
from inboxtui.engine.setup.accounts import try_account
from inboxtui.home import Home
from inboxtui.sources.base import MailboxMissing
from inboxtui.sources.roles import canonical
from inboxtui.sources.secrets import read_password


def check_accounts(home: Home, settings: Settings) -> Iterator[Check]:
    if not settings.accounts:
        yield Check("account", "", Health.WARN, "None is set up. Run `inboxtui` to add one.")
    for account in settings.accounts:
        yield (login := probe(home, "account", account.name, partial(_log_in, account)))
        file = account.password_file
        if login.health is Health.OK and file and file.exists() and file.stat().st_mode & 0o077:
            detail = f"Other users may read its password. Run `chmod 600 {shlex.quote(str(file))}`."
            yield Check("password", account.name, Health.WARN, detail)


def _log_in(account: Account) -> str:
    password = read_password(account.name, account) if account.host and not account.token_command else ""
    names = [mailbox.name for mailbox in asyncio.run(try_account(account, password))]
    if missing := next((name for name in account.mailboxes if canonical(name) not in names), None):
        raise MailboxMissing.among(account.name, missing, names)
    place = f"Found {account.maildir}" if account.maildir else f"Logged in to {account.host}"
    return f"{place}, with {', '.join(account.mailboxes)}."
