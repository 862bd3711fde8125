import base64
import subprocess
import sys

import pytest

from inboxtui.domain import Attachment
from inboxtui.mail import limits
from inboxtui.mail.limits import Unreadable
from inboxtui.mail.parser import attachment_bytes, parse_message
from tests.mail.samples import attached, mail, multipart, part, pdf, signed, winmail

HTML = "text/html"


@pytest.mark.parametrize(
    ("text", "written_in", "label"),
    [
        ("€ 5 – due", "cp1252", "iso-8859-1"),
        ("喆镕", "gbk", "gb2312"),
        ("①番 髙橋", "cp932", "shift_jis"),
        ("請求書ｶﾅ", "iso2022_jp_ext", "iso-2022-jp"),
        ("똠방", "cp949", "euc-kr"),
        ("Sign it", "utf-16-le", "utf-16le"),
        ("Счёт", "utf-7", "utf-7"),
        ("ภาษา", "cp874", "windows-874"),
        ("שלום", "iso8859-8", "iso-8859-8-i"),
        ("Оплатите счёт до марта", "koi8-r", "unknown-8bit"),
        ("Оплатите счёт до марта", "cp1251", "utf-8"),
        ("Παρακαλώ πληρώστε τον λογαριασμό", "cp1253", ""),
        ("Lütfen faturayı Şubat başına kadar ödeyiniz", "cp1254", ""),
        ("Grüße", "utf-8", "us-ascii"),
        ("Grüße", "utf-8", "iso-8859-1"),
        ("a-b", "ascii", "punycode"),
        ("ab", "ascii", "hex"),
    ],
)
def test_charsets_are_read_as_they_were_meant(text, written_in, label):
    assert parse_message(mail(text.encode(written_in), Content_Type=f"text/plain; charset={label}")).text == text


def test_transfer_encodings_survive_damage():
    assert parse_message(mail("UGF5IG\n5vdw\n", Content_Transfer_Encoding="BASE64")).text == "Pay now"
    assert (
        parse_message(mail("caf=C3=A9 =\nnow = 5", Content_Transfer_Encoding="quoted-printable")).text == "café now = 5"
    )


def test_flowed_lines_are_joined():
    raw = mail("Please sign \nit.\n> Old \n> text\n-- \nBoris", Content_Type="text/plain; format=flowed")
    assert parse_message(raw).text == "Please sign it.\n> Old text\n-- \nBoris"


@pytest.mark.parametrize(
    ("plain", "html", "own_text"),
    [
        ("", "<p>Pay it.", "Pay it."),
        ("Open this in a browser.", "<p>Pay it.", "Pay it."),
        ("Pay it.", "<img src=x>", "Pay it."),
        ("Pay it.", "<p>Sent with Mailer. Privacy policy", "Pay it.\n\nSent with Mailer. Privacy policy"),
        ("*Pay* it today <https://example.org/a/b/c>", "<p>Pay it today", "Pay it today"),
        ("Yes.\n\nOn 9 Mar 2026, Anna wrote:\n> Coming?", "<p>Yes.<p class=odd>Coming?", "Yes."),
    ],
)
def test_the_better_alternative_is_read(plain, html, own_text):
    assert parse_message(multipart("alternative", part(plain), part(html, Content_Type=HTML))).own_text == own_text


def test_attachments_are_listed_and_not_read():
    name = "attachment; filename*0*=utf-8''%D0%A1%D1%87; filename*1*=%D1%91%D1%82.txt"
    message = parse_message(
        multipart(
            "mixed",
            part("Before."),
            part(base64.encodebytes(b"secret"), Content_Disposition=name, Content_Transfer_Encoding="base64"),
            part("", Content_Type='image/png; name="a.png"', X_Omitted_Size=900),
            part("BEGIN:VCALENDAR", Content_Type="text/calendar"),
            part("After."),
        )
    )
    assert message.text == "Before.\n\nAfter."
    assert message.attachments == (Attachment("Счёт.txt", "text/plain", 6), Attachment("a.png", "image/png", 900))
    assert message.calendars == ("BEGIN:VCALENDAR",)


def test_an_attached_mail_is_a_forward_but_not_in_a_reply():
    parts = part("See this.\n-- \nBoris"), part(mail("Sign it."), Content_Type="message/rfc822")
    assert parse_message(multipart("mixed", *parts)).own_text == "See this.\n\nSign it."
    assert parse_message(multipart("mixed", *parts, Subject="Re: Lease")).own_text == "See this."


def test_a_multipart_that_is_cut_short_or_names_no_boundary_is_still_read():
    body = "--b\nContent-Type: text/plain\n\nSign it."
    for content_type in ("multipart/mixed; boundary=b", "multipart/mixed;"):
        assert parse_message(mail(body, Content_Type=content_type)).text == "Sign it."


def test_links_are_listed_and_their_targets_leave_the_text():
    message = parse_message(mail("Pay here<https://example.org/pay> (or https://example.org/b)."))
    assert message.text == "Pay here (or https://example.org/b)."
    assert [link.url for link in message.links] == ["https://example.org/pay", "https://example.org/b"]


def test_an_inline_signature_is_unwrapped():
    body = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nSign it.\n-----BEGIN PGP SIGNATURE-----\nabc\n"
    assert parse_message(mail(body + "-----END PGP SIGNATURE-----")).text == "Sign it."


@pytest.mark.parametrize(
    "raw",
    [
        multipart("encrypted", part("Version: 1")),
        mail("MIAG", Content_Type="application/pkcs7-mime; smime-type=enveloped-data"),
        mail("-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----"),
    ],
)
def test_encrypted_mail_is_refused(raw):
    with pytest.raises(Unreadable, match="encrypted"):
        parse_message(raw)


@pytest.mark.parametrize(
    "name",
    ["ATT00001.txt", "ATT00002.htm", "ATT00003..txt", "Untitled attachment 00031.txt", "Unbenannte Anlage 00012.txt"],
)
def test_text_that_exchange_made_into_a_file_is_the_mails_own(name):
    message = parse_message(multipart("mixed", part("See:"), attached("a.png", b"x"), attached(name, b"Sign it.")))
    assert (message.own_text, len(message.attachments)) == ("See:\n\nSign it.", 1)


@pytest.mark.parametrize("kind", ["application/pkcs7-mime", "application/x-pkcs7-mime; name=smime.p7m"])
def test_a_mail_inside_its_signature_is_read(kind):
    inner = multipart("mixed", part("Sign it."), attached("a.png", b"picture"), build=part)
    raw = mail(base64.encodebytes(signed(inner)), Content_Type=kind, Content_Transfer_Encoding="base64")
    assert (parse_message(raw).own_text, attachment_bytes(raw, 0)) == ("Sign it.", b"picture")


def test_an_encrypted_attachment_leaves_the_rest_readable():
    sealed = part(mail("MIAG", Content_Type="application/pkcs7-mime"), Content_Type="message/rfc822")
    message = parse_message(multipart("mixed", part("Pay it."), attached("bill.xml.p7m", b"MIAG"), sealed))
    assert message.own_text == "Pay it."
    assert "encrypted" in message.unread[0]


@pytest.mark.parametrize("plain", ["", "Sign the lease."])
def test_winmail_dat_gives_its_text_once_and_its_files(plain):
    packed = winmail(
        rb"{\rtf1\ansi Sign the \b lease\b0 .\par}", "bill.pdf", pdf("Pay the bill for the spring term now")
    )
    message = parse_message(multipart("mixed", part(plain), attached("winmail.dat", packed)), documents=True)
    assert message.own_text == "Sign the lease."
    assert [(each.name, each.text) for each in message.documents] == [
        ("bill.pdf", "Pay the bill for the spring term now")
    ]


def test_a_damaged_winmail_dat_is_reported():
    message = parse_message(multipart("mixed", part("Hello"), attached("winmail.dat", b"broken")))
    assert (message.text, "winmail.dat was not read" in message.unread[0]) == ("Hello", True)


@pytest.mark.parametrize("name", ["visit.vcs", "visit.txt", "visit"])
def test_a_calendar_file_is_one_whatever_its_label_and_is_unfolded_as_bytes(name):
    source = "BEGIN:VCALENDAR\r\nSUMMARY:Müll".encode()
    message = parse_message(multipart("mixed", attached(name, source.replace(b"\xbc", b"\r\n \xbc"))))
    assert message.calendars == (source.decode(),)


def test_a_calendar_that_is_too_large_to_read_says_so():
    source = b"BEGIN:VCALENDAR\r\n" + b"SUMMARY:Bins\r\n" * 100_000
    message = parse_message(multipart("mixed", attached("bins.ics", source)))
    assert message.unread == ("A calendar file in this mail is too large, so it was not read.",)


def test_an_invitation_that_microsoft_sent_as_a_link_says_how_to_get_real_ones():
    message = parse_message(mail("https://outlook.office365.com/owa/example.org/?itemid=AA&path=/calendar/item"))
    assert "iCalendar format" in message.unread[0]


def test_mail_at_the_limits_is_read():
    assert parse_message(multipart("mixed", *[part("a")] * (limits.MAX_PARTS - 1))).text.count("a") == 999
    nested = b"Content-Type: message/rfc822\n\n" * limits.MAX_NESTING + b"\nSign it."
    assert parse_message(nested).own_text == "Sign it."
    assert parse_message(mail("<div>" * (limits.MAX_HTML_NESTING - 5) + "a", Content_Type=HTML)).text == "a"
    assert len(parse_message(mail("a" * 2 * limits.MAX_TEXT)).text) == limits.MAX_TEXT


_PAST_THE_LIMITS = r"""
import resource
resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from inboxtui.mail.limits import MAX_MESSAGE_BYTES, Unreadable
from inboxtui.mail.parser import parse_message

for top, unit in [
    (b"x" * 10_001, b"a"),
    (b"Content-Type: multipart/mixed; boundary=b\n\n", b"--b\n\n"),
    (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\n" * 1001, b"a" * 76 + b"\n"),
    (b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(40)), b"a" * 76 + b"\n"),
    (b"", b"To: a@example.org\n"),
    (b"Content-Type: text/html\n\n", b"<div>"),
]:
    try:
        parse_message(top + unit * ((MAX_MESSAGE_BYTES - 10_000) // len(unit)))
    except Unreadable as refusal:
        print(refusal)
"""


def test_mail_past_a_limit_is_refused_under_a_memory_cap():
    said = subprocess.run([sys.executable, "-c", _PAST_THE_LIMITS], capture_output=True, text=True, check=True).stdout
    causes = [
        "larger than 50 MB",
        "2,000,000 lines",
        "1,000 parts",
        "more than 30 deep",
        "headers are over",
        "HTML nests",
    ]
    assert all(cause in line for cause, line in zip(causes, said.splitlines(), strict=True))


@pytest.mark.parametrize(
    ("unit", "count", "content_type"),
    [
        ("Sign it. ", limits.MAX_TEXT // 9, "text/plain"),
        ("Sign it. \n", limits.MAX_TEXT // 11, "text/plain; format=flowed"),
        ("Sign it. ", limits.MAX_TEXT // 9, HTML),
        ("a<br>", limits.MAX_HTML_TAGS, HTML),
    ],
)
def test_a_mail_that_was_cut_says_so(unit, count, content_type):
    whole, cut = (parse_message(mail(unit * times, Content_Type=content_type)) for times in (count - 9, count * 2))
    assert (whole.unread, cut.unread) == ((), (limits.CUT,))


EVENT = "BEGIN:VEVENT\nDTSTART:20260320T100000Z\nEND:VEVENT\n"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (EVENT * 101 + "END:VCALENDAR", "first 100"),
        (EVENT + "BEGIN:VEVENT\nDTST", "cut short"),
        (EVENT.replace("20260320", "soon") + "END:VCALENDAR", "file in this mail is damaged"),
        ("BEGIN:VEVENT\nSUMMARY:Choir\nEND:VCALENDAR", "file in this mail is damaged"),
        ("\x01\x02 no calendar", "file in this mail is damaged"),
        (EVENT + "BEGIN:VEVENT\nSUMMARY:Choir\nEND:VEVENT\nEND:VCALENDAR", "An entry"),
        (EVENT.replace("END:", "RRULE:FREQ=HOURLY\nEND:") + "END:VCALENDAR", "only its first meeting"),
        (EVENT.replace("END:", "RRULE:every week\nEND:") + "END:VCALENDAR", "only its first meeting"),
    ],
)
def test_a_calendar_that_is_not_read_whole_is_mentioned(content, said):
    (sentence,) = parse_message(mail("BEGIN:VCALENDAR\n" + content, Content_Type="text/calendar")).unread
    assert said in sentence


@pytest.mark.parametrize("content", ["", EVENT, "METHOD:CANCEL\nBEGIN:VEVENT\nUID:a\nEND:VEVENT\n"])
def test_a_sound_calendar_is_not_mentioned(content):
    assert not parse_message(mail(f"BEGIN:VCALENDAR\n{content}END:VCALENDAR", Content_Type="text/calendar")).unread


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("Your order\n--\nSign it before we leave on 12 May.\n--\nThanks", "plain"),
        ("Sign it on ~~5 May~~ 12 May.", "plain"),
        ("Sign it on 12 May.", "enriched"),
    ],
)
def test_the_day_that_a_person_would_read_is_in_the_text(body, kind):
    assert "on 12 May." in parse_message(mail(body, Content_Type=f"text/{kind}")).own_text


@pytest.mark.parametrize(
    ("plain", "page"),
    [
        ("Sign the lease by Friday.", "This message is confidential and may be privileged. " * 30),
        ("View this in your browser: https://example.org/a\n\nSign the lease by Friday.", "Unsubscribe"),
    ],
)
def test_a_real_plain_part_is_read_beside_a_page_that_is_only_a_footer(plain, page):
    raw = multipart("alternative", part(plain), part(f"<p>{page}</p>", Content_Type="text/html"))
    assert "Sign the lease by Friday." in parse_message(raw).own_text
