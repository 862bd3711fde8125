"""How keys are named and shown, and what they are on a Russian layout."""

import re

_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбюёЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ.,"
_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~/?"
_TWINS = dict(zip(_RUSSIAN, _LATIN, strict=True))
_SHOWN = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "tab": "Tab",
    "backspace": "Backspace",
    "delete": "Del",
    "insert": "Ins",
    "home": "Home",
    "end": "End",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}
_KEY = re.compile(rf"((ctrl|alt|shift)\+)*(.|f\d\d?|{'|'.join(_SHOWN)})")


def key_name(key: str, character: str | None) -> str:
    """The registry's name for a key that Textual reported: `?` and not `question_mark`."""
    is_plain = character and character.isprintable() and character != " " and not key.startswith(("ctrl+", "alt+"))
    return character if character and is_plain else key


def latin_twin(key: str) -> str:
    """The key in the same place on a US layout."""
    return key[:-1] + _TWINS.get(key[-1:], key[-1:])


def is_key(key: str) -> bool:
    return _KEY.fullmatch(key) is not None


def show_key(key: str) -> str:
    for modifier, shown in (("ctrl+", "^"), ("alt+", "Alt+"), ("shift+", "Shift+")):
        if key.startswith(modifier):
            return shown + show_key(key.removeprefix(modifier))
    return _SHOWN.get(key, key if len(key) == 1 else key.upper())
