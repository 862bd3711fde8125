"""The owner's search text, read the same way by every source."""

import re
from dataclasses import dataclass

from inboxtui.domain import Headers
from inboxtui.text import one_line

_TERM = re.compile(r'(?:(from|to|subject):)?(?:"([^"]*)"|(\S+))', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Term:
    field: str
    """"from", "to" or "subject"; "text" is anywhere in the mail."""
    phrase: str

    def matches(self, headers: Headers, body: str = "") -> bool:
        fields = {
            "from": str(headers.sender or ""),
            "to": " ".join(map(str, headers.to)),
            "subject": headers.subject,
        }
        haystack = fields[self.field] if self.field in fields else " ".join([*fields.values(), *body.split()])
        return self.phrase.casefold() in haystack.casefold()


def parse_terms(text: str) -> list[Term]:
    found = _TERM.findall(one_line(text))
    return [Term(field.lower() or "text", quoted or word) for field, quoted, word in found if quoted or word]
