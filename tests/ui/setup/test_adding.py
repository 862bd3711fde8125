import hashlib
import re
import ssl

import keyring
import pytest
from keyring.backend import KeyringBackend

from inboxtui.config import load_settings
from inboxtui.engine.admin.presets import PRESETS
from inboxtui.engine.worker.requests.status import Reload
from inboxtui.sources.secrets import read_password


async def pick(owner, title):
    await owner.sees("Where is your mail?")
    await owner.press(*["j"] * ([preset.title for preset in PRESETS].index(title) + 1), "enter")
    await owner.sees(f"Add an account: {title}")


async def fill(owner, dovecot, *, security="none", source=0, name=""):
    """Leaves the cursor in the last field that is needed."""
    port = dovecot.server.tls_port if security == "tls" else dovecot.server.port
    await pick(owner, "Own server")
    await owner.press(*name, "enter", *"127.0.0.1", "tab", *["right"] * ["tls", "starttls", "none"].index(security))
    await owner.press("tab", *str(port), "enter")
    await owner.paste(dovecot.name)
    await owner.press("tab", *["right"] * source, "tab")


async def save(owner):
    await owner.sees("Which mailboxes")
    await owner.press("enter")
    await owner.sees("items that you accept")
    await owner.press("enter")
    await owner.until(lambda: len(owner.app.screen_stack) == 1)


async def test_first_run_tests_the_login_and_writes_the_settings(open_app, dovecot, home, scripted_worker):
    home.config.write_text('# Mine\n[ui]\ntheme = "light"  # for the sun\n')
    dovecot.create("Счета [/x]")
    async with open_app(hooks=True) as owner:
        await fill(owner, dovecot, name="Anna")
        await owner.press(*"wrong", "enter")
        await owner.sees("refused the password")
        assert "accounts" not in home.config.read_text()
        await owner.press(*dovecot.password, "enter")
        await owner.sees("[x] INBOX")
        await owner.sees("[x] Счета [/x]")
        assert re.search(r"\[ \] Sent +read anyway", owner.screen)
        await save(owner)
        await owner.until(lambda: Reload({"home": dovecot.password}) in scripted_worker.asked)
    settings = load_settings(home.config)
    (account,) = settings.accounts
    assert (account.watches_every_folder, settings.extract.about_me, settings.sinks) == (True, "Anna", ())
    assert home.config.read_text().startswith('# Mine\n[ui]\ntheme = "light"  # for the sun\n\n[[accounts]]\n')
    assert dovecot.password not in home.config.read_text()
    assert (read_password("home", account), account.password_file.stat().st_mode & 0o777) == (dovecot.password, 0o600)


async def test_a_self_signed_certificate_is_pinned_only_when_the_owner_says_so(open_app, dovecot, home):
    der = ssl.PEM_cert_to_DER_cert(dovecot.server.certificate.read_text())
    fingerprint = hashlib.sha256(der).digest().hex(":").upper()
    async with open_app(hooks=True) as owner:
        await fill(owner, dovecot, security="tls")
        await owner.press(*dovecot.password, "enter")
        await owner.sees(fingerprint[:47])
        await owner.press("enter", "escape")
        await owner.sees("so no password was sent")
        await owner.press("enter")
        await owner.sees(fingerprint[:47])
        await owner.press("y")
        await save(owner)
    assert load_settings(home.config).accounts[0].fingerprint == fingerprint


async def test_a_password_command_is_run_and_a_typed_password_never_becomes_one(open_app, dovecot, home):
    async with open_app(hooks=True) as owner:
        await fill(owner, dovecot)
        await owner.press(*"hunter2", "up", "right", "down")
        assert "hunter2" not in owner.screen
        await owner.press(*"false", "enter")
        await owner.sees("Run it in a shell to see why.")
        await owner.press("ctrl+u")
        await owner.paste(f"cat {dovecot.password_file}")
        await owner.press("enter")
        await save(owner)
    assert load_settings(home.config).accounts[0].password_command == f"cat {dovecot.password_file}"
    assert not (home.data / "passwords").exists()


@pytest.fixture
def kept():
    class InMemory(KeyringBackend):
        priority = 1

        def get_password(self, service, name):
            return passwords.get(name)

        def set_password(self, service, name, password):
            passwords[name] = password

    passwords, before = {}, keyring.get_keyring()
    keyring.set_keyring(InMemory())
    yield passwords
    keyring.set_keyring(before)


async def test_the_keyring_is_offered_where_there_is_one(open_app, dovecot, home, kept):
    async with open_app(hooks=True) as owner:
        await fill(owner, dovecot, source=1)
        await owner.press(*dovecot.password, "enter")
        await save(owner)
    assert (kept, load_settings(home.config).accounts[0].password_file) == ({"home": dovecot.password}, None)


async def test_each_provider_says_what_it_needs_and_its_form_fits_a_small_terminal(open_app, home):
    async with open_app(hooks=True) as owner:
        await owner.sees("Where is your mail?")
        await owner.press("j")
        for preset in PRESETS:
            assert preset.needs.split()[-1] in owner.screen
            await owner.press("enter")
            await owner.sees("Account name")
            assert "asked of others." in " ".join(owner.screen.replace("│", "").split())
            await owner.press("escape", "j")
        await owner.press("escape")
        await owner.sees("adds an account")
    assert not home.config.exists()


async def test_what_is_missing_or_wrong_is_named_before_any_server_is_asked(open_app):
    async with open_app(hooks=True) as owner:
        await pick(owner, "Own server")
        await owner.press("enter", "enter")
        await owner.sees("Fill in “Server” first.")
        await owner.press(*"127.0.0.1", "tab", "q", "tab", *"99999", "enter", "a", "enter", "b", "enter")
        await owner.sees("Port is a number")


async def test_a_second_account_is_added_and_the_first_changed_on_their_key(open_app, dovecot, home, tmp_path):
    home.config.write_text(dovecot.config(poll_seconds=60))
    (tmp_path / "Mail" / "cur").mkdir(parents=True)
    async with open_app(hooks=True) as owner:
        await owner.press("A", "n")
        await pick(owner, "Maildir")
        await owner.paste(str(tmp_path / "Mail"))
        await owner.press("enter")
        await owner.sees("Found the Maildir")
        await owner.press("enter")
        await owner.sees("local  /")
        await owner.press("enter")
        await owner.sees("unchanged")
        await owner.press("enter")
        await owner.sees("[x] INBOX")
        await owner.press("space", "enter")
        await owner.sees("Tick at least one")
        await owner.press("j", "space", "k", "space", "enter")
        await owner.sees("INBOX, Archive")
    first, second = load_settings(home.config).accounts
    assert first == dovecot.account(poll_seconds=60, mailboxes=("INBOX", "Archive"))
    assert second.maildir == tmp_path / "Mail"
