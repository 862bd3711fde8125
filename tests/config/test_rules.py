import pytest

from inboxtui.config import parse_settings
from inboxtui.config.server import ServerSettings
from inboxtui.domain import UsageProblem

GOOD = '[[rules]]\nname = "good"\nquestion = "Q?"\nactions = [{ move = "A" }, "read", { flag = true }]\n'


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("threshold = 80", "threshold"),
        ("threshold = nan", "threshold"),
        ('actions = [{ mve = "A" }]', 'no action "mve"'),
        ('actions = ["move"]', "give the mailbox"),
        ("actions = [{ read = false }]", 'write "read"'),
        ('actions = [{ move = "A", tag = "b" }]', "each action by itself"),
        ('actions = [{ tag = "two words" }]', "one word"),
        ('actions = [{ forward = "a@example.org\\nBcc: b@example.org" }]', "one address"),
        ('actions = ["archive", "delete"]', "only one place"),
        ("min_age_days = 3\nmax_age_days = 2", "swap them"),
        ('headers = { "List Id" = "" }', "no spaces"),
    ],
)
def test_a_bad_rule_is_named_and_the_good_one_stays(line, says):
    settings = parse_settings(f'[[rules]]\nname = "bad"\nquestion = "Q?"\n{line}\n{GOOD}')
    [problem], [rule] = settings.rule_problems, settings.rules
    assert problem.startswith('Rule "bad" is off') and says in problem
    assert (rule.mode, list(map(str, rule.actions))) == ("suggest", ["move to A", "mark read", "flag"])


def test_a_tag_has_only_the_characters_of_an_imap_atom():
    def is_refused(code):
        return parse_settings(GOOD.replace('move = "A"', f'tag = "a\\u{code:04x}b"')).rule_problems

    assert "".join(chr(code) for code in (*range(32, 127), 0xE9, 0x44F) if is_refused(code)) == ' "%()*\\]{éя'


def test_a_rule_that_would_match_everything_is_refused():
    assert "every mail" in parse_settings('[[rules]]\nname = "all"\nactions = ["delete"]').rule_problems[0]


@pytest.mark.parametrize(
    ("base", "prefix"),
    [
        ("http://127.0.0.1:11434", "/v1"),
        ("http://127.0.0.1:11434/v1/", "/v1"),
        ("http://127.0.0.1:11434/v1/chat/completions", "/v1"),
        ("http://127.0.0.1:11434/proxy", "/proxy/v1"),
        ("http://127.0.0.1:11434/v1beta/openai", "/v1beta/openai"),
    ],
)
def test_the_url_is_resolved_however_the_base_is_written(base, prefix):
    assert ServerSettings(url=base).endpoint("models") == f"http://127.0.0.1:11434{prefix}/models"


@pytest.mark.parametrize(
    "url", ["localhost:8080", "ftp://localhost", "http://", "http://a:b", "http://me:pw@localhost"]
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(UsageProblem, match="url") as caught:
        parse_settings(f'[server]\nurl = "{url}"')
    assert "pw" not in str(caught.value)
