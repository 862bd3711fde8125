"""What every table of settings has in common."""

import ipaddress
import os
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo


def _placed(path: Path, info: ValidationInfo) -> Path:
    """A relative path starts at the settings file, since the worker's own folder could be any."""
    return Path(info.context or "") / os.path.expanduser(path)


UserPath = Annotated[Path, AfterValidator(_placed)]
Probability = Annotated[float, Field(ge=0, le=1)]


class Table(BaseModel):
    """A misspelt key is an error, and the docstring under a setting is its reference text."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, hide_input_in_errors=True)


class WithPassword(Table):
    """Where a password comes from. With none of these set, it is looked up in the keyring."""

    password_command: str | None = None
    """A shell command whose first line of output is the password."""
    password_env: str | None = None
    """An environment variable that holds the password."""
    password_file: UserPath | None = None
    """A file whose first line is the password."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
