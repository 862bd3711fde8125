"""Takes one account's new mail in by its headers, and marks candidates whose mail was answered or trashed elsewhere.

Junk is settled here, before any body is fetched.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from inboxtui.config import Account
from inboxtui.domain import Location, Outcome
from inboxtui.engine.services.locator import Finder
from inboxtui.engine.services.watch.mailbox_windows import Interest, MailboxWindow, Windows
from inboxtui.engine.services.watch.old_mail import OLD, OldMail
from inboxtui.engine.worker.connections import Lane
from inboxtui.engine.worker.requests.status import MailboxChanged, MessageHandled, StoreChanged
from inboxtui.engine.worker.service import Context
from inboxtui.mail.junk import junk_reason
from inboxtui.sources.base import (
    ANSWERED,
    DELETED,
    DRAFT,
    SEEN,
    Mailbox,
    MailboxMissing,
    MailboxRole,
    Refused,
    Source,
    SourceProblem,
    Summary,
    Unreachable,
    batches,
)
from inboxtui.sources.owner import Owner
from inboxtui.sources.roles import (
    is_label,
    is_named_archive,
    junk_mailboxes,
    keeps_own_writing,
    sent_mailboxes,
    takes_new_mail,
)
from inboxtui.store.candidates import Candidates
from inboxtui.store.learned import SenderChoice, Senders
from inboxtui.store.locations import Locations
from inboxtui.store.messages import Messages, StoredMessage
from inboxtui.store.rule_queue import RuleQueue
from inboxtui.translation import N_

_BATCH = 200
# Past this many in one pass, the fault is taken to be the server's.
_MAX_WITHHELD = 3
_MOST_SENT_AT_FIRST = 50
# Where a phone puts mail, perhaps before we saw it in the inbox.
_FOLLOWED = (MailboxRole.ARCHIVE, MailboxRole.ALL, MailboxRole.TRASH)
_IN_JUNK = N_("in the Junk folder")
_OWN = N_("your own mail")


@dataclass(slots=True)
class _Allowance:
    """How much more of the owner's own mail a first sync may take."""

    own: int = _MOST_SENT_AT_FIRST


@dataclass(frozen=True, slots=True)
class _Batch:
    """Where some arrivals were found."""

    mailbox: Mailbox
    interest: Interest
    window: MailboxWindow
    allowance: _Allowance
    owner: Owner
    is_sent: bool
    takes_old: bool
    """An old mail that is put here is meant to be read."""

    def is_moved_in(self, summary: Summary) -> bool:
        return self.interest is Interest.WATCHED and not self.window.afresh and self.window.is_old(summary.received)


class Marks:
    def __init__(self, context: Context, account: str, source: Source) -> None:
        self._context, self._account, self._source = context, account, source
        self._locations, self._candidates = Locations(context.store), Candidates(context.store)
        self._trash: set[str] = set()
        self._all_mail: set[str] = set()

    def know(self, mailboxes: Sequence[Mailbox]) -> None:
        self._trash = {box.name for box in mailboxes if box.role is MailboxRole.TRASH}
        self._all_mail = {box.name for box in mailboxes if box.role is MailboxRole.ALL}

    async def update(self, mailbox: Mailbox) -> None:
        """Looks at a mailbox that changed. Locations that it no longer has are dropped on the way."""
        if awaiting := self._locations.awaiting_review(self._account, mailbox.name):
            await self._look(mailbox.name, awaiting)

    async def update_one(self, message_id: int, location: Location) -> None:
        """Looks at a mail that was just queued: it may have been answered or trashed while it waited."""
        if location.mailbox not in self._context.settings.account(self._account).mailboxes:
            self.know(await self._source.mailboxes())
        await self._look(location.mailbox, {location.key: message_id})

    async def _look(self, mailbox: str, awaiting: dict[str, int]) -> None:
        flags = await self._source.flags(mailbox, list(awaiting))
        marked = self._candidates.marked_elsewhere()
        revision = self._candidates.revision()
        with self._context.store.transaction():
            for key, message_id in awaiting.items():
                location, here = Location(self._account, mailbox, key), flags.get(key)
                if here is None:
                    self._locations.remove(location)
                if here is None or here & {ANSWERED, DELETED} or message_id in marked or mailbox in self._trash:
                    self._mark(message_id, location, here)
        if self._candidates.revision() != revision:
            self._context.bus.publish(StoreChanged())

    def _mark(self, message_id: int, location: Location, flags: frozenset[str] | None) -> None:
        places = self._locations.of(message_id)
        deleted = location if flags and DELETED in flags else None
        # Proton Bridge's All Mail keeps showing a mail that is in Trash.
        telling = [place for place in places if place.mailbox not in self._all_mail or place == deleted]
        # A mail with no location left may only have been filed somewhere that is not watched.
        if telling and all(place.mailbox in self._trash or place == deleted for place in telling):
            self._candidates.mark_elsewhere(message_id, "trashed")
        elif flags is not None and location.mailbox not in self._trash:
            self._candidates.mark_elsewhere(message_id, "answered" if ANSWERED in flags else "")
        elif flags is None and places and not telling and location.mailbox in self._trash:
            self._candidates.mark_elsewhere(message_id, "")


class Intake:
    def __init__(self, context: Context, account: Account) -> None:
        self._context = context
        self._account = account
        self._store = context.store
        self._source = context.connections.source(account.name, Lane.BACKGROUND)
        self._messages, self._locations = Messages(self._store), Locations(self._store)
        self._finder = Finder(self._store, account.name, self._source)
        self._marks = Marks(context, account.name, self._source)
        self.windows = Windows(self._store, account, self._source)
        self.old_mail = OldMail(account.name)
        self._mailboxes: list[Mailbox] = []
        self._sent: list[Mailbox] = []

    async def survey(self) -> dict[Mailbox, Interest]:
        """The mailboxes to read, in the order to read them. The first is the one to wait on."""
        account, self._mailboxes = self._account, await self._source.mailboxes()
        self._sent = sent_mailboxes(self._mailboxes)
        listed = {mailbox.name: mailbox for mailbox in self._mailboxes}
        watched = [listed.get(name, Mailbox(name)) for name in account.mailboxes]
        watched += takes_new_mail(self._mailboxes) if account.watches_every_folder else []
        interests = dict.fromkeys(watched, Interest.WATCHED)
        for mailbox in self._sent if account.read_sent else ():
            interests.setdefault(mailbox, Interest.SENT)
        for mailbox in self._mailboxes:
            if mailbox.selectable and mailbox.personal and (mailbox.role in _FOLLOWED or is_named_archive(mailbox)):
                interests.setdefault(mailbox, Interest.FOLLOWED)
        self.windows.prepare(interests)
        self._marks.know(self._mailboxes)
        return interests

    async def sync(self, mailbox: Mailbox, *, watched: bool) -> None:
        is_sent = self._account.read_sent and mailbox in self._sent
        interest = Interest.WATCHED if watched else Interest.SENT if is_sent else Interest.FOLLOWED
        window = await self.windows.look(mailbox, interest)
        first = self._account.mailboxes[0]
        if window.scan.arrivals and not window.afresh and mailbox.name != first:
            # Rules go by where a mail is first seen, and a mail with a label has just reached the inbox too.
            with contextlib.suppress(SourceProblem):
                inbox = next((box for box in self._mailboxes if box.name == first), Mailbox(first))
                await self.sync(inbox, watched=True)
        allowance, is_listed = _Allowance(), mailbox.name in self._account.mailboxes
        for keys, takes_old in ((window.scan.arrivals, is_listed), (window.scan.downloads if watched else (), False)):
            async for summaries in self._unknown(mailbox.name, keys):
                owner = await self._context.connections.owner(self._account.name)
                if is_sent:
                    owner.learn(summary.headers for summary in summaries)
                await self._take(_Batch(mailbox, interest, window, allowance, owner, is_sent, takes_old), summaries)
        if window.changed:
            await self._marks.update(mailbox)
            self._context.bus.publish(MailboxChanged(self._account.name, mailbox.name))
        self.windows.advance(mailbox, interest, window)

    async def _unknown(self, mailbox: str, keys: Sequence[str]) -> AsyncIterator[list[Summary]]:
        """A mail that the server will not hand over is raised after the others, so the cursor waits for it alone."""
        withheld: list[Exception] = []
        for batch in batches(keys, _BATCH):
            known = self._locations.known(self._account.name, mailbox, batch, unless=OLD)
            unknown = [key for key in batch if key not in known]
            asking = [unknown] if unknown else []
            while asking and len(withheld) < _MAX_WITHHELD:
                asked = asking.pop()
                try:
                    yield await self._source.summaries(mailbox, asked)
                except (Refused, Unreachable) as problem:
                    # This raises if the whole account is down.
                    await self._source.mailboxes()
                    if len(asked) == 1:
                        withheld.append(problem)
                    else:
                        asking = [[key] for key in reversed(asked)]
            await asyncio.sleep(0)
        if withheld:
            raise withheld[0]

    async def _take(self, batch: _Batch, summaries: list[Summary]) -> None:
        texts = [await self._finder.identifying_text(batch.mailbox.name, summary) for summary in summaries]
        identities = [self._messages.identity(one.headers, text) for one, text in zip(summaries, texts, strict=True)]
        discarded = await self._discarded(batch.mailbox, dict(zip(identities, summaries, strict=True)))
        self.old_mail.came(sum(map(batch.is_moved_in, summaries)), to_be_read=batch.takes_old)
        junk = None
        with self._store.transaction():
            for summary, text, identity in zip(summaries, texts, identities, strict=True):
                role, known = discarded.get(identity, batch.mailbox.role), self._messages.find(identity)
                wanted = self._is_wanted(batch, summary, role, known)
                is_left = not wanted and batch.is_moved_in(summary) and (known is None or self._is_new(known))
                if not (wanted or known or is_left):
                    continue
                if known and known.own and not known.first_sync:
                    self._let_rules_see(batch, known)
                location = Location(self._account.name, batch.mailbox.name, summary.key)
                message = self._messages.record(summary.headers, location, text)
                if wanted and self._is_due(batch, message, role) and self._admit(batch, message, summary, role):
                    junk = message.id
                elif is_left:
                    self._messages.admit(message.id, self._account.name, summary.received, first_sync=True)
                    self._messages.settle(message.id, Outcome.JUNK, OLD)
                    self.old_mail.skip()
                    junk = message.id
        if junk is not None:
            self._context.bus.publish(MessageHandled(junk, Outcome.JUNK))
        self._context.bus.publish(StoreChanged())

    async def _discarded(self, mailbox: Mailbox, mails: dict[bytes, Summary]) -> dict[bytes, MailboxRole]:
        """Proton Bridge's All Mail and labels show what is in Spam and Trash too. This says which mail that is."""
        if mailbox.role is not MailboxRole.ALL and not is_label(mailbox.name):
            return {}
        stored = {identity: self._messages.find(identity) for identity in mails}
        undecided = [mails[key] for key, one in stored.items() if not one or not one.account or one.reason == _IN_JUNK]
        bins = {box.name: MailboxRole.TRASH for box in self._mailboxes if box.role is MailboxRole.TRASH}
        bins |= {box.name: MailboxRole.JUNK for box in junk_mailboxes(self._mailboxes)}
        found: dict[bytes, MailboxRole] = {}
        for name, role in bins.items() if undecided else ():
            with contextlib.suppress(MailboxMissing, Refused):
                scan = await self._source.scan(name, None, min(one.received for one in undecided) - timedelta(hours=1))
                for summary in await self._source.summaries(name, scan.arrivals):
                    found[await self._finder.identity(name, summary)] = role
        return found

    def _is_wanted(self, batch: _Batch, summary: Summary, role: MailboxRole, known: StoredMessage | None) -> bool:
        is_listed = batch.mailbox.name in self._account.mailboxes
        if role is MailboxRole.TRASH and not (is_listed and batch.mailbox.role is role):
            return False
        if not is_listed and keeps_own_writing(batch.mailbox) and not batch.owner.received(summary.headers):
            return False
        if batch.owner.wrote_to_others(summary.headers):
            batch.allowance.own -= batch.window.is_first_sync(summary.received)
            if batch.allowance.own < 0 and batch.window.is_first_sync(summary.received):
                return False
        elif batch.interest is Interest.SENT:
            return False
        is_by_hand = batch.takes_old and batch.is_moved_in(summary) and self.old_mail.is_by_hand
        is_back = bool(known and known.account and known.reason != OLD and is_listed)
        return not batch.window.is_old(summary.received) or is_by_hand or is_back

    def _is_due(self, batch: _Batch, message: StoredMessage, role: MailboxRole) -> bool:
        if message.reason == _IN_JUNK:
            return batch.interest is Interest.WATCHED and role is not MailboxRole.JUNK
        return batch.is_sent if message.reason == _OWN else message.reason == OLD or self._is_new(message)

    def _is_new(self, message: StoredMessage) -> bool:
        """A failed import does not count as having read the mail."""
        if message.account is None:
            return message.outcome in (None, Outcome.ERROR)
        return message.outcome is None and not (message.waiting and message.account == self._account.name)

    def _admit(self, batch: _Batch, message: StoredMessage, summary: Summary, role: MailboxRole) -> bool:
        """Returns whether the mail is junk."""
        is_from_owner = batch.owner.wrote_to_others(summary.headers)
        # Anyone can write the owner's address in From, so mail that a server delivered waits to be seen in Sent.
        is_genuine = batch.is_sent or not summary.headers.get("received") or not self._sent
        own = is_from_owner and is_genuine and self._account.read_sent
        first_sync = batch.window.is_first_sync(summary.received)
        self._messages.admit(message.id, self._account.name, summary.received, first_sync, own=own)
        if is_from_owner and message.account is None and batch.mailbox.name not in self._account.mailboxes:
            RuleQueue(self._store).remove(message.id)
        if reason := self._junk_reason(message, summary, role, own=own) or (_OWN if is_from_owner and not own else ""):
            self._messages.settle(message.id, Outcome.JUNK, reason)
        return bool(reason)

    def _let_rules_see(self, batch: _Batch, message: StoredMessage) -> None:
        """Rules leave Sent alone, but not the copy that a mailing list sends back."""
        if batch.mailbox.name in self._account.mailboxes and not batch.window.afresh:
            outgoing = {box.name for box in self._mailboxes if box.role is MailboxRole.ALL}
            outgoing |= {box.name for box in self._sent}
            places = {place.mailbox for place in self._locations.of(message.id)}
            if places and places <= outgoing.difference(self._account.mailboxes):
                RuleQueue(self._store).add(message.id)

    def _junk_reason(self, message: StoredMessage, summary: Summary, role: MailboxRole, *, own: bool) -> str:
        choice = Senders(self._store).choice(message.sender)
        if DRAFT in summary.flags:
            return N_("a draft")
        if self._account.unread_only and SEEN in summary.flags and not own:
            return N_("already read")
        if choice:
            return N_("muted sender") if choice is SenderChoice.MUTED else ""
        if role is MailboxRole.JUNK:
            return _IN_JUNK
        if summary.category:
            return N_("Gmail's {category} category").format(category=summary.category)
        # Taking a mail out of Junk is the owner's "not junk", which outranks the filter's header.
        flags = summary.flags | {"$NotJunk"} if message.reason == _IN_JUNK else summary.flags
        return junk_reason(summary.headers, flags)
