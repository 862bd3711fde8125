"""The packages that add actions to the app."""

from importlib import import_module

from inboxtui.ui.registry import Feature

_PACKAGES = ("shell", "queue", "mail", "memory", "conversation", "importing", "rules", "setup")


def features() -> list[Feature]:
    return [import_module(f"inboxtui.ui.{name}.actions").FEATURE for name in _PACKAGES]
