import re
import subprocess
import sys

from inboxtui.store.database import Store
from tests.cli.runner import invoke, records
from tests.fixtures.command import eventually


def test_a_device_code_signs_in_and_no_backup_or_export_holds_a_token(
    home, dovecot, authorisation, tmp_path, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "80")
    home.config.write_text(dovecot.config(**authorisation.settings()))
    authorisation.approved = True
    result = invoke("login", "home")
    assert "WDJB-MJHT" in result.stderr and result.stdout == f"Signed in to home as {dovecot.name}.\n"
    assert "--paste." in result.stderr and max(map(len, result.stderr.splitlines())) < 80
    Store.open(home.store).close()
    records("backup", tmp_path / "backup")
    shown = (result.output + invoke("export").output + home.config.read_text()).encode()
    assert not [token for token in authorisation.issued if token.encode() in shown + (tmp_path / "backup").read_bytes()]


def test_where_the_code_is_blocked_the_address_is_pasted_back(home, dovecot, authorisation):
    home.config.write_text(dovecot.config(**authorisation.settings()))
    authorisation.failures = [(400, {"error": "unauthorized_client"})]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "inboxtui", "login", "home", "--json"], text=True, **pipes) as process:
        url = next(line for line in process.stderr if re.match("http", line)).strip()
        printed, said = process.communicate(f"oops\n{authorisation.browse(url)}\n")
    assert process.returncode == 0 and "That is not the address" in said
    assert printed == '{"account": "home", "signed_in": true}\n'


def test_a_running_service_takes_up_a_sign_in_at_once(home, dovecot, authorisation, inboxtui, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "no models"))
    home.config.write_text(dovecot.config(**authorisation.settings()))
    inboxtui.start("watch")
    eventually(lambda: home.log.exists() and "you are not signed in" in home.log.read_text())
    authorisation.approved = True
    inboxtui("login", "home")
    eventually(lambda: "connected again" in home.log.read_text())


def test_an_account_with_a_password_or_none_at_all_is_a_usage_error(home, dovecot):
    home.config.write_text(dovecot.config())
    assert "does not sign in with OAuth2" in invoke("login", "home", status=2).stderr
    assert "nobody" in invoke("login", "nobody", status=2).stderr
