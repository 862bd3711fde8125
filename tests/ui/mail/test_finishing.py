"""The keys that finish a mail, with the real journal and Dovecot behind the app."""

from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes, policy
from functools import partial
from pathlib import Path

import pytest

from inboxtui.domain import Finding, Headers, Kind, Location, News, Outcome, Problem, Status
from inboxtui.engine.queue.review import Review
from inboxtui.engine.services.browse import Browsing
from inboxtui.engine.services.journal.changes import Changes
from inboxtui.engine.services.watch.old_mail import OLD
from inboxtui.engine.worker.connections import Lane
from inboxtui.engine.worker.requests.journal import Draft
from inboxtui.mail.headers import parse_headers
from inboxtui.mail.limits import PARTLY_READ
from inboxtui.sources.base import Query
from inboxtui.store.messages import Messages
from inboxtui.store.revisions import Revisions
from inboxtui.ui.mail import editor
from inboxtui.ui.mail.replies import ways_out
from tests.servers.user import compose


class Box:
    def __init__(self, context, user):
        self.context, self.user, self.changes = context, user, Changes(context)

    async def arrives(self, mail, *rows, outcome=Outcome.NOTHING, flags=(), reason=""):
        self.user.deliver(mail, flags=flags)
        keys = await self.context.connections.source("home", Lane.OWNER).search("INBOX", Query())
        messages = Messages(self.context.store)
        stored = messages.record(parse_headers(bytes(mail)), Location("home", "INBOX", keys[0]))
        messages.settle(stored.id, Outcome.CANDIDATES if rows else outcome, reason)
        for text in rows:
            Review(self.context.store).add(stored.id, Finding(Kind.TASK, text, 0.9), mail["Subject"], "email:INBOX")


@pytest.fixture
def box(make_context, dovecot, proxy, home, scripted_worker):
    home.config.write_text(dovecot.config())
    box = Box(make_context(dovecot.account(port=proxy.port)), dovecot)
    for service in (box.changes, Browsing(box.context)):
        scripted_worker.answers |= {route.request: route.handler for route in service.routes()}
    return box


async def test_the_last_rows_key_archives_the_mail_and_one_undo_takes_back_both(open_app, box, dovecot):
    await box.arrives(compose("Trip"), "Sign the form", "Pay for the trip")
    async with open_app() as owner:
        await owner.press("Y")
        await owner.sees("Mail kept for its other rows")
        await owner.press("D")
        await owner.until(lambda: dovecot.subjects("Archive") == ["Trip"])
        await owner.press("u")
        await box.changes.settle()
        assert (dovecot.subjects(), owner.session.review.count(), owner.session.review.count(Status.ACCEPTED)) == (
            ["Trip"],
            1,
            1,
        )
        await owner.press("d")
        await box.changes.settle()
        assert dovecot.subjects() == ["Trip"]


async def test_what_gave_nothing_is_listed_then_archived_in_one_step(open_app, box, dovecot):
    await box.arrives(compose("Decided"), "Call Dana")
    Review(box.context.store).dismiss([1])
    await box.arrives(compose("Open"), "Pay the bill")
    await box.arrives(compose("Failed"), outcome=Outcome.ERROR)
    await box.arrives(compose("Flagged"), flags=["\\Flagged"])
    await box.arrives(compose("Sale"), outcome=Outcome.JUNK)
    await box.arrives(compose("Chat"))
    dovecot.deliver("Unseen")
    async with open_app() as owner:
        await owner.press("Z")
        await owner.sees("2 of 4 ticked")
        assert len(dovecot.subjects()) == 7 and "Failed" not in owner.screen
        await owner.press("G", "space", "a")
        await owner.until(lambda: sorted(dovecot.subjects("Archive")) == ["Chat", "Decided", "Sale"])
        await owner.press("u")
        await box.changes.settle()
        assert len(dovecot.subjects()) == 7


async def test_mail_that_was_not_read_whole_is_not_ticked(open_app, box):
    await box.arrives(compose("Invitation"), reason=PARTLY_READ)
    await box.arrives(compose("Migrated"), outcome=Outcome.JUNK, reason=OLD)
    await box.arrives(compose("Chat"))
    async with open_app() as owner:
        await owner.press("Z")
        await owner.sees("1 of 2 ticked")
        await owner.press("G", "enter")
        await owner.sees("a part could not be read")


async def test_a_reply_outlasts_an_outage_and_leaves_no_file(open_app, box, dovecot, proxy, tmp_path, monkeypatch):
    (memory := tmp_path / "memory").mkdir()
    monkeypatch.setattr(editor, "_IN_MEMORY", str(memory))
    monkeypatch.delenv("VISUAL", raising=False)
    run_editor = editor._run_editor

    def while_the_server_goes(app, path):
        proxy.refusing = True
        proxy.cut()
        return run_editor(app, path)

    await box.arrives(compose("Lease", "Please sign."), "Sign the lease")
    async with open_app() as owner:
        for command, said in (("true", "You wrote nothing"), ("no-such-editor 2>/dev/null", "Set EDITOR")):
            monkeypatch.setenv("EDITOR", command)
            await owner.press("b")
            await owner.sees(said)
        monkeypatch.setenv("EDITOR", "sed -i '5s/^/Signed./'")
        monkeypatch.setattr(editor, "_run_editor", while_the_server_goes)
        await owner.press("b")
        await owner.sees("Your text is kept")
        proxy.refusing = False
        monkeypatch.setattr(editor, "_run_editor", run_editor)
        monkeypatch.setenv("EDITOR", "true")
        await owner.press("b")
        await owner.sees("Saved in Drafts")
    (draft,) = dovecot.mails("Drafts")
    assert message_from_bytes(draft.raw, policy=policy.default).get_content().startswith("Signed.")
    assert list(memory.iterdir()) == []


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        partial(str.encode, encoding="utf-8-sig"),
        partial(str.encode, encoding="utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n\nПривет", "\nПривет").replace("To: ", "to:\n  ", 1).encode(),
        lambda text: text[text.index("Привет") :].encode(),
    ],
    ids=["plain", "bom", "utf-16", "crlf", "cr", "retyped", "fields deleted"],
)
def test_a_draft_is_the_same_however_the_editor_saved_it(encode, tmp_path, monkeypatch):
    first, written = (
        Draft("dana@example.org", "Re: Счёт", "\n"),
        Draft("dana@example.org", "Re: Счёт", "Привет.\nTo: x\n"),
    )
    monkeypatch.setattr(editor, "_IN_MEMORY", str(tmp_path))
    monkeypatch.setattr(
        editor, "_run_editor", lambda app, path: path.write_bytes(encode(editor.as_text(written))) and 0
    )
    assert editor.DraftFile("x").edit(None, first) == written


def test_a_draft_goes_to_the_runtime_folder_or_nowhere_when_shared_memory_is_missing(tmp_path, monkeypatch):
    draft, opened = Draft("dana@example.org", "Re: Lease", "> Please sign.\n"), []
    monkeypatch.setattr(editor, "_IN_MEMORY", str(tmp_path / "missing"))
    monkeypatch.setattr(editor, "_run_editor", lambda app, path: opened.append(path))
    monkeypatch.delenv("XDG_RUNTIME_DIR", raising=False)
    with pytest.raises(Problem, match="cannot be kept"):
        editor.DraftFile("x").edit(None, draft)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    editor.DraftFile("x").edit(None, draft)
    assert [path.parents[1] for path in opened] == [tmp_path]


async def test_unsubscribing_shows_the_link_or_drafts_the_mail(open_app, box, dovecot):
    ways = "<mailto:leave+7@example.org?subject=bye%207&bcc=x@example.org>, <https://example.org/leave?id=7>"
    await box.arrives(compose("News", List_Unsubscribe=ways), "Read the news")
    async with open_app() as owner:
        await owner.press("M")
        await owner.sees("Show the link")
        await owner.press("enter")
        await owner.sees("https://example.org/leave?id=7")
        await owner.press("escape", "M")
        await owner.sees("Show the link")
        await owner.press("down", "enter")
        await owner.sees("Saved in Drafts")
    draft = message_from_bytes(dovecot.mails("Drafts")[0].raw)
    assert [draft[name] for name in ("To", "Subject", "Bcc", "In-Reply-To")] == [
        "leave+7@example.org",
        "bye 7",
        None,
        None,
    ]


def test_only_web_and_mail_addresses_are_ways_out():
    assert ways_out(Headers(fields=(("list-unsubscribe", "<javascript:x>, <mailto:>, <file:///etc>"),))) == []
    assert ways_out(Headers(fields=(("list-unsubscribe", "https://example.org/a"),))) == ["https://example.org/a"]


async def test_an_attachment_is_read_and_saved(open_app, box, tmp_path):
    mail = compose("Minutes")
    mail.add_attachment("We agreed [/x] to paint the fence.", filename="minutes.txt")
    await box.arrives(mail, "Read the minutes")
    async with open_app() as owner:
        await owner.press("p")
        await owner.sees("We agreed [/x] to paint the fence.")
        await owner.press("s", "ctrl+u")
        await owner.paste(str(tmp_path))
        await owner.press("enter")
        await owner.until((tmp_path / "minutes.txt").exists)


async def test_the_reader_shows_what_was_said_since_above_the_rows_mail(open_app, box):
    def on(day):
        return datetime(2026, 3, day, tzinfo=UTC)

    await box.arrives(compose("Deck", "Here is the plan.", date=on(1), Message_ID="<a@x>"))
    await box.arrives(compose("Re: Deck", "Send the deck.", date=on(2), References="<a@x>"), "Send the slides")
    await box.arrives(compose("Re: Deck", "Never mind.", date=on(3), References="<a@x>"))
    async with open_app((80, 40)) as owner:
        await owner.press("enter")
        await owner.sees("Never mind.")
        places = [owner.screen.index(text) for text in ("Never mind.", "Send the deck.", "Here is the plan.")]
        assert places == sorted(places)


async def test_the_reader_opens_on_why_a_mail_is_suspect_and_what_was_not_read(open_app, box):
    mail = compose("Invoice", "Filler.\n\n" * 40 + "Please pay the invoice.")
    mail.add_attachment(b"%PDF-1.4 torn", maintype="application", subtype="pdf", filename="scan.pdf")
    await box.arrives(mail, "Pay the invoice")
    box.context.store.execute("UPDATE candidates SET suspect = 'Its sender is not who it says.'")
    async with open_app() as owner:
        await owner.press("G", "enter")
        await owner.sees("scan.pdf was not read")
        assert "Its sender is not who it says." in owner.screen


async def test_a_reminder_stays_while_its_row_is_open_and_is_archived_with_it(open_app, box, dovecot):
    await box.arrives(compose("Trip"), "Sign the form")
    await box.arrives(compose("Reminder"))
    await box.arrives(compose("Chat"))
    Revisions(box.context.store).revise(1, news_message_id=2, chased_at=datetime.now(UTC))
    async with open_app() as owner:
        await owner.press("Z")
        await owner.sees("1 of 1 ticked")
        await owner.press("escape", "Y")
        await owner.sees("2 mails archived")
        await owner.until(lambda: dovecot.subjects() == ["Chat"])
        await owner.press("u")
        await box.changes.settle()
        assert sorted(dovecot.subjects()) == ["Chat", "Reminder", "Trip"]


async def test_a_receipt_for_two_bills_is_archived_with_the_last(open_app, box, dovecot):
    await box.arrives(compose("March"), "Pay for March")
    await box.arrives(compose("April"), "Pay for April")
    await box.arrives(compose("Receipt"))
    for bill in (1, 2):
        Revisions(box.context.store).revise(bill, news=News.PAID, news_message_id=3)
    async with open_app() as owner:
        await owner.press("a")
        await owner.sees("1 mail archived")
        await owner.press("a")
        await owner.until(lambda: dovecot.subjects() == [])


def test_words_typed_above_the_fields_leave_no_field_in_the_text():
    first = Draft("dana@example.org", "Re: Lease (2027)", "\n\n> Please sign.\n")
    for typed in ("Signed.", "Signed.\n"):
        assert editor.from_text(typed + editor.as_text(first), first) == replace(
            first, body="Signed.\n\n> Please sign.\n"
        )


@pytest.mark.parametrize(
    ("command", "options"), [("nano -w", ["-w", "+5"]), ("editor", ["+5"]), ("code --wait", ["--wait"])]
)
async def test_an_editor_that_can_opens_below_the_fields(command, options, open_app, tmp_path, monkeypatch):
    for name in ("nano", "vim.basic", "code"):
        (tmp_path / name).write_text('#!/bin/sh\necho "$@" > "$(dirname "$0")/given"\n')
        (tmp_path / name).chmod(0o755)
    (tmp_path / "editor").symlink_to("vim.basic")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("VISUAL", command)
    async with open_app() as owner:
        editor._run_editor(owner.app, Path("reply.eml"))
    assert (tmp_path / "given").read_text().split() == [*options, "reply.eml"]
    assert editor.as_text(Draft("dana@example.org", "Lease", "Here.")).splitlines()[5 - 1] == "Here."
