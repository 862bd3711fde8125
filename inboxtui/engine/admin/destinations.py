"""The to-do tools and calendars on this machine, as sinks that set-up can offer."""

import contextlib
import glob
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs
import tomlkit

from inboxtui.config import Sink, load_settings
from inboxtui.config.editor import edit_settings, write_private
from inboxtui.config.sinks import by_name
from inboxtui.domain import Kind
from inboxtui.home import Home
from inboxtui.sources.base import SecretUnavailable
from inboxtui.sources.secrets import read_password, store_in_keyring
from inboxtui.translation import _

_TODO_FOLDERS = ("~", "~/.todo", "~/.todo-txt", "~/todo", "~/Documents", "~/Dropbox/todo", "~/Nextcloud", "~/Sync")
_MAX_FOLDERS = 20
# Their settings files are programs, so a value is read from its line and nothing is run.
_ASSIGNED = r"""(?m)^\s*(?:export\s+)?{name}\s*=\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^#\n]*))"""


@dataclass(frozen=True, slots=True)
class SinkChoice:
    title: str
    place: str
    table: dict[str, Any]
    """What goes under [[sinks]]."""
    password: str = field(default="", repr=False)


def find_destinations(have: Sequence[Sink]) -> list[SinkChoice]:
    """Those that are not sinks already. It reads a few settings files, and runs nothing."""
    taken = {(sink.type, sink.path and sink.path.resolve()) for sink in have}
    found = []
    if shutil.which("task") and _has_taskrc() and ("taskwarrior", None) not in taken:
        found.append(SinkChoice("Taskwarrior", _("your tasks"), {"type": "taskwarrior"}))
    todo_files = list(dict.fromkeys(path.resolve() for path in _todo_files() if os.path.isfile(path)))
    for path in todo_files:
        if ("todotxt", path) not in taken:
            found.append(SinkChoice("todo.txt", short_path(path), {"type": "todotxt", "path": short_path(path)}))
    calendars, lists = set(_khal_folders()), set(_todoman_folders())
    for folder in sorted(calendars | lists)[:_MAX_FOLDERS]:
        table: dict[str, Any] = {"type": "ical", "path": short_path(folder)}
        # Each of the two shows only its own kind of entry.
        if folder not in lists:
            title, table["kinds"] = _("khal: events"), [Kind.EVENT.value]
        elif folder not in calendars:
            title, table["kinds"] = _("todoman: tasks"), [Kind.TASK.value, Kind.REMINDER.value]
        else:
            title = _("khal and todoman")
        if ("ical", folder) not in taken:
            found.append(SinkChoice(title, short_path(folder), table))
    if not todo_files and not any(sink.type == "todotxt" for sink in have):
        found.append(SinkChoice(_("A new todo.txt"), "~/todo.txt", {"type": "todotxt", "path": "~/todo.txt"}))
    return found


def save_destinations(home: Home, destinations: Sequence[SinkChoice]) -> None:
    old = by_name(load_settings(home.config).sinks)
    with edit_settings(home.config) as document:
        for destination in destinations:
            document.setdefault("sinks", tomlkit.aot()).append(destination.table)
            if destination.password:
                write_private(Path(destination.table["password_file"]), f"{destination.password}\n")
    # A second login changes the name that the keyring knows the first one by.
    for name, sink in by_name(load_settings(home.config).sinks).items():
        was = next((known for known, other in old.items() if other == sink), name)
        if was != name and sink.username and not (sink.password_command or sink.password_env or sink.password_file):
            with contextlib.suppress(SecretUnavailable):
                store_in_keyring(name, read_password(was, sink))


def _has_taskrc() -> bool:
    """Another program is called `task` too."""
    places = (os.environ.get("TASKRC", ""), "~/.taskrc", str(platformdirs.user_config_path("task") / "taskrc"))
    return any(os.path.isfile(_expanded(place)) for place in places)


def _todo_files() -> Iterator[Path]:
    settings = "\n".join(
        map(_text, ("~/.todo/config", "~/.todo.cfg", str(platformdirs.user_config_path("todo") / "config")))
    )
    for name in (os.environ.get("TODO_FILE", ""), *_values(settings, "TODO_FILE")):
        if (path := _expanded(name)).is_absolute():
            yield path
    for name in (os.environ.get("TODO_DIR", ""), *_values(settings, "TODO_DIR"), *_TODO_FOLDERS):
        if (path := _expanded(name)).is_absolute():
            yield path / "todo.txt"


def _khal_folders() -> Iterator[Path]:
    for section in re.split(r"(?m)^\s*\[", _text(platformdirs.user_config_path("khal") / "config")):
        read_only = {value.lower() for value in _values(section, "readonly")} & {"true", "yes", "on", "1"}
        if section.startswith("[") and not read_only and "birthdays" not in _values(section, "type"):
            yield from _folders(section)


def _todoman_folders() -> Iterator[Path]:
    return _folders(_text(platformdirs.user_config_path("todoman") / "config.py"))


def _folders(settings: str) -> Iterator[Path]:
    for pattern in filter(Path.is_absolute, map(_expanded, _values(settings, "path"))):
        yield from (Path(name).resolve() for name in glob.glob(str(pattern)) if os.path.isdir(name))


def _values(settings: str, name: str) -> list[str]:
    return ["".join(found).strip() for found in re.findall(_ASSIGNED.format(name=name), settings)]


def _text(path: str | Path) -> str:
    try:
        return _expanded(str(path)).read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""


def _expanded(name: str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(name)))


def short_path(path: Path) -> str:
    home = Path.home().resolve()
    return f"~/{path.relative_to(home)}" if path.is_relative_to(home) else str(path)
