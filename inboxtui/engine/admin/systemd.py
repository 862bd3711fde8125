"""`inboxtui watch` as a systemd user unit."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

import platformdirs

from inboxtui.config.editor import write_private
from inboxtui.domain import Problem
from inboxtui.home import Home
from inboxtui.translation import _

_SECONDS = 30
# What decides where inboxtui, a password command and Taskwarrior find their files. None of them holds a secret.
_CARRIED = (
    *("PATH", "TZ", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "HF_HOME"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "GNUPGHOME", "PASSWORD_STORE_DIR", "TASKRC", "TASKDATA"),
)
_GIVEN_BY_SYSTEMD = ("HOME", "USER", "LOGNAME", "SHELL", "LANG", "XDG_RUNTIME_DIR")
_UNIT = """\
{mark}
# Installing again replaces this file; `systemctl --user edit` keeps changes of your own.

[Unit]
Description=inboxtui: watches mail and fills the queue

[Service]
ExecStart=:{command}
{environment}
Restart=on-failure
RestartSec=30
# Status 2 means that the settings are wrong, which a restart does not mend.
RestartPreventExitStatus=2
LimitCORE=0

[Install]
WantedBy=default.target
"""


class Unit:
    def __init__(self, home: Home) -> None:
        self._home = home
        digest = hashlib.sha256(os.fsencode(home.data)).hexdigest()[:8]
        self._mark = f"# Written by `inboxtui service install` for home {digest}."
        folder = platformdirs.user_config_path("systemd") / "user"
        usual, own = folder / "inboxtui.service", folder / f"inboxtui-{digest}.service"
        # The usual name may be another home's, or a unit that the owner wrote.
        is_taken = usual.exists() and self._mark.encode() not in usual.read_bytes()
        self.path = own if is_taken or own.exists() else usual
        self.name = self.path.name
        self._link = folder / "default.target.wants" / self.name

    @property
    def is_installed(self) -> bool:
        return self.path.exists()

    @property
    def is_enabled(self) -> bool:
        return self.is_installed and self._link.is_symlink()

    def environment(self) -> dict[str, str]:
        carried = {name: os.environ[name] for name in _CARRIED if os.environ.get(name)}
        if self._home == Home.at(self._home.data):
            carried["INBOXTUI_HOME"] = str(self._home.data)
        return carried

    def text(self) -> str:
        # systemd refuses a program whose path holds a quote or a backslash, but takes it as an argument.
        runner = ["/usr/bin/env"] if set(sys.executable) & set("\"'\\") else []
        command = " ".join([*runner, _quoted(sys.executable), "-P -m inboxtui watch"])
        variables = (f"Environment={_quoted(f'{name}={value}')}" for name, value in self.environment().items())
        return _UNIT.format(mark=self._mark, command=command, environment="\n".join(variables))

    def write(self) -> None:
        write_private(self.path, self.text())

    def enable(self, *, start: bool) -> None:
        for arguments in (["daemon-reload"], ["enable", self.name], *([["restart", self.name]] if start else [])):
            if _ask("systemctl", "--user", *arguments) is None:
                raise Problem(
                    _(
                        "`systemctl --user {verb}` failed. Log in as this user directly, not through su or sudo, "
                        "and run `systemctl --user enable --now {unit}`.",
                        verb=arguments[0],
                        unit=self.name,
                    )
                )

    def remove(self) -> bool:
        """False if systemd could not be told, so that it may still be running."""
        stopped = _ask("systemctl", "--user", "disable", "--now", self.name) is not None
        self.path.unlink()
        self._link.unlink(missing_ok=True)
        _ask("systemctl", "--user", "daemon-reload")
        return stopped

    def state(self) -> dict[str, str]:
        """ActiveState and UnitFileState, or nothing if systemd cannot be asked."""
        return _pairs(_ask("systemctl", "--user", "show", "--property=ActiveState,UnitFileState", self.name))

    def program(self) -> Path | None:
        """The Python that the installed unit runs."""
        found = re.search(r'^ExecStart=:"([^"\\]*)"', self.path.read_text(errors="replace"), re.MULTILINE)
        return Path(found[1].replace("%%", "%")) if found else None

    def whole_environment(self) -> dict[str, str]:
        """As near as can be told from outside: a variable of systemd's own is taken to have the value it has here."""
        systemds = _pairs(_ask("systemctl", "--user", "show-environment"))
        given = {name: os.environ[name] for name in (*_GIVEN_BY_SYSTEMD, *systemds) if name in os.environ}
        return systemds | given | self.environment()


def is_lingering() -> bool:
    """Whether this user's services run while they are logged out."""
    return _pairs(_ask("loginctl", "show-user", str(os.getuid()), "--property=Linger")).get("Linger") == "yes"


def _quoted(text: str) -> str:
    escaped = "".join(
        character if character.isprintable() else "".join(f"\\x{byte:02x}" for byte in os.fsencode(character))
        for character in text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    )
    return f'"{escaped}"'


def _ask(*command: str) -> str | None:
    """What the command prints, or None if it fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode(errors="replace")


def _pairs(printed: str | None) -> dict[str, str]:
    return dict(line.partition("=")[::2] for line in (printed or "").splitlines() if "=" in line)
