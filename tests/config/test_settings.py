from pathlib import Path

import pytest

from inboxtui.config import load_settings, parse_settings
from inboxtui.config.editor import edit_settings
from inboxtui.domain import UsageProblem
from tools import settings_page

ACCOUNT = '[[accounts]]\nname = "home"\nhost = "imap.example.org"\nusername = "me@example.org"\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            ACCOUNT + "pasword_command = 'x'",
            "accounts[1].pasword_command is not a setting; did you mean password_command?",
        ),
        ("[extrakt]", "did you mean extract?"),
        ("[extract]\nmode = 'fast'", "extract.mode: it should be 'spot' or 'whole'"),
        ("[extract]\nthresholds = { task = 2 }", "less than or equal to 1"),
        (ACCOUNT + "security = 'none'", "only for a server on this machine"),
        (ACCOUNT + "mailboxes = 'INBOX'", "should be a list"),
        (ACCOUNT + ACCOUNT, 'two accounts are named "home"'),
        ("[[accounts]]\nname = 'a'", "either host (for IMAP) or maildir"),
        ("[[accounts]]\nmaildir = '~/Mail'", "accounts[1].name is missing"),
        ("[[accounts]\n", "line 1"),
    ],
)
def test_a_wrong_setting_gets_one_sentence(text, said):
    with pytest.raises(UsageProblem) as caught:
        parse_settings(text)
    assert said in str(caught.value)
    assert "\n" not in str(caught.value)


def test_a_password_in_the_wrong_place_is_not_repeated():
    with pytest.raises(UsageProblem) as caught:
        parse_settings(ACCOUNT + "password = 'hunter2'")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_are_read(home, encoding):
    home.config.write_bytes('[extract]\r\nabout_me = "Аня"\r\n'.encode(encoding))
    assert load_settings(home.config).extract.about_me == "Аня"


def test_mailboxes_are_named_as_the_server_lists_them():
    (account,) = parse_settings(ACCOUNT + 'mailboxes = ["inbox", "Inbox", "Мо\u0438\u0306"]').accounts
    assert account.mailboxes == ("INBOX", "Мой")


def test_a_relative_path_starts_at_the_settings_file(home):
    home.config.write_text(ACCOUNT + 'password_file = "secret"\nca_file = "~/ca.pem"')
    (account,) = load_settings(home.config).accounts
    assert (account.password_file, account.ca_file) == (home.config.parent / "secret", Path.home() / "ca.pem")


def test_editing_keeps_comments_and_refuses_a_wrong_result(home):
    home.config.write_text("# mine\n[extract]\nmode = 'spot'  # why not\n")
    with edit_settings(home.config) as document:
        document["extract"]["about_me"] = "Anna"
    written = home.config.read_text()
    assert "# mine" in written and "# why not" in written and "Anna" in written
    with pytest.raises(UsageProblem), edit_settings(home.config) as document:
        document["extract"]["mode"] = "wrong"
    assert home.config.read_text() == written
    assert home.config.stat().st_mode & 0o777 == 0o600


def test_the_settings_page_matches_the_code():
    assert settings_page.PAGE.read_text(encoding="utf-8") == settings_page.render(), "run `make docs`"


def test_a_name_with_separate_accents_is_spelt_as_mail_is_read():
    assert parse_settings('[extract]\nabout_me = "Zoe\u0308"').extract.about_me == "Zo\xeb"
