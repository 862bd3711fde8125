import json

import pytest

from inboxtui.config import Rule, load_settings
from inboxtui.domain import Problem
from inboxtui.engine.services.rules.export import export_rules, import_rules
from inboxtui.engine.services.rules.rulebook import delete_rule, save_rule, swap_rules
from inboxtui.home import Home
from inboxtui.store.database import Store
from inboxtui.store.rule_answers import AnswerCache, Cached

CONFIG = """\
# Mine.
[extract]
about_me = "Anna"

[[rules]]
name = "one"  # the first
question = "One?"
mode = "suggest"
actions = [{ move = "A" }, "read"]

# Still to mend.
[[rules]]
name = "broken"
threshold = 7

[server]
url = "https://models.example.org"
allow_remote = true
api_key_env = "SECRET_NAME"
organization = "org-secret"

[[rules]]
name = "two"
question = "Two?"
"""


@pytest.fixture
def config(home):
    home.config.write_text(CONFIG)
    return home.config


def names(config):
    return [rule.name for rule in load_settings(config).rules]


def test_editing_keeps_comments_other_tables_and_broken_rules(config):
    before = load_settings(config)
    changed = before.rules[0].model_copy(update={"name": "first", "threshold": 0.8})
    added = Rule(name='a "b"', headers={"List-Id": ""}, actions=[{"reply": 'Say "hi"\n[x]'}, "flag"])
    save_rule(config, changed, "one")
    save_rule(config, added)
    swap_rules(config, "first", "two")
    swap_rules(config, "broken", "first")
    after, text = load_settings(config), config.read_text()
    assert after.rules == (before.rules[1], changed, added)
    assert (after.server, after.extract, after.rule_problems) == (before.server, before.extract, before.rule_problems)
    assert all(kept in text for kept in ("# Mine.", "# the first", 'mode = "suggest"'))
    assert '# Still to mend.\n[[rules]]\nname = "broken"' in text
    assert "\n\n\n" not in text, text


@pytest.mark.parametrize(
    "start", ["", 'rules = [{ name = "old", subject = "x" }]\n', '[[rules]]\nname="old"\nsubject="x"']
)
def test_rules_are_added_and_deleted_however_the_file_began(home, start):
    home.config.write_text(start)
    old = names(home.config)
    save_rule(home.config, Rule(name="new", question="New?"))
    assert names(home.config) == [*old, "new"]
    for name in names(home.config):
        delete_rule(home.config, name)
    assert not home.config.read_text().strip()


def test_a_name_that_is_taken_is_refused(config):
    with pytest.raises(Problem, match="already"):
        save_rule(config, Rule(name="two", question="Q?"), "one")
    assert config.read_text() == CONFIG


def test_an_export_holds_no_secret_and_comes_back_whole(home, config, tmp_path):
    settings, path, entry = load_settings(config), tmp_path / "out.json", Cached(b"i" * 16, b"f" * 16, 0.25, "m")
    with Store.open(home.store) as store:
        AnswerCache(store).add([entry._replace(reason="a secret quote")])
        export_rules(settings, store, path)
        assert "secret" not in path.read_text().lower()
        AnswerCache(store).clear()
        delete_rule(config, "two")
        assert import_rules(home, store, path).remark == ""
        assert (load_settings(config), list(AnswerCache(store).all())) == (settings, [entry])

    other = Home.at(tmp_path / "other")
    path.write_text(path.read_text().replace('"server": {', '"server": {"allow_remote": true,'))
    with Store.open(other.store) as store:
        done = import_rules(other, store, path)
    imported = load_settings(other.config)
    assert (imported.rules, imported.server.allow_remote, done.answers) == (settings.rules, False, 0)
    assert "another store" in done.remark


@pytest.mark.parametrize("text", ["", "[1]", "\x00", json.dumps({"inboxtui_rules": 1, "rules": [{"name": "x"}]})])
def test_a_bad_import_changes_nothing(home, config, tmp_path, text):
    (tmp_path / "in.json").write_text(text)
    with Store.open(home.store) as store, pytest.raises(Problem, match=r"in\.json"):
        import_rules(home, store, tmp_path / "in.json")
    assert config.read_text() == CONFIG


def test_an_export_that_was_edited_wrongly_names_the_line(home, config, tmp_path):
    (tmp_path / "in.json").write_text('{"inboxtui_rules": 1,\n"rules": [],\n}')
    with Store.open(home.store) as store, pytest.raises(Problem, match=r"JSON at line [23]"):
        import_rules(home, store, tmp_path / "in.json")


def test_an_export_overwrites_nothing_else(home, config):
    with Store.open(home.store) as store, pytest.raises(Problem, match="there already"):
        export_rules(load_settings(config), store, config)
