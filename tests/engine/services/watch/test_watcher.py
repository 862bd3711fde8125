"""The real worker, Dovecot and models, driven from the command line."""

import asyncio
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from inboxtui.cli.watch import watch
from inboxtui.domain import Location, Outcome
from inboxtui.engine.queue.review import Review
from inboxtui.engine.worker.client import connect, connect_if_running
from inboxtui.engine.worker.process import only_worker
from inboxtui.engine.worker.requests.status import CatchUp, ConnectionState, ExtractAgain, GetStatus, Watch
from inboxtui.mail.limits import MAX_NESTING
from inboxtui.store.database import Store
from tests.fixtures.command import eventually
from tests.servers.user import User, compose

LEASE = "Could you please send me the signed lease by Friday?"
PLUMBER = "Please call the plumber about the kitchen sink."


@pytest.fixture
def configure(home, dovecot, model_config):
    def write(*more, **changes):
        home.config.write_text("\n".join((dovecot.config(**changes), *more, model_config)))

    write()
    return write


def evidence(inboxtui, status="pending"):
    return sorted({row["evidence"] for row in inboxtui.json("list", "--status", status)})


def pending(home):
    with Store.open(home.store) as store:
        return Review(store).candidates()


def test_dismissed_stays_dismissed_through_moves_and_renumbering_and_the_mail_stays_unread(
    inboxtui, dovecot, configure
):
    uid = dovecot.deliver("Lease", LEASE)
    dovecot.deliver("Away", LEASE, Auto_Submitted="auto-replied")
    dovecot.deliver("Too old", LEASE, received=datetime.now(UTC) - timedelta(days=30))
    assert inboxtui.json("sync") == [{"seen": 2, "junk": 1, "extracted": 1, "errors": 0}]
    (row,) = inboxtui.json("list")
    assert list(row)[:8] == ["id", "kind", "text", "due", "confidence", "evidence", "source", "status"]
    assert (row["kind"], row["due"], row["evidence"], row["source"]) == ("task", None, "Lease", "email:INBOX")
    inboxtui("dismiss", row["id"])

    dovecot.move(uid, "Archive")
    dovecot.move("1:*", "INBOX", mailbox="Archive")
    dovecot.renumber()
    assert inboxtui.json("sync")[0]["seen"] == 0
    assert (evidence(inboxtui), evidence(inboxtui, "dismissed")) == ([], ["Lease"])
    assert {mail.flags for mail in dovecot.mails()} == {frozenset()}


def test_catching_up_includes_what_a_phone_read_and_archived_but_not_what_it_trashed(inboxtui, dovecot, configure):
    dovecot.deliver("Archived before we began", PLUMBER, mailbox="Archive")
    inboxtui("sync")
    dovecot.move(dovecot.deliver("Lease", LEASE, flags=["\\Seen"]), "Archive")
    dovecot.move(dovecot.deliver("Sink", PLUMBER), "Trash")
    inboxtui("sync")
    assert evidence(inboxtui) == ["Lease"]


def test_watch_queues_mail_as_it_comes_and_marks_what_was_handled_elsewhere(inboxtui, dovecot, configure, home):
    watch = inboxtui.start("watch")
    eventually(home.socket.exists)
    assert home.socket.stat().st_mode & 0o777 == 0o600
    assert "already running" in inboxtui("watch", status=1).stderr
    lease, sink = dovecot.deliver("Lease", LEASE), dovecot.deliver("Sink", PLUMBER)
    eventually(lambda: len(pending(home)) == 2)

    dovecot.flag(lease, "\\Answered")
    dovecot.move(sink, "Trash")
    marks = {"Lease": "answered", "Sink": "trashed"}
    eventually(lambda: {one.evidence: one.elsewhere for one in pending(home)} == marks)
    dovecot.move("1:*", "INBOX", mailbox="Trash")
    eventually(lambda: {one.evidence: one.elsewhere for one in pending(home)} == marks | {"Sink": ""})

    children = psutil.Process(watch.pid).children()
    watch.kill()
    eventually(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))
    assert children
    assert "extracted" in home.log.read_text()


def test_bad_accounts_and_mailboxes_are_named_and_stop_no_other(inboxtui, dovecot, configure, tmp_path):
    dovecot.deliver("Lease", LEASE)
    (tmp_path / "wrong").write_text("not the password")
    other = User(dovecot.server)
    configure(
        other.config(name="locked", password_file=str(tmp_path / "wrong")),
        other.config(name="untrusted", security="starttls"),
        mailboxes=["Nowhere", "INBOX"],
    )
    said = inboxtui("sync", status=1).stderr.splitlines()
    assert [line.partition(":")[0] for line in said] == ["home", "locked", "untrusted"]
    assert "Nowhere" in said[0] and "password" in said[1] and "certificate" in said[2]
    assert evidence(inboxtui) == ["Lease"]


def test_mail_waits_for_a_corrupt_model_and_is_not_taken_for_nothing(inboxtui, dovecot, home, small_model, tmp_path):
    dovecot.deliver("Lease", LEASE)
    (tmp_path / "bad.gguf").write_bytes(b"GGUF" + b"\x07" * 999)
    config = f'{dovecot.config()}[extract]\nmode = "whole"\n[model]\nthreads = 1\nname = '
    home.config.write_text(f'{config}"{tmp_path / "bad.gguf"}"')
    (said,) = inboxtui("sync", status=1).stderr.splitlines()
    assert "bad.gguf" in said
    home.config.write_text(f'{config}"{small_model}"')
    assert inboxtui.json("sync") == [{"seen": 0, "junk": 0, "extracted": 1, "errors": 0}]


def test_sync_says_why_a_mail_failed(inboxtui, dovecot, configure):
    mail = compose("Nested")
    for _ in range(MAX_NESTING + 2):
        mail, inner = compose("Nested"), mail
        mail.add_attachment(inner)
    dovecot.deliver(mail)
    (said,) = inboxtui("sync", status=1).stderr.splitlines()
    assert said.startswith("1 mail failed. ") and "nest" in said


async def test_muted_and_read_mail_is_skipped_until_the_owner_asks_for_it(dovecot, configure, home):
    configure(unread_only=True)
    dovecot.deliver("Lease", LEASE)
    dovecot.deliver("Read on the phone", PLUMBER, flags=["\\Seen"], sender="omar@example.org")
    async with await connect(home) as client:
        assert (await client.ask(CatchUp())).junk == 1
        with Store.open(home.store) as store:
            Review(store).mute(pending(home)[0].message_id)
            dovecot.deliver("Sink", PLUMBER)
            assert (await client.ask(CatchUp())).junk == 1
            assert pending(home) == []
            muted = store.execute(
                "SELECT locations.account, mailbox, key FROM locations JOIN messages ON id = message_id"
                " WHERE reason = 'muted sender'"
            ).fetchone()
        assert (await client.ask(ExtractAgain(Location(*muted)))).outcome is Outcome.CANDIDATES
    assert [one.evidence for one in pending(home)] == ["Sink"]


async def test_front_ends_share_one_worker_that_exits_with_the_last(dovecot, configure, home, monkeypatch):
    configure(password_file=None, password_env="NOT_SET")
    first, second = await asyncio.gather(connect(home), connect(home))
    await first.ask(Watch())
    async for event in second.events():
        if [account.connection for account in getattr(event, "accounts", ())] == [ConnectionState.LOCKED]:
            break
    await first.close()
    assert (await second.ask(CatchUp({"home": dovecot.password}))).problems == ()
    await second.close()
    await asyncio.to_thread(eventually, lambda: not home.socket.exists())


async def test_watch_takes_over_from_the_worker_of_an_app(inboxtui, configure, home):
    async with await connect(home) as client:
        inboxtui.start("watch")
        async for _ in client.events():
            pass
    while (client := await connect_if_running(home)) is None:
        await asyncio.sleep(0.05)
    async with client:
        assert (await client.ask(GetStatus())).permanent


def test_watch_asks_again_when_a_worker_held_the_lock_without_listening(configure, home, monkeypatch):
    asked, served = [], []

    async def take_over(_home):
        asked.append(True)
        if len(asked) == 2:
            other_worker.close()

    async def serve(*_arguments):
        served.append(len(asked))

    monkeypatch.setattr("inboxtui.cli.watch._take_over", take_over)
    monkeypatch.setattr("inboxtui.engine.worker.process._serve", serve)
    for process_wide in ("start_logging", "forbid_core_dumps"):
        monkeypatch.setattr(f"inboxtui.engine.worker.process.{process_wide}", lambda *_, **__: None)
    with ExitStack() as other_worker:
        other_worker.enter_context(only_worker(home, 0))
        watch.main([], standalone_mode=False)
    assert served == [2]


def test_a_home_with_a_long_path_still_gets_a_socket(inboxtui, dovecot, tmp_path, monkeypatch):
    folder = tmp_path / ("long name " * 15)
    folder.mkdir()
    (folder / "config.toml").write_text(dovecot.config())
    monkeypatch.setenv("INBOXTUI_HOME", str(folder))
    assert inboxtui.json("sync") == [{"seen": 0, "junk": 0, "extracted": 0, "errors": 0}]
