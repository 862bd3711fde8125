"""The packages that add actions to the app."""

from importlib import import_module
from pathlib import Path

from inboxtui.ui.registry import Feature

_PACKAGES = ("shell", "queue", "mail", "memory", "conversation", "importing", "rules", "setup")


def features() -> list[Feature]:
    present = [name for name in _PACKAGES if (Path(__file__).parent / name / "actions.py").exists()]
    return [import_module(f"inboxtui.ui.{name}.actions").FEATURE for name in present]
