import pytest

from tests.servers.user import compose


@pytest.fixture
def served(home, model_server):
    def write(text=""):
        home.config.write_text(
            f'{text}\n[rule_defaults]\nbackend = "systemone"\n[server]\nurl = "{model_server.url}"\n'
        )

    return write


def test_try_answers_for_each_file_and_goes_on_past_a_bad_one(inboxtui, home, served, tmp_path):
    served()
    (tmp_path / "a.eml").write_bytes(bytes(compose("Your receipt")))
    [found] = inboxtui.json("rules", "try", "Is this a receipt?", tmp_path / "gone.eml", tmp_path / "a.eml", status=1)
    assert (found["path"], found["probability"], found["match"]) == (str(tmp_path / "a.eml"), 0.9, True)
    assert [path.name for path in home.data.iterdir()] == ["config.toml"]


def test_try_is_taught_by_files_and_folders(inboxtui, home, model_config, tmp_path):
    home.config.write_text(model_config)
    mails = {"yes/1": "The bees swarmed", "yes/2": "New beehive", "no": "Tax return", "a": "Bees", "b": "Income tax"}
    (tmp_path / "yes").mkdir()
    for name, text in mails.items():
        (tmp_path / name).write_bytes(bytes(compose(text, text, sender="x@example.org")))
    paths = tmp_path / "a", tmp_path / "b", "--yes", tmp_path / "yes", "--no", tmp_path / "no"
    assert [found["match"] for found in inboxtui.json("rules", "try", "Is it about bees?", *paths)] == [True, False]


def test_run_and_stats_against_dovecot(inboxtui, served, dovecot):
    dovecot.create("Receipts")
    dovecot.deliver("Your receipt")
    dovecot.deliver("A letter")
    rule = '[[rules]]\nname = "r"\nquestion = "A receipt?"\nmode = "auto"\nactions = [{ move = "Receipts" }]\n'
    served(dovecot.config() + rule)
    dry = inboxtui("rules", "run", "--dry-run")
    assert (dry.stdout, len(dovecot.subjects())) == (" 90%  r  would act: move to Receipts  Your receipt\n", 2)
    assert [mail["verdicts"][0]["state"] for mail in inboxtui.json("rules", "run")] == ["missed", "acted"]
    assert dovecot.subjects("Receipts") == ["Your receipt"]
    [stats] = inboxtui.json("stats")
    assert (stats["cache"], stats["rules"][0]["acted"]) == ({"entries": 2, "hits": 2, "misses": 0}, 1)
    assert (stats["days"][-1]["rules_judged"], stats["days"][-1]["rules_matched"]) == (2, 1)
