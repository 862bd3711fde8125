"""Takes links and addresses out of a text that will be stored, and masks passwords, codes and card numbers.

A value is masked whole or left whole. This is the safety net for what has a label or a telling shape: the reader marks
the secrets that have neither.
"""

import re
import textwrap
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import pairwise

from inboxtui import lang
from inboxtui.extract.dates import find_dates
from inboxtui.lang.detection import common_words
from inboxtui.lang.money import MONEY
from inboxtui.lang.patterns import Pattern
from inboxtui.text import one_line

MASK = "***"

_LONGEST = 2000
_SHORTEST = 4
_FILE_ENDINGS = frozenset({"md", "py", "sh", "rs", "ps", "zip", "mov", "java"})
_RESERVED_ENDINGS = {
    "example",
    "test",
    "invalid",
    "local",
    "lan",
    "internal",
    *lang.phrases("secrets", "DOMAIN_ENDINGS"),
}


def _pattern(source: str) -> Pattern:
    return Pattern(source, "secrets")


_HOST = r"(?:[^\W_][\w-]{0,62}\.){1,8}"
_REST = r"""(?:\S*[^\s.,;:!?)>\]"»])?"""
_LINK = _pattern(rf"""
    (?P<lead>\b<BEFORE_LINK>:?\ )? (?P<open>[<(\[])? (?<![\w.+-])
    (?: (?:[a-z][a-z0-9+]{{1,15}}://|www\.|mailto:) {_REST}
      | [\w.+'%-]{{1,64}} (?::[^\s@]{{1,64}})? (?:\ @\ {_HOST}|@(?:{_HOST})?) [\w-]+ (?:[:/](?=\w){_REST})?
      | (?:{_HOST}[^\W\d_]{{2,12}}|\d{{1,3}}(?:\.\d{{1,3}}){{3}}) (?::\d+/?|/|\?(?=\w)) {_REST}
      | (?P<host>{_HOST}(?P<ending>[^\W\d_]{{2,18}})) (?![\w-]|\.\w) )
    (?(open)[>)\]]?)
""")
_SITE = re.compile(
    r"(?P<scheme>\w+://)?(?:[^\s/:@]*:[^\s/@]*@)?(?P<site>[\w.@-]+(?::\d+)?)(?P<rest>[/?#][^\s>)\]]\S*)?"
)
_DOMAIN = _pattern(r"\b<DOMAINS>:?\ \Z")
_DOMAIN_AFTER = _pattern(r"\ <AFTER_DOMAIN>\b")
_LOOSE_ENDS = _pattern(r"""[(\[<]\s*[)\]>] | "" | «» | (?:\ <words.AND>)?[\ ,:]*(?=[.!?](?:\ |$)|$) | \ (?=[,;])""")

# A figure runs on through its groups, so that it is never taken in part.
_VALUE = r"""(?P<value>["“«'][^"”»']{1,60}["”»'] | [A-Z]{0,4}-?\d+(?:[\ -]\d+)+\#?(?![\w/:]|[.,]\d) | \S*[^\s.,;:?)])"""
_LABEL = _pattern(r"\b(?:<NO_CODES>|(?P<password><PASSWORDS>)|(?P<code><CODES>))\b")
_IS = r"(?:\ ?(?P<colon>[:：=→]|[-=]>)>?\ ?|\ [—–-]\ |(?P<is>\ <IS>|['’]s):?\ )"
_STATED = _pattern(rf"(?:,?\ [^\s:=,.;]+){{0,5}}? {_IS} {_VALUE}")
_CHANGED = _pattern(rf"(?:\ [^\s:=,.;]+){{0,4}}? \ <TO>\ {_VALUE}")
_NEARBY = _pattern(rf"(?P<between>(?:\ [^\W\d]+){{0,3}}?) \ (?=\S*\d|(?-i:[A-Z]{{4}})) {_VALUE}")
_NEXT = _pattern(rf"\ {_VALUE}")
_NEXT_WORD = _pattern(rf"\ (?-i:([^\W\d{lang.capitals()}]+))\b")
_MORE_WORDS = _pattern(r"(?:\ [^\W_]+){1,4}?(?=[.,;!?)](?:\ |$)|$|\ (?:<words.AND>|<dates.PREPOSITIONS>)\ )")
_MORE_CODES = _pattern(r"(?:(?:,|\ <words.AND>)\ (?=[\w-]*\d)[\w-]{4,})+")
_PLAIN = _pattern(r"(?-i:[^\W\d][^\W\dA-Z]*)")
_SET = _pattern(r"\b<SET>\b")
_SPOKEN_OF = _pattern(r"\b(?:<CHANGE>(?:\ [\w'-]+){0,3}|<words.VERBS>|<ARTICLES>)\ \Z")
_OBJECT = _pattern(r"\b<words.VERBS>\ <ARTICLES>(?:\ [\w-]+)?\ \Z")
_USED = _pattern(r"\b(?:<USING>|<ENTER>|<TELL>)(?:\ [\w-]+){0,3}\ \Z")
_HARMLESS = _pattern(r"<HARMLESS>|<WEEKDAY>|<PASSWORDS>|<CODES>")
_VERB = _pattern(r"<words.VERBS>")
_PHRASE = _pattern(r"<PHRASES>")
_CARD = _pattern(r"\b<CARDS>:?\ \Z")

_FIGURE = re.compile(
    r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b|\b\d{4}(?:\.\d{4}){3}\b"
    r"|(?<![\w+-])\d{3,}(?:[ -]\d+(?![/.,:]?\d))*\b"
)
_SHAPES = (
    _pattern(
        rf"\b<ENTER>:?\ (?=[a-z]{{0,4}}-?\d\d(?:\ ?\d){{2}}|\d{{3}}-\d{{3}}|(?:[a-z]+\d+){{2}})"
        rf"(?!(?:19|20)\d\d\b|[\d-]+\ <COUNTED>\b) {_VALUE}"
    ),
    _pattern(
        r"""
        (?<!\S) (?P<value>(?=\S*\d)[\w-]{4,}|\d+(?:\ \d+){1,9})
        \ (?:<IS>|[—–-])\ (?:[\w-]+\ ){0,4} (?:<PASSWORDS>|<CODES>)\b
    """
    ),
    _pattern(r"(?<!\S) (?P<value>[^\s(]+) \ <IS>\ <ARTICLES>\ <PASSWORDS> (?=[.,;!)]|$|\ <matters.JOINERS>\ )"),
    _pattern(r"\b<USING>\ (?P<value>\S+) \ <AS>\ (?:\w+\ )? <PASSWORDS>\b"),
    _pattern(rf"\b<ABBREVIATED>\ ?[:=]\ ?(?=\S*\d)(?=\S*[a-z]) {_VALUE}"),
    _pattern(
        r"""
        (?:\b(?:<CODES>|(?=\w{5})<PASSWORDS>[-\#]?)(?=\d{4})|<UNSPACED>(?:[:：]|<UNSPACED_IS>)?\ ?)
        (?P<value>[!-~]{4,}(?<![.,;)]))
    """
    ),
    # A user's name with its password, the password that is being replaced, and a wallet's words.
    _pattern(rf"\b<LOGIN>:?\ [^\s:/]*[^\W\d][^\s:/]* (?:\ /\ |[:/]|(?:\ <words.AND>)?\ <ABBREVIATED>:?\ ) {_VALUE}"),
    _pattern(r"\b<SET>(?:\ [\w'-]+){0,3}\ <PASSWORDS>\ <FROM>\ (?P<value>\S+)\ <TO>\ "),
    _pattern(r"\b<SEEDS>(?:\ <IS>)?:?\ (?P<value>[a-z]{3,8}(?:\ [a-z]{3,8}){11,23})\b"),
    # A card's check digits after its expiry, and a meeting's password as figures.
    _pattern(r"(?<=\d{4}),?\ \d\d/\d\d,?\ (?P<value>\d{3})(?![\w/:]|[.,]\d)"),
    _pattern(r"(?<=\()(?P<value>\d{4,})\ <BY_PHONE>\b"),
    # Letters of both cases, digits and signs in one word.
    _pattern(
        r"""
        (?<!\S) (?-i:(?=\S{0,40}[a-z])(?=\S{0,40}[A-Z])) (?=\w+(?:(?<=\d)\#|[!$%^*])\w)(?=\S{0,40}\d)
        (?P<value>[\w!\#$%^*]{8,})
    """
    ),
    # What a telephone dials after a pause or before a hash, a product key, and a long random token.
    _pattern(r"(?<![^\ (])(?P<value>\d{4,}\#|\d{3}(?:\ \d{3}){1,3}\#)(?!\w)"),
    _pattern(r"(?<![\w-])(?-i:(?P<value>[a-z]{2,6}(?:-\w{1,14}){0,3}-(?=[a-zA-Z]*\d)(?=[A-Z\d]*[a-z])\w{16,}))"),
    _pattern(r"(?<=\d)(?P<value>[,;](?:[,;]|\*?\d{4})[\d,;*\#]*\#)"),
    _pattern(r"(?<![\w-])(?-i:(?=[\d-]*[A-Z])(?P<value>[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}))(?![\w-])"),
    _pattern(r"(?<![\w-])(?-i:(?=\w*[a-z][A-Z])(?=(?:\w*?\d[A-Za-z]){2})(?P<value>\w{16,}))"),
    _pattern(r"(?<![\w-])(?-i:(?P<value>[a-z]{2,6}_(?=[A-Za-z]*\d)[A-Za-z\d]{24,}|A[KS]IA[A-Z\d]{16}))\b"),
)


def scrub(text: str) -> str:
    """One line. A link leaves no mark and takes its preposition along; a secret becomes `MASK`."""
    line = one_line(text, _LONGEST)
    if (unlinked := _LINK.regex.sub(_unless_a_name, line)) != line:
        line = " ".join(_LOOSE_ENDS.regex.sub("", " ".join(unlinked.split())).split())
    return mask(line)


def mask(text: str, known: Collection[str] = ()) -> str:
    """One line with its secrets masked, and all else as it was written. `known` are secrets that need no label."""
    line = one_line(text, _LONGEST)
    again = (re.finditer(rf"(?<!\w){re.escape(secret)}(?!\w)", line) for secret in known if secret in line)
    kept, position = [], 0
    for start, end in sorted([*_secrets(line), *(found.span() for each in again for found in each)]):
        if start >= position:
            kept += [line[position:start], MASK]
        position = max(position, end)
    return "".join([*kept, line[position:]])


def mask_subject(subject: str) -> str:
    """Like `mask`, and a link keeps only its site, since the rest may sign its holder in."""
    return mask(_LINK.regex.sub(lambda link: _SITE.sub(_site_alone, link[0]), one_line(subject, _LONGEST)))


def _site_alone(link: re.Match[str]) -> str:
    site, rest = f"{link['scheme'] or ''}{link['site']}", link["rest"]
    if not rest:
        return site
    # "Node.js/React" is no link.
    if not link["scheme"] and rest[1:].isalpha() and not _is_top_level(site.rpartition(".")[2].lower()):
        return link[0]
    return f"{site}/{MASK}{rest[len(rest.rstrip('>)]')) :]}"


def _is_top_level(ending: str) -> bool:
    from linkify_it.tlds import TLDS

    return ending in _RESERVED_ENDINGS or (ending.islower() and ending.upper() in TLDS)


def secrets_in(text: str) -> set[str]:
    """Those that are no plain word. A wording may quote one without the label that shows what it is."""
    lines = (line for paragraph in text.split("\n\n") for line in _overlapping(one_line(paragraph)))
    found = (line[start:end] for line in lines for start, end in _secrets(line))
    return {secret for secret in found if len(secret) >= _SHORTEST and not _PLAIN.whole(secret)}


def _overlapping(line: str) -> Iterator[str]:
    """Pieces of whole words, so that a label and its value lie together in one of them."""
    pieces = textwrap.wrap(line, _LONGEST // 2, break_on_hyphens=False) if len(line) > _LONGEST else [line]
    return map(" ".join, pairwise(pieces)) if len(pieces) > 1 else iter(pieces)


def _secrets(line: str) -> list[tuple[int, int]]:
    labelled = [(label, _value_of(label)) for label in _LABEL.regex.finditer(line) if label.lastgroup]
    secrets = [_whole_of(label, found) for label, found in labelled if found and not _is_date_or_sum(found)]
    shaped = [found for shape in _SHAPES for found in shape.regex.finditer(line)]
    secrets += [found.span("value") for found in shaped if not (_is_ordinary(found["value"]) or _is_date_or_sum(found))]
    return secrets + [figure.span() for figure in _FIGURE.finditer(line) if _is_card(figure)]


def _unless_a_name(link: re.Match[str]) -> str:
    if not (host := link["host"]):
        return ""
    ending = link["ending"].lower() if host.isupper() else link["ending"]
    is_host = _is_top_level(ending) and ending not in _FILE_ENDINGS
    is_brand = host[0].isupper() and host.count(".") == 1 and not link["lead"]
    is_the_thing = _DOMAIN.before(link.string, link.start("host")) or (
        not link["lead"] and _DOMAIN_AFTER.at(link.string, link.end("host"))
    )
    return link[0] if not is_host or is_brand or is_the_thing else ""


def _value_of(label: re.Match[str]) -> re.Match[str] | None:
    """The value that a label such as "password" or "code" introduces, if it introduces one."""
    line, start, end = label.string, *label.span()
    near, stated, changed, following = (pattern.at(line, end) for pattern in (_NEARBY, _STATED, _CHANGED, _NEXT))
    if near and _is_value(near):
        # The number in "change your password within 30 days" is not the password.
        between = near["between"].split()
        if not between or not (_is_ordinary(between[-1]) or len(near["value"]) < 3 or near["value"].isalpha()):
            return near
    if stated and label["password"] and _is_phrase(label, stated):
        return stated
    if stated and _is_value(stated) and (label["password"] or _is_code(label, stated)):
        return stated
    is_set = _SET.regex.search(line, max(0, start - 40), end + 20)
    if is_set and changed and _is_value(changed) and not _VERB.whole(changed["value"]):
        return changed
    if label["password"] and following and _is_value(following):
        spoken_of = _SPOKEN_OF.before(line, start, 50) and not _USED.before(line, start)
        return None if spoken_of and following["value"].isalpha() else following
    return None


def _is_code(label: re.Match[str], stated: re.Match[str]) -> bool:
    """A plain word is one in "Code: heron", but not in "Review the code: parser"."""
    if stated["is"] or not _PLAIN.whole(stated["value"]):
        return True
    line, start = label.string, label.start()
    is_spoken_of = _OBJECT.before(line, start, 50) and not _USED.before(line, start)
    return bool(stated["colon"]) and stated.start("colon") <= label.end() + 1 and not is_spoken_of


def _whole_of(label: re.Match[str], found: re.Match[str]) -> tuple[int, int]:
    """A password may be several words, and codes may come in a list."""
    line, start, end = found.string, *found.span("value")
    more = _MORE_CODES.at(line, end) if label[0].lower().endswith("s") else None
    if label["password"] and found["value"].isalpha():
        more = _more_words(found)
    return start, more.end() if more else end


def _more_words(found: re.Match[str]) -> re.Match[str] | None:
    more = _MORE_WORDS.at(found.string, found.end())
    return more if more and not any(map(_is_ordinary, more[0].split())) else None


def _is_phrase(label: re.Match[str], stated: re.Match[str]) -> bool:
    is_announced = stated["colon"] or _PHRASE.whole(label[0])
    return bool(is_announced and not _is_ordinary(stated["value"]) and _more_words(stated))


def _is_value(found: re.Match[str]) -> bool:
    """A plain word is a secret only if the phrase ends with it: "password tulip", but not "password three times"."""
    value = found["value"]
    goes_on = _NEXT_WORD.at(found.string, found.end())
    is_plain = value.replace("'", "").replace("’", "").isalpha() and not value.isupper()
    return not _is_ordinary(value) and not (is_plain and goes_on and not _is_ordinary(goes_on[1]))


def _is_ordinary(word: str) -> bool:
    return word.lower() in common_words() or bool(_HARMLESS.whole(word)) or not any(map(str.isalnum, word))


def _is_date_or_sum(found: re.Match[str]) -> bool:
    start, end = found.span("value")
    rest = found.string[start : end + 30]
    return bool(MONEY.match(rest)) or any(written.start == 0 for written in find_dates(rest, datetime.now()))


def _is_card(figure: re.Match[str]) -> bool:
    groups = re.split("[ .-]", figure[0])
    digits = "".join(groups)
    if not digits.isdecimal() or not 13 <= len(digits) <= 19:
        return False
    luhn = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    in_fours = [len(group) for group in groups[:4]] == [4] * 4
    return luhn % 10 == 0 or in_fours or bool(_CARD.before(figure.string, figure.start()))
