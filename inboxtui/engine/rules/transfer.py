"""The rules, their settings and the cache as one JSON file, without secrets and without mail text."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from inboxtui.config import Rule, RuleDefaults, Settings, load_settings
from inboxtui.config.base import Probability
from inboxtui.config.editing import write_private
from inboxtui.config.server import ServerSettings
from inboxtui.domain import Problem
from inboxtui.engine.rules.editing import check, save_settings, written
from inboxtui.home import Home
from inboxtui.store.database import Store
from inboxtui.store.rules_cache import AnswerCache, Cached
from inboxtui.text import one_line, plural

MAX_BYTES = 100 << 20

# Credentials, and the owner's consent to one server, belong to this box alone.
_LOCAL = ("api_key_env", "api_key_file", "organization", "project", "allow_remote")
_Hash = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class _File(BaseModel):
    inboxtui_rules: Literal[1]
    rules: list[dict[str, Any]] = []
    rule_defaults: dict[str, Any] = {}
    server: dict[str, Any] = {}
    store: str = ""
    """Tells whether the cache's keyed hashes mean anything to the store that imports them."""
    cache: list[tuple[_Hash, _Hash, Probability, str]] = []


@dataclass(frozen=True)
class Transfer:
    rules: int
    answers: int
    remark: str = ""

    def __str__(self) -> str:
        return f"{plural(self.rules, 'rule')}, their settings and {plural(self.answers, 'cached answer')}"


def export_rules(settings: Settings, store: Store, path: Path) -> Transfer:
    if path.exists() and not (path.is_file() and _is_export(path)):
        raise Problem(f"{path} is there already and is not an export of rules. Choose another name.")
    cache = [(e.identity.hex(), e.fingerprint.hex(), e.probability, e.model) for e in AnswerCache(store).all()]
    content = {
        "inboxtui_rules": 1,
        "rules": [written(rule) for rule in settings.rules],
        "rule_defaults": written(settings.rule_defaults),
        "server": {key: value for key, value in written(settings.server).items() if key not in _LOCAL},
        "store": _tag(store),
        "cache": cache,
    }
    write_private(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")
    return Transfer(len(settings.rules), len(cache))


def import_rules(home: Home, store: Store, path: Path) -> Transfer:
    """A rule replaces the one with its name, or else is added. If anything in the file is wrong, nothing changes."""
    file, current = _read(path), load_settings(home.config).server
    try:
        rules = tuple(check(Rule, rule) for rule in file.rules)
        defaults = check(RuleDefaults, file.rule_defaults)
        server = check(ServerSettings, {key: value for key, value in file.server.items() if key not in _LOCAL})
    except Problem as problem:
        raise Problem(f"{path} was not imported. {problem}") from None
    remarks = []
    if server.endpoint("") == current.endpoint(""):
        server = server.model_copy(update={key: getattr(current, key) for key in _LOCAL})
    elif not file.server:
        server = current
    elif server.is_remote or any(getattr(current, key) for key in _LOCAL):
        remarks.append(f"The server is now {server.host}: set its API key and allow_remote if it needs them.")
    save_settings(home.config, {"rule_defaults": defaults, "server": server}, rules)
    cache = file.cache if file.store == _tag(store) else []
    if file.cache and not cache:
        remarks.append("The cache was left out: it is of another store. Backup and restore move a store whole.")
    AnswerCache(store).add(Cached(bytes.fromhex(a), bytes.fromhex(b), p, one_line(m, 200)) for a, b, p, m in cache)
    return Transfer(len(rules), len(cache), " ".join(remarks))


def _read(path: Path) -> _File:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"{path} cannot be read ({error.strerror}). Check the path.") from None
    if len(raw) > MAX_BYTES:
        raise Problem(f"{path} is over {MAX_BYTES >> 20} MB. Clear the cache, and export again.")
    try:
        return _File.model_validate(json.loads(raw))
    except (ValueError, ValidationError, RecursionError):
        raise Problem(f"{path} is not an export of rules. Make one with `inboxtui rules export`.") from None


def _is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError:
        return False
    return not start or b'"inboxtui_rules"' in start


def _tag(store: Store) -> str:
    return store.digest("export", "").hex()
