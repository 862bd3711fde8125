"""Noticing new mail in a folder. All of it blocks, so the source runs it in a thread.

A file has come if it was linked or renamed since the last scan (its ctime). A change of flags is a rename too, and a
download of old mail looks the same, so the mail's own time decides whether it is new. To tell an old mail that was
moved in from one that was only flagged, the cursor holds a few bits of every key.
"""

import base64
import contextlib
import os
import time
import zlib
from collections.abc import Container, Iterable, Iterator
from dataclasses import astuple, dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from inboxtui.sources.base import Scan
from inboxtui.sources.maildir.folder import Folder, key_of
from inboxtui.sources.maildir.scanner import delivered_at, head_of, received_at

# File times are coarse: a file that comes within this long of a scan may leave the folder's time as it was.
_SETTLING_NS = 2 * 10**9
_DAY_NS = 86400 * 10**9
_MOST_MISDATED = 3
_MARK_LENGTH = 5


class _MailFile(NamedTuple):
    name: str
    written: int
    came: int


@dataclass(frozen=True, slots=True)
class _Cursor:
    folder: int
    """Tells this folder from another that takes its name."""
    new: int
    cur: int
    """When each part last changed."""
    settled: int
    horizon: int
    """Mail from before this is old."""
    latest: int = 0
    """When the last file that was seen in "new" came. A scan may list that file again."""
    held: str = field(default="", kw_only=True)
    """The mark of each mail that was there, after a "+". Empty if that is not known."""

    @classmethod
    def parse(cls, text: str | None) -> "_Cursor | None":
        try:
            numbers, plus, marks = (text or "").partition("+")
            return cls(*map(int, numbers.split("/")), held=plus + marks)
        except (TypeError, ValueError):
            return None

    @classmethod
    def of(cls, folder: Folder, horizon: int | None) -> "_Cursor":
        now, (new, cur) = time.time_ns(), folder.stamps()
        settled = all(abs(now - stamp) > _SETTLING_NS for stamp in (new, cur))
        name = zlib.crc32(os.fsencode(f"{folder.path.resolve()} {folder.path.stat().st_ino}"))
        return cls(name, new, cur, int(settled), min(max(new, cur) + settled, now) if horizon is None else horizon)

    def __str__(self) -> str:
        return "/".join(map(str, astuple(self)[:-1])) + self.held

    @property
    def marks(self) -> dict[str, None]:
        return dict.fromkeys(self.held[at : at + _MARK_LENGTH] for at in range(1, len(self.held), _MARK_LENGTH))


def scan(folder: Folder, cursor: str | None, since: datetime | None) -> Scan:
    start, before = int(since.timestamp()) * 10**9 if since else None, _Cursor.parse(cursor)
    # A horizon in the future was set by a clock that was ahead.
    after = _Cursor.of(folder, before.horizon if before and before.horizon <= time.time_ns() else start)
    if before and before.folder != after.folder:
        before, after = None, _Cursor.of(folder, start)
    if before is None:
        # Mail cannot be newer than its file, but what waits in "new" may have come while the clock was behind.
        floors = {"new": 0, "cur": after.horizon} if since else {}
    else:
        # A part whose time has gone back was changed after the clock was put right.
        floors = {
            part: 0 if stamp < earlier else earlier + before.settled
            for part, stamp, earlier in (("new", after.new, before.new), ("cur", after.cur, before.cur))
            if stamp != earlier or not before.settled
        }
    # Before the files are looked at, so that one which comes in between is reported twice rather than never.
    held = _held(folder, before, after) if "cur" in floors or not (before and before.held) else ""
    files = list(_come(folder, floors))
    latest = before.latest if before and before.latest <= time.time_ns() else 0
    delivered = {file.name: file.came for file in files if file.name.startswith("new/") and file.came > latest}
    if before and not held:
        held = before.held + "".join(_mark(key_of(name[4:])) for name in delivered)
    after = replace(after, latest=max(delivered.values(), default=latest), held=held)
    if since:
        dated = _recent(folder, files, after.horizon, delivered if before else None)
    else:
        dated = [(file.written, file.name) for file in files if file.written >= after.horizon]
    keys = (folder.note(name) for _time, name in sorted(dated, reverse=True))
    old = {*delivered, *_moved_in(files, before)} - {name for _time, name in dated} if before else ()
    downloads = tuple(map(folder.note, sorted(old)))
    return Scan(tuple(dict.fromkeys(keys)), str(after), bool(cursor and not before), downloads)


def has_changed(folder: Folder, cursor: str) -> bool:
    """Also true once the last scan's time has settled, since only another scan can show that nothing was missed."""
    before = _Cursor.parse(cursor)
    return before is None or replace(before, latest=0, held="") != _Cursor.of(folder, before.horizon)


def _mark(key: str) -> str:
    return base64.urlsafe_b64encode(bytes.fromhex(key)).decode()[:_MARK_LENGTH]


def _held(folder: Folder, before: _Cursor | None, after: _Cursor) -> str:
    marks = dict.fromkeys(map(_mark, folder.files()))
    # A listing can miss a file that is being renamed, so only an undisturbed one shows what has gone.
    is_undisturbed = after.settled and folder.stamps() == (after.new, after.cur)
    return "+" + "".join(marks if is_undisturbed or not before else before.marks | marks)


def _moved_in(files: Iterable[_MailFile], before: _Cursor) -> list[str]:
    names = [file.name for file in files if file.name.startswith("cur/") and before.held]
    marks = before.marks if names else {}
    return [name for name in names if _mark(key_of(name[4:])) not in marks]


def _come(folder: Folder, floors: dict[str, int]) -> Iterator[_MailFile]:
    """Each file whose ctime is not before its part's floor."""
    for part, floor in floors.items():
        with contextlib.suppress(FileNotFoundError), os.scandir(folder.path / part) as entries:
            for entry in entries:
                # A file that is renamed meanwhile gets a new ctime, which brings it to the next scan.
                with contextlib.suppress(FileNotFoundError):
                    if entry.name[0] != "." and entry.is_file() and (status := entry.stat()).st_ctime_ns >= floor:
                        yield _MailFile(f"{part}/{entry.name}", status.st_mtime_ns, status.st_ctime_ns)


def _recent(
    folder: Folder, files: list[_MailFile], horizon: int, delivered: Container[str] | None
) -> list[tuple[int, str]]:
    """`delivered` are the files that have come to "new" since the last scan, if there was one."""
    recent, misdated = [], []
    for name, written, _came in files:
        with contextlib.suppress(FileNotFoundError):
            head = head_of(f"{folder.path}/{name}")
            received = int(received_at(head, written / 10**9).timestamp() * 10**9)
            is_fresh = delivered is not None and written >= horizon
            # A mail may be a while on its way.
            if received >= horizon or (is_fresh and received >= horizon - _DAY_NS):
                recent.append((received, name))
            elif is_fresh and name in (delivered or ()) and not delivered_at(head):
                misdated.append((received, name))
    # Only the sender's clock says that these are old. A few are new mail, and many are an import.
    return recent + misdated if len(misdated) <= _MOST_MISDATED else recent
