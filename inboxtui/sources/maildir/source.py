"""The `Source` protocol over a Maildir."""

import asyncio
import errno
import functools
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from inboxtui.domain import Message
from inboxtui.mail.limits import check_size
from inboxtui.mail.parser import parse_message
from inboxtui.sources.base import (
    Mailbox,
    MailboxMissing,
    MessageGone,
    Query,
    Refused,
    Scan,
    Summary,
    Unreachable,
    batches,
)
from inboxtui.sources.maildir import new_mail, scanner
from inboxtui.sources.maildir.folder import PARTS, Folder, TooManyTags, is_maildir, letters_of
from inboxtui.sources.maildir.layout import Layout, Misplaced
from inboxtui.sources.roles import canonical, with_roles
from inboxtui.translation import _

T = TypeVar("T")
_LOOK_SECONDS = 0.5
_FILES_AT_ONCE = 200
# A folder's listing is large, and costs as much to make as its files are many. It is kept for as long as it is in use.
_KEPT_SECONDS = 60
_FINAL_ERRORS = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EXDEV, errno.ENAMETOOLONG)


class MaildirSource:
    def __init__(self, account: str, root: Path) -> None:
        self._account = account
        self._root = root
        self._paths: dict[str, Path] = {}
        self._in_use: OrderedDict[Path, tuple[Folder, float]] = OrderedDict()
        self._turn = threading.Lock()

    async def mailboxes(self) -> list[Mailbox]:
        def listed() -> list[Mailbox]:
            layout = self._survey()
            return with_roles(Mailbox(name, delimiter=layout.delimiter) for name in layout.paths)

        return await self._run(listed)

    async def counts(self, mailbox: str) -> tuple[int, int]:
        return await self._in(mailbox, scanner.counts)

    async def scan(self, mailbox: str, cursor: str | None, since: datetime | None) -> Scan:
        return await self._in(mailbox, lambda folder: new_mail.scan(folder, cursor, since))

    async def wait(self, mailbox: str, cursor: str, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until and not await self._in(mailbox, lambda box: new_mail.has_changed(box, cursor)):
            await asyncio.sleep(min(_LOOK_SECONDS, until - time.monotonic()))

    async def search(self, mailbox: str, query: Query, on_headers_only: Callable[[], None] | None = None) -> list[str]:
        keys = await self._in(mailbox, lambda folder: scanner.listing(folder, query.unread))
        if query == Query(unread=query.unread):
            return keys
        return await self._each(mailbox, keys, functools.partial(scanner.matching, query=query))

    async def summaries(self, mailbox: str, keys: Sequence[str]) -> list[Summary]:
        return await self._each(mailbox, keys, scanner.summaries)

    async def flags(self, mailbox: str, keys: Sequence[str]) -> dict[str, frozenset[str]]:
        return await self._in(mailbox, lambda folder: scanner.flags(folder, keys))

    async def message(self, mailbox: str, key: str, *, documents: bool = False) -> Message:
        return await asyncio.to_thread(parse_message, await self.raw(mailbox, key), documents=documents)

    async def raw(self, mailbox: str, key: str) -> bytes:
        def read(folder: Folder) -> bytes:
            file = self._file(folder, key)
            check_size(file.stat().st_size)
            return file.read_bytes()

        return await self._in(mailbox, read)

    async def close(self) -> None:
        await self._run(self._in_use.clear)

    async def create(self, mailbox: str) -> None:
        def make() -> None:
            path = self._survey().place_for(mailbox)
            for part in PARTS:
                (path / part).mkdir(mode=0o700, parents=True, exist_ok=True)

        await self._run(make)

    async def set_flags(self, mailbox: str, key: str, add: Collection[str], remove: Collection[str]) -> None:
        def rename(folder: Folder) -> None:
            file = self._file(folder, key)
            folder.take(file, (letters_of(file.name) | folder.letters(add)) - folder.letters(remove, allot=False))

        await self._in(mailbox, rename)

    async def copy(self, mailbox: str, key: str, target: str) -> str:
        def write(folder: Folder) -> str:
            file, other = self._file(folder, key), self._folder(target)
            return other.add(file.read_bytes(), other.letters(folder.flags(file.name, folder.keywords())))

        return await self._in(mailbox, write)

    async def move(self, mailbox: str, key: str, target: str) -> str:
        def rename(folder: Folder) -> str:
            file, other = self._file(folder, key), self._folder(target)
            if not other.may_take_mail:
                self._survey().check_target(canonical(target))
                other.may_take_mail = True
            return other.take(file, other.letters(folder.flags(file.name, folder.keywords())))

        return await self._in(mailbox, rename)

    async def append(self, mailbox: str, raw: bytes, flags: Collection[str]) -> str:
        return await self._in(mailbox, lambda folder: folder.add(raw.replace(b"\r\n", b"\n"), folder.letters(flags)))

    async def expunge(self, mailbox: str, key: str) -> None:
        await self._in(mailbox, lambda folder: self._file(folder, key).unlink())

    async def _each(
        self, mailbox: str, keys: Sequence[str], work: Callable[[Folder, Sequence[str]], list[T]]
    ) -> list[T]:
        """A batch at a time, so that a long search can be cancelled and lets other calls through."""

        async def run(batch: Sequence[str]) -> list[T]:
            return await self._in(mailbox, lambda folder: work(folder, batch))

        return [item for batch in batches(keys, _FILES_AT_ONCE) for item in await run(batch)]

    async def _in(self, mailbox: str, work: Callable[[Folder], T]) -> T:
        return await self._run(lambda: work(self._folder(mailbox)))

    async def _run(self, work: Callable[[], T]) -> T:
        def in_turn() -> T:
            with self._turn:
                try:
                    return work()
                except FileNotFoundError:
                    # Another program renamed a file between our finding it and using it.
                    return work()

        try:
            return await asyncio.to_thread(in_turn)
        except Misplaced as fault:
            raise Refused(f"{self._account}: {fault}") from None
        except TooManyTags:
            raise Refused(
                _("{account}: a Maildir folder holds at most 26 tags. Use one of those.", account=self._account)
            ) from None
        except OSError as error:
            kind = Refused if error.errno in _FINAL_ERRORS else Unreachable
            raise kind(
                _(
                    "{account}: the Maildir {path} cannot be used ({error}). "
                    "Check maildir, its permissions and the disk.",
                    account=self._account,
                    path=self._root,
                    error=error.strerror,
                )
            ) from None

    def _survey(self) -> Layout:
        layout = Layout(self._root)
        self._paths = layout.paths
        if not self._paths:
            raise Unreachable(
                _(
                    '{account}: {path} has no "cur" or "new" folder in it. Check maildir.',
                    account=self._account,
                    path=self._root,
                )
            )
        return layout

    def _folder(self, mailbox: str) -> Folder:
        name = canonical(mailbox)
        if not (name in self._paths and is_maildir(self._paths[name])) and name not in self._survey().paths:
            raise MailboxMissing.among(self._account, mailbox, self._paths)
        path, now = self._paths[name], time.monotonic()
        folder = self._in_use.pop(path)[0] if path in self._in_use else Folder(path)
        self._in_use[path] = folder, now
        while next(iter(self._in_use.values()))[1] < now - _KEPT_SECONDS:
            self._in_use.popitem(last=False)
        return folder

    def _file(self, folder: Folder, key: str) -> Path:
        for _key, path in folder.find([key]):
            return path
        raise MessageGone.of(self._account)
