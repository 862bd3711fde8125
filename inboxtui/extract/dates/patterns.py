"""Regular expressions that are compiled on first use, since the app imports this package before its first frame."""

import re
from functools import cached_property

GAP = r"(?:[^\S\n]{1,3}\n?|\n)[^\S\n]{0,3}"
"""The space between two words of one phrase, which may be a wrapped line."""
MAYBE_GAP = rf"(?:{GAP})?"
SPACE = r"[^\S\n]{0,3}"
DASH = r"[-‐‑–—−]"
LETTER = r"[^\W\d_]"


class Pattern:
    """Ignores case, and white space in its own source."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self._source, re.IGNORECASE | re.VERBOSE)

    def at(self, text: str, position: int) -> re.Match[str] | None:
        return self.regex.match(text, position)

    def whole(self, text: str) -> re.Match[str] | None:
        return self.regex.fullmatch(text)

    def within(self, text: str) -> re.Match[str] | None:
        return self.regex.search(text)

    def before(self, text: str, position: int, reach: int = 32) -> re.Match[str] | None:
        """A match just before `position`, for a pattern that ends in `\\Z`. The short reach keeps scans linear."""
        return self.regex.search(text, max(0, position - reach), position)
