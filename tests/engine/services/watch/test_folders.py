"""Which folders are read, how far back, and what becomes of the owner's own mail."""

from datetime import UTC, datetime, timedelta

import pytest

from inboxtui.engine.services.watch import intake
from inboxtui.engine.services.watch.old_mail import OLD
from inboxtui.engine.services.watch.watcher import Watcher
from inboxtui.mail.headers import parse_headers
from inboxtui.sources.base import Mailbox
from inboxtui.store.messages import Messages, recently_skipped
from inboxtui.store.rule_queue import RuleQueue
from tests.engine.services.watch.test_intake import catch_up
from tests.servers.maildir import MaildirUser
from tests.servers.user import User, compose

DAY = 86400
DELIVERED = "from a by b; Thu, 1 Jan 2099 00:00:00 +0000"


def ago(days):
    return datetime.now(UTC) - timedelta(days=days)


def own(subject, **headers):
    return compose(subject, sender="Anna <anna@example.net>", To="dana@example.org", **headers)


def stored(context, mail):
    messages = Messages(context.store)
    return messages.find(messages.identity(parse_headers(bytes(mail))))


def turn_back(context, days):
    """As if the last sync had been this long ago."""
    context.store.execute("UPDATE mailboxes SET since_at = since_at - ?1, synced_at = synced_at - ?1", (days * DAY,))


def for_rules(context):
    return {row[0] for row in context.store.execute("SELECT message_id FROM rule_queue")}


async def queue(context):
    rows, problems = await catch_up(context)
    assert problems == []
    return sorted(rows)


@pytest.mark.parametrize(("settings", "read"), [({}, ["Bills", "INBOX"]), ({"mailboxes": ["INBOX"]}, ["INBOX"])])
async def test_every_folder_of_new_mail_is_watched_unless_some_are_listed(mailstore, make_context, settings, read):
    mailstore.create("Bills", "Trash/Old")
    for mailbox in ("INBOX", "Bills", "Junk", "Trash", "Trash/Old", "Drafts", "Sent"):
        mailstore.deliver(mailbox, mailbox=mailbox)
    assert await queue(make_context(mailstore.account(**settings))) == read


async def test_mail_filed_among_notes_is_read_but_notes_and_templates_are_not(mailstore, make_context):
    mailstore.create("Notes", "Templates")
    note = compose("Shopping")
    del note["To"]
    mailstore.deliver(note, mailbox="Notes")
    mailstore.deliver("Lease", mailbox="Notes")
    mailstore.deliver(own("Form letter"), mailbox="Templates")
    assert await queue(make_context(mailstore.account(addresses=["anna@example.net"]))) == ["Lease"]


async def test_many_folders_take_no_more_connections(dovecot, proxy, make_context):
    names = [f"List {number:02}" for number in range(12)]
    dovecot.create(*names)
    for name in names:
        dovecot.deliver_many([compose(name)], name)
    assert await queue(make_context(dovecot.account(port=proxy.port))) == names
    assert proxy.connections <= 3


async def test_mail_filed_in_a_new_folder_during_a_long_outage_is_new_mail(mailstore, make_context):
    context, mail = make_context(mailstore.account()), compose("Lease")
    await catch_up(context)
    turn_back(context, 30)
    mailstore.create("Home")
    mailstore.deliver("Before the outage", mailbox="Home", received=ago(40))
    mailstore.deliver(mail, mailbox="Home", received=ago(25))
    assert await queue(context) == ["Lease"]
    assert not stored(context, mail).first_sync


async def test_an_old_mail_put_in_the_inbox_is_read_but_a_migration_is_skipped_aloud(dovecot, make_context):
    context, old = make_context(dovecot.account()), [compose(f"Old {number}") for number in range(25)]
    await catch_up(context)
    dovecot.deliver("Lease", received=ago(400))
    assert await queue(context) == ["Lease"]
    dovecot.deliver_many(old, received=ago(400))
    dovecot.deliver("Sink")
    watcher = Watcher(context, context.settings.accounts[0], lambda: None)
    await watcher._attempt()
    assert "25 old mails were moved in and not read" in watcher.status().problem
    assert await queue(context) == ["Lease", "Sink"]
    assert {stored(context, mail).reason for mail in old} == {OLD}


async def test_a_migration_that_comes_one_mail_at_a_time_does_not_flood(dovecot, make_context):
    context = make_context(dovecot.account())
    taking = intake.Intake(context, context.settings.accounts[0])
    for number in range(25):
        await taking.sync(Mailbox("INBOX"), watched=True)
        dovecot.deliver(f"Old {number}", received=ago(400))
    await taking.sync(Mailbox("INBOX"), watched=True)
    assert Messages(context.store).backlog(["home"]) == 20
    assert "5 old mails" in taking.old_mail.notice


@pytest.mark.parametrize("flags", [[], ["\\Seen"]])
async def test_old_mail_that_was_skipped_is_listed_and_read_by_a_longer_first_sync(mailstore, make_context, flags):
    mailstore.create("Bills")
    context, old = make_context(mailstore.account()), compose("Lease")
    await catch_up(context)
    mailstore.deliver(old, mailbox="Bills", received=ago(100), flags=flags)
    assert await queue(context) == []
    assert recently_skipped(context.store, 9) == [stored(context, old).id]
    assert await queue(make_context(mailstore.account(first_sync_days=200))) == ["Lease"]


@pytest.mark.parametrize("days_ahead", [10, 60])
async def test_a_clock_that_was_ahead_hides_no_mail(mailstore, make_context, monkeypatch, days_ahead):
    class Ahead(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime.now(zone) + timedelta(days=days_ahead)

    context = make_context(mailstore.account())
    mailstore.deliver("Too old", received=ago(20))
    mailstore.deliver("Lease", received=ago(8))
    with monkeypatch.context() as wrong:
        wrong.setattr("inboxtui.engine.services.watch.mailbox_windows.datetime", Ahead)
        assert await queue(context) == []
    mailstore.deliver("Sink")
    assert await queue(context) == ["Lease", "Sink"]


async def test_a_clock_that_is_behind_brings_no_flood(mailstore, make_context, monkeypatch):
    class Behind(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime(1971, 1, 1, tzinfo=zone)

    context = make_context(mailstore.account())
    for subject, days in (("Too old", 200), ("Lease", 2), ("Sink", 1)):
        mailstore.deliver(subject, received=ago(days))
    await catch_up(context)
    monkeypatch.setattr("inboxtui.engine.services.watch.mailbox_windows.datetime", Behind)
    assert await queue(context) == ["Lease", "Sink"]


async def test_a_corrected_maildir_is_read_as_far_back_as_a_new_one(tmp_path, make_context):
    right, lease = MaildirUser(tmp_path / "Right"), compose("Lease")
    right.deliver("Too old", received=ago(100))
    right.deliver("Archived", mailbox="Archive", received=ago(3))
    right.deliver(lease, received=ago(3))
    wrong = make_context(MaildirUser(tmp_path / "Wrong").account(first_sync_days=300))
    await catch_up(wrong)
    context = make_context(right.account())
    assert await queue(context) == ["Lease"]
    assert stored(context, lease).first_sync


async def test_a_corrected_login_is_read_though_its_uids_look_the_same(dovecot, make_context):
    other = User(dovecot.server)
    for user, subject in ((dovecot, "Sink"), (other, "Lease")):
        user.deliver_many([compose(subject)])
        (user.maildir / "dovecot-uidlist").write_text("3 V1 N1\n")
        user.server.give(user.maildir / "dovecot-uidlist")
    await catch_up(make_context(dovecot.account()))
    assert await queue(make_context(other.account())) == ["Lease", "Sink"]


async def test_spam_and_trash_are_not_queued_through_all_mail_until_rescued(mailstore, make_context):
    mailstore.create("All Mail", "Labels/Bills")
    context, prize = make_context(mailstore.account()), compose("Prize")
    await catch_up(context)
    uid = mailstore.deliver(prize, mailbox="Junk")
    mailstore.deliver(binned := compose("Binned"), mailbox="Trash")
    for mail in (prize, binned, compose("Lease")):
        mailstore.deliver(mail, mailbox="All Mail")
    mailstore.deliver(prize, mailbox="Labels/Bills")
    assert await queue(context) == ["Lease"]
    assert stored(context, prize).reason == "in the Junk folder"
    mailstore.move(uid, "INBOX", mailbox="Junk")
    assert await queue(context) == ["Lease", "Prize"]


async def test_sent_mail_is_read_as_the_owners_and_left_alone_by_rules(mailstore, make_context):
    context, promise = make_context(mailstore.account(mailboxes=["INBOX"], unread_only=True)), own("Promise")
    RuleQueue(context.store).start({"tidy": None})
    await catch_up(context)
    mailstore.deliver(promise, mailbox="Sent", flags=["\\Seen"])
    await catch_up(context)
    message = stored(context, promise)
    assert (message.own, message.reason, for_rules(context)) == (True, "", set())
    mailstore.deliver(promise)
    await catch_up(context)
    assert for_rules(context) == {message.id}


async def test_a_delivered_mail_is_the_owners_only_once_it_is_in_sent(dovecot, make_context):
    context, mail = make_context(dovecot.account(addresses=["anna@example.net"])), own("Promise", Received=DELIVERED)
    dovecot.deliver(mail)
    await catch_up(context)
    assert (stored(context, mail).own, stored(context, mail).reason) == (False, "your own mail")
    dovecot.deliver(mail, mailbox="Sent")
    await catch_up(context)
    assert (stored(context, mail).own, stored(context, mail).reason) == (True, "")


async def test_sent_mail_is_not_read_when_that_is_turned_off(dovecot, proxy, make_context):
    dovecot.deliver(own("Promise"), mailbox="Sent")
    assert await queue(make_context(dovecot.account(read_sent=False, port=proxy.port))) == []
    assert b"Sent" not in proxy.sent


async def test_the_first_sync_reads_only_the_latest_sent_mail(dovecot, make_context):
    context, old = make_context(dovecot.account(first_sync_days=90)), own("Old")
    dovecot.deliver(old, mailbox="Sent", received=ago(20))
    dovecot.deliver_many([own(f"Promise {number}") for number in range(60)], "Sent")
    taking = intake.Intake(context, context.settings.accounts[0])
    await taking.sync(next(box for box in await taking.survey() if box.name == "Sent"), watched=False)
    assert (Messages(context.store).backlog(["home"]), stored(context, old)) == (50, None)
