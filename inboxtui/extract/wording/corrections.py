"""The owner's edits, as examples."""

from collections.abc import Sequence

from inboxtui.domain import MAX_WORDING, Correction
from inboxtui.text import one_line, words

MAX_EXAMPLES = 4
_ALIKE = 0.5


def examples(corrections: Sequence[Correction]) -> list[Correction]:
    """The newest few. Corrections come newest first."""
    return [
        Correction(one_line(edit.before, MAX_WORDING), one_line(edit.after, MAX_WORDING))
        for edit in corrections[:MAX_EXAMPLES]
    ]


def alike(corrections: Sequence[Correction], wording: str) -> list[Correction]:
    """The newest few edits of wordings like this one. Figures do not count, so next month's bill is alike."""
    own = _letters(wording)
    return examples(
        [edit for edit in corrections if len(own & (old := _letters(edit.before))) > _ALIKE * len(own | old)]
    )


def _letters(text: str) -> set[str]:
    return {word for word in words(text) if word.isalpha()}
