"""[[sinks]]"""

from inboxtui.config.base import UserPath, WithPassword


class Sink(WithPassword):
    type: str
    """Which tool this is."""
    path: UserPath | None = None
    """Its file or folder."""
