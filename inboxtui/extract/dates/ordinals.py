"""Dates whose day is a word: "the fifteenth of January", "до первого марта", "le premier mars"."""

from collections.abc import Iterator

from inboxtui.extract.dates.names import EVERYDAY_WORDS, MONTHS
from inboxtui.extract.dates.patterns import GAP, LETTER, Pattern
from inboxtui.extract.dates.spellings import Spelling

_ENGLISH = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_RUSSIAN_STEMS = """перв втор треть четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат
    пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат"""
_DAYS = {word: day for row in (_ENGLISH, _RUSSIAN_STEMS) for day, word in enumerate(row.split(), 1)}
_DAYS |= {"thirtieth": 30, "тридцат": 30, "primero": 1, "premier": 1, "ersten": 1}

_ORDINAL = Pattern(r"""
    \b(?:(?P<twenty>twenty|двадцать)[-\ ]|(?P<thirty>thirty|тридцать)[-\ ])?
    (?: (?P<word>[a-z]{2,10}(?:th|st|nd|rd)|primero|premier|ersten) | (?P<stem>[а-яё]{3,12}?)(?:[ое]го|[ое]му
      |о?е) )\b
""")
_MONTH_AFTER = Pattern(rf"{GAP}(?P<of>(?:of|de){GAP})?(?P<month>{LETTER}{{3,10}})\b")
_MONTH_BEFORE = Pattern(rf"\b(?P<month>(?-i:[A-Z][a-z]{{2,8}})){GAP}(?:the{GAP})?\Z")
_YEAR = Pattern(rf",?{GAP}(?P<year>(?:19|20)\d\d)\b")
_ENDS_PHRASE = Pattern(r"\ ?(?:[^\w\ -]|\Z|(?:at|from|or|and|so|to|if)\b)")


def find_ordinals(text: str) -> Iterator[Spelling]:
    for found in _ORDINAL.regex.finditer(text):
        day = _DAYS.get((found["word"] or found["stem"]).lower().replace("ё", "е"))
        if not day:
            continue
        day += 20 if found["twenty"] else 30 if found["thirty"] else 0
        # "The first May meeting" and "the June second round" count something other than days.
        needs_of = bool(found["word"]) and found["word"].lower() not in ("premier", "ersten")
        name = _MONTH_AFTER.at(text, found.end())
        if not name or name["month"].lower() not in MONTHS or (needs_of and not name["of"]):
            name = _MONTH_BEFORE.before(text, found.start(), 20) if _ENDS_PHRASE.at(text, found.end()) else None
        month = MONTHS.get(name["month"].lower()) if name else None
        if name and month and (name["month"] not in EVERYDAY_WORDS or not needs_of or name["month"] == "mayo"):
            end = max(found.end(), name.end())
            year = _YEAR.at(text, end)
            start = min(found.start(), name.start())
            yield Spelling(start, year.end() if year else end, day, month, int(year["year"]) if year else None)
