import pytest

from inboxtui.domain import Turn
from inboxtui.sources.files import read_text, read_transcript

MEETING = [Turn("Anna Petrova", "I will send the report by 10:30."), Turn("Борис", "Q&A: next week.")]
FORMS = {
    "inline": "Anna Petrova: I will send\nthe report by 10:30.\nБорис: Q&A: next week.",
    "stamped": "[00:01:02] Anna Petrova: I will send the report by 10:30.\n\n00:01:09 Борис: Q&A: next week.",
    "stamp after": "Anna Petrova (00:01): I will send the report by 10:30.\n**Борис:** Q&A: next week.",
    "headings": "Anna Petrova   0:03\nI will send the report by 10:30.\n\n[Борис] 14:02:09\nQ&A: next week.",
    "vtt": "\ufeffWEBVTT\n\nNOTE made by a tool\n\nid-1\n00:01.000 --> 00:02.000 align:start\n"
    "<v Anna Petrova>I will <i>send</i></v>\n\n00:02.000 --> 00:03.000\n<v Anna Petrova>the report by 10:30.\n\n"
    "00:03.000 --> 00:04.000\n<v.loud Борис>Q&amp;A: next week.",
    "srt": "1\r\n00:00:01,000 --> 00:00:02,000\r\nAnna Petrova: I will send\r\n\r\n2\r\n00:00:02,000 --> 00:00:03,000"
    "\r\nthe report by 10:30.\r\n\r\n3\r\n00:00:03,000 --> 00:00:04,000\r\n{\\an8}Борис: Q&A: next week.\r\n",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_turns(text):
    assert read_transcript(text) == MEETING


def test_a_colon_in_a_sentence_names_no_speaker():
    text = "One more thing: I will call. Fine.\n\nAction items: none.\nDeadline: Friday. We meet at 10:30"
    assert [turn.speaker for turn in read_transcript(text)] == [""]


def test_rolling_captions_are_said_once():
    text = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\nI will<00:01.500><c> call</c>\n\n00:02.000 --> 00:03.000\nI will call\nhim"
    )
    assert read_transcript(text) == [Turn("", "I will call him")]


def test_subtitles_are_transcripts_unasked_and_plain_text_only_when_asked():
    assert next(read_text("a", FORMS["srt"])).turns == tuple(MEETING)
    assert next(read_text("a", FORMS["inline"])).turns is None
    assert next(read_text("a", FORMS["inline"], transcript=True)).turns == tuple(MEETING)
    assert next(read_text("a", "WEBVTT\n\n")).turns == ()


def test_a_long_transcript_is_read_to_its_end():
    item = next(read_text("a", "Anna: We talked and talked about it.\n" * 15_000 + "Boris: Bye.", transcript=True))
    assert item.turns[-1] == Turn("Boris", "Bye.")


def test_a_voice_tag_names_anyone_and_a_sound_names_nobody():
    text = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v anna@example.org>Okay: I will.\n\n00:02.000 --> 00:03.000\n[Music] Bye."
    )
    assert read_transcript(text) == [Turn("anna@example.org", "Okay: I will. [Music] Bye.")]
