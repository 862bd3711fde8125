import asyncio
import shutil

import pytest

from inboxtui.domain import Problem
from inboxtui.engine.worker.requests.journal import Change, MailAction
from inboxtui.engine.worker.requests.status import ChangeFailed, MailChanged, StoreChanged
from inboxtui.sources.base import DRAFT, FLAGGED, SEEN, MailboxMissing
from inboxtui.store.history import History
from inboxtui.store.journal import ChangeState
from inboxtui.store.locations import Locations
from tests.servers.maildir import MaildirUser
from tests.servers.user import compose

BILL = ("Bill", FLAGGED)
RESULTS = {
    Change(MailAction.READ): {"INBOX": [(*BILL, SEEN)]},
    Change(MailAction.UNREAD): {"INBOX": [BILL]},
    Change(MailAction.FLAG): {"INBOX": [BILL]},
    Change(MailAction.UNFLAG): {"INBOX": [("Bill",)]},
    Change(MailAction.TAG, "\\Deleted"): {"INBOX": [(*BILL, "_Deleted")]},
    Change(MailAction.MOVE, "Junk"): {"Junk": [BILL]},
    Change(MailAction.MOVE, "inbox"): {"INBOX": [BILL]},
    Change(MailAction.ARCHIVE): {"Archive": [BILL]},
    Change(MailAction.JUNK): {"Junk": [BILL]},
    Change(MailAction.TRASH): {"Trash": [BILL]},
    Change(MailAction.COPY, "Archive"): {"INBOX": [BILL], "Archive": [BILL]},
    Change(MailAction.FORWARD, "sam@example.org"): {"INBOX": [BILL], "Drafts": [("Fwd: Bill", DRAFT, SEEN)]},
    Change(MailAction.REPLY, "Paid."): {"INBOX": [BILL], "Drafts": [("Re: Bill", DRAFT, SEEN)]},
}


async def test_every_change_is_made_and_undo_restores_what_was_there(mailstore, open_desk, picture):
    mailstore.deliver("Bill", flags=[FLAGGED])
    desk = open_desk(mailstore.account())
    for change, result in RESULTS.items():
        await desk.change(change.action, change.argument)
        assert picture(mailstore, {"INBOX", *result}) == result, change
        await desk.undo()
        assert picture(mailstore, {"INBOX", *result}) == {"INBOX": [BILL]}, change
    assert picture(mailstore) == {"INBOX": [BILL]}
    assert set(desk.states()) == {ChangeState.UNDONE}


async def test_a_selection_is_one_step_that_survives_a_restart_and_moves_the_locations(mailstore, open_desk):
    mailstore.deliver("One")
    mailstore.deliver("Two")
    desk = open_desk(mailstore.account())
    assert await desk.change(MailAction.ARCHIVE) == "Archived 2 mails"
    assert MailChanged("home", ("Archive", "INBOX")) in desk.context.bus.events

    def places():
        return [
            at.mailbox for entry in desk.journal.entries() for at in Locations(desk.context.store).of(entry.message_id)
        ]

    assert places() == ["Archive", "Archive"]
    await open_desk(mailstore.account()).undo()
    assert sorted(mailstore.subjects()) == ["One", "Two"]
    assert places() == ["INBOX", "INBOX"]


async def test_a_rules_actions_follow_the_mail_and_any_one_can_be_undone(mailstore, open_desk, picture):
    mailstore.deliver("Bill")
    desk = open_desk(mailstore.account())
    flag, _, _ = await desk.by_rule(Change(MailAction.FLAG), Change(MailAction.ARCHIVE), Change(MailAction.READ))
    await desk.service.settle()
    assert picture(mailstore) == {"Archive": [("Bill", FLAGGED, SEEN)]}
    assert History(desk.context.store).undo() is None
    assert desk.journal.get(flag).rule == "bills"

    assert desk.journal.undo(flag) == "Took back: Flagged 1 mail"
    await desk.service.settle()
    assert picture(mailstore) == {"Archive": [("Bill", SEEN)]}
    with pytest.raises(Problem, match="nothing to undo"):
        desk.journal.undo(flag)
    await desk.undo()
    assert picture(mailstore) == {"Archive": [("Bill", FLAGGED, SEEN)]}


async def test_an_action_after_a_copy_and_a_move_reaches_the_original(mailstore, open_desk, picture):
    mailstore.deliver("Bill")
    desk = open_desk(mailstore.account())
    await desk.by_rule(Change(MailAction.COPY, "Archive"), Change(MailAction.TRASH), Change(MailAction.FLAG))
    await desk.service.settle()
    assert picture(mailstore) == {"Archive": [("Bill",)], "Trash": [BILL]}


async def test_the_running_service_follows_an_undo_made_elsewhere(dovecot, open_desk):
    dovecot.deliver("Bill")
    desk = open_desk(dovecot.account())
    running = asyncio.create_task(desk.service.run())
    await desk.change(MailAction.TRASH)
    undone = asyncio.Event()
    desk.context.bus.subscribe(lambda event: isinstance(event, MailChanged) and undone.set())
    History(desk.context.store).undo()
    desk.context.bus.publish(StoreChanged())
    await asyncio.wait_for(undone.wait(), 30)
    running.cancel()
    assert dovecot.subjects() == ["Bill"]


async def test_a_failure_stops_that_mails_actions_and_is_reported(dovecot, open_desk, picture):
    dovecot.deliver("Bill")
    desk = open_desk(dovecot.account())
    await desk.by_rule(Change(MailAction.FLAG), Change(MailAction.MOVE, "Nowhere"), Change(MailAction.READ))
    await desk.service.settle()
    assert desk.states() == [ChangeState.DONE, ChangeState.FAILED, ChangeState.FAILED]
    assert picture(dovecot) == {"INBOX": [BILL]}
    [sentence] = desk.service.problems()
    assert sentence.startswith('Rule "bills" failed. home: there is no mailbox "Nowhere".')
    assert ChangeFailed(sentence) in desk.context.bus.events


async def test_the_owners_mistake_is_refused_before_it_is_journalled(dovecot, open_desk):
    dovecot.deliver()
    desk = open_desk(dovecot.account())
    with pytest.raises(MailboxMissing, match='Did you mean "Trash"'):
        await desk.change(MailAction.MOVE, "trash")
    with pytest.raises(Problem, match="needs a name"):
        await desk.change(MailAction.TAG, " ")
    assert desk.states() == []


async def test_a_missing_archive_is_created(tmp_path, open_desk):
    maildir = MaildirUser(tmp_path / "Mail")
    shutil.rmtree(maildir.root / ".Archive")
    maildir.deliver("Bill")
    await open_desk(maildir.account()).change(MailAction.ARCHIVE)
    assert maildir.subjects("Archive") == ["Bill"]


async def test_undoing_a_copy_spares_a_twin_that_was_there_before(mailstore, open_desk, picture):
    mail = compose("Bill")
    mailstore.deliver(mail, mailbox="Archive", flags=[FLAGGED])
    mailstore.deliver(mail)
    desk = open_desk(mailstore.account())
    await desk.change(MailAction.COPY, "Archive")
    await desk.undo()
    assert picture(mailstore) == {"INBOX": [("Bill",)], "Archive": [BILL]}


async def test_undoing_a_copy_never_removes_the_last_one(mailstore, open_desk):
    uid = mailstore.deliver("Bill")
    desk = open_desk(mailstore.account())
    await desk.change(MailAction.COPY, "Archive")
    mailstore.expunge(uid)
    await desk.undo()
    assert mailstore.subjects("Archive") == ["Bill"]
    assert "was kept, because the original is gone" in desk.journal.entries()[0].error


async def test_undo_leaves_a_draft_that_the_owner_has_edited(dovecot, open_desk):
    dovecot.deliver("Bill")
    desk = open_desk(dovecot.account())
    await desk.change(MailAction.REPLY, "Paid.")
    [draft] = dovecot.mails("Drafts")
    dovecot.deliver(draft.raw + b"edited\r\n", mailbox="Drafts")
    dovecot.expunge(draft.uid, "Drafts")
    await desk.undo()
    assert dovecot.subjects("Drafts") == ["Re: Bill"]


async def test_undo_finds_the_mail_after_a_new_uidvalidity_and_another_move(dovecot, open_desk, picture):
    dovecot.deliver("Bill")
    desk = open_desk(dovecot.account())
    await desk.change(MailAction.COPY, "Junk")
    await desk.change(MailAction.ARCHIVE)
    dovecot.move("1:*", "Trash", mailbox="Archive")
    dovecot.renumber("Junk")
    await desk.undo()
    await desk.undo()
    assert picture(dovecot) == {"INBOX": [("Bill",)]}


async def test_the_journal_holds_no_mail_text(dovecot, open_desk):
    dovecot.deliver("MARKER subject", "MARKER body", sender="MARKER <marker@example.org>", Message_ID="<marker@x>")
    desk = open_desk(dovecot.account())
    await desk.by_rule(*RESULTS)
    await desk.service.settle()
    assert set(desk.states()) == {ChangeState.DONE}
    assert not any(b"marker" in path.read_bytes().lower() for path in desk.context.home.data.glob("*.db*"))
