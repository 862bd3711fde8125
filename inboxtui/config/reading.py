"""Reads config.toml, and says in one sentence what is wrong with it."""

import difflib
import tomllib
import typing
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from inboxtui.config.rules import Rule
from inboxtui.config.settings import Settings
from inboxtui.domain import UsageProblem
from inboxtui.text import one_line


def load_settings(path: Path) -> Settings:
    """The settings in this file, or the defaults if there is no such file."""
    return parse_settings(read_text(path), str(path))


def read_text(path: Path) -> str:
    try:
        raw = path.read_bytes()
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise UsageProblem(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise UsageProblem(f"{path} cannot be read ({error.strerror}). Check its owner and permissions.") from None


def parse_settings(text: str, origin: str = "config.toml") -> Settings:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageProblem(f"{origin} is not valid TOML: {error}. Mend that line.") from None
    problems: list[str] = []
    if isinstance(data.get("rules"), list):
        data["rules"], problems = _sound_rules(data["rules"])
    try:
        settings = Settings.model_validate(data, context=Path(origin).parent)
    except ValidationError as error:
        raise UsageProblem(f"{origin}: {explain(error, Settings)}") from None
    settings._rule_problems = tuple(problems)
    return settings


def _sound_rules(tables: list[Any]) -> tuple[list[Rule], list[str]]:
    """One bad rule must not stop the good ones, so each is checked alone."""
    rules: dict[str, Rule] = {}
    problems = []
    for number, table in enumerate(tables, 1):
        name = one_line(str(table.get("name", number) if isinstance(table, dict) else number))
        try:
            rule = Rule.model_validate(table)
        except ValidationError as error:
            problems.append(f'Rule "{name}" is off: {explain(error, Rule)}')
            continue
        if rules.setdefault(rule.name, rule) is not rule:
            problems.append(f'Rule "{name}" is off: an earlier rule has that name; rename one.')
    return list(rules.values()), problems


def explain(error: ValidationError, table: type[BaseModel]) -> str:
    """The first fault. Values are not repeated, since one could be a password in the wrong place."""
    faults = error.errors()
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    place = fault["loc"]
    where = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
    if fault["type"] == "extra_forbidden":
        known = _keys_at(table, place[:-1])
        close = difflib.get_close_matches(str(place[-1]), known, n=1)
        remedy = f"did you mean {close[0]}?" if close else f"remove it, or use one of {', '.join(known)}."
        return one_line(f"{where} is not a setting; {remedy}")
    if fault["type"] == "missing":
        return f"{where} is missing; add it."
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    message = message.replace("a valid tuple", "a list")
    return one_line(f"{where}: {message}." if where else f"{message}.")


def _keys_at(table: type[BaseModel], place: tuple[int | str, ...]) -> list[str]:
    for part in place:
        if isinstance(part, str) and part in table.model_fields:
            annotation = table.model_fields[part].annotation
            inner = (annotation, *typing.get_args(annotation))
            table = next((kind for kind in inner if isinstance(kind, type) and issubclass(kind, BaseModel)), table)
    return [field.alias or name for name, field in table.model_fields.items()]
