"""Runs password commands while the terminal is still free to ask for a passphrase."""

import asyncio
import contextlib

from inboxtui.config import Account, Settings
from inboxtui.domain import Problem
from inboxtui.home import Home


def read_passwords(home: Home | None, settings: Settings) -> dict[str, str]:
    """The passwords that the worker of `home` lacks. One that cannot be had is left for it to try and report."""
    accounts = [account for account in settings.accounts if account.host and not account.token_command]
    if not accounts:
        return {}
    from inboxtui.sources.secrets import read_password

    passwords = {}
    for account in asyncio.run(_not_logged_in(home, accounts)) if home and home.socket.exists() else accounts:
        with contextlib.suppress(Problem):
            passwords[account.name] = read_password(account.name, account)
    return passwords


async def _not_logged_in(home: Home, accounts: list[Account]) -> list[Account]:
    from inboxtui.engine.worker.client import connect_if_running
    from inboxtui.engine.worker.requests import Connection, GetStatus

    with contextlib.suppress(Problem, TimeoutError):
        async with asyncio.timeout(2):
            if client := await connect_if_running(home):
                async with client:
                    known = (await client.ask(GetStatus())).accounts
                watching = {status.name for status in known if status.connection is Connection.WATCHING}
                return [account for account in accounts if account.name not in watching]
    return accounts
