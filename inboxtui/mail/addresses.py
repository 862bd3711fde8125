"""Address lists, as servers write them and as mail programs print them."""

import re
from collections.abc import Callable

from inboxtui.domain import Address
from inboxtui.text import one_line

_MAX_LIST = 32_000
_TOKEN = re.compile(
    r"""(?P<quoted>"(?:[^"\\\n]|\\.)*+"?)
      | (?P<encoded>=\?[^?\s]++\?[bBqQ]\?[^?]*+\?=)
      | <(?P<angled>[^<>]*+)> | \[mailto:(?P<bracketed>[^\[\]]*+)\]
      | \((?P<comment>(?:[^()\\]|\\[^(])*+)\)
      | (?P<end>[,;\n]) | (?P<group>:) | [^"<\[(,;:=\n]++ | .""",
    re.VERBOSE,
)
_BARE = re.compile(r"(?<![^\s<>'\"])[^\s<>'\"@][^\s<>\"@]*+@[^\s<>'\"]++")
_COMMENT = re.compile(r"\([^()]*+\)")
_QUOTED_NAME = re.compile(r"^['\"]([^'\"]*)['\"]$")
_ESCAPED = re.compile(r"\\(.)")


def parse_addresses(value: str, decode: Callable[[str], str] = str) -> tuple[Address, ...]:
    """Whatever can be made out, in order. `decode` is applied to each name once the list has been split."""
    found: list[Address] = []
    phrase, comment, email = "", "", ""
    # "Doe, Jane <jane@example.org>" is common, though the comma should have been quoted.
    nameless: list[str] = []
    for token in _TOKEN.finditer(value[:_MAX_LIST].replace('\\\\"', '"') + "\n"):
        match token.lastgroup:
            case "quoted":
                phrase += _ESCAPED.sub(r"\1", token[0][1:].removesuffix('"'))
            case "angled" | "bracketed":
                email = email or _COMMENT.sub("", token[token.lastgroup]).rpartition(":")[2]
            case "comment":
                comment = token["comment"]
            case "group" if not email and "@" not in phrase and value.rstrip().endswith(";"):
                phrase = ""
            case "end":
                if not email and (bare := _BARE.search(phrase)):
                    email, phrase = bare[0], _BARE.sub("", phrase).replace("<>", "")
                name = _QUOTED_NAME.sub(r"\1", one_line(decode(phrase.strip() or comment)))
                if email:
                    name = ", ".join(filter(None, [*nameless, name]))
                    email = one_line(email).replace(" ", "").lower()
                    found.append(Address("" if name.lower() == email else name, email))
                    nameless.clear()
                elif name and token[0] == ";":
                    found.append(Address(", ".join([*nameless, name]), ""))
                    nameless.clear()
                elif name:
                    nameless.append(name)
                phrase, comment, email = "", "", ""
            case _:
                phrase += token[0]
    if nameless:
        found.append(Address(", ".join(nameless), ""))
    return tuple(found)
