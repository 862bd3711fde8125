import os
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from inboxtui.sources.maildir import new_mail
from inboxtui.sources.maildir.folder import Folder, key_of
from tests.servers.maildir import MaildirUser
from tests.servers.user import compose

NOW = datetime.now(UTC)
SINCE, LONG_AGO = NOW - timedelta(days=14), NOW - timedelta(days=400)


@pytest.fixture
def folder(tmp_path):
    return Folder(MaildirUser(tmp_path / "Mail").root)


def put(folder, name, *, sent=NOW, hops=(), written=NOW):
    lines = "".join(f"Received: from a by b {how};\r\n\t{format_datetime(when)}\r\n" for how, when in hops)
    (folder.path / name).write_bytes(lines.encode() + bytes(compose(date=sent)))
    os.utime(folder.path / name, (written.timestamp(),) * 2)


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("mail", "is_new"),
    [
        ({"written": LONG_AGO}, True),
        ({"written": LONG_AGO, "sent": LONG_AGO, "hops": [("with ESMTP", NOW)]}, True),
        ({"sent": LONG_AGO}, False),
        ({"hops": [("with ESMTP", LONG_AGO)]}, False),
        ({"hops": [("with IMAP (fetchmail-6.4)", NOW), ("with ESMTP", LONG_AGO)]}, False),
        ({"written": LONG_AGO, "sent": NOW + timedelta(days=4000)}, False),
    ],
)
def test_a_mails_own_time_outranks_its_files(folder, mail, is_new, first):
    cursor = None if first else new_mail.scan(folder, None, SINCE).cursor
    put(folder, "cur/1:2,S", **mail)
    assert len(new_mail.scan(folder, cursor, SINCE).arrivals) == is_new


@pytest.mark.parametrize(("count", "reported"), [(1, 1), (30, 0)])
def test_a_new_mail_with_a_wrong_date_is_told_from_a_download_of_old_mail(folder, count, reported):
    cursor = new_mail.scan(folder, None, SINCE).cursor
    for number in range(count):
        put(folder, f"new/{number}", sent=LONG_AGO)
    assert len(new_mail.scan(folder, cursor, SINCE).arrivals) == reported


def test_mail_is_seen_after_the_file_systems_clock_is_set_back(folder, monkeypatch):
    new, cur = folder.stamps()
    with monkeypatch.context() as ahead:
        ahead.setattr(folder, "stamps", lambda: (new + 10**15, cur + 10**15))
        cursor = new_mail.scan(folder, None, SINCE).cursor
    put(folder, "new/1")
    assert new_mail.has_changed(folder, cursor)
    assert len(new_mail.scan(folder, cursor, SINCE).arrivals) == 1


def test_a_part_that_has_not_changed_is_not_listed(folder, monkeypatch):
    put(folder, "cur/1:2,S")
    monkeypatch.setattr(new_mail, "_SETTLING_NS", -1)
    cursor = new_mail.scan(folder, None, SINCE).cursor
    stamps = folder.stamps()
    while folder.stamps() == stamps:
        put(folder, "tmp/2")
        (folder.path / "tmp/2").rename(folder.path / "new/2")
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path.name) or scandir(path))
    scan = new_mail.scan(folder, cursor, SINCE)
    assert new_mail.scan(folder, scan.cursor, SINCE).cursor == scan.cursor
    assert (len(scan.arrivals), listed) == (1, ["new"])


def test_the_last_file_of_an_old_download_is_not_taken_for_a_misdated_mail(folder):
    put(folder, "new/old", sent=LONG_AGO)
    again = new_mail.scan(folder, new_mail.scan(folder, None, SINCE).cursor, SINCE)
    assert (again.arrivals, again.downloads) == ((), ())


@pytest.mark.parametrize("settling", [-1, 10**12])
def test_old_mail_that_is_moved_in_is_told_from_old_mail_that_is_read(folder, monkeypatch, settling):
    for name in ("new/opened", "cur/flagged:2,S", "tmp/moved"):
        put(folder, name, sent=LONG_AGO, written=LONG_AGO)
    monkeypatch.setattr(new_mail, "_SETTLING_NS", settling)
    cursor = new_mail.scan(folder, None, SINCE).cursor
    wait_for_another_stamp(folder)
    for old, new in (("new/opened", "opened:2,S"), ("cur/flagged:2,S", "flagged:2,FS"), ("tmp/moved", "moved:2,S")):
        (folder.path / old).rename(folder.path / "cur" / new)
    scan = new_mail.scan(Folder(folder.path), cursor, SINCE)
    assert (scan.arrivals, scan.downloads) == ((), (key_of("moved"),))
    assert new_mail.scan(folder, scan.cursor, SINCE).downloads == ()


def test_an_old_mail_that_left_is_reported_when_it_comes_back(folder, monkeypatch):
    monkeypatch.setattr(new_mail, "_SETTLING_NS", -1)
    put(folder, "cur/1:2,S", sent=LONG_AGO)
    scan = new_mail.scan(folder, None, SINCE)
    for old, new in (("cur", "tmp"), ("tmp", "cur")):
        wait_for_another_stamp(folder)
        (folder.path / old / "1:2,S").rename(folder.path / new / "1:2,S")
        scan = new_mail.scan(folder, scan.cursor, SINCE)
    assert scan.downloads == (key_of("1"),)


def test_a_cursor_that_knows_no_keys_takes_nothing_for_moved_in(folder):
    put(folder, "cur/1:2,S", sent=LONG_AGO)
    cursor = new_mail.scan(folder, None, SINCE).cursor.partition("+")[0]
    (folder.path / "cur/1:2,S").rename(folder.path / "cur/1:2,FS")
    scan = new_mail.scan(folder, cursor, SINCE)
    assert (scan.reset, scan.downloads) == (False, ())


def wait_for_another_stamp(folder):
    while folder.path.stat().st_ctime_ns <= max(folder.stamps()):
        folder.path.touch()
