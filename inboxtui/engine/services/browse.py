"""Answers the mail panes and the reader. All of it is fetched live and none is stored."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from inboxtui.domain import Address, Location, Message, Outcome
from inboxtui.engine.services.attachments import fetch_attachment
from inboxtui.engine.services.locator import imported_message, locate
from inboxtui.engine.services.watch.old_mail import OLD
from inboxtui.engine.worker.connections import Lane
from inboxtui.engine.worker.requests.browse import (
    MAX_THREAD,
    CountMailbox,
    DescribeMessages,
    FetchRows,
    FetchSenders,
    ListMailboxes,
    ListSkipped,
    ListSpent,
    MailboxRow,
    MailRow,
    OpenedMail,
    OpenListing,
    ReadAttachment,
    ReadMail,
    ReadThread,
    SearchedHeadersOnly,
)
from inboxtui.engine.worker.service import Context, Report, Route, Service, route, stream
from inboxtui.mail.documents import read_document
from inboxtui.mail.limits import Unreadable
from inboxtui.sources.base import (
    MailboxMissing,
    MailboxRole,
    MessageGone,
    Query,
    Refused,
    Source,
    SourceProblem,
    Summary,
    batches,
)
from inboxtui.sources.roles import canonical, takes_new_mail
from inboxtui.store.locations import Locations
from inboxtui.store.messages import (
    Messages,
    StoredMessage,
    has_identity,
    in_thread,
    news_of_open_rows,
    recently_skipped,
)
from inboxtui.translation import _

_HEADERS_AT_ONCE = 200
_MAX_THREAD_TEXT = 20_000
# Mail from before the first sync has to be searched for, at a round trip for each mailbox.
_MAX_SEARCHED = 4


class Browsing(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._senders: dict[int, Address] = {}

    def routes(self) -> list[Route]:
        return [
            route(ListMailboxes, self._list_mailboxes),
            route(CountMailbox, lambda asked: self._source(asked.account).counts(asked.mailbox)),
            stream(OpenListing, self._open_listing),
            route(FetchRows, lambda asked: self._rows(asked.account, asked.mailbox, asked.keys)),
            route(ReadMail, self._read),
            route(DescribeMessages, lambda asked: self._describe(asked.message_ids)),
            route(ReadThread, self._read_thread),
            route(ReadAttachment, self._read_attachment),
            route(ListSpent, self._list_spent),
            route(FetchSenders, self._fetch_senders),
            route(ListSkipped, lambda asked: self._describe(recently_skipped(self.context.store, asked.limit))),
        ]

    def _source(self, account: str) -> Source:
        return self.context.connections.source(account, Lane.OWNER)

    async def _list_mailboxes(self, asked: ListMailboxes) -> list[MailboxRow]:
        source = self._source(asked.account)
        account, mailboxes = self.context.settings.account(asked.account), await source.mailboxes()
        every = [box.name for box in takes_new_mail(mailboxes)] if account.watches_every_folder else []
        watched = {*every, *map(canonical, account.mailboxes)}
        rows = []
        for mailbox in mailboxes:
            row = MailboxRow(asked.account, mailbox, mailbox.name in watched)
            if asked.counts and mailbox.selectable:
                with contextlib.suppress(MailboxMissing, Refused):
                    total, unread = await source.counts(mailbox.name)
                    row = replace(row, total=total, unread=unread)
            rows.append(row)
        return rows

    async def _open_listing(self, asked: OpenListing, report: Report) -> list[str]:
        query = Query(text=asked.search, unread=asked.unread)
        return await self._source(asked.account).search(asked.mailbox, query, lambda: report(SearchedHeadersOnly()))

    async def _rows(self, account: str, mailbox: str, keys: Sequence[str]) -> list[MailRow]:
        summaries = await self._source(account).summaries(mailbox, keys)
        return [self._row(Location(account, mailbox, summary.key), summary) for summary in summaries]

    def _row(self, location: Location, summary: Summary, stored: StoredMessage | None = None) -> MailRow:
        headers, messages = summary.headers, Messages(self.context.store)
        if stored is None:
            stored = messages.find(messages.identity(headers)) if has_identity(headers) else messages.at(location)
        date = headers.date or summary.received
        row = MailRow(location, headers.subject, headers.sender, date, summary.flags, summary.size)
        if stored and stored.own:
            row = replace(row, recipient=next(iter(headers.to + headers.cc), None))
        return replace(row, message_id=stored.id, outcome=stored.outcome, reason=stored.reason) if stored else row

    async def _read(self, asked: ReadMail) -> OpenedMail:
        if isinstance(asked.mail, Location):
            try:
                return await self._read_at(asked.mail, asked.documents)
            except (MessageGone, MailboxMissing):
                if not (known := Messages(self.context.store).at(asked.mail)):
                    raise
                return await self._read_stored(known.id, asked.documents)
        return await self._read_stored(asked.mail, asked.documents)

    async def _read_stored(self, message_id: int, documents: bool) -> OpenedMail:
        stored = Messages(self.context.store).get(message_id)
        if stored and (message := await imported_message(self.context, message_id)):
            summary = Summary("", message.headers, frozenset(), stored.date, 0)
            return _opened(self._row(Location("", "", ""), summary, stored), message, True)
        return await self._read_at(await locate(self.context, message_id, Lane.OWNER), documents)

    async def _read_at(self, location: Location, documents: bool) -> OpenedMail:
        for row in await self._rows(location.account, location.mailbox, [location.key]):
            message = await self._source(location.account).message(location.mailbox, location.key, documents=documents)
            return _opened(row, message, documents)
        raise MessageGone.of(location.account)

    async def _read_thread(self, asked: ReadThread) -> list[OpenedMail]:
        root = next(iter(asked.references), asked.message_id)
        known = in_thread(self.context.store, root, MAX_THREAD + 1) if root else []
        itself = Messages(self.context.store).at(asked.location)
        others = [each for each in dict.fromkeys([*asked.also, *known]) if not itself or each != itself.id]
        thread = await self._open_all(await self._describe(others))
        seen = {asked.message_id, *(mail.message.headers.message_id for mail in thread)}
        if (
            asked.search
            and asked.location.account
            and (unseen := [name for name in asked.references if name not in seen])
        ):
            thread += await self._open_all(await self._search_for(asked.location, unseen[-_MAX_SEARCHED:]))
        thread = [
            mail for mail in thread if not asked.message_id or mail.message.headers.message_id != asked.message_id
        ]
        return sorted(thread, key=lambda mail: mail.row.date.timestamp(), reverse=True)[:MAX_THREAD]

    async def _search_for(self, near: Location, message_ids: Sequence[str]) -> list[MailRow]:
        source, roles = self._source(near.account), (MailboxRole.SENT, MailboxRole.ARCHIVE, MailboxRole.ALL)
        places = dict.fromkeys([near.mailbox, *(box.name for box in await source.mailboxes() if box.role in roles)])
        rows = []
        for message_id in message_ids:
            for mailbox in places:
                with contextlib.suppress(MailboxMissing, Refused):
                    # A search matches by part, so the oldest hit is the likeliest, and is checked.
                    hits = await source.summaries(
                        mailbox, (await source.search(mailbox, Query(message_id=message_id)))[-1:]
                    )
                    if hits and hits[0].headers.message_id == message_id:
                        rows.append(self._row(Location(near.account, mailbox, hits[0].key), hits[0]))
                        break
        return rows

    async def _open_all(self, rows: Sequence[MailRow]) -> list[OpenedMail]:
        opened = []
        for row in rows:
            with contextlib.suppress(MessageGone, Unreadable, Refused):
                message = await self._source(row.location.account).message(row.location.mailbox, row.location.key)
                text = (message.own_text or message.text)[:_MAX_THREAD_TEXT]
                opened.append(OpenedMail(row, Message(replace(message.headers, fields=()), text)))
        return opened

    async def _read_attachment(self, asked: ReadAttachment) -> str:
        opened = await self._read(ReadMail(asked.mail))
        at, message = opened.row.location, opened.message
        if not at.account:
            names = [attachment.name for attachment in message.attachments[asked.index : asked.index + 1]]
            return next((document.text for document in message.documents if document.name in names), "")
        attachment, content = await fetch_attachment(self._source(at.account), at, asked.index)
        if attachment.content_type.startswith(("image/", "audio/", "video/")):
            return ""
        document, unread = await asyncio.to_thread(read_document, attachment.name, content)
        return f"{document.text}\n\n{unread}" if document.text else ""

    async def _list_spent(self, asked: ListSpent) -> list[MailRow]:
        account, mailbox, source = asked.account, asked.mailbox, self._source(asked.account)
        if mailbox not in {box.name for box in takes_new_mail(await source.mailboxes())}:
            raise Refused(
                _("New mail does not arrive in {mailbox}, so nothing there needs archiving.", mailbox=mailbox)
            )
        keys, locations = await source.search(mailbox, Query()), Locations(self.context.store)
        awaiting = locations.awaiting_review(account, mailbox)
        handled = locations.known(account, mailbox, keys, unless=OLD) - awaiting.keys()
        news = news_of_open_rows(self.context.store)
        spent: list[MailRow] = []
        for batch in batches([key for key in keys if key in handled], _HEADERS_AT_ONCE):
            rows = await self._rows(account, mailbox, batch)
            spent += [row for row in rows if row.outcome not in (None, Outcome.ERROR) and row.message_id not in news]
            if len(spent) >= asked.limit:
                break
        return spent[: asked.limit]

    async def _fetch_senders(self, asked: FetchSenders) -> dict[int, Address]:
        known = self._senders
        with contextlib.suppress(SourceProblem):
            rows = await self._describe([each for each in asked.message_ids if each not in known])
            known.update({row.message_id: row.recipient or row.sender for row in rows if row.message_id and row.sender})
        for message_id in asked.message_ids:
            message = None if message_id in known else await imported_message(self.context, message_id)
            if message and message.headers.sender:
                known[message_id] = message.headers.sender
        return {each: known[each] for each in asked.message_ids if each in known}

    async def _describe(self, message_ids: Sequence[int]) -> list[MailRow]:
        """One fetch a mailbox, at the known locations only: a search for each missing mail would take too long."""
        locations = Locations(self.context.store)
        keys: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for message_id in message_ids:
            for location in locations.of(message_id):
                keys[location.account][location.mailbox].append(location.key)
        accounts = [account.name for account in self.context.settings.accounts if account.name in keys]
        answers = await asyncio.gather(*(self._rows_or_problem(name, keys[name].items()) for name in accounts))
        problems = [answer for answer in answers if isinstance(answer, SourceProblem)]
        if problems and len(problems) == len(answers):
            raise problems[0]
        rows = {row.message_id: row for answer in answers if isinstance(answer, list) for row in answer}
        return [rows[message_id] for message_id in message_ids if message_id in rows]

    async def _rows_or_problem(
        self, account: str, keys: Iterable[tuple[str, list[str]]]
    ) -> list[MailRow] | SourceProblem:
        rows = []
        for mailbox, mailbox_keys in keys:
            try:
                rows += await self._rows(account, mailbox, mailbox_keys)
            except (MailboxMissing, Refused):
                continue
            except SourceProblem as problem:
                return problem
        return rows


def _opened(row: MailRow, message: Message, has_documents: bool) -> OpenedMail:
    return OpenedMail(row, replace(message, html="", calendars=()), has_documents)
