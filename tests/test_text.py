import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.text import clean, one_line, plural, words


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("\x1b[31mred\x1b[0m", "red"),
        ("a\x1b]0;title\x07b", "ab"),
        ("a\x9bb\x00c", "abc"),
        ("pay\u202egnp.exe", "paygnp.exe"),
        ("one\r\ntwo\rthree\u2028four", "one\ntwo\nthree\nfour"),
        ("lone \udc80surrogate", "lone surrogate"),
        ("и\u0306", "й"),
        ("👩\u200d💻 [/x]", "👩\u200d💻 [/x]"),
    ],
)
def test_clean_leaves_only_what_can_be_read(raw, shown):
    assert clean(raw) == shown


@given(st.text(st.characters() | st.sampled_from("\x1b[]\x07\x9b\u202e ")), st.integers(2, 50))
def test_one_line_has_no_controls_and_keeps_its_limit(text, limit):
    line = one_line(text, limit)
    assert len(line) <= limit
    assert not [letter for letter in line if unicodedata.category(letter) in ("Cc", "Cs") or letter == "\u202e"]


_ASCII_PIECES = ["\x1b[0m", "\x1b]0;a\x07", "[0m", "\r", "\n", "\t", "\x0c", "\x00", "\x7f", " "]


@given(st.lists(st.characters(codec="ascii") | st.sampled_from(_ASCII_PIECES), max_size=4).map("".join))
def test_ascii_is_cleaned_as_it_is_beside_other_letters(text):
    assert "я" + clean(text) == clean("я" + text)


def test_each_ascii_character_is_cleaned_as_it_is_beside_other_letters():
    assert [code for code in range(128) if "я" + clean(chr(code)) != clean("я" + chr(code))] == []


@pytest.mark.parametrize("joiner", "\u200c\u200d")
def test_a_joiner_stays_only_after_a_script_or_symbol_that_needs_it(joiner):
    assert [before for before in ("", *"a я\u05ff\u1e00\u218f") if joiner in clean(before + joiner)] == []
    assert [before for before in "\u0600ک\u1dff\u2190👩\U0010ffff" if joiner not in clean(before + joiner)] == []


def test_a_long_line_is_cut_at_a_word():
    assert one_line("Send Dana the signed lease", 22) == "Send Dana the signed…"


def test_words_and_plurals():
    assert words("Счёт, No. 12!") == ["счет", "no", "12"]
    assert (plural(1, "mail"), plural(2000, "mail")) == ("1 mail", "2,000 mails")
