"""What a date is for, judged by the words or the label that lead up to it."""

from enum import Enum, auto

from inboxtui.extract.dates.patterns import Pattern
from inboxtui.extract.dates.written import WrittenDate


class Role(Enum):
    DEADLINE = auto()
    START = auto()
    END = auto()
    RECORD = auto()
    """When something was issued, sent or paid, a billing period, or a date that was replaced."""
    PLAIN = auto()


_CUES = Pattern(r"""\b(?:
    (?P<RECORD>(?:invoice|statement|bill|billing|issue|order|purchase|transaction)\ date|dated|issued|sent|period|от)
  | (?P<DEADLINE>due(?:\ date)?|by|deadline|before|until|expires?|renews?|до|срок|позднее|bis|fällig|antes|avant)
  | (?P<START>start\w*(?:\ date)?|when|date|начало|когда|дата)
  | (?P<END>end\w*(?:\ date)?)
)\b""")


def role_of(text: str, found: WrittenDate, floor: int) -> Role:
    cues = list(_CUES.regex.finditer(text[max(floor, found.start - 40) : found.start]))
    return Role[str(cues[-1].lastgroup)] if cues else Role.PLAIN
