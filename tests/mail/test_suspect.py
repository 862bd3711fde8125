import pytest

from inboxtui.mail.parser import parse_message
from inboxtui.mail.suspect import FAILED_DMARC, FALSE_LINK, suspicion
from tests.mail.samples import mail

HOP = "Received: from out.example.com by mx.post.example with ESMTPS; 11 Mar 2026 09:30 +0100\n"
LIST = "List-Id: Tenants <tenants.lists.example>\n"
SRS = "Return-Path: <SRS0=ab=cd=example.org=boris@alumni.example>\n"


def results(server, verdict):
    return (
        f"Authentication-Results: {server}; spf=none (no dmarc=pass here);\n dmarc={verdict} header.from=example.org\n"
    )


def judged(trace="", body="Hello", known=False, host="", own=("anna@home.example",), **headers):
    return suspicion(parse_message(trace.encode() + mail(body, Content_Type="text/html", **headers)), known, host, own)


def link(label, target):
    return f'<p><a href="{target}">{label}</a>'


@pytest.mark.parametrize(
    ("trace", "host"),
    [
        (results("mx.post.example", "fail"), "imap.post.example"),
        (results("mail.home.example 1", "fail"), ""),
        (results("filter", "fail") + HOP, "localhost"),
        ("Received: by 2002:a05::1 with SMTP\n" + HOP + results("mx.post.example", "fail"), "imap.other.example"),
        (results("spf=fail smtp.mailfrom=example.org", "fail"), "imap-mail.outlook.com"),
        (HOP + results("mx.post.example", "fail") + results("mx.post.example", "pass"), ""),
    ],
)
def test_the_own_servers_dmarc_failure_marks_even_a_known_sender(trace, host):
    assert judged(trace, known=True, host=host) == FAILED_DMARC


@pytest.mark.parametrize(
    "trace",
    [
        results("mx.elsewhere.example", "fail"),
        HOP + results("mx.elsewhere.example", "fail"),
        HOP + results("mx.post.example", "pass") + results("mx.post.example", "fail"),
        HOP + results("mx.post.example", "none"),
        HOP + results("mx.post.example; arc=pass", "fail"),
        HOP + results("mx.post.example; dkim=pass header.i=@lists.example", "fail") + LIST,
        HOP + results("mx.post.example; spf=pass smtp.mailfrom=tenants-bounces@lists.example", "fail") + LIST,
        results("filter", "fail") + "Authentication-Results: filter; dkim=pass header.d=lists.example\n" + HOP + LIST,
        SRS + HOP + results("mx.post.example; spf=pass smtp.mailfrom=alumni.example", "fail"),
        HOP + results("mx.post.example; dkim=pass header.d=old.example", "fail") + "X-Forwarded-For: a@old.example\n",
    ],
)
def test_other_servers_verdicts_and_proved_lists_and_forwarders_mark_nothing(trace):
    assert judged(trace, To="tenants@lists.example") == ""


@pytest.mark.parametrize(
    "trace",
    [
        HOP + results("mx.post.example", "fail") + LIST,
        HOP + results("mx.post.example", "fail") + "X-Forwarded-To: anna@home.example\nResent-From: a@old.example\n",
        SRS + HOP + results("mx.post.example", "fail"),
        HOP + results("mx.post.example; dkim=fail header.d=lists.example", "fail") + LIST,
        HOP + results("mx.post.example; dkim=pass header.d=thief.example", "fail") + LIST,
        results("filter", "fail") + HOP + "Authentication-Results: filter; dkim=pass header.d=lists.example\n" + LIST,
        HOP + results("mx.post.example; arc=pass", "fail") + "ARC-Authentication-Results: i=1; old; dmarc=fail\n",
    ],
)
def test_a_header_that_the_sender_wrote_excuses_no_failure(trace):
    assert judged(trace, To="tenants@lists.example") == FAILED_DMARC


@pytest.mark.parametrize(
    ("proof", "claim", "verdict", "to"),
    [
        ("dkim=pass header.d=lists.example", LIST, "fail", "anna@home.example"),
        ("dkim=pass header.d=lists.example", LIST, "fail", "undisclosed-recipients:;"),
        ("dkim=pass header.d=lists.example", LIST, "fail (p=REJECT sp=REJECT dis=NONE)", "all@lists.example"),
        ("spf=pass smtp.mailfrom=lists.example", LIST, "fail action=oreject", "all@lists.example"),
        ("arc=pass", LIST, "fail policy.published-domain-policy=quarantine", "all@lists.example"),
        ("arc=pass", "", "fail", "anna@home.example"),
        ("spf=pass smtp.mailfrom=alumni.example", SRS, "fail", "Anna@home.example"),
    ],
)
def test_a_forgers_own_list_forwarder_or_seal_excuses_no_failure(proof, claim, verdict, to):
    assert judged(HOP + results(f"mx.post.example; {proof}", verdict) + claim, To=to) == FAILED_DMARC


def test_a_post_and_a_forward_from_another_own_address_are_excused():
    post = HOP + results("mx.post.example; dkim=pass header.d=lists.example", "fail (p=NONE sp=REJECT)") + LIST
    assert judged(post, To="anna@home.example", Cc="tenants@lists.example") == ""
    forward = SRS + HOP + results("mx.post.example; spf=pass smtp.mailfrom=alumni.example", "fail (p=REJECT)")
    assert judged(forward, own=("anna@alumni.example", "anna@home.example"), To="anna@alumni.example") == ""


def test_no_list_excuses_a_false_link():
    body = link("https://bank.example/pay", "http://pay-now.example/x")
    proved = HOP + results("mx.post.example; dkim=pass header.d=lists.example", "none")
    assert (judged(LIST, body), judged(proved + LIST, body)) == (FALSE_LINK, FALSE_LINK)


@pytest.mark.parametrize(
    "body",
    [
        link("https://bank.example/pay", "http://pay-now.example/x"),
        link("www.bank.co.uk", "https://www.bank.co.uk.secure.example/login?id=8842"),
        link("bank.com", "https://bank.com@192.0.2.7/"),
        link("Sign in at www.bank.com", "https://example.org/bank.com/"),
        link("Pay now", "https://pay-now.example/") + link("bank.example", "https://pay-now.example/"),
    ],
)
def test_a_false_link_marks_a_stranger_only(body):
    assert (judged(body=body), judged(body=body, known=True), judged(body=body, Subject="Fwd: Odd")) == (
        FALSE_LINK,
        "",
        "",
    )


@pytest.mark.parametrize(
    "body",
    [
        link("www.shop.co.uk", "https://account.shop.co.uk/orders"),
        link("Pay now", "https://payments.example/x"),
        link("README.md", "https://code.example/readme") + link("invoice.pdf", "https://files.example/1"),
        link("https://shop.example", "https://u12.ct.mailer.example/ls/click?upn=a8Fk"),
        link("https://shop.example", "https://safe.filter.example/?url=https%3A%2F%2Fshop.example%2F"),
        "".join(
            link(label, f"https://m.mailer.example/{n}f8Kq02xLm") for n, label in enumerate(["shop.com", "A", "B"])
        ),
    ],
)
def test_honest_links_mark_nothing(body):
    assert judged(body=body) == ""


def test_a_proved_sender_may_lead_its_own_name_anywhere():
    body = link("www.example.org", "https://pages.example/start")
    assert (judged(body=body), judged(HOP + results("mx.post.example", "pass"), body)) == (FALSE_LINK, "")


def test_public_mail_from_strangers_is_not_marked(shared_data):
    paths = [path for folder in ("newsletters", "lists", "notices") for path in (shared_data / folder).glob("*.eml")]
    assert len(paths) > 200
    assert not [path.name for path in paths if suspicion(parse_message(path.read_bytes()), known_sender=False)]
