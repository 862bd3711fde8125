import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.extract.sentences import MAX_SENTENCE, split_sentences
from inboxtui.extract.source_sentence import locate


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Haddad is in on Jan. 15 at 5 p.m.", "Bring $84.20!", "Will you?"],
        ["Оплатите 500 руб. до 5 мая 2025 г.", "Адрес: г. Тверь, ул. Лесная, д. 8."],
        ["Bitte bis zum 15. April zahlen.", "Danke."],
        ["Pay by May. 9, 2027.", "We met in May.", "12 people came."],
        ["Оплатите до 5 февр. 2027 года.", "Merci de venir le 5 janv. à midi.", "Am Mi. 3. Okt. um 9 Uhr."],
        ["all set.", "got them.", "send me the money"],
        ["Ask J. Smith about example.org today.", "Well... maybe not."],
    ],
)
def test_sentences_end_at_their_stops_and_not_at_abbreviations(sentences):
    assert texts(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi Anna,\nplease call me.", ["Hi Anna,", "please call me."]),
        (
            "Could you sign the lease that I left on the table and give it to\nDana by Friday?\nThanks",
            ["Could you sign the lease that I left on the table and give it to Dana by Friday?", "Thanks"],
        ),
        ("Amount due\n\n$84.20\n\nDue date:\nApril 15", ["Amount due $84.20", "Due date: April 15"]),
        ("Date: 11 March\nTime: 14:30", ["Date: 11 March", "Time: 14:30"]),
        ("To do:\n- call Dana\n2. pay the rent", ["To do:", "call Dana", "pay the rent"]),
        ("Termin\n\n\n\n15. April, 10 Uhr", ["Termin", "15. April, 10 Uhr"]),
        ("Notice\n----------\nSee you\n* * *", ["Notice", "See you"]),
    ],
)
def test_lines_are_joined_only_where_they_belong_together(text, expected):
    assert texts(text) == expected


@given(st.lists(st.sampled_from(["Pay", "да", "1.", ".", "?", ":", "\n", " ", " | ", "- ", "=====", "word " * 70])))
def test_spans_are_ordered_bounded_and_lose_no_word(parts):
    text = "".join(parts)
    sentences = list(split_sentences(text))
    edges = [edge for sentence in sentences for edge in (sentence.start, sentence.end)]
    assert edges == sorted(edges)
    for sentence in sentences:
        assert sentence.text == " ".join(text[sentence.start : sentence.end].split())
        assert len(sentence.text) <= MAX_SENTENCE
    assert sum(sentence.text.count("word") for sentence in sentences) == text.count("word")


def test_a_wording_is_located_in_its_sentence_whatever_the_endings():
    text = "Добрый день. Просим оплату квитанции до пятницы. Спасибо."
    start, end = locate("Оплатить квитанцию", text)
    assert text[start:end] == "Просим оплату квитанции до пятницы."
    assert locate("Call the plumber", text) is None
    assert locate("", "") is None


def test_a_possessive_can_end_a_sentence():
    assert [each.text for each in split_sentences("We are at Tom's. I will call.")] == [
        "We are at Tom's.",
        "I will call.",
    ]


def test_a_heading_is_not_joined_to_a_line_that_is_much_longer():
    heading = "Spring concert of the junior strings, Friday 12 March 2027"
    request = "Please send the signed slip and the price of two tickets to the office by 1 March."
    assert [each.text for each in split_sentences(f"{heading}\n{request}")] == [heading, request]
