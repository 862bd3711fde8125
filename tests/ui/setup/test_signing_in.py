import re
import uuid
from dataclasses import replace

from inboxtui.config import load_settings
from inboxtui.engine.admin.presets import PRESETS
from inboxtui.engine.worker.requests.status import AccountStatus, ConnectionState, Reload, Watch, WorkerStatus
from inboxtui.sources.oauth import server
from inboxtui.sources.oauth.tokens import access_token
from inboxtui.ui.setup.login import LoginStep
from tests.servers.authorisation import CLIENT
from tests.servers.autoconfig import client_config
from tests.servers.user import User
from tests.ui.setup.test_adding import save


def address_on(owner):
    """As someone who selects the lines with the mouse would get it."""
    return "".join(re.search(r"http://127.*?(?=\n *\n)", owner.screen, re.DOTALL)[0].split())


async def test_outlook_is_added_by_its_steps_a_client_id_and_a_code(
    open_app, dovecot, authorisation, home, monkeypatch
):
    monkeypatch.setattr(server, "_MICROSOFT", authorisation.url + "/{step}")
    outlook = next(preset for preset in PRESETS if preset.title == "Outlook")
    local = replace(outlook, host="127.0.0.1", port=dovecot.server.tls_port, hosted=False)
    async with open_app() as owner:
        owner.app.push_screen(LoginStep(local, username=dovecot.name))
        await owner.sees("App registrations")
        await owner.press("enter", *CLIENT, "enter")
        await owner.sees("WDJB-MJHT")
        authorisation.approved = True
        await owner.sees("Trust the certificate")
        await owner.press("y")
        await save(owner)
    (account,) = load_settings(home.config).accounts
    assert (account.oauth, account.client_id, access_token(account)) == ("microsoft", CLIENT, dovecot.password)


async def test_a_revoked_sign_in_is_made_again_by_pasting(open_app, dovecot, authorisation, home, scripted_worker):
    home.config.write_text(dovecot.config(**authorisation.settings()))
    scripted_worker.answers[Watch] = WorkerStatus(accounts=(AccountStatus("home", ConnectionState.LOCKED, "revoked"),))
    async with open_app(hooks=True) as owner:
        await owner.sees("WDJB-MJHT")
        await owner.press("tab", *"quit", "enter")
        await owner.sees("That is not the address")
        assert "revoked" not in owner.screen
        back = authorisation.browse(address_on(owner))
        await owner.paste(f"{back[:50]}\n{back[50:]}")
        await owner.sees("Enter signs you in.")
        await owner.press("enter")
        await owner.sees("Signed in to home.")
    assert Reload({}) in scripted_worker.asked


async def test_a_server_that_was_looked_up_is_used_only_once_confirmed(open_app, dovecot, autoconfig):
    autoconfig.files["/own/example.org"] = client_config(
        ("127.0.0.1", dovecot.server.tls_port, "SSL", "%EMAILLOCALPART%")
    )
    async with open_app(hooks=True) as owner:
        await owner.sees("Where is your mail?")
        for key, server_shown in (("n", "imap.example.org"), ("y", "127.0.0.1")):
            await owner.press("enter")
            await owner.sees("Your mail address")
            await owner.press(*"anna@example.org", "enter")
            await owner.sees(f"127.0.0.1, port {dovecot.server.tls_port}, TLS")
            await owner.press("enter")
            assert "Password" not in owner.screen
            await owner.press(key)
            await owner.until(lambda shown=server_shown: re.search(f"Server +{shown}", owner.screen))
            await owner.press("escape")
        await owner.press("enter")
        await owner.sees("Your mail address")
        await owner.press(*"anna@nowhere.example", "enter")
        await owner.sees("No server was found")


async def test_the_address_is_kept_where_the_login_is_no_address(open_app, dovecot, autoconfig, home):
    user = User(dovecot.server, f"anna{uuid.uuid4().hex[:6]}")
    autoconfig.files["/own/example.org"] = client_config(("127.0.0.1", user.server.tls_port, "SSL", "%EMAILLOCALPART%"))
    async with open_app(hooks=True) as owner:
        await owner.press("enter")
        await owner.sees("Your mail address")
        await owner.press(*f"{user.name}@example.org", "enter")
        await owner.sees("says that your mail is at")
        await owner.press("y")
        await owner.sees("Add an account: example.org")
        await owner.press(*user.password)
        assert user.password not in owner.screen
        await owner.press("enter")
        await owner.sees("Trust the certificate")
        await owner.press("y")
        await save(owner)
    assert load_settings(home.config).own_addresses == {f"{user.name}@example.org"}
