"""What to do about a file that was dropped from the other side of an SSH connection."""

import getpass
import os
import shlex
import socket
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from inboxtui.text import one_line, plural
from inboxtui.ui.cells import Cell, to_text
from inboxtui.ui.dialogs import Dialog
from inboxtui.ui.importing.dropping import is_windows_path
from inboxtui.ui.session import session_of

_SHOWN = 3


def import_command(path: str) -> str:
    """Sends the file here from the computer that has it."""
    target = shlex.quote(f"{getpass.getuser()}@{socket.gethostname()}")
    # SSH_CONNECTION ends with the server's port.
    port = os.environ.get("SSH_CONNECTION", "").rpartition(" ")[2]
    ssh = f"ssh -p {port} {target}" if port.isdecimal() and port != "22" else f"ssh {target}"
    file = '"' + path.replace('"', "") + '"' if is_windows_path(path) else shlex.quote(path)
    return f"{ssh} inboxtui import - < {file}"


class Elsewhere(Dialog[None]):
    SCOPES = ("elsewhere", "dialog")

    def __init__(self, paths: Sequence[str]) -> None:
        super().__init__("Not on this computer", "Esc closes")
        self._commands = [import_command(one_line(path)) for path in paths]
        self._windows = is_windows_path(paths[0])

    def body(self) -> ComposeResult:
        count = len(self._commands)
        cells = [
            Cell(f"{'That file is' if count == 1 else 'Those files are'} not on {one_line(socket.gethostname())}. "),
            Cell("A drop sends only a path, and this one seems to be on the other side of your SSH connection. "),
            Cell(f"Run this there{', in the Command Prompt' if self._windows else ''}:\n\n"),
            Cell("\n".join(self._commands[:_SHOWN]), "accent"),
            Cell(f"\nand {plural(count - _SHOWN, 'more command')}" if count > _SHOWN else "", "muted"),
            Cell(f"\n\n{session_of(self).registry.key('elsewhere.copy')}", "key"),
            Cell(" copies it. You can also paste the mail's text here.", "muted"),
        ]
        yield Static(to_text(cells, self.app.theme))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(self._commands))
        self.app.notify("Copied, if your terminal allows that.")
        self.dismiss(None)
