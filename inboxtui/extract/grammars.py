"""Completes the grammars in grammars/ with what one mail allows."""

import functools
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def grammar(name: str, **choices: Iterable[str]) -> str:
    """The named file, with a rule for each keyword that matches exactly one of its strings."""
    return _read(name) + "".join(f"{rule} ::= {one_of(strings)}\n" for rule, strings in choices.items())


def one_of(strings: Iterable[str]) -> str:
    return " | ".join(f'"{"".join(map(_escaped, string))}"' for string in dict.fromkeys(strings))


def _escaped(character: str) -> str:
    return f"\\x{ord(character):02X}" if character in '"\\' or character < " " else character


@functools.cache
def _read(name: str) -> str:
    # A wheel has the folder inside the package, and a checkout has it beside.
    folder = _PACKAGE / "grammars" if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent / "grammars"
    return (folder / f"{name}.gbnf").read_text(encoding="utf-8")
