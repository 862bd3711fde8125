"""The `Source` protocol over IMAP."""

import asyncio
import time
from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from inboxtui.config import Account
from inboxtui.domain import Message
from inboxtui.mail.parser import parse_message
from inboxtui.sources.base import Mailbox, Query, Scan, Summary, batches
from inboxtui.sources.imap import changes, fetch, new_mail, search
from inboxtui.sources.imap.session import ImapSession
from inboxtui.sources.imap.shared_connection import SharedConnection
from inboxtui.sources.imap.syntax import as_number, attributes
from inboxtui.sources.secrets import Secrets
from inboxtui.translation import _

_HEADERS_AT_ONCE = 200
# At ten digits a UID, this keeps a command under the 8 KB that every server takes.
_FLAGS_AT_ONCE = 700


class ImapSource:
    def __init__(self, account: Account, secrets: Secrets) -> None:
        self._connection = SharedConnection(account, secrets)

    async def mailboxes(self) -> list[Mailbox]:
        return await self._connection.call(ImapSession.mailboxes)

    async def counts(self, mailbox: str) -> tuple[int, int]:
        return await self._connection.call(lambda session: _counts(session, mailbox))

    async def scan(self, mailbox: str, cursor: str | None, since: datetime | None) -> Scan:
        return await self._connection.call(lambda session: new_mail.scan(session, mailbox, cursor, since))

    async def wait(self, mailbox: str, cursor: str, seconds: float) -> None:
        until = time.monotonic() + seconds
        await self._connection.call(
            lambda session: new_mail.wait(session, mailbox, cursor, until, self._connection.wanted)
        )

    async def search(self, mailbox: str, query: Query, on_headers_only: Callable[[], None] | None = None) -> list[str]:
        return await self._connection.call(lambda session: search.search(session, mailbox, query, on_headers_only))

    async def summaries(self, mailbox: str, keys: Sequence[str]) -> list[Summary]:
        async def read(batch: Sequence[str]) -> list[Summary]:
            return await self._connection.call(lambda session: fetch.summaries(session, mailbox, batch))

        return [summary for batch in batches(keys, _HEADERS_AT_ONCE) for summary in await read(batch)]

    async def flags(self, mailbox: str, keys: Sequence[str]) -> dict[str, frozenset[str]]:
        async def read(batch: Sequence[str]) -> dict[str, frozenset[str]]:
            return await self._connection.call(lambda session: fetch.flags(session, mailbox, batch))

        return {key: flags for batch in batches(keys, _FLAGS_AT_ONCE) for key, flags in (await read(batch)).items()}

    async def message(self, mailbox: str, key: str, *, documents: bool = False) -> Message:
        raw = await self._connection.call(lambda session: fetch.without_attachments(session, mailbox, key, documents))
        return await asyncio.to_thread(parse_message, raw, documents=documents)

    async def raw(self, mailbox: str, key: str) -> bytes:
        return await self._connection.call(lambda session: fetch.whole(session, mailbox, key))

    async def close(self) -> None:
        await self._connection.close()

    async def create(self, mailbox: str) -> None:
        await self._connection.call(lambda session: changes.create(session, mailbox), repeatable=False)

    async def set_flags(self, mailbox: str, key: str, add: Collection[str], remove: Collection[str]) -> None:
        await self._connection.call(lambda session: changes.set_flags(session, mailbox, key, add, remove))

    async def copy(self, mailbox: str, key: str, target: str) -> str | None:
        return await self._connection.call(
            lambda session: changes.copy(session, mailbox, key, target), repeatable=False
        )

    async def move(self, mailbox: str, key: str, target: str) -> str | None:
        return await self._connection.call(
            lambda session: changes.move(session, mailbox, key, target), repeatable=False
        )

    async def append(self, mailbox: str, raw: bytes, flags: Collection[str]) -> str | None:
        return await self._connection.call(
            lambda session: changes.append(session, mailbox, raw, flags), repeatable=False
        )

    async def expunge(self, mailbox: str, key: str) -> None:
        await self._connection.call(lambda session: changes.expunge(session, mailbox, key))


async def _counts(session: ImapSession, mailbox: str) -> tuple[int, int]:
    # STATUS of the open mailbox is stale until the session has caught up with it.
    await session.wire.run("NOOP")
    reply = await session.wire.run("STATUS", await session.name(mailbox), "(MESSAGES UNSEEN)")
    await session.check(_('count "{mailbox}"', mailbox=mailbox), mailbox, reply)
    found = attributes(next((value for line in reply.named("STATUS") for value in line.values()[-1:]), None))
    return as_number(found.get(b"MESSAGES")), as_number(found.get(b"UNSEEN"))
