import base64
import io
import os
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.mail.limits import MAX_MESSAGE_BYTES
from inboxtui.sources.files import in_date_order, mbox, read_again, read_paths, read_text
from inboxtui.sources.files.saved_pages import parse_printed_date
from tests.mail.samples import mail, multipart, part

BODY = "Анна, оплатите счёт до 15 марта."
EML = mail(BODY, Subject="Счёт", Date="Wed, 11 Mar 2026 09:30:00 +0000", Content_Type="text/plain; charset=utf-8")
SEPARATOR = b"From boris@example.org Wed Mar 11 09:30:00 2026\n"
PRINTED = {"From": "Boris <boris@example.org>", "Sent": "Wednesday, March 11, 2026 9:30 AM", "Subject": "Счёт"}
ROWS = "".join(f"<tr><td><b>{label}:</b><td>{value.replace('<', '&lt;')}" for label, value in PRINTED.items())
OUTLOOK_PAGE = f"<html><body><h3>Anna Petrova</h3><hr><table>{ROWS}</table><p>{BODY}</p></body></html>"
SAVED = {
    "eml": EML.decode(),
    "emlx": f'{len(EML)}   \n{EML.decode()}<?xml version="1.0"?>\n<plist><dict/></plist>\n',
    "mbox": (SEPARATOR + EML).decode(),
    "text": "".join(f"{label}:\t{value}\n" for label, value in PRINTED.items()) + f"\n{BODY}\n",
    "russian text": f"От: boris@example.org\nОтправлено: 11 марта 2026 г. 9:30\nТема: Счёт\n\n{BODY}",
    "outlook page": OUTLOOK_PAGE,
    "gmail page": "<html><title>Gmail - Счёт</title><p>Anna &lt;anna@example.org&gt;<hr><b>Счёт</b><br>1 message<hr>"
    "<table><tr><td>Boris &lt;boris@example.org&gt;<td>Wed, Mar 11, 2026 at 9:30 AM"
    f"<tr><td>To: anna@example.org<tr><td>{BODY}</table>",
    "mhtml": multipart(
        "related",
        part(base64.encodebytes(OUTLOOK_PAGE.encode()), Content_Type="text/html", Content_Transfer_Encoding="base64"),
        part("<p>An advert.", Content_Type="text/html", Content_Location="https://example.org/frame"),
        build=part,
        From="<Saved by Blink>",
        Subject="Mail",
        Date="Fri, 1 May 2026 12:00:00 +0000",
    ).decode(),
}


def read(tmp_path, raw, name="a"):
    (tmp_path / name).write_bytes(raw)
    return list(read_paths([tmp_path / name]))


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_every_format_reads_alike_however_it_was_saved(tmp_path, text):
    for charset, line_end in [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1251", "\r")]:
        (item,) = read(tmp_path, text.replace("\n", line_end).encode(charset), 'it\'s "a" mail.PDF')
        headers = item.message.headers
        assert (headers.subject, headers.sender.email, item.message.own_text) == ("Счёт", "boris@example.org", BODY)
        assert headers.date == datetime(2026, 3, 11, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize("text", ["Please pay £40.", "Réunion à côté de l'hôtel dès demain", "Note: Grüße\nTo: do"])
def test_plain_text_is_taken_whole(tmp_path, text):
    for charset in ("utf-8", "cp1252", "utf-16-le"):
        (item,) = read(tmp_path, text.encode(charset))
        assert (item.message.headers.subject, item.message.text) == ("", text)


def test_a_picture_in_a_page_does_not_count_as_its_text(tmp_path):
    (item,) = read(tmp_path, b'<p><img src="data:image/png;base64,' + b"A" * 5_000_000 + b'">Sign it.')
    assert item.message.text == "Sign it."


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("Mittwoch, 11. März 2026 21:30 MEZ", "2026-03-11T21:30:00+01:00"),
        ("mar. 2 juin 2026 à 09:30", "2026-06-02T09:30:00"),
        ("miércoles, 11 de marzo de 2026 9:30 p. m.", "2026-03-11T21:30:00"),
        ("March 11, 2026 at 12:05:09 AM GMT-5", "2026-03-11T00:05:09-05:00"),
        ("03.04.2026, 10:00", "2026-04-03T10:00:00"),
        ("4. Mai 2026 um 14:25:08 OESZ", "2026-05-04T14:25:08"),
        ("mercoledì 11 marzo 2026 09:30", "2026-03-11T09:30:00"),
        ("3/14/26", "2026-03-14T00:00:00"),
        ("03/04/2026 10:00", None),
        ("yesterday", None),
    ],
)
def test_printed_dates(printed, meant):
    assert parse_printed_date(printed) == (meant and datetime.fromisoformat(meant))


def test_bad_files_are_refused_by_cause_and_the_batch_goes_on(tmp_path):
    folder = tmp_path / "saved"
    folder.mkdir()
    files = {"a": b"%PDF-1.7", "b": bytes(range(256)) * 9, "c": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1 cut", "e": EML}
    for name, raw in files.items():
        (folder / name).write_bytes(raw)
    with (folder / "d").open("wb") as large:
        large.write(EML + b" " * 5_000)
        large.truncate(MAX_MESSAGE_BYTES + 1)
    missing, *refused, good = read_paths([tmp_path / "none", folder])
    assert "no such file" in missing.problem
    causes = ["damaged", "binary", "damaged Outlook", "larger than 50 MB"]
    assert all(cause in item.problem for cause, item in zip(causes, refused, strict=True))
    assert good.message.own_text == BODY


def test_of_a_folder_only_the_mail_is_read(tmp_path):
    folder = tmp_path / "saved"
    wanted = ["a.html", "Mail/.Sent/cur/3", "Mail/cur/1:2,S", "Mail/new/2"]
    for name in [*wanted, ".DS_Store", "a_files/x.js", "Mail/tmp/4", "Mail/dovecot-uidlist", "Mail/.Sent/new/.keep"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(EML)
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to(folder)
    assert [os.path.relpath(item.path, folder) for item in read_paths([folder])] == wanted


def test_an_mbox_is_split_only_at_real_separators_and_each_mail_is_found_again(tmp_path):
    bodies = ["Hi\n\nFrom now on, pay by card.\nNote: 10:00", ">From 9:00 we meet.", "-----BEGIN PGP MESSAGE-----", "c"]
    items = read(tmp_path, b"".join(SEPARATOR + mail(body) + b"\n\n" for body in bodies))
    assert [item.message.text for item in items] == [bodies[0], "From 9:00 we meet.", "", "c"]
    assert items[2].label.endswith("a #3") and "encrypted" in items[2].problem
    assert read_again(items[3].path, items[3].offset).message == items[3].message


@given(st.lists(st.integers(0, 1500), min_size=1, max_size=5), st.integers(1, 700))
def test_an_mbox_splits_alike_in_chunks_of_any_size_and_skips_a_mail_past_the_limit(lengths, chunk):
    mails = [SEPARATOR + mail("x" * length) + b"\n" for length in lengths]
    stream = io.BytesIO(b"".join(mails))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mbox, "_CHUNK", chunk)
        patch.setattr(mbox, "MAX_MESSAGE_BYTES", 900)
        entries = list(mbox.split_mbox(stream.read(100), stream))
    assert [(entry.size, entry.raw) for entry in entries] == [(len(m), m if len(m) <= 900 else b"") for m in mails]


def test_an_mbox_on_standard_input_is_not_read_ahead(monkeypatch):
    stream = io.BytesIO((SEPARATOR + EML + b"\n") * 10_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    first = next(read_paths(["-"]))
    assert (first.name, first.on_disk, first.message.own_text) == ("stdin", False, BODY)
    assert stream.tell() < 500_000


def test_empty_input_is_no_error():
    (item,) = read_text("pasted", " \n")
    assert (item.problem, item.message.text) == ("", "")


def test_a_page_is_read_in_the_charset_that_it_names(tmp_path):
    for charset in ("windows-1250", "utf-16"):
        (item,) = read(tmp_path, f'<meta charset="{charset}"><p>Proszę zapłacić'.encode(charset))
        assert item.message.text == "Proszę zapłacić"


def test_a_batch_is_taken_oldest_first_across_files_and_within_an_mbox(tmp_path):
    def of(day):
        return mail("Text", Subject=str(day), Date=f"{day} Mar 2026 09:30:00 +0000")

    (tmp_path / "a.txt").write_text("Call the plumber about the sink.")
    (tmp_path / "b.mbox").write_bytes(b"\n\n".join(SEPARATOR + of(day) for day in (14, 11)))
    (tmp_path / "c.eml").write_bytes(of(12))
    paths = [str(tmp_path), str(tmp_path / "missing.eml")]
    items = [item for read in in_date_order(paths) for item in read()]
    assert [item.name for item in items] == ["b.mbox", "c.eml", "b.mbox", "a.txt", "missing.eml"]
    assert [item.message.headers.subject for item in items[:3]] == ["11", "12", "14"]
    assert sorted(items, key=lambda item: (item.name, item.number)) == list(read_paths(paths))
