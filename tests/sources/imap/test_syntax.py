import contextlib
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.sources.base import as_tag
from inboxtui.sources.imap.names import parse_flags, parse_mailbox, readable_name, wire_flag, wire_name
from inboxtui.sources.imap.structure import parse_structure
from inboxtui.sources.imap.syntax import Framer, Garbled, as_time, string, uid_set
from inboxtui.text import clean, one_line

awkward = st.lists(st.sampled_from([*'()"\\{}[]* 1&-\r\n\0é', "NIL", "{3}", "{1}\r\n", "BODY[", "\x1b[2J"])).map(
    "".join
)
texts = awkward | st.text()
values = st.recursive(st.none() | st.binary() | awkward.map(str.encode), st.lists, max_leaves=12)


def written(value):
    if isinstance(value, list):
        return b"(" + b" ".join(map(written, value)) + b")"
    if value is None:
        return b"NIL"
    if value.isascii() and value.decode().isprintable():
        return string(value.decode()).encode()
    return b"{%d}\r\n%s" % (len(value), value)


def framed(data, size=2**20):
    framer = Framer()
    return [response for start in range(0, len(data), size) for response in framer.feed(data[start : start + size])]


@given(st.lists(values, min_size=1, max_size=4), st.integers(1, 40))
def test_any_value_is_read_back_however_the_stream_is_cut(sent, size):
    stream = b"".join(b"* 3 FETCH " + written(value) + b"\r\n" for value in sent)
    assert [(got.number, got.name, got.values()) for got in framed(stream, size)] == [(3, "FETCH", [v]) for v in sent]


@given(texts)
def test_any_text_is_exactly_one_argument(text):
    argument = string(text)
    line = argument.encode() if isinstance(argument, str) else b"{%d}\r\n%s" % (len(argument), argument)
    [response] = framed(b"a LOGIN " + line + b" next\r\n")
    assert response.values() == [text.replace("\0", "").encode(), b"next"]


@given(st.binary() | awkward.map(str.encode))
def test_noise_is_read_or_called_garbled(noise):
    with contextlib.suppress(Garbled):
        for response in framed(b"* LIST " + noise + b"\r\n"):
            mailbox, _ = parse_mailbox(response.values())
            assert clean(mailbox.name) == mailbox.name


@given(values)
def test_any_structure_flags_or_time_can_be_read(value):
    root = parse_structure(value)
    assert root is None or next(root.sections()) == "HEADER"
    assert all(clean(flag) == flag for flag in parse_flags(value))
    assert as_time(value).tzinfo


@given(texts.map(one_line))
def test_names_and_tags_survive_the_wire(text):
    assert readable_name(wire_name(text)) == text
    if text and text.upper() != "NIL":
        [response] = framed(b"* FLAGS (%s)\r\n" % wire_flag(as_tag(text)).encode("ascii"))
        assert parse_flags(response.values()[0]) == {as_tag(text)}


@given(st.sets(st.integers(1, 50)))
def test_a_uid_set_names_exactly_its_uids(uids):
    runs = [run.split(":") for run in uid_set(uids).split(",") if run]
    assert {uid for run in runs for uid in range(int(run[0]), int(run[-1]) + 1)} == uids


def test_a_section_name_is_one_value_and_a_bracket_in_a_mailbox_name_is_not_special():
    [fetch, listed] = framed(b'* 1 FETCH (BODY[HEADER.FIELDS (TO CC)]<0> "x")\r\n* LIST () "/" [Gmail]/Spam\r\n')
    assert fetch.values() == [[b"BODY[HEADER.FIELDS (TO CC)]<0>", b"x"]]
    assert parse_mailbox(listed.values())[0].name == "[Gmail]/Spam"


def test_braces_at_the_end_of_free_text_announce_no_literal():
    assert [response.name for response in framed(b"a NO no mailbox {12}\r\n* 1 EXISTS\r\n")] == ["NO", "EXISTS"]


def test_a_time_keeps_its_zone():
    assert as_time(b" 5-jan-2031 01:30:00 -0330") == datetime(2031, 1, 5, 5, tzinfo=UTC)


@pytest.mark.parametrize("line", [b"* 1 FETCH (BODY[] {99999999999}\r\n", b"* 1 FETCH " + b"(" * 5000 + b"\r\n"])
def test_a_response_past_the_limits_is_refused(line):
    with pytest.raises(Garbled):
        framed(line)[0].values()
