"""Bills: what to pay, to whom, how much and by when."""

import re

from inboxtui.extract.wording.english.lexicon import AUXILIARIES, tokens, uncapitalised
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import says, trimmed

_BILL = (
    r"bill|invoice|balance|payments?|rent|fees?|dues|subs|tuition|premium|instal?lment|tax|charge|fine|toll|deposit"
    r"|amount|total|subscription|contribution|share|statement|copay|minimum(?= of)|excess"
)
_KINDS_OF_BILL = "vehicle|ground|past|unpaid|overdue|late|monthly|council|property|gas|water|phone|school|import"
_DAY_OR_MONTH = "mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_WHEN = re.compile(
    r"(?i)\b(?:due(?: date)?(?: is)?|payable|required|pay|settle|paid(?: (?:in full|through|via|to)"
    r"(?: [a-z]+){0,3}?)?)(?::? (?P<how>on or before|by|on|before|within"
    rf"|no later than|in(?= \d)))?:? (?P<when>(?(how)|(?=\d|(?:today|tomorrow|this|next|{_DAY_OR_MONTH})))"
    r"(?:(?! and | to | or | so | will |: )[^,;()]|,(?= \d| [A-Z]\w+ \d))+)"
)
_OWING = re.compile(
    r"(?i)\b(?:due|overdue|a balance of|payable|unpaid|outstanding|owe|owing|(?:be|to) paid|to pay|pay by)\b"
)
_SETTLED = re.compile(r"(?i)\b(?:refund\w*|auto-?pay|automatic\w*|direct debit|(?:I|we) owe|been paid|credited)\b")
_NAMED_BILL = re.compile(
    rf"(?i)^(?P<bill>(?:[\w'$€£.#-]+ ){{0,6}}?(?:{_BILL})\b"
    r"(?! (?:transcript|return|form|record|code|reference|detail|method|card|plan|slip)s?\b)"
    r"(?:(?! should | by | outstanding\b| is | are | was | has | comes | falls | will | must "
    r"| works out | needs? | fell | remains | (?:past )?due\b| overdue\b| payable\b| now\b)[^,;:]|,(?=\d))*)"
)
_GENERIC_BILL = re.compile(
    r"(?i)^(pay|settle) (?:the|your|this) ((?:(?:outstanding|remaining|latest|new|current|overdue|monthly|attached|full"
    r"|minimum) )*)((?:statement )?(?:bill|invoice|balance|payment|premium))\b"
)
_PRESENTING = re.compile(r"(?i)^(?:overdue:|you have|there is|(?:find )?attached(?: is)?|here is|here's) ")
_DUE_DATE = re.compile(r"(?i)(?:payment )?due(?: date| by| on)?:|pay by")
_STATED_SUM = re.compile(r"(?i)(?::| is| comes to| totals|^[a-z ]+) [$€£\d]")
_NO_NAME = re.compile(
    r"(?i)^(?:the |your |an? )?(?:(?:total|invoice|statement) )?(?:amount|total|payment)"
    r"(?: to pay| outstanding| owed| owing)?\b"
)
_LIMIT = re.compile(
    rf"(?i)\b(?:by|before|within) (?:the |this |next )?(?:\d|end of|to(?:day|morrow)|{_DAY_OR_MONTH})"
    r"(?:(?! (?:and|to|or|so|if|will|please|I|we)\b|: )[^,;()?]|,(?= \d))*"
)


def payment(sentence: str, setting: Setting) -> str | None:
    if owed := re.match(r"(?i)you (?:still )?owe ((?:me|us) [^,;]+)", sentence):
        return f"pay {owed[1]}"
    if named := _named_payment(sentence, setting):
        return named
    amount = "" if _SETTLED.search(sentence) else setting.amount_asked(sentence)
    return (
        amount and f"pay {'me ' * bool(setting.author and not setting.from_organisation)}{amount} {_deadline(sentence)}"
    )


def _named_payment(sentence: str, setting: Setting) -> str | None:
    sums = MONEY.findall(sentence)
    if len(sums) > 1 or _SETTLED.search(sentence) or NEGATION.search(re.sub(r"(?i)no later than", "", sentence)):
        return None
    amount = sums[0] if sums else ""
    bill = _what_is_owed(sentence, amount, setting)
    if not bill or set(tokens(bill.lower())) & (AUXILIARIES | {"you", "i", "we", "find", "please", "pay"}):
        return None
    bill = _with_article(_NO_NAME.sub("the bill", bill))
    bill = re.sub(rf"(?i)\b({_BILL}) (?=[$€£])", r"\1 of ", bill if amount in bill else f"{bill} of {amount}")
    return f"pay {bill} {_deadline(sentence)}"


def with_payee(request: str, setting: Setting) -> str:
    """ "Pay the bill" says whose bill, and how much."""
    if setting.from_organisation and not says(request, setting.author):
        payee = setting.author.removeprefix("The ")
        request = _GENERIC_BILL.sub(lambda bill: f"{bill[1]} the {bill[2]}{payee} {bill[3]}", request)
    if not MONEY.search(request) and (owed := setting.amount_owed):
        bill = r"(?i)^(?:pay|settle) (?:[\w'&-]+ ){1,6}?(?:bill|invoice|balance)(?= by | before | within |$)"
        request = re.sub(bill, lambda found: f"{found[0]} of {owed}", request)
    return request


def _what_is_owed(sentence: str, amount: str, setting: Setting) -> str | None:
    named = _NAMED_BILL.match(_PRESENTING.sub("", sentence))
    if _DUE_DATE.match(sentence) and setting.amount_owed:
        return "the bill"
    if named and (_OWING.search(sentence) or (amount and _STATED_SUM.search(sentence))):
        return trimmed(named["bill"])
    if not (amount and _OWING.search(sentence)):
        return None
    if described := re.search(rf"(?i)\ban? ((?:\w+ ){{1,2}}(?:{_BILL}) of )", sentence):
        return f"the {described[1]}{amount}"
    return amount if sentence.startswith(amount) else None


def _with_article(bill: str) -> str:
    if re.match(rf"(?i)(?:{_BILL}|{_KINDS_OF_BILL})\b", bill):
        bill = bill[0].lower() + bill[1:]
    bill = re.sub(r"^an? ", "the ", uncapitalised(bill))
    return bill if re.match(r"(?:the|your|this|\w+'s) |[$€£\d]|invoice #?\d", bill) else f"the {bill}"


def _deadline(sentence: str) -> str:
    found = _WHEN.search(sentence)
    if not found or MONEY.match(found["when"]):
        return limit[0] if (limit := _LIMIT.search(sentence)) else ""
    how, when = (found["how"] or "").lower(), found["when"]
    if re.match(r"receipt|collection|arrival|delivery|\d+ (?:days|weeks) ", when):
        return f"{how} {when}"
    return f"{'by' if how in ('', 'on') else how} {when}"
