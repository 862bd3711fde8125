"""`inboxtui login`: signs in with OAuth2, with the browser on any machine."""

import asyncio
import importlib
import shutil
import sys
import textwrap
import time
from typing import TYPE_CHECKING

import click

from inboxtui.cli.output import emit, json_option, notice, speak_owners_language
from inboxtui.domain import UsageProblem
from inboxtui.home import Home
from inboxtui.translation import _

if TYPE_CHECKING:
    from inboxtui.config import Account


@click.command()
@click.argument("name", metavar="ACCOUNT")
@click.option("--paste", is_flag=True, help="Paste an address back from the browser, even where a code is offered.")
@json_option
def login(name: str, paste: bool) -> None:
    """Sign in to an OAuth2 account, such as Outlook or Gmail. The browser may be on another machine."""
    from inboxtui.config import load_settings
    from inboxtui.engine.admin.accounts import try_account
    from inboxtui.engine.logs import forbid_core_dumps

    forbid_core_dumps()
    speak_owners_language()
    home = Home.find()
    account = load_settings(home.config).account(name)
    if not account.oauth:
        raise UsageProblem(
            _(
                "{name} does not sign in with OAuth2. Change it under Accounts in the app, or set oauth and client_id.",
                name=name,
            )
        )
    if paste or not _by_code(account):
        _by_pasting(account)
    asyncio.run(try_account(account))
    from inboxtui.engine.worker.client import tell_worker

    asyncio.run(tell_worker(home))
    emit(
        {"account": name, "signed_in": True},
        _("Signed in to {name} as {address}.", name=name, address=account.username),
    )


def _by_code(account: "Account") -> bool:
    """False where the server gives no code, or refuses this way of signing in."""
    from inboxtui.sources.oauth.server import Declined, endpoints
    from inboxtui.sources.oauth.sign_in import DeviceSignIn

    if not endpoints(account).device:
        return False
    try:
        device = DeviceSignIn(account)
    except Declined as problem:
        _tell(str(problem))
        notice("")
        return False
    notice(
        _("On any device, open\n\n    {url}\n\nand enter the code\n\n    {code}\n", url=device.url, code=device.code)
    )
    _tell(_("Waiting for you. If your organisation blocks this, press Ctrl+C and run the command with --paste."))
    while True:
        time.sleep(device.interval)
        if device.poll():
            return True


def _by_pasting(account: "Account") -> None:
    from inboxtui.sources.oauth.sign_in import REDIRECT, BrowserSignIn, WrongPaste

    if sys.stdin.isatty():
        # Without it the terminal cuts a line at a length that Microsoft's addresses can pass.
        importlib.import_module("readline")
    browser = BrowserSignIn(account)
    notice(_("Open this address in a browser on any machine, and sign in:") + f"\n\n{browser.url}\n")
    _tell(_("The browser ends on a page that does not load, at {url}. Copy that page's address.", url=REDIRECT))
    while True:
        try:
            return browser.finish(click.prompt(_("Paste it here"), err=True))
        except WrongPaste as problem:
            _tell(str(problem))


def _tell(sentences: str) -> None:
    """The terminal would break a line inside an address or an option."""
    notice(textwrap.fill(sentences, shutil.get_terminal_size().columns - 1, break_on_hyphens=False))
