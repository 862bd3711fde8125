"""A folder with an .ics file for each item, as khal, todoman and vdirsyncer keep one."""

from pathlib import Path

from inboxtui.sinks import files
from inboxtui.sinks.base import Found, ItemRefused
from inboxtui.sinks.ical import Entries


class Vdir(Entries):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def remove(self, found: Found) -> None:
        path = self._path(found.uid)
        if files.read(path) != found.raw:
            raise ItemRefused.changed_meanwhile()
        with files.reporting(path):
            path.unlink()

    def check(self) -> str:
        files.check_folder(self._folder)
        return str(self._folder) if self._folder.exists() else f"{self._folder} (to be created)"

    def close(self) -> None:
        """No file is held open between calls."""

    def _get(self, uid: str) -> tuple[str, str] | None:
        files.check_folder(self._folder)
        text = files.read(self._path(uid))
        return (text, "") if text else None

    def _put(self, uid: str, text: str, over: Found | None) -> None:
        files.swap(self._path(uid), over.raw if over else "", text)

    def _path(self, uid: str) -> Path:
        return self._folder / f"{uid}.ics"
