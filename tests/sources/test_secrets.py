import keyring
import pytest

from inboxtui.config import Account
from inboxtui.config.base import WithPassword
from inboxtui.sources import secrets
from inboxtui.sources.base import SecretUnavailable
from inboxtui.sources.secrets import Secrets, read_password, store_in_keyring


async def test_each_source_gives_its_first_line(tmp_path, monkeypatch):
    file = tmp_path / "password"
    file.write_bytes("\ufeff пароль \r\nlogin: me\n".encode())
    monkeypatch.setenv("MAIL_PASSWORD", " пароль ")
    monkeypatch.setattr(keyring, "get_password", lambda *key: {("inboxtui", "home"): " пароль "}.get(key))
    for table in (
        WithPassword(password_file=file),
        WithPassword(password_command=f"cat {file}"),
        WithPassword(password_env="MAIL_PASSWORD"),
        WithPassword(),
    ):
        assert read_password("home", table) == await Secrets().password("home", table) == " пароль "


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        ({"password_command": "echo hunter2 >&2; exit 2"}, "password_command failed with status 2.*locked"),
        ({"password_command": "hunter2"}, "password_command was not found"),
        ({"password_command": "true"}, "password_command printed nothing"),
        ({"password_env": "hunter2"}, "password_env names is not set"),
        ({"password_file": "absent/password"}, "cannot be read"),
        ({}, "no password is set"),
    ],
)
async def test_a_failure_is_reported_as_its_own_and_quotes_no_secret(table, sentence):
    with pytest.raises(SecretUnavailable, match=f"home: .*{sentence}") as raised:
        await Secrets().password("home", WithPassword(**table))
    assert "hunter2" not in str(raised.value)


async def test_a_command_that_waits_for_a_passphrase_is_given_up(monkeypatch):
    monkeypatch.setattr(secrets, "_UNATTENDED_SECONDS", 0.05)
    with pytest.raises(SecretUnavailable, match="waiting for a passphrase"):
        await Secrets().password("home", WithPassword(password_command="sleep 60"))


async def test_a_command_runs_once_and_not_at_all_after_an_offer(tmp_path):
    table = WithPassword(password_command=f"echo run >> {tmp_path}/runs; echo secret")
    held = Secrets({"work": "offered"})
    assert [await held.password(name, table) for name in ("home", "home", "work")] == ["secret", "secret", "offered"]
    assert (tmp_path / "runs").read_text() == "run\n"


async def test_a_password_outlasts_other_edits_but_never_goes_to_another_host():
    held, login = Secrets({"home": "typed"}), {"name": "home", "username": "me", "host": "imap.example.org"}
    assert await held.password("home", Account(**login)) == "typed"
    assert await held.password("home", Account(**login, first_sync_days=1)) == "typed"
    with pytest.raises(SecretUnavailable):
        await held.password("home", Account(**login | {"host": "imap.example.net"}))


def test_a_box_with_no_keyring_says_what_to_use():
    assert not secrets.keyring_available()
    with pytest.raises(SecretUnavailable, match="password_file"):
        store_in_keyring("home", "secret")
