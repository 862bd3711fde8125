import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.domain import Address, Headers
from inboxtui.mail.html import html_body
from inboxtui.mail.parser import compose
from inboxtui.mail.plain import plain_body

OUTLOOK = "From: Anna <anna@example.org>\nSent: Monday, March 9, 2026 10:00 AM\nTo: Boris\nSubject: Lease\n\n"
ATTRIBUTIONS = [
    "On Mon, Mar 9, 2026 at 10:00 AM Anna <anna@example.org> wrote:",
    "On Mon, Mar 9, 2026 at 10:00 AM Anna Petrova <\nanna@example.org> wrote:",
    "пн, 9 мар. 2026 г. в 10:00, Анна <anna@example.org>:",
    '09.03.2026, 10:00, "Анна" <anna@example.org>:',
    "9 марта 2026 г., в 10:00, Анна написал(а):",
    "Am 09.03.26 um 10:00 schrieb Anna Petrova:",
    "El lun, 9 mar 2026 a las 10:00, Anna (<anna@example.org>) escribió:",
    "Le 9 mars 2026 à 10:00, Anna <anna@example.org> a écrit :",
    "Il giorno lun 9 mar 2026 alle ore 10:00 Anna <anna@example.org> ha\nscritto:",
    "9 бер. 2026 р., о 10:00 Ганна пише:",
    "Anna wrote:",
    "On 9 March 2026 at 10:00:02, Anna (anna@example.org) noted:",
]
HEADER_BLOCKS = [
    OUTLOOK,
    "-----Original Message-----\n" + OUTLOOK,
    "________________________________\nОт: Анна\nОтправлено: 9 марта 2026 г. 10:00\nКому: Борис\nТема: Договор\n\n",
    "*Von:* Anna\n*Gesendet:* Montag, 9. März 2026 10:00\n*An:* Boris;\nClara\n*Betreff:* Miete\n\n",
    "Da: Anna\nInviato: lunedì 9 marzo 2026 10:00\nA: Boris\nOggetto: Affitto\n\n",
    "Від: Ганна\nНадіслано: 9 березня 2026 р. 10:00\nКому: Борис\nТема: Договір\n\n",
    "De : Anna\nEnvoyé : lundi 9 mars 2026 10:00\nÀ : Boris\nObjet : Bail\n\n",
    "De: Anna\nEnviado el: lunes, 9 de marzo de 2026 10:00\nPara: Boris\nAsunto: Contrato\n\n",
]


def own(text, subject="Re: Lease"):
    return compose(Headers(subject), [plain_body(text)]).own_text


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_a_quote_goes_with_its_attribution(attribution):
    assert own(f"On 12 March I am free.\n\n{attribution}\n\n> Can you come?\n>\n> > Older") == "On 12 March I am free."


@pytest.mark.parametrize("block", HEADER_BLOCKS)
def test_what_follows_printed_headers_is_history_in_a_reply_and_content_in_a_forward(block):
    text = f"See below.\n\n{block}Sign it."
    assert own(text) == "See below."
    assert own(text, "FW: Lease") == "See below.\n\nSign it."


def test_answers_between_quotes_stay():
    text = f"{ATTRIBUTIONS[0]}\n> Monday?\nNo.\n> Friday?\n\nYes, bring the keys.\n\n> Bye"
    assert own(text) == "No.\n\nYes, bring the keys."


def test_a_forward_loses_its_own_history_and_both_signatures():
    text = "For you.\n\n-- \nBoris\n\nBegin forwarded message:\n\n> From: a@example.org\n> Subject: Re: Lease\n>\n"
    text += f"> Sign it.\n>\n> Regards,\n> Clara\n>\n> {ATTRIBUTIONS[0]}\n>> Old request"
    assert own(text, "Fwd: Lease") == "For you.\n\nSign it."


def test_a_forward_inside_the_history_is_history():
    assert own(f"Fine.\n\n{ATTRIBUTIONS[0]}\n> ---- Forwarded message ----\n> Sign it.") == "Fine."


def test_an_older_mail_with_nothing_added_is_a_forward_unless_it_is_answered():
    text = f"Sent from my iPhone\n\n{ATTRIBUTIONS[0]}\n> Sign it."
    assert (own(text, "Lease"), own(text)) == ("Sign it.", "")


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nBoris\nPlease consider the environment before printing.",
        "Best regards,\nBoris Ivanov\nHead of Leasing\n+1 555 0100",
        "С уважением,\nБорис",
        "Mit freundlichen Grüßen\nBoris",
        "Cordiali saluti,\nBoris",
        "З повагою,\nБорис",
        "Надіслано з iPhone",
        "Sent from my iPhone",
        "Get Outlook for iOS<https://example.org>",
        "Von meinem iPhone gesendet",
        "Отправлено из мобильной Почты Mail.ru",
        "_____\nTenants mailing list\nhttps://example.org/listinfo/tenants",
        "This message is confidential and intended solely for the addressee. If you have received this message in "
        "error, please notify the sender and delete it.",
    ],
)
def test_signatures_go(signature):
    assert own(f"Hi,\n\nSign it.\n\n{signature}") == "Hi,\n\nSign it."


def test_a_postscript_stays():
    assert own("Sign it.\n\nCheers,\nBoris\n\nP.S. Bring the keys.") == "Sign it.\n\nP.S. Bring the keys."


@pytest.mark.parametrize(
    "text",
    [
        "Thanks!",
        "Hi,\nThanks!\nCall me\nBoris",
        "We got your order.\nThank you\nExample Power\nAmount: $84.20",
        "Your ticket:\nFrom: Berlin\nTo: Paris\nDate: 12 March 2026\nBe there early.",
        "Issue 7 changed.\n\nOn 9 March 2026 at 10:00, Anna wrote:\nPlease review it.",
        "Hi,\n--\nPlease sign the lease this week.\nThen send it back to the office.",
        "Hallo,\nMit der Mail erhalten Sie die Rechnung.",
        "Get mail delivered to your new address",
        "Your booking\n-- \nRoom | Total\nSuite | €240",
        "It is booked.\n\nKind regards,\nElm Clinic\nAppointment: 4 March 2027",
        "Sign it.\n\nThanks,\nBoris\nAnd the keys?",
        "NOTICE\n\nFrom: Facilities\nTo: Tenants\nSubject: Bins\n\nMove your bin.",
        "New ticket\n\nFrom: Ann <ann@example.org>\nDate: 3 May 2026\n\nThe lift is stuck.",
    ],
)
def test_text_that_only_resembles_history_or_a_signature_stays(text):
    assert own(text, "Notice").split("\n")[-1] == text.split("\n")[-1]


def test_quote_marks_are_layout_in_a_mail_that_answers_nothing():
    text = "Remember:\n\n> Bring the keys."
    assert (own(text, "Lease"), own(text)) == ("Remember:\n\nBring the keys.", "Remember:")


def test_a_recipients_own_mail_is_history_under_any_subject():
    headers = Headers("Keys", to=(Address("", "anna@example.org"),))
    assert compose(headers, [plain_body(f"Done.\n\n{OUTLOOK}Sign it.")]).own_text == "Done."


def test_the_overflow_of_a_quoted_line_is_quoted_and_an_answer_under_one_is_not():
    long = "> The agency rang twice this morning about the missing papers, so could you"
    assert own(f"Done.\n\n{long}\nsend them today?\n\n> Anna") == "Done."
    assert own(f"{long}\nKopien schicken?\n> Anna\n\nDone.") == "Done."
    assert own(f"{long} send them?\nyes, tomorrow\n> Anna") == "yes, tomorrow"
    assert own(f"Done.\n\n{long}\nI mean it, send them.") == "Done."
    assert own(f"Done.\n\n{long} help.\nPlease send them\n> by Friday.") == "Done."


@pytest.mark.parametrize(
    ("line", "is_history"),
    [
        ("Anna Petrova wrote:", True),
        ("On Mon, Mar 9, Anna Petrova said:", True),
        ("On March 9, 2026, Anna (anna@example.org) asked:", True),
        ("Anna <anna@example.org> hat am 09.03.2026 10:00 CET geschrieben:", True),
        (">>> Anna <anna@example.org> 3/9/2026 10:00 AM >>>", True),
        ("The landlord wrote:", False),
        ("A note for Anna Petrova:", False),
    ],
)
def test_unmarked_text_under_an_attribution_is_history(line, is_history):
    headers = Headers("Re: Lease", to=(Address("Anna Petrova", "anna@example.org"),))
    assert ("Sign it." not in compose(headers, [plain_body(f"Done.\n\n{line}\n\nSign it.")]).own_text) is is_history


def test_an_older_mail_all_in_blue_is_no_answer():
    body = html_body(
        f"<p>See below.<p>{OUTLOOK.replace('<', '&lt;')}".replace("\n", "<br>") + "<font color=blue>Sign it."
    )
    assert compose(Headers("RE: Lease"), [body]).own_text == "See below."


@pytest.mark.parametrize(
    ("top", "answer", "read"),
    [
        ("Hello.", "<br>[Boris Ivanov] Bring the keys.", "Bring the keys."),
        ("Comments inline.", " BI: Bring the keys.", "Bring the keys."),
        ("Мои ответы ниже.", ' <span style="color:#C00000">Bring the keys.</span>', "Bring the keys."),
        ("See my replies below.", "<br>--&gt; Bring the keys.", "Bring the keys."),
        ("See below.", "<br>BI: Bring the keys.", "Bring the keys."),
        ("См. ниже", "<br>Ответ: Bring the keys.", "Bring the keys."),
        ("Siehe unten.", " <font color=red>Bring the keys.</font>", "Bring the keys."),
        ("I have answered in your mail.", "<br>&lt;Boris&gt; Bring the keys.", "Bring the keys."),
        ("Mine are highlighted.", ' <span style="background:yellow">Bring the keys.</span>', "Bring the keys."),
        ("Answers in caps.", "<br>BRING THE KEYS.", "BRING THE KEYS."),
        ("Meine Antworten stehen unten.", "<br>Bring the keys.", "What next?\nBring the keys."),
        ("Hello.", "<br><font color=red>Boris: sign it.</font>", ""),
    ],
)
def test_answers_typed_into_unmarked_history_are_read(top, answer, read):
    printed = OUTLOOK.replace("<", "&lt;").replace("\n", "<br>")
    body = html_body(f"<p>{top}<p>{printed}What next?{answer}<p>{printed}[Boris] Older answer.")
    headers = Headers("RE: Lease", Address("Boris Ivanov", "boris@example.org"))
    assert compose(headers, [body]).own_text == f"{top}\n\n{read}".strip()


_SENTENCES = st.lists(st.sampled_from(["Pay the bill.", "Позвони маме.", "We meet on 3 May."]), min_size=1, max_size=4)


@given(_SENTENCES, st.sampled_from(ATTRIBUTIONS), st.lists(st.text(max_size=30), max_size=6), st.booleans())
def test_whatever_is_quoted_the_reply_is_what_was_written(sentences, attribution, history, on_top):
    written = "\n".join(sentences)
    quote = "\n".join([attribution, "> Hi", *(f"> {line}" for text in history for line in text.splitlines())])
    assert own(f"{written}\n\n{quote}" if on_top else f"{quote}\n\n{written}") == written


_LINES = [*ATTRIBUTIONS, *HEADER_BLOCKS, "", ">", "> a", "-- ", "Thanks,", "P.S. b", "--- Forwarded message ---", "c"]


@given(st.lists(st.sampled_from(_LINES), max_size=12), st.sampled_from(["", "x", "Re: x", "Fwd: x"]))
def test_own_text_invents_nothing(lines, subject):
    text = "\n".join(lines)
    assert all(line.strip() in text for line in own(text, subject).split("\n"))
