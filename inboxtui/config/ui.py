"""[ui]"""

from typing import Literal

from pydantic import Field, field_validator

from inboxtui.config.base import Table

ThemeName = Literal["dark", "light", "terminal"]


class UiSettings(Table):
    theme: ThemeName | None = None
    """`dark`, `light`, or `terminal` for your terminal's own 16 colours. Chosen to suit the terminal where not set."""
    mouse: bool = True
    """Set to false to leave the mouse to your terminal, for selecting text."""
    keys: dict[str, str] = Field(default_factory=dict)
    """Keys by action name, in place of the usual ones, such as `{ queue.dismiss = "d delete" }`."""

    @field_validator("keys", mode="before")
    @classmethod
    def _join_dotted_names(cls, keys: object) -> object:
        """TOML reads an unquoted `queue.dismiss` as a table inside a table."""
        if not isinstance(keys, dict):
            return keys
        joined = {}
        for name, value in keys.items():
            if isinstance(value, dict):
                joined.update({f"{name}.{verb}": key for verb, key in value.items()})
            else:
                joined[name] = value
        return joined
