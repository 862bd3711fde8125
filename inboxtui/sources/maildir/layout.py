"""Where a Maildir keeps its mailboxes: as Maildir++ (".Lists.News") or as plain folders ("Lists/News")."""

import os
from collections.abc import Iterator
from pathlib import Path

from inboxtui.sources.imap.names import readable_name, wire_name
from inboxtui.sources.roles import canonical

PARTS = ("new", "cur", "tmp")
_MAX_DEPTH = 8


def is_maildir(path: Path) -> bool:
    return os.path.isdir(path / "cur") or os.path.isdir(path / "new")


def find_mailboxes(root: Path) -> dict[str, Path]:
    """By name, with "/" between levels."""
    found = {canonical(name): path for name, path in _below(root, "", _MAX_DEPTH)}
    return found | {"INBOX": root} if is_maildir(root) and "INBOX" not in found else found


def place_for(root: Path, name: str) -> Path | None:
    """Where a new mailbox belongs, in the layout that is in use. None for a name that no folder can have."""
    levels = name.split("/")
    if any(not level or level.startswith(".") or level in PARTS for level in levels):
        return None
    if is_maildir(root):
        return None if "." in name else root / ("." + wire_name(".".join(levels)).decode())
    return root.joinpath(*levels)


def _below(folder: Path, prefix: str, depth: int) -> Iterator[tuple[str, Path]]:
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if entry.name not in PARTS and entry.is_dir()]
    for name in names:
        path, readable = folder / name, readable_name(os.fsencode(name))
        dotted = name.startswith(".")
        mailbox = prefix + (readable[1:].replace(".", "/") if dotted else readable)
        if is_maildir(path):
            yield mailbox, path
        elif dotted:
            continue
        if depth and os.access(path, os.R_OK | os.X_OK):
            yield from _below(path, mailbox + "/", depth - 1)
