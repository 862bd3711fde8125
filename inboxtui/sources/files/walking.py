"""The files under a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

# What mail programs and file managers keep beside mail.
_BOOKKEEPING_NAMES = {"thumbs.db", "desktop.ini", "table_of_contents", "info.plist", "__macosx"}
_BOOKKEEPING_SUFFIXES = (".msf", ".emlxpart")


def walk(folder: Path) -> Iterator[Path | OSError]:
    """In name order, without hidden files. Of a Maildir, only the mail. A folder that cannot be listed is an error."""
    errors: list[OSError] = []
    for root, folders, names in os.walk(folder, onerror=errors.append):
        here = Path(root)
        if "cur" in folders and "new" in folders:
            folders[:] = sorted(name for name in folders if name in {"cur", "new"} or (here / name / "cur").is_dir())
            continue
        # A browser saves a page's pictures and scripts in PAGE_files.
        resources = {f"{Path(name).stem}{suffix}" for name in names for suffix in ("_files", ".files", "-Dateien")}
        folders[:] = sorted(name for name in folders if _is_wanted(name) and name not in resources)
        # is_file is false of a pipe, which would block the batch.
        yield from (here / name for name in sorted(names) if _is_wanted(name) and (here / name).is_file())
    yield from errors


def _is_wanted(name: str) -> bool:
    lower = name.lower()
    return not (lower.startswith(".") or lower in _BOOKKEEPING_NAMES or lower.endswith(_BOOKKEEPING_SUFFIXES))
