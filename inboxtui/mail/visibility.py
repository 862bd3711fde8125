"""Which HTML elements a person would not see."""

import re
from collections.abc import Mapping

_NEVER_SHOWN = {"script", "style", "title", "template", "svg", "xml", "select", "iframe", "object", "noembed", "map"}
_ZERO = r"(?:0|0?\.0+)(?:[a-z]{2,3}|%)?(?:;|$)"
_HIDDEN = re.compile(rf"(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|opacity:{_ZERO})")
_OFF_SCREEN = re.compile(r"(?:^|;)(?:left|top|text-indent|margin-left):-\d{4}")
_COLLAPSED = re.compile(r"(?:^|;)(?:max-)?(?:height|width):[01](?:px)?(?:;|$)")
_FONT_SIZE = re.compile(r"(?:^|;)font-size:(?:(\d{0,4}\.?\d{1,4})([a-z%]*))?")
_COLOR = re.compile(r"(?:^|;)color:([^;]+)")
_BACKGROUND = re.compile(r"(?:^|;)background(?:-color)?:([^;]+)")
_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;{}]{0,500};")
_BRACES = re.compile(r"([^{}]*+)([{}]|\Z)")
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*[.#][\w-]+")


class Visibility:
    """Knows inline styles, and a page's own rules for single classes and ids."""

    def __init__(self) -> None:
        self._hidden_selectors: set[str] = set()

    def add_stylesheet(self, css: str) -> None:
        # Rules inside @media are for other screens, and their twin for this one stays visible.
        depth, selectors = 0, ""
        for text, brace in _BRACES.findall(_COMMENT.sub("", css.lower())):
            if brace == "{":
                depth, selectors = depth + 1, text
            elif brace:
                if depth == 1 and _is_hiding(squeeze(text)):
                    names = (selector.strip() for selector in selectors.split(","))
                    self._hidden_selectors.update(filter(_SIMPLE_SELECTOR.fullmatch, names))
                depth, selectors = max(depth - 1, 0), ""

    def hides(self, tag: str, attributes: Mapping[str, str], style: str) -> bool:
        """The element and all inside it."""
        if tag in _NEVER_SHOWN or "hidden" in attributes:
            return True
        # Pages hide their body until a script has run.
        if tag in {"html", "body"}:
            return False
        if style and _is_hiding(style):
            return True
        if not self._hidden_selectors or "display:" in style:
            return False
        names = [f".{name}" for name in attributes.get("class", "").lower().split()]
        names.append(f"#{attributes.get('id', '').lower()}")
        return any(name in self._hidden_selectors or tag + name in self._hidden_selectors for name in names)


def squeeze(style: str) -> str:
    return "".join(style.lower().split()).replace("!important", "")


def is_illegible(style: str, inherited: bool) -> bool:
    """Whether text directly in this element is too small or faint to see. Its children may set a size of their own."""
    color, background = _COLOR.search(style), _BACKGROUND.search(style)
    if color and (color[1] == "transparent" or (background and background[1] == color[1])):
        return True
    if not (size := _FONT_SIZE.search(style)):
        return inherited
    if size[1] is None:
        return False
    return float(size[1]) <= 1 if size[2] in {"", "px", "pt"} else float(size[1]) == 0


def _is_hiding(style: str) -> bool:
    clipped = "overflow:hidden" in style and _COLLAPSED.search(style)
    return bool(clipped or _HIDDEN.search(style) or _OFF_SCREEN.search(style))
