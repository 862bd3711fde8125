"""Lends the terminal to the owner's editor, on a draft that is laid out as a text file."""

import os
import re
import shutil
import stat
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from inboxtui.domain import Problem
from inboxtui.engine.worker.requests.journal import Draft
from inboxtui.mail.charsets import decode
from inboxtui.text import clean
from inboxtui.translation import _

_IN_MEMORY = "/dev/shm"
_MAX_BYTES = 2 * 2**20
_FIELD = re.compile(r"(to|cc|bcc|subject)[ \t]*:(.*(?:\n[ \t]+\S.*)*)\n?", re.IGNORECASE)
_BODY_LINE = 5
# Others would take "+5" for a file's name.
_TAKE_A_LINE = (
    "vi",
    "vim",
    "nvim",
    "nano",
    "pico",
    "emacs",
    "emacsclient",
    "mg",
    "micro",
    "joe",
    "kak",
    "hx",
    "mcedit",
)


def as_text(draft: Draft) -> str:
    return f"{_fields(draft)}\n{draft.body}"


def _fields(draft: Draft) -> str:
    return f"To: {draft.to}\nCc: {draft.cc}\nSubject: {draft.subject}\n"


def from_text(text: str, first: Draft) -> Draft:
    """If the owner has deleted all the fields, or has written above them, those of the `first` draft hold."""
    fields: dict[str, list[str]] = {}
    rest = text = text.lstrip("\n")
    while found := _FIELD.match(rest):
        fields.setdefault(found[1].lower(), []).append(" ".join(found[2].split()))
        rest = rest[found.end() :]
    if not fields:
        untouched = r"\s*".join(map(re.escape, _fields(first).split()))
        return Draft(first.to, first.subject, re.sub(rf"\s*{untouched}\s*", "\n\n", text, count=1), first.cc)
    to, cc, bcc = (", ".join(filter(None, fields.get(name, ()))) for name in ("to", "cc", "bcc"))
    return Draft(to, fields.get("subject", [first.subject])[-1], rest.lstrip("\n"), cc, bcc)


class DraftFile:
    """It quotes a mail, so it lies in memory and never on a disk, with the editor's own files beside it.

    It outlasts a dropped connection or a server that is away, so that the owner's words are there at the next try.
    """

    def __init__(self, name: str) -> None:
        base = Path(_IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else os.getenv("XDG_RUNTIME_DIR") or _IN_MEMORY)
        self._folder = base / f"inboxtui-{os.getuid()}-{name}"
        self._path = self._folder / "reply.eml"

    def edit(self, app: App[Any], draft: Draft) -> Draft | None:
        """None if the owner left without writing anything."""
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            found = self._folder.lstat()
            if found.st_uid != os.getuid() or found.st_mode & 0o077 or not stat.S_ISDIR(found.st_mode):
                raise Problem(_("{folder} is open to other users. Remove it.", folder=self._folder))
            if not self._path.exists():
                self._path.write_text(as_text(draft), encoding="utf-8")
            status = _run_editor(app, self._path)
            if self._path.stat().st_size > _MAX_BYTES:
                raise Problem(_("The draft is larger than 2 MB. Open it again, and shorten it."))
            text = clean(decode(self._path.read_bytes()))
        except OSError as error:
            raise Problem(
                _("The draft cannot be kept in {folder} ({error}).", folder=self._folder, error=error.strerror)
            ) from None
        is_blank = text.split() in ([], as_text(draft).split())
        if is_blank:
            self.remove()
        if status in (126, 127):
            raise Problem(_("The editor could not be started. Set EDITOR to one, such as nano."))
        if status and not is_blank:
            raise Problem(
                _("The editor ended with an error, so no draft was saved. Reply again to go on with your text.")
            )
        return None if is_blank else from_text(text, draft)

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _takes_a_line(editor: str) -> bool:
    """Debian's `editor` is a link, perhaps to `vim.basic`."""
    program = next(iter(editor.split()), "")
    names = (program, os.path.realpath(shutil.which(program) or program))
    return any(os.path.basename(name).partition(".")[0] in _TAKE_A_LINE for name in names)


def _run_editor(app: App[Any], path: Path) -> int:
    editor = (
        os.environ.get("VISUAL") or os.environ.get("EDITOR") or next(filter(shutil.which, ("editor", "nano")), "vi")
    )
    if _takes_a_line(editor):
        editor += f" +{_BODY_LINE}"
    # As for git, the variable is a piece of shell, and so may hold options. The path is never part of it.
    command = ["/bin/sh", "-c", f'{editor} "$1"', "sh", str(path)]
    try:
        with app.suspend():
            return subprocess.call(command)
    except SuspendNotSupported:
        return subprocess.call(command)
