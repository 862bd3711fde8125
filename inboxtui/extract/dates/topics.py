"""Whether a deadline in one sentence is that of the request in another."""

from inboxtui.extract.dates.patterns import Pattern
from inboxtui.text import words

_STEM = 5
_REFERS_BACK = Pattern(r"""
    \b(?: deadline|due\ date|last\ day|cut-?off|(?:it|they|this|these|both)(?:['’](?:s|re))?\ (?:\w+\ ){0,3}?(?:due
      |by|before|expires?)
      |otherwise|иначе|(?:он[аио]?|его|её|ее|их)\ (?:\w+\ ){0,2}?(?:хран\w+|до|действ\w+)
      |(?:it|they)\ will\ be|(?:need|have|do|send|return|get|want|hold|keep)\ (?:it|them|this|these|so|that
      |your\ (?:answer|reply|response))
      |срок\w*|дедлайн|это\ (?:нужно|надо|необходимо)|(?:нужно|надо)\ (?:успеть|до|к)|сделать\ это|желательно
      |последний\ день
      |\w*frist|\w+schluss|plazo|fecha\ límite|date\ limite|délai|échéance )\b
""")
_PAYING = Pattern(r"""
    \b(?:pay|bill|invoice|balance|amount|statement|fee|rent\b|о?плат|заплат|сч[её]т|квитанц|задолж|сумм|\w*zahl
      |rechnung|betrag
      |überweis|pag[oau]|factur|importe|recibo|paie|paye|règle|régle|montant)|[$€£₽]
""")
_EMPTY_STEMS = frozenset(
    words("""
        your thi that with will have from need must also been date pleas would could shoul about there their befor
        until later thank which still пожал проси прошу необх нужно вашег позже поздн bitte favor ante avant merci
        veuil votre
    """)
)


def speaks_of_same(request: str, lead: str, *, adjacent: bool) -> bool:
    """`lead` is the other sentence up to its date. "Call me. The rent is due on 5 March" gives the call no deadline."""
    if adjacent and _REFERS_BACK.within(lead):
        return True
    return bool((_PAYING.within(request) and _PAYING.within(lead)) or _stems(request) & _stems(lead))


def _stems(text: str) -> set[str]:
    stems = {word.removesuffix("s")[:_STEM] for word in words(text) if len(word) > 3}
    return stems - _EMPTY_STEMS
