"""Moves the rules and their settings between boxes as one JSON file.

An export holds the cache, but no secrets and no mail text.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from inboxtui.config import Rule, RuleDefaults, Settings, load_settings
from inboxtui.config.base import Probability
from inboxtui.config.editor import write_private
from inboxtui.config.server import ServerSettings
from inboxtui.domain import Problem
from inboxtui.engine.services.rules.rulebook import check, save_settings, written
from inboxtui.home import Home
from inboxtui.store.database import Store
from inboxtui.store.rule_answers import AnswerCache, Cached
from inboxtui.text import one_line
from inboxtui.translation import _, ngettext

MAX_BYTES = 100 << 20
# Credentials, and the owner's consent to one server, belong to this box alone.
_LOCAL = ("api_key_env", "api_key_file", "organization", "project", "allow_remote")
_Hash = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class _RulesFile(BaseModel):
    inboxtui_rules: Literal[1]
    rules: list[dict[str, Any]] = []
    rule_defaults: dict[str, Any] = {}
    server: dict[str, Any] = {}
    store: str = ""
    """Tells whether the cache's keyed hashes mean anything to the store that imports them."""
    cache: list[tuple[_Hash, _Hash, Probability, str]] = []


@dataclass(frozen=True)
class ExportSummary:
    rules: int
    answers: int
    remark: str = ""

    def __str__(self) -> str:
        rules = ngettext("{n} rule", "{n} rules", self.rules)
        answers = ngettext("{n} cached answer", "{n} cached answers", self.answers)
        return _("{rules}, their settings and {answers}", rules=rules, answers=answers)


def export_rules(settings: Settings, store: Store, path: Path) -> ExportSummary:
    if path.exists() and not (path.is_file() and _is_export(path)):
        raise Problem(_("{path} is there already and is not an export of rules. Choose another name.", path=path))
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
    return ExportSummary(len(settings.rules), len(cache))


def import_rules(home: Home, store: Store, path: Path) -> ExportSummary:
    """A rule replaces the one with its name, or else is added. If anything in the file is wrong, nothing changes."""
    file, current = _read(path), load_settings(home.config).server
    try:
        rules = tuple(check(Rule, rule) for rule in file.rules)
        defaults = check(RuleDefaults, file.rule_defaults)
        server = check(ServerSettings, {key: value for key, value in file.server.items() if key not in _LOCAL})
    except Problem as problem:
        raise Problem(_("{path} was not imported. {reason}", path=path, reason=problem)) from None
    remarks = []
    if server.endpoint("") == current.endpoint(""):
        server = server.model_copy(update={key: getattr(current, key) for key in _LOCAL})
    elif not file.server:
        server = current
    elif server.is_remote or any(getattr(current, key) for key in _LOCAL):
        remarks.append(
            _("The server is now {host}: set its API key and allow_remote if it needs them.", host=server.host)
        )
    save_settings(home.config, {"rule_defaults": defaults, "server": server}, rules)
    cache = file.cache if file.store == _tag(store) else []
    if file.cache and not cache:
        remarks.append(_("The cache was left out: it is of another store. Backup and restore move a store whole."))
    AnswerCache(store).add(Cached(bytes.fromhex(a), bytes.fromhex(b), p, one_line(m, 200)) for a, b, p, m in cache)
    return ExportSummary(len(rules), len(cache), " ".join(remarks))


def _read(path: Path) -> _RulesFile:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(_("{path} cannot be read ({error}). Check the path.", path=path, error=error.strerror)) from None
    if len(raw) > MAX_BYTES:
        raise Problem(
            _("{path} is over {size} MB. Clear the cache, and export again.", path=path, size=MAX_BYTES >> 20)
        )
    try:
        return _RulesFile.model_validate(json.loads(raw))
    except (ValueError, ValidationError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError) and '"inboxtui_rules"' in error.doc:
            cause = _(
                "{path} is not valid JSON at line {line}. Mend it, or export again.", path=path, line=error.lineno
            )
            raise Problem(cause) from None
        raise Problem(
            _("{path} is not an export of rules. Make one with `inboxtui rules export`.", path=path)
        ) from None


def _is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError:
        return False
    return not start or b'"inboxtui_rules"' in start


def _tag(store: Store) -> str:
    return store.digest("export", "").hex()
