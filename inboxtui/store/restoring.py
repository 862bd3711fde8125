"""Puts a backup in the store's place, and keeps what was there."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from inboxtui.domain import Problem
from inboxtui.store import schema
from inboxtui.store.database import Store, check_pages, create_private


def restore(backup: Path, path: Path) -> Path | None:
    """Returns where the replaced store is kept. The caller sees to it that no worker runs."""
    if not backup.is_file():
        raise Problem(f"There is no file {backup}. Name one that `inboxtui backup` wrote.")
    if path.exists() and backup.samefile(path):
        raise Problem(f"{backup} is the store itself. Name a file that `inboxtui backup` wrote.")
    with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source:
        _check_backup(source, backup)
        kept = _keep(path) if path.exists() else None
        create_private(path)
        # Written through SQLite, so that an open app sees the new content and not a file that was swapped.
        with closing(sqlite3.connect(path)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = WAL")
    return kept


def _check_backup(source: sqlite3.Connection, backup: Path) -> None:
    unusable = Problem(f"{backup} is damaged or not a backup, so nothing was changed. Name another file.")
    try:
        check_pages(source, backup)
    except Problem:
        raise unusable from None
    if not schema.version_of(source, backup):
        raise unusable


def _keep(path: Path) -> Path:
    stem = f"{path.name}.replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    kept = path.with_name(f"{stem}-{len(list(path.parent.glob(f'{stem}*'))) + 1}")
    try:
        with Store.open(path) as store:
            store.check()
            store.copy_to(kept)
    except Problem:
        # Damaged, or from a newer release: it is moved aside byte for byte.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
    return kept
