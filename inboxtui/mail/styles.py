"""The little of CSS that decides whether a person would see a piece of text, and how it stands out."""

import re
from collections.abc import Mapping

_NEVER_SHOWN = {"script", "style", "title", "template", "svg", "xml", "select", "iframe", "object", "noembed", "map"}
# Mail programs give these a size of their own.
_SIZED_TAGS = {"table", "button", "h1", "h2", "h3", "h4", "h5", "h6"}
_ZERO = r"(?:0|0?\.0+)(?:[a-z]{2,3}|%)?(?:;|$)"
_HIDDEN = re.compile(
    rf"(?:^|;)(?:display:none|visibility:(?:hidden|collapse)|opacity:{_ZERO}|(?:left|top|text-indent|margin-left):-\d{{4}})"
)
_COLLAPSED = re.compile(r"(?:^|;)(?:max-)?(?:height|width):[01](?:px)?(?:;|$)")
_FONT_SIZE = re.compile(r"(?:^|;)font(?:-size)?:(?!inherit)(?:(\d{0,4}\.?\d{1,4})(r?em|%)?)?")
_COLOR = re.compile(r"(?:^|;)color:([^;]+)")
_BACKGROUND = re.compile(r"(?:^|;)background(?:-color)?:([^;]+)")
_GREY = re.compile(r"black|windowtext|gr[ae]y|inherit|initial|#?(\w\w?)\1\1$|rgba?\((\d+),\2,\2\b")
_BLANK = re.compile(r"white|transparent|none")
_ATTRIBUTE = re.compile(r"""\[(?:class\W?=["']?([\w-]+))?[^\[\]]*\]""")
_NAME = re.compile(r"[.#]?[\w-]+")
_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->|@(?:import|charset)[^;{}]{0,500};")
_BRACES = re.compile(r"([^{}]*+)([{}]|\Z)")


class Stylesheet:
    """A page's own rules, as far as they name a tag, a class or an id."""

    def __init__(self) -> None:
        self._hidden: set[str] = set()
        self._struck: set[str] = set()
        self._sized: set[str] = set()

    def add(self, css: str) -> None:
        depth, selectors = 0, ""
        for text, brace in _BRACES.findall(_COMMENT.sub("", css.lower())):
            if brace == "{":
                depth, selectors = depth + 1, text
            elif brace:
                self._add_rule([each.strip() for each in selectors.split(",") if each.strip()], squeeze(text), depth)
                depth, selectors = max(depth - 1, 0), ""

    def _add_rule(self, selectors: list[str], style: str, depth: int) -> None:
        # In doubt text is shown: a rule inside @media, or with a context, may give a size but takes nothing away.
        if _is_tiny(style) is False:
            self._sized.update(map(_subject, selectors))
        exact = [selector for selector in selectors if depth == 1 and ("." in selector or "#" in selector)]
        if _is_hiding(style):
            self._hidden.update(exact)
        if "line-through" in style:
            self._struck.update(exact)

    def hides(self, tag: str, attributes: Mapping[str, str], style: str) -> bool:
        """The element and all inside it."""
        if tag in _NEVER_SHOWN or "hidden" in attributes:
            return True
        # Pages hide their body until a script has run.
        if tag in {"html", "body"}:
            return False
        return _is_hiding(style) or ("display:" not in style and _matches(self._hidden, tag, attributes))

    def strikes(self, tag: str, attributes: Mapping[str, str], style: str) -> bool:
        return tag in {"s", "strike", "del"} or "line-through" in style or _matches(self._struck, tag, attributes)

    def is_illegible(self, tag: str, attributes: Mapping[str, str], style: str, inherited: bool) -> bool:
        """Whether text directly in this element is too small or faint to see. Layouts wrap sized text in size 0."""
        if style:
            color, background = _COLOR.search(style), _BACKGROUND.search(style)
            if color and (color[1] == "transparent" or (background and background[1] == color[1])):
                return True
            if (tiny := _is_tiny(style)) is not None:
                return tiny
        return inherited and not (tag in _SIZED_TAGS or "size" in attributes or _matches(self._sized, tag, attributes))


def squeeze(style: str) -> str:
    """The form in which this module takes a style."""
    return "".join(style.lower().split()).replace("!important", "")


def is_coloured(attributes: Mapping[str, str], style: str, inherited: bool) -> bool:
    """As against black or grey."""
    color = match[1] if style and (match := _COLOR.search(style)) else attributes.get("color", "").lower()
    return not _GREY.match(color) if color else inherited


def is_highlighted(tag: str, style: str) -> bool:
    background = _BACKGROUND.search(style) if tag == "span" else None
    return tag == "mark" or bool(background and not (_GREY.match(background[1]) or _BLANK.match(background[1])))


def _subject(selector: str) -> str:
    """One name that every element has to which the selector applies."""
    last = re.split(r"[\s>+~]+", _ATTRIBUTE.sub(lambda found: f".{found[1]}" if found[1] else "", selector))[-1]
    return next(reversed(_NAME.findall(last.partition(":")[0])), "*")


def _matches(selectors: set[str], tag: str, attributes: Mapping[str, str]) -> bool:
    if not selectors:
        return False
    names = [f".{name}" for name in attributes.get("class", "").lower().split()]
    names += [f"#{attributes.get('id', '').lower()}", ""]
    return "*" in selectors or any(name in selectors or tag + name in selectors for name in names)


def _is_tiny(style: str) -> bool | None:
    """None if the style gives no size."""
    if not (sizes := _FONT_SIZE.findall(style)):
        return None
    number, relative = sizes[-1]
    return bool(number) and float(number) <= (0 if relative else 1)


def _is_hiding(style: str) -> bool:
    return bool(style and (_HIDDEN.search(style) or ("overflow:hidden" in style and _COLLAPSED.search(style))))
