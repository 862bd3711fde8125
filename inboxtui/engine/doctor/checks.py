"""One line of the doctor's report."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from inboxtui.engine.logs import as_problem
from inboxtui.home import Home
from inboxtui.text import one_line


class Health(StrEnum):
    OK = "ok"
    WARN = "warn"
    FAIL = "fail"


@dataclass(frozen=True, slots=True)
class Check:
    part: str
    """What was checked, such as "account"."""
    name: str
    """Which one, where there can be several."""
    health: Health
    detail: str
    """What was found, and the remedy if it is not well."""


def probe(home: Home, part: str, name: str, look: Callable[[], str], failing: Health = Health.FAIL) -> Check:
    """`look` says what it found, or raises. No failure keeps the next check from being made."""
    try:
        return Check(part, name, Health.OK, one_line(look()))
    except Exception as error:
        return Check(part, name, failing, one_line(str(as_problem(error, home)).removeprefix(f"{name}: ")))
