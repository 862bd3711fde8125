import re
from datetime import UTC, datetime, timedelta, timezone
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inboxtui.domain import Address
from inboxtui.mail.headers import parse_addresses, parse_headers, split_fields
from inboxtui.mail.parser import parse_message
from inboxtui.text import clean
from tests.mail.samples import mail


def test_the_usual_headers_are_read():
    headers = parse_headers(mail(References="<a@x>\n <b@x>", In_Reply_To="<b@x> (Anna)", Cc="A@Example.org, b@x.org"))
    assert (headers.subject, headers.message_id) == ("The lease", "<1@example.org>")
    assert headers.sender == Address("Boris Ivanov", "boris@example.org")
    assert headers.date == datetime(2026, 3, 11, 9, 30, tzinfo=timezone(timedelta(hours=1)))
    assert headers.references == ("<a@x>", "<b@x>")
    assert [address.email for address in headers.cc] == ["a@example.org", "b@x.org"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("=?koi8-r?B?896j1A==?=", "Счёт"),
        ("=?utf-8?B?0KHR?=\n =?utf-8?B?h9GR0YI?=", "Счёт"),
        ("Re: =?iso-8859-1?Q?=80_5?= due", "Re: € 5 due"),
        ("=?no-such?Q?caf=E9?=", "café"),
        ("=?utf-8?Q?a=0D=0A=1B[31mb=E2=80=AE?=", "a b"),
        ("Счёт", "Счёт"),
        ("=?iso-8859-1?Q?Frösche?= und Kröten", "Frösche und Kröten"),
        ("Расход =?utf-8*ru?Q?за_май?=", "Расход за май"),
        ("=?utf-8?B?a?=", "=?utf-8?B?a?="),
    ],
)
def test_subjects_are_decoded_and_cleaned(written, read):
    assert parse_headers(mail(Subject=written)).subject == read


def test_raw_eight_bit_headers_are_in_the_charset_of_the_body():
    raw = "Subject: СЧЁТ\nContent-Type: text/plain; charset=windows-1251\n\n".encode("cp1251")
    assert parse_headers(raw).subject == "СЧЁТ"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (".Bob <a@b.c>", [(".Bob", "a@b.c")]),
        ('Doe, Jane <j@x.org>, "A, B" <a@x.org>', [("Doe, Jane", "j@x.org"), ("A, B", "a@x.org")]),
        ("c@x.org (Cee); Dee [mailto:d@x.org]", [("Cee", "c@x.org"), ("Dee", "d@x.org")]),
        ("Team: a@x.org, b@x.org;", [("", "a@x.org"), ("", "b@x.org")]),
        ('"bank@example.com" <thief@x.org>', [("bank@example.com", "thief@x.org")]),
        ('"Bob <b@x.org>', [("Bob", "b@x.org")]),
        ("Лавка «Слон» <a@x.org>, 'Bob' <b@x.org>", [("Лавка «Слон»", "a@x.org"), ("Bob", "b@x.org")]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_address_lists(written, read):
    assert [(each.name, each.email) for each in parse_addresses(written)] == read


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("11 Mar 2026 09:30 -0000", datetime(2026, 3, 11, 9, 30, tzinfo=UTC)),
        ("2026-03-11T09:30:00Z", datetime(2026, 3, 11, 9, 30, tzinfo=UTC)),
        ("31 Feb 2026 09:30 +0100", None),
        ("11 Mar 2026 09:30 +9999", None),
        ("soon", None),
    ],
)
def test_a_date_has_a_zone_or_is_absent(written, read):
    assert parse_headers(mail(Date=written)).date == read


_NAMES = st.sampled_from([b"From", b"Subject", b"Date", b"Message-ID", b"To", b"Content-Type", b"X-Other"])
_PIECES = [b"=?utf-8?B?", b"=?x?q?", b"?=", b"<", b">", b"@", b'"', b"(", b"\\", b"a", b"\xe9", b"\x1b", b"\n ", b";"]
_VALUES = st.lists(st.sampled_from(_PIECES), max_size=10).map(b"".join)


@given(st.lists(st.tuples(_NAMES, _VALUES), min_size=1, max_size=6), st.binary(max_size=40))
def test_headers_are_the_same_alone_or_with_the_body_and_with_either_line_end(fields, body):
    block = b"".join(name + b": " + value + b"\n" for name, value in fields)
    headers = parse_headers(block + b"\n")
    assert parse_headers(block) == headers
    assert parse_headers(block.replace(b"\n", b"\r\n") + b"\r\n" + body) == headers
    assert parse_message(block + b"\n" + body).headers == headers
    assert all(clean(text) == text for text in (headers.subject, str(headers.sender), *dict(headers.fields).values()))


@pytest.mark.parametrize(
    "raw",
    [
        b"From: a@x.org\nleft by a broken filter\nSubject : Lease\n\nSign it.",
        b"From a@x.org Wed Mar 11 09:30:00 2026\r\nFrom: a@x.org\r\nSubject:\r\n Lease\r\n\r\nSign it.",
        b"From: a@x.org\nSubject: Lease\nSign it.",
    ],
)
def test_a_stray_line_or_a_missing_blank_one_loses_neither_headers_nor_text(raw):
    message = parse_message(raw)
    assert (message.headers.sender.email, message.headers.subject, message.text) == ("a@x.org", "Lease", "Sign it.")


_USUAL_LINES = [b"From: a@x.org", b"Subject: Le\rase", b"Odd-Name:", b" folded", b"\tTo : b", b"n" * 100 + b": v"]
_ODD_LINES = [
    b"To : b",
    b"Cc\t: c",
    b"stray",
    b"two words: v",
    b": v",
    b"\xe9: v",
    b"\rTo: b",
    b"n" * 101 + b": v",
    b"",
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(_USUAL_LINES * 3 + _ODD_LINES), max_size=5),
    st.sampled_from([b"\n", b"\r\n"]),
    st.sampled_from([[], [b""], [b"", b"Sign it."]]),
)
def test_a_block_that_is_not_mended_needed_no_mending(lines, line_end, rest):
    raw = line_end.join([b"Date: today", *lines, *rest])
    with patch("inboxtui.mail.headers._ODD_LINE", re.compile(b"")):
        mended = split_fields(raw, 0, len(raw))
    assert split_fields(raw, 0, len(raw)) == mended


def test_an_indented_first_line_is_text():
    assert "Sign it" in parse_message(b"  Sign it: today\n\nThanks").text
