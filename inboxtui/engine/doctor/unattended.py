"""Whether mail is watched with nobody logged in: the unit, lingering, and passwords that need no person."""

import asyncio
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from functools import partial

from inboxtui.config import Account, Settings, Sink
from inboxtui.config.sinks import by_name
from inboxtui.domain import Problem
from inboxtui.engine.doctor.checks import Check, Health, probe
from inboxtui.engine.setup.systemd import Unit, is_lingering
from inboxtui.home import Home
from inboxtui.sources.secrets import read_unattended, run_command

_USES_AN_AGENT = re.compile(r"(^|[\s/;|&(])(gpg2?|pass|gopass|secret-tool|keyring|op|bw|rbw)(\s|$)")
_USE_A_FILE = "Use password_file, or give the password in the app after each reboot."


def check_service(home: Home, settings: Settings) -> Iterator[Check]:
    if not shutil.which("systemctl"):
        yield Check("service", "", Health.WARN, "There is no systemd here. Have `inboxtui watch` started at boot.")
        return
    unit = Unit(home)
    # What only the service needs is no failure for someone who does not use it.
    failing = Health.FAIL if unit.is_installed else Health.WARN
    yield probe(home, "service", "", partial(_running, unit), failing)
    yield from _check_readiness(home, settings, unit, failing)


def install_service(home: Home, settings: Settings) -> Iterator[Check]:
    unit = Unit(home)
    unit.write()
    yield Check("unit", "", Health.OK, f"Wrote {unit.path}")
    yield probe(home, "service", "", partial(_enable, unit, start=bool(settings.accounts)))
    if not settings.accounts:
        yield Check("account", "", Health.WARN, "None is set up. Run `inboxtui` to add one, then install again.")
    yield from _check_readiness(home, settings, unit, Health.FAIL)


def _check_readiness(home: Home, settings: Settings, unit: Unit, failing: Health) -> Iterator[Check]:
    yield probe(home, "lingering", "", _lingering, Health.WARN)
    logins: dict[str, Account | Sink] = {account.name: account for account in settings.accounts if account.host}
    logins |= {name: sink for name, sink in by_name(settings.sinks).items() if sink.username}
    environment = unit.whole_environment() if logins else {}
    for name, table in logins.items():
        check = probe(home, "unattended", name, partial(_secret, name, table, environment), failing)
        if check.health is Health.OK and _may_lock(table):
            detail = f"It works now, but what holds it may be locked after a reboot. {_USE_A_FILE}"
            check = Check(check.part, name, Health.WARN, detail)
        yield check


def _enable(unit: Unit, *, start: bool) -> str:
    unit.enable(start=start)
    return f"{unit.name} is enabled{' and started' if start else ''}."


def _running(unit: Unit) -> str:
    if not unit.is_installed:
        raise Problem("Not installed, so mail waits until the app is open. Run `inboxtui service install`.")
    if (program := unit.program()) and not program.exists():
        raise Problem(f"It runs {program}, which is gone. Run `inboxtui service install` again.")
    if not (state := unit.state()):
        raise Problem("`systemctl --user` fails here. Log in as this user directly, not through su or sudo.")
    if state.get("ActiveState") != "active":
        raise Problem(
            f"{unit.name} is not running. `journalctl --user -u {unit.name}` says why, "
            f"and `systemctl --user restart {unit.name}` starts it."
        )
    if state.get("UnitFileState") != "enabled":
        raise Problem(f"{unit.name} would not start after a reboot. Run `systemctl --user enable {unit.name}`.")
    return f"{unit.name} is running."


def _lingering() -> str:
    if not is_lingering():
        raise Problem("Off, so a service stops when you log out. Run `sudo loginctl enable-linger $USER`.")
    return "On: a service runs while you are logged out."


def _secret(name: str, table: Account | Sink, environment: Mapping[str, str]) -> str:
    """Gets the secret as the service would: with no terminal, and without this shell's variables."""
    token_command = table.token_command if isinstance(table, Account) else None
    if command := token_command or table.password_command:
        setting = "token_command" if token_command else "password_command"
        # Values stay off the command line, where other users could read them.
        unset = [f"-u{variable}" for variable in os.environ if variable not in environment]
        try:
            asyncio.run(run_command(name, setting, shlex.join(["env", *unset, "/bin/sh", "-c", command])))
        except Problem:
            remedy = "Make it ask nothing." if token_command else _USE_A_FILE
            raise Problem(f"{setting} fails with no terminal and without your shell's variables. {remedy}") from None
    elif table.password_env:
        if table.password_env not in environment:
            raise Problem(f"The service does not get the variable that password_env names. {_USE_A_FILE}")
    else:
        asyncio.run(read_unattended(name, table))
    return "Its secret can be had with nobody logged in."


def _may_lock(table: Account | Sink) -> bool:
    if isinstance(table, Account) and table.token_command:
        return False
    if table.password_command:
        return bool(_USES_AN_AGENT.search(table.password_command))
    return not (table.password_file or table.password_env)
