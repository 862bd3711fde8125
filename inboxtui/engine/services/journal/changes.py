"""Makes the mailboxes agree with the journal."""

import asyncio
import logging
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from inboxtui.domain import Location, Problem
from inboxtui.engine.services import attachments
from inboxtui.engine.services.journal import drafts
from inboxtui.engine.services.journal.change_attempt import ChangeAttempt, Targets, writer_for
from inboxtui.engine.services.locator import Finder, locate
from inboxtui.engine.worker.connections import Lane
from inboxtui.engine.worker.requests.journal import (
    AwaitChanges,
    ChangeMail,
    Draft,
    SaveAttachment,
    SaveDraft,
    SettleChanges,
    StartReply,
)
from inboxtui.engine.worker.requests.status import ChangeFailed, MailChanged, StoreChanged
from inboxtui.engine.worker.service import Context, Route, Service, route
from inboxtui.engine.worker.work_loop import RecentFailure
from inboxtui.mail.limits import Unreadable
from inboxtui.sources.base import MailboxMissing, MessageGone, Refused, Source, SourceProblem
from inboxtui.store.history import History
from inboxtui.store.journal import Change, ChangeProgress, Journal, JournalEntry, MailAction
from inboxtui.translation import _

log = logging.getLogger(__name__)

# A server may still be carrying out a command whose connection broke.
IN_FLIGHT_SECONDS = 2.0
_LONGEST_WAIT = 60
_ANNOUNCE_SECONDS = 1


class Changes(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._journal = Journal(context.store)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._failed: defaultdict[str, RecentFailure] = defaultdict(RecentFailure)
        self._written: dict[int, bytes] = {}
        """The owner's drafts by entry, until they are saved. They quote mail, so the journal cannot hold them."""
        self._unconfirmed: dict[tuple[int, bool], int] = {}
        """For a mail and a sort of draft, the entry that the owner was not told is saved, and so may write again."""
        for account in context.settings.accounts:
            self.add_loop(partial(self._catch_up, account.name), news=(StoreChanged,), longest_wait=_LONGEST_WAIT)

    def routes(self) -> list[Route]:
        return [
            route(ChangeMail, self._change),
            route(AwaitChanges, lambda asked: self._see_through(asked.entries)),
            route(StartReply, self._start_reply),
            route(SaveDraft, self._save_draft),
            route(SaveAttachment, self._save_attachment),
            route(SettleChanges, self._settle_and_report),
        ]

    def problems(self) -> list[str]:
        return [*super().problems(), *(problem for failed in self._failed.values() for problem in failed.problems())]

    async def _settle_and_report(self, _asked: SettleChanges) -> list[str]:
        await self.settle()
        return self.problems()

    async def _catch_up(self, account: str) -> None:
        try:
            await self._work(account, self._journal.unsettled_messages(account))
        except SourceProblem as problem:
            raise Problem(" ".join([str(problem), _("Changes to its mail are waiting.")])) from None

    async def _change(self, asked: ChangeMail) -> str:
        mails = await self._identify(asked.mails)
        for account in dict.fromkeys(location.account for location in mails):
            await Targets(account, self._source(account)).check(asked.change)
        label = asked.change.summary(len(mails))
        with History(self.context.store).step(label) as step:
            entries = [
                self._journal.add(message_id, location.account, asked.change, step=step, location=location)
                for location, message_id in mails.items()
            ]
        await self._see_through(entries)
        return label

    async def _start_reply(self, asked: StartReply) -> tuple[int, Draft]:
        ((at, message_id),) = (await self._identify([asked.mail])).items()
        original = await self._source(at.account).message(at.mailbox, at.key)
        owner, sender = await self.context.connections.owner(at.account), original.headers.sender
        # A web form writes in the name of whoever it writes to, and names the real writer in Reply-To.
        own = bool(sender and owner.has(sender.email)) and not all(owner.has(to.email) for to in original.headers.to)
        return message_id, drafts.start_reply(original, own=own)

    async def _save_draft(self, asked: SaveDraft) -> str:
        drafts.check_recipients(asked.draft)
        ((at, message_id),) = (await self._identify([asked.mail])).items()
        if not (summaries := await self._source(at.account).summaries(at.mailbox, [at.key])):
            raise MessageGone.of(at.account)
        writer = await writer_for(self.context, at.account, datetime.now().astimezone())
        written = drafts.compose(writer, summaries[0].headers, asked.draft, in_thread=asked.in_thread)
        entry = self._add_one(message_id, at, Change(MailAction.WRITE))
        self._written[entry.id] = written
        attempt = message_id, asked.in_thread
        earlier, self._unconfirmed[attempt] = self._unconfirmed.get(attempt), entry.id
        if earlier:
            self._journal.withdraw(earlier)
        await self._see_through([entry.id])
        self._unconfirmed.pop(attempt, None)
        for settled in filter(None, (earlier, entry.id)):
            self._written.pop(settled, None)
        return self._journal.get(entry.id).target or ""

    async def _save_attachment(self, asked: SaveAttachment) -> str:
        ((at, message_id),) = (await self._identify([asked.mail])).items()
        attachment, content = await attachments.fetch_attachment(self._source(at.account), at, asked.index)
        path, store = (
            attachments.save(Path(asked.folder), attachments.safe_name(attachment), content),
            self.context.store,
        )
        hashes = attachments.content_hash(store, content), attachments.name_hash(store, path.name)
        with store.transaction():
            entry = self._add_one(message_id, at, Change(MailAction.SAVE, asked.folder))
            self._journal.finish(entry, ChangeProgress.DONE, origin=at.mailbox, made=hashes[0], made_key=hashes[1])
        return str(path)

    def _add_one(self, message_id: int, at: Location, change: Change) -> JournalEntry:
        with History(self.context.store).step(change.summary()) as step:
            return self._journal.get(self._journal.add(message_id, at.account, change, step=step, location=at))

    async def _see_through(self, entries: Sequence[int]) -> None:
        """Carries out the owner's own entries now, and raises what held any back."""
        mails: defaultdict[str, list[int]] = defaultdict(list)
        for entry in map(self._journal.get, entries):
            mails[entry.account].append(entry.message_id)
        try:
            for account, message_ids in mails.items():
                await self._work(account, message_ids)
        except SourceProblem as problem:
            waiting = _("The change will be made when the account answers.")
            raise type(problem).saying(f"{problem} {waiting}") from None
        finally:
            self.context.bus.publish(StoreChanged())
        if errors := self._journal.errors(entries):
            share = _("That held back {count} of {total} mails.", count=len(errors), total=len(entries))
            raise Refused(f"{errors[0]} {share}" if len(entries) > 1 else errors[0])

    async def _identify(self, mails: Iterable[Location | int]) -> dict[Location, int]:
        """Message ids by location, without mail that has gone."""
        found: dict[Location, int] = {}
        keys: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        missing: Problem = MessageGone(_("That mail has been moved or deleted. Open its mailbox again."))
        for mail in mails:
            if isinstance(mail, int):
                try:
                    found[await locate(self.context, mail, Lane.OWNER)] = mail
                except MessageGone as problem:
                    missing = problem
            elif mail.account:
                keys[mail.account, mail.mailbox].append(mail.key)
            else:
                missing = Refused(_("This mail was imported from a file, and that works only on mail in an account."))
        for (account, mailbox), mailbox_keys in keys.items():
            recorded = await Finder(self.context.store, account, self._source(account)).record(mailbox, mailbox_keys)
            found |= {location: message.id for location, message in recorded}
        if not found:
            raise missing
        return found

    async def _work(self, account: str, message_ids: Iterable[int]) -> None:
        """Settles these mails' entries. One mail that the server keeps failing on does not hold up the others."""
        targets = {lane: Targets(account, self._source(account, lane)) for lane in (Lane.OWNER, Lane.BACKGROUND)}
        touched: set[str] = set()
        announced = time.monotonic()
        stalled: SourceProblem | None = None
        try:
            for message_id in message_ids:
                try:
                    await self._settle_mail(account, message_id, targets, touched)
                except SourceProblem as problem:
                    if stalled and not await self._answers(account):
                        raise
                    stalled = problem
                if time.monotonic() - announced > _ANNOUNCE_SECONDS:
                    self._announce(account, touched)
                    announced = time.monotonic()
        finally:
            self._announce(account, touched)
        if stalled:
            raise stalled

    async def _settle_mail(
        self, account: str, message_id: int, targets: dict[Lane, Targets], touched: set[str]
    ) -> None:
        async with self._turns[account]:
            while entry := self._journal.next_for(account, message_id):
                # An entry keeps to one lane, so that a second try queues behind a first that is still running.
                lane = Lane.BACKGROUND if entry.rule else Lane.OWNER
                await self._act(entry, lane, targets[lane])
                after = self._journal.get(entry.id)
                touched.update(name for name in (after.origin, after.target) if name)

    async def _act(self, entry: JournalEntry, lane: Lane, targets: Targets) -> None:
        if entry.progress in (ChangeProgress.DOING, ChangeProgress.UNDOING):
            await asyncio.sleep(min(IN_FLIGHT_SECONDS, entry.begun_at + IN_FLIGHT_SECONDS - time.time()))
        written = self._written.get(entry.id)
        try:
            try:
                await ChangeAttempt(self.context, entry, lane, targets, written).carry_out()
            except MessageGone:
                # Another client may have moved it between our finding it and acting.
                await ChangeAttempt(self.context, self._journal.get(entry.id), lane, targets, written).carry_out()
        except (MessageGone, MailboxMissing, Refused, Unreadable) as problem:
            self._fail(entry, str(problem))
        except (SourceProblem, sqlite3.Error):
            raise
        except Exception:
            log.exception("Journal entry %d failed", entry.id)
            self._fail(
                entry,
                _(
                    "{account}: a change failed through a fault in inboxtui. Report it, with the log.",
                    account=entry.account,
                ),
            )

    def _fail(self, entry: JournalEntry, sentence: str) -> None:
        self._journal.fail(entry, sentence)
        log.warning("Journal entry %d was given up", entry.id)
        if entry.rule or not entry.wanted:
            failed = _('Rule "{rule}" failed.', rule=entry.rule) if entry.wanted else _("Undo failed.")
            failure = ChangeFailed(f"{failed} {sentence}")
            self._failed[entry.account].show(failure.sentence)
            self.context.bus.publish(failure)

    async def _answers(self, account: str) -> bool:
        try:
            await self._source(account, Lane.BACKGROUND).mailboxes()
        except SourceProblem:
            return False
        return True

    def _announce(self, account: str, touched: set[str]) -> None:
        if touched:
            self.context.bus.publish(MailChanged(account, tuple(sorted(touched))))
            touched.clear()

    def _source(self, account: str, lane: Lane = Lane.OWNER) -> Source:
        return self.context.connections.source(account, lane)
