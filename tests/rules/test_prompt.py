from hypothesis import given
from hypothesis import strategies as st

from inboxtui.config import RuleDefaults
from inboxtui.domain import Address, Attachment, Headers, Message
from inboxtui.rules.prompt import make_prompt

MESSAGE = Message(
    Headers("Sale", Address("Shop", "news@example.org")),
    text="Big sale\n\n> quoted",
    own_text="Big   sale\n\n==========\nSee https://www.example.org/a?token=123 now",
    html="<h1>Big sale</h1><p><b>now</b></p>",
    attachments=(Attachment("prices.pdf", "application/pdf", 9),),
)


def test_the_prompt_is_lean_and_names_no_attachment_by_default():
    text = make_prompt(MESSAGE, RuleDefaults()).text
    assert text == "From: Shop <news@example.org>\nSubject: Sale\n\nBig sale\nSee example.org now"


def test_markdown_and_attachment_names_are_given_when_asked_for():
    text = make_prompt(MESSAGE, RuleDefaults(html="markdown", attachment_names=True)).text
    assert text.endswith("Attachments: prices.pdf\n\n# Big sale\n**now**")


def test_a_post_to_a_list_is_told_from_a_newsletter():
    def traits(*fields):
        return make_prompt(Message(Headers(fields=fields), "News. Отписаться", "News."), RuleDefaults()).traits[:2]

    assert traits(("list-id", "<news.example.org>")) == (False, True)
    assert traits(("x-beenthere", "choir@example.org")) == (True, False)


@given(st.text(), st.integers(1, 300))
def test_the_body_keeps_to_the_limit(text, times):
    prompt = make_prompt(Message(Headers(), own_text=text * times), RuleDefaults(input_limit=100))
    assert len(prompt.text.strip()) <= 101
