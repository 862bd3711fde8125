"""[server]"""

from inboxtui.config.base import Table


class ServerSettings(Table):
    """An HTTP model server."""

    url: str = ""
    """The server's base URL."""
    allow_remote: bool = False
    """Allow a server that is not on this machine. Mail is then sent to it."""

    @property
    def is_remote(self) -> bool:
        return False
