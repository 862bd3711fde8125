"""[ui]"""

from pydantic import Field

from inboxtui.config.base import Table


class UiSettings(Table):
    keys: dict[str, str] = Field(default_factory=dict)
    """Keys by action name, in place of the usual ones."""
