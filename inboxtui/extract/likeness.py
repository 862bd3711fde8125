"""How much two short texts have in common, whatever their endings."""

from inboxtui.text import words

_STEM = 5
_EMPTY = frozenset(
    words("""
    the and for you your our this that with please can could would will have has are was not its let them it to of on in
    at by me my we is be do so an or as up if ll yes yeah okay sure also just then get going
    пожалуйста это что для вас ваш нам мне ты вы на до по за из не да его все
    der die das und bitte ich sie bis den zu el la los las por favor que de en le les des vous je et pour
    """)
)


def stems(text: str) -> frozenset[str]:
    """The starts of the words that carry meaning, and the numbers."""
    return frozenset(
        word if word.isdigit() else word[:_STEM]
        for word in words(text)
        if word.isdigit() or (len(word) > 1 and word not in _EMPTY)
    )


def overlap(first: str, second: str) -> float:
    """The share of the shorter text's stems that the other has too."""
    ours, theirs = stems(first), stems(second)
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)
