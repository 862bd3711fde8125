"""What providers are reported to do, played by a scripted server."""

import asyncio
import re
from datetime import UTC, date, datetime

import pytest

from inboxtui.engine.services.watch.intake import Intake
from inboxtui.sources.base import SEEN, Mailbox, MailboxRole, Query, Refused, Unreachable
from inboxtui.sources.imap import new_mail
from inboxtui.store.messages import Messages
from tests.servers.user import compose

CURSOR = "7:2:1:0"


@pytest.fixture(autouse=True)
def one_mail(scripted):
    scripted.mails[1] = bytes(compose("Счёт за свет", "Pay it."))


@pytest.mark.parametrize("capabilities", ["IMAP4rev1 IDLE", "IMAP4rev1"])
async def test_a_server_that_never_pushes_is_looked_at_again(scripted, client, until, monkeypatch, capabilities):
    """Gmail and Outlook after a quarter of an hour, Yahoo always, and any server without IDLE."""
    assert new_mail.RENEWAL_SECONDS < 15 * 60
    monkeypatch.setattr(new_mail, "RENEWAL_SECONDS", 0.02)
    scripted.capabilities = capabilities
    waiting = asyncio.create_task(client().wait("INBOX", CURSOR, 600))
    await until(lambda: scripted.count(b"EXAMINE") > 2)
    assert not waiting.done()
    scripted.mails[2] = bytes(compose())
    await asyncio.wait_for(waiting, 30)
    assert (scripted.count(b"^IDLE") >= 2) == ("IDLE" in capabilities)
    assert scripted.connections == 1


async def test_a_refused_idle_becomes_polling(scripted, client):
    scripted.on(b"IDLE", b"TAG BAD not today\r\n")
    source = client()
    for _ in range(2):
        await source.wait("INBOX", CURSOR, 0.2)
    assert scripted.count(b"IDLE") == 1


async def test_yandex_dropping_idle_misses_no_mail(scripted, client, until):
    source = client()
    await source.mailboxes()
    waiting = asyncio.create_task(source.wait("INBOX", CURSOR, 600))
    await until(lambda: scripted.count(b"IDLE"))
    scripted.mails[2] = bytes(compose())
    scripted.hang_up()
    await asyncio.wait_for(waiting, 30)
    assert (await source.scan("INBOX", CURSOR, None)).arrivals == ("7:2",)


@pytest.mark.parametrize(
    "answer",
    [
        b"TAG NO [ALERT] Too many simultaneous connections. (Failure)\r\n",
        b"TAG BAD Request is throttled. Suggested Backoff Time: 5000 milliseconds\r\n",
        b"TAG NO [LIMIT] LOGIN Rate limit hit.\r\n",
    ],
)
async def test_gmails_limit_and_outlooks_throttle_are_not_a_wrong_password(scripted, client, answer):
    scripted.on(b"LOGIN", answer, times=1)
    source = client()
    with pytest.raises(Unreachable, match="no login just now"):
        await source.mailboxes()
    assert scripted.connections == 1
    assert await source.mailboxes()


async def test_gmails_categories_come_from_a_search_that_may_fail(scripted, client):
    scripted.capabilities += " X-GM-EXT-1"
    scripted.mails[2] = bytes(compose())
    scripted.on(b"X-GM-RAW", b"TAG BAD Could not parse command\r\n")
    scripted.on(b'X-GM-RAW "category:promotions"', b"* SEARCH 2\r\nTAG OK done\r\n", times=1)
    source = client()
    assert [summary.category for summary in await source.summaries("INBOX", ["7:1", "7:2"])] == ["", "promotions"]
    assert [summary.category for summary in await source.summaries("INBOX", ["7:1", "7:2"])] == ["", ""]


async def test_a_mail_under_several_gmail_labels_is_taken_in_once(scripted, make_context):
    account = scripted.account(mailboxes=["INBOX", "Bills"])
    context = make_context(account, secrets={"home": "hunter2"})
    for label in account.mailboxes:
        await Intake(context, account).sync(Mailbox(label), watched=True)
    assert scripted.count(rb"PEEK\[HEADER\]") == 2
    assert Messages(context.store).backlog(["home"]) == 1


async def test_gmails_mailboxes_get_their_roles(scripted, client):
    scripted.on(
        b"LIST",
        b'* LIST (\\Noselect) "/" "[Gmail]"\r\n* LIST (\\All) "/" "[Gmail]/Alle"\r\n* LIST () "/" "[Gmail]/Spam"\r\n'
        b'* LIST (\\Trash) "/" "[Gmail]/Bin"\r\n* LIST () "/" Trash\r\nTAG OK done\r\n',
    )
    assert {box.name: box.role for box in await client().mailboxes() if box.selectable} == {
        "INBOX": MailboxRole.INBOX,
        "[Gmail]/Alle": MailboxRole.ALL,
        "[Gmail]/Bin": MailboxRole.TRASH,
        "[Gmail]/Spam": MailboxRole.JUNK,
        "Trash": MailboxRole.OTHER,
    }


async def test_outlook_refusing_utf8_still_finds_cyrillic_subjects(scripted, client):
    scripted.mails[2] = bytes(compose("Other"))
    scripted.on(b"CHARSET", b"TAG NO [BADCHARSET (US-ASCII)] The specified charset is not supported.\r\n")
    source = client()
    assert await source.search("INBOX", Query("pay")) == ["7:2", "7:1"]
    assert not scripted.count(b"CHARSET")
    assert await source.search("INBOX", Query("счёт pay")) == ["7:1"]


async def test_outlook_is_never_asked_for_a_body_under_select(scripted, client):
    source = client()
    await source.set_flags("INBOX", "7:1", [], [SEEN])
    await source.message("INBOX", "7:1")
    assert re.findall(rb"SELECT|EXAMINE|PEEK", b" ".join(scripted.commands)) == [b"SELECT", b"EXAMINE", b"PEEK"]


async def test_icloud_giving_no_body_for_rfc822_does_not_matter(scripted, client):
    scripted.on(rb"RFC822[ )]", b"* 1 FETCH (UID 1)\r\nTAG OK done\r\n")
    assert (await client().message("INBOX", "7:1")).text.strip() == "Pay it."


async def test_163_gets_an_unpadded_id_before_any_mailbox(scripted, client):
    def examine(command):
        named = b'ID ("name" "inboxtui")' in scripted.commands
        return scripted.usual_answer(command) if named else b"TAG NO EXAMINE Unsafe Login.\r\n"

    scripted.capabilities += " ID"
    scripted.on(b"EXAMINE", examine)
    assert await client().search("INBOX", Query()) == ["7:1"]


@pytest.fixture
def mail_ru(scripted):
    scripted.on(b"SEARCH.*(SINCE|BEFORE|SUBJECT|TEXT|FROM|HEADER)", b"TAG NO [CANNOT] Unsupported criterion\r\n")
    scripted.mails[2] = bytes(compose("Lease", date=datetime(2020, 5, 4, tzinfo=UTC), Message_ID="<lease@example.org>"))


async def test_mail_ru_refusing_to_search_by_date_still_gets_a_first_sync(mail_ru, client):
    source = client()
    scan = await source.scan("INBOX", None, datetime(2099, 12, 31, tzinfo=UTC))
    assert scan.arrivals == ("7:2", "7:1")
    assert (await source.scan("INBOX", scan.cursor, None)).arrivals == ()
    assert (await source.scan("INBOX", None, datetime(2100, 1, 2, tzinfo=UTC))).arrivals == ()


@pytest.mark.parametrize(
    ("query", "key"),
    [
        (Query("from:dana счёт"), "7:1"),
        (Query("subject:lease"), "7:2"),
        (Query(message_id="<lease@example.org>"), "7:2"),
        (Query(sent_since=date(2020, 5, 3), sent_before=date(2020, 5, 6)), "7:2"),
    ],
)
async def test_mail_ru_refusing_to_search_has_its_headers_searched_here(mail_ru, client, query, key):
    assert await client().search("INBOX", query) == [key]


async def test_a_search_that_is_done_here_reaches_the_oldest_mail(mail_ru, scripted, client):
    scripted.mails |= dict.fromkeys(range(3, 5100), b"Subject: Other\r\n\r\n")
    assert await client().search("INBOX", Query("subject:lease")) == ["7:2"]


@pytest.mark.parametrize(("text", "told"), [("lease", [True]), ("subject:lease", [])])
async def test_a_search_says_when_it_left_the_mails_text_out(mail_ru, client, text, told):
    said = []
    assert await client().search("INBOX", Query(text), lambda: said.append(True)) == ["7:2"]
    assert said == told


@pytest.fixture
def bridge(scripted):
    def opened():
        return next(command for command in reversed(scripted.commands) if re.match(b"SELECT|EXAMINE", command))

    def transfer(command):
        refused = opened().startswith(b"EXAMINE") or (b"MOVE" in command and b"All Mail" in opened())
        return b"TAG NO operation not allowed\r\n" if refused else b"TAG OK [COPYUID 7 1 5] done\r\n"

    marks = {b"All Mail": b"\\All", b"Folders": b"\\Noselect", b"Labels": b"\\Noselect", b"Trash": b"\\Trash"}
    marks |= {b"Folders/Home": b"", b"Labels/Bills": b""}
    listed = b"".join(b'* LIST (%s) "/" "%s"\r\n' % (mark, name) for name, mark in marks.items())
    scripted.on(b"LIST", listed + b"TAG OK done\r\n")
    scripted.on(b"UID (COPY|MOVE)", transfer)


async def test_proton_bridge_gets_a_copy_to_a_label_but_none_that_would_move_the_mail(bridge, scripted, client):
    source = client()
    assert await source.copy("INBOX", "7:1", "Labels/Bills") == "7:5"
    with pytest.raises(Refused, match="would move it"):
        await source.copy("INBOX", "7:1", "Folders/Home")
    assert scripted.count(b"COPY") == 1


async def test_mail_leaves_proton_bridges_all_mail_by_a_copy(bridge, scripted, client):
    assert await client().move("All Mail", "7:1", "Trash") == "7:5"
    assert not scripted.count(b"STORE|EXPUNGE")
