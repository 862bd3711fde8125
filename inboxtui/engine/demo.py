"""A throwaway home whose one account is the bundled, fictional sample mail."""

import re
from datetime import date, timedelta
from pathlib import Path

import tomlkit

from inboxtui.config import ModelSettings
from inboxtui.config.editing import write_private
from inboxtui.home import Home

_SAMPLES = Path(__file__).parent.parent / "samples"
# {{-2:%d %b}} is two days ago. %K is the Russian month, as it is written after a day.
_DATE_SLOT = re.compile(r"\{\{(-?\d+):([^}]*)\}\}")
_RUSSIAN_MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"


def make_demo_home(folder: Path, model: ModelSettings | None = None, today: date | None = None) -> Home:
    """The samples' dates are set around `today`, so that the demo never goes stale."""
    home, maildir = Home.at(folder), folder / "Mail"
    for mailbox in ("", ".Archive", ".Drafts", ".Junk", ".Trash"):
        for part in ("cur", "new", "tmp"):
            (maildir / mailbox / part).mkdir(parents=True, exist_ok=True)
    for sample in sorted(_SAMPLES.glob("*.eml")):
        mail = _dated(sample.read_text(encoding="utf-8"), today or date.today())
        (maildir / "new" / sample.stem).write_text(mail, encoding="utf-8")
    settings = {
        "accounts": [{"name": "demo", "maildir": str(maildir), "addresses": ["anna@example.org"]}],
        "extract": {"about_me": "Anna Petrova, also Anya, Анна Петрова, Аня"},
        "model": model.model_dump(exclude_defaults=True) if model else {},
    }
    write_private(home.config, tomlkit.dumps(settings))
    return home


def _dated(template: str, today: date) -> str:
    def fill(slot: re.Match[str]) -> str:
        day = today + timedelta(days=int(slot[1]))
        return day.strftime(slot[2].replace("%K", _RUSSIAN_MONTHS.split()[day.month - 1]))

    return _DATE_SLOT.sub(fill, template)
