"""Taskwarrior, through `task import` and `task export`: a wording on its command line would be parsed."""

import json
import os
import subprocess
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any

from inboxtui.sinks import files
from inboxtui.sinks.base import Found, Item, ItemRefused, SinkProblem

_SECONDS = 30
# Without garbage collection the short ids that the owner sees stay as they are.
_OVERRIDES = ("confirmation=off", "verbose=nothing", "json.array=on", "context=", "gc=off", "recurrence=off")
_COMPUTED = ("id", "urgency", "modified")
_NOT_CONTENT = (*_COMPUTED, "status", "end", "entry")


class Taskwarrior:
    def __init__(self, data: Path | None) -> None:
        self._data = data

    def content(self, item: Item) -> str:
        return _content(_task(item))

    def find(self, uid: str) -> Found | None:
        try:
            tasks = json.loads(self._run(f"uuid:{uid}", "export") or "[]", strict=False)
        except ValueError:
            raise SinkProblem("`task export` printed something other than JSON. Check its hooks.") from None
        task = next((task for task in tasks if task["uuid"] == uid and task["status"] != "deleted"), None)
        if task is None:
            return None
        kept = {name: value for name, value in task.items() if name not in _COMPUTED}
        return Found(uid, _content(task), task["status"] == "completed", json.dumps(kept))

    def write(self, item: Item, over: Found | None) -> None:
        self._import(_task(item))

    def mark(self, found: Found, done: date | None) -> None:
        task = {name: value for name, value in json.loads(found.raw).items() if name not in ("end", "start")}
        self._import({**task, **_completion(done)})

    def remove(self, found: Found) -> None:
        self._import({**json.loads(found.raw), "status": "deleted", "end": _stamp(datetime.now())})

    def check(self) -> str:
        version = self._run("--version", overrides=()).strip()
        if self._data:
            files.check_folder(self._data)
        if not self._data or self._data.exists():
            self._run("count")
        return f"Taskwarrior {version}" + (f", {self._data}" if self._data else "")

    def close(self) -> None:
        """No process outlives its call."""

    def _import(self, task: dict[str, Any]) -> None:
        try:
            self._run("import", "-", stdin=json.dumps([task], ensure_ascii=False))
        except _Failed as failure:
            raise ItemRefused(*failure.args) from None

    def _run(self, *arguments: str, stdin: str = "", overrides: tuple[str, ...] = _OVERRIDES) -> str:
        environment = dict(os.environ)
        if not _has_taskrc():
            # Taskwarrior would offer to write one.
            environment["TASKRC"] = os.devnull
        if self._data:
            environment["TASKDATA"] = str(self._data)
        command = ["task", *(f"rc.{override}" for override in overrides), *arguments]
        try:
            done = subprocess.run(command, input=stdin.encode(), capture_output=True, env=environment, timeout=_SECONDS)
        except OSError:
            raise SinkProblem("the `task` command was not found. Install Taskwarrior, or put it on PATH.") from None
        except subprocess.TimeoutExpired:
            raise SinkProblem(f"`task` did not finish in {_SECONDS} s. Check its hooks, and what holds it.") from None
        if done.returncode:
            # What it printed may quote the owner's other tasks, and this sentence is stored and logged.
            raise _Failed(f"`task` failed with status {done.returncode}. Run `task diagnostics`, and check its hooks.")
        return done.stdout.decode(errors="replace")


class _Failed(SinkProblem):
    pass


def _has_taskrc() -> bool:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return bool(os.environ.get("TASKRC")) or (Path.home() / ".taskrc").exists() or (config / "task/taskrc").exists()


def _task(item: Item) -> dict[str, Any]:
    task = {"uuid": item.uid, "description": item.sentence, "entry": _moment(item.created), **_completion(item.done)}
    if item.finding.starts:
        task["due"] = _stamp(item.finding.starts)
    elif item.finding.due:
        # Midnight on this machine's clock, as `task add due:DAY` has it.
        task["due"] = _stamp(datetime.combine(item.finding.due, time()))
    return task


def _completion(done: date | None) -> dict[str, str]:
    return {"status": "completed", "end": _moment(done)} if done else {"status": "pending"}


def _content(task: dict[str, Any]) -> str:
    return json.dumps({name: value for name, value in task.items() if name not in _NOT_CONTENT}, sort_keys=True)


def _moment(day: date) -> str:
    return _stamp(datetime.now() if day == date.today() else datetime.combine(day, time()))


def _stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y%m%dT%H%M%SZ}"
