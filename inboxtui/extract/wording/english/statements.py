"""To-dos that are put as statements: a bill that is due, a form that must be signed, a parcel that is waiting."""

import re
from collections.abc import Callable

from inboxtui.extract.wording.english.lexicon import AUXILIARIES, VERBS, base_form, tokens, uncapitalised
from inboxtui.extract.wording.english.requests import without_courtesy
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import trimmed

PREAMBLE = re.compile(
    r"(?i)^(?:(?:hi|hello|hey|dear) [\w. ]{1,25}[,!] ?)?(?:(?:unfortunately|however|also|finally|fyi|good news|heads up"
    r"|(?:as a |just a |a )?(?:\w+ )?reminder|(?:final )?notice|action (?:required|needed)|important|urgent|note"
    r"|please note|one (?:more|last) thing|remember|don't forget)[,:!] "
    r"|(?:.{0,40}\b(?:reminder|remind you|note|advised|aware|inform you|let you know|letting you know|confirm|confirms"
    r"|announce|records (?:show|indicate)|remember|forget|heads.up|notify you|noticed) that "
    r"|(?:please note|just a reminder|just to let you know|just so you know|our records show|it looks like),? ))*"
)
_BILL = (
    r"bill|invoice|balance|payments?|rent|fees?|dues|subs|tuition|premium|instal?lment|tax|charge|fine|toll|deposit"
    r"|amount|total|subscription|contribution|share|statement|copay"
)
_THING = r"(?P<thing>(?:[^,;:]|,(?=\d)){2,90}?)"
_WHEN = re.compile(
    r"(?i)\b(?:due(?: date)?(?: is)?|payable|pay|settle|paid(?: (?:in full|through|via|to)"
    r"(?: [a-z]+){0,3}?)?)(?::? (?P<how>on or before|by|on|before|within"
    r"|no later than|in(?= \d)))?:? (?P<when>(?(how)|(?=\d|(?:today|tomorrow|this|next|mon|tue|wed|thu|fri|sat|sun|jan"
    r"|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)))(?:(?! and | to | or | so )[^,;()]|,(?= \d| [A-Z]\w+ \d))+)"
)
_OWING = re.compile(
    r"(?i)\b(?:due|overdue|a balance of|payable|unpaid|outstanding|owe|owing|(?:be|to) paid|to pay|pay by)\b"
)
_SETTLED = re.compile(r"(?i)\b(?:refund\w*|auto-?pay|automatic\w*|direct debit|(?:I|we) owe|been paid|credited)\b")
_NAMED_BILL = re.compile(
    rf"(?i)^(?P<bill>(?:[\w'$€£.#-]+ ){{0,6}}?(?:{_BILL})\b(?:(?! is | are | was | has | comes | falls | will | must "
    r"| remains | (?:past )?due\b| overdue\b| payable\b| now\b)[^,;:]|,(?=\d))*)"
)
_MUST_BE = re.compile(
    rf"(?i)^{_THING} (?:(?:will |still |also )*(?:must|should|needs? to|ha(?:s|ve) to|(?:is|are) to)(?P<not> not)? be"
    r"|(?:still )?needs?(?= \w+ing\b)) (?P<verb>\w+)(?: and (?P<second>\w+ed|sent|paid))?"
    r"(?P<particle> (?:in|out|up|off|back)(?= (?:by|at|to|before|on)\b|$))?(?P<rest>.*)"
)
_WAITING = re.compile(
    rf"(?i)^{_THING}(?: (?:has|have) (?:arrived|come in) and)? (?:is|are) (?:now |still )?"
    r"(?:(?:ready|available|waiting) (?:for (?:you to )?|to (?:be )?)(?:pick(?:ed)?[ -]?up|collect(?:ion|ed)?)"
    r"|ready,? and can be (?:picked up|collected)|(?:waiting|being held)(?: for you)?(?= at| in))(?P<rest>.*)"
)
_DUE = re.compile(
    rf"(?i)^{_THING} (?:(?:is|are|was|were) (?:now )?)?due(?P<back> back)?(?: (?:on|by))? (?!for|to)(?P<rest>.+)"
)
_NEEDED = re.compile(
    r"(?i)^(?:(?:in order )?to [\w ]{3,40}, |all |(?:the )?only thing )?(?P<who>I"
    r"|we)(?:'ll| will|'m|'re| am| are|'d| would)?"
    r"(?: (?:still|also|just|now))* (?:need(?: now| from you)? is|need|require|waiting (?:for|on)|missing|appreciate"
    r"|(?:haven't|have not)(?: yet)? (?:received|had|got)(?= your)) (?!to |you )(?P<thing>.+)"
)
_NOT_SENDABLE = re.compile(
    r"(?i)\b(?:help|support|attention|patience|understanding|business|time|payment|rent)\b|^your \w+ to\b"
)
_ACT_NEEDED = re.compile(
    r"(?i)^(?:(?:I|we)(?: \w+)? (?:need|require) your (?P<act>signature|approval|confirmation)"
    r"|your (?P<subject>signature|approval|confirmation) is (?:still )?(?:needed|required)) (?:on|for|of) (?P<rest>.+)"
)
_AWAITED = re.compile(
    rf"(?i)^{_THING} (?:is|are) (?:still )?(?:awaiting|waiting for|ready for) your (?P<act>signature|approval|review)"
    r"(?P<rest>.*)"
)
_DUE_FOR = re.compile(
    r"(?i)^(?P<who>\w+|your \w+)(?:'re| is| are) (?:now )?(?:over)?due for (?:his|her|its|your|an?) (?P<rest>[^;]+)"
)
_ACTS = {"review": "Review", "signature": "Sign", "approval": "Approve", "confirmation": "Confirm"}
_HANDED_IN = re.compile(
    r"(?i)\b(?:forms?|slips?|reports?|essays?|applications?|timesheets?|projects?|homework|assignments?|letters?"
    r"|documents?|nominations?|reviews?|comments|entries|expenses|paperwork|returns?|readings?)\b"
)
_SENDABLE = re.compile(
    r"(?i)^your |from you\b|\b(?:copy|scan|photo(?:graph)?s?|proof|receipts?|statement"
    r"|certificate|signed|details|headcount|address)\b"
)


def obligation(sentence: str, setting: Setting) -> str | None:
    sentence = without_courtesy(PREAMBLE.sub("", sentence)).replace(" | ", ": ")
    readings: tuple[Callable[[str], str | None], ...] = (
        _passive,
        _waiting,
        lambda text: _bill(text, setting),
        _due,
        _needed,
    )
    return next((todo for read in readings if (todo := read(sentence))), None)


def _thing(found: re.Match[str]) -> str | None:
    thing = found["thing"]
    if {word.lower() for word in tokens(thing)} & (AUXILIARIES | {"if", "when", "i", "we"}) or NEGATION.search(thing):
        return None
    is_common = (
        re.match(r"[A-Z][a-z]+(?:al|ion|ment|ing|ed|ive|[^su']s)\b(?! [A-Z])", thing)
        or thing.split()[0].lower() in VERBS
    )
    return thing[0].lower() + thing[1:] if is_common else uncapitalised(thing)


def _passive(sentence: str) -> str | None:
    found = _MUST_BE.match(sentence)
    if not found or not (thing := _thing(found)) or not (verb := base_form(found["verb"])):
        return None
    verb = f"{verb} and {base_form(found['second']) or found['second']}" if found["second"] else verb
    if re.search(r" and .*\b\w+ed\b", found["rest"]) or re.search(r"(?i)\bpayment$", thing):
        return None
    thing = {"they": "them"}.get(thing, thing)
    return f"{'do not ' if found['not'] else ''}{verb}{found['particle'] or ''} {thing}{found['rest']}"


def _waiting(sentence: str) -> str | None:
    found = _WAITING.match(sentence)
    if not found or not (thing := _thing(found)):
        return None
    rest = re.sub(
        r",? and (?:will be|we'll|we will) (?:held|hold it|kept|keep it)(?: for you)? until", " by", found["rest"]
    )
    return f"{'collect' if 'collect' in sentence else 'pick up'} {thing}{rest}"


def _bill(sentence: str, setting: Setting) -> str | None:
    sums = MONEY.findall(sentence)
    if owed := re.match(r"(?i)you (?:still )?owe ((?:me|us) [^,;]+)", sentence):
        return f"pay {owed[1]}"
    named = _NAMED_BILL.match(
        re.sub(r"(?i)^(?:overdue:|you have|there is|(?:find )?attached(?: is)?|here is|here's) ", "", sentence)
    )
    is_label = bool(re.match(r"(?i)(?:payment )?due(?: date| by| on)?:|pay by", sentence)) and bool(setting.amount_owed)
    is_sum = bool(sums and named and re.search(r"(?i)(?::| is| comes to| totals|^[a-z ]+) [$€£\d]", sentence))
    if not (is_label or is_sum or (_OWING.search(sentence) and (named or sums))) or len(sums) > 1:
        return None
    if _SETTLED.search(sentence) or NEGATION.search(re.sub(r"(?i)no later than", "", sentence)):
        return None
    if not named and not is_label:
        held = re.search(rf"(?i)\ban? ((?:\w+ ){{1,2}}(?:{_BILL}) of )", sentence)
        bill = f"the {held[1]}{sums[0]}" if held else sums[0] if sentence.startswith(sums[0]) else None
    else:
        bill = trimmed(named["bill"]) if named else "the bill"
    if not bill or {word.lower() for word in tokens(bill)} & (AUXILIARIES | {"you", "i", "we", "find", "please"}):
        return None
    bill = re.sub(
        r"(?i)^(?:the |your |an? )?(?:(?:total|invoice|statement) )?(?:amount|total|payment)\b", "the bill", bill
    )
    bill = re.sub(
        r"(?i)^an? ", "the ", bill if re.match(r"(?i)(?:the|your|an?|this|\w+'s) |[$€£\d]", bill) else f"the {bill}"
    )
    bill = re.sub(r"^the ([A-Z])(?=[a-z]+(?: [a-z\d$€£]|$))", lambda first: f"the {first[1].lower()}", bill)
    bill = re.sub(r"^the (?=invoice #?\d)", "", bill)
    if sums and sums[0] not in bill:
        bill += f" of {sums[0]}"
    bill = re.sub(rf"(?i)\b({_BILL}) (?=[$€£])", r"\1 of ", bill)
    return f"pay {uncapitalised(bill)} {_deadline(sentence)}"


def _deadline(sentence: str) -> str:
    found = _WHEN.search(sentence)
    if not found or MONEY.match(found["when"]):
        return ""
    how, when = (found["how"] or "").lower(), found["when"]
    if re.match(r"receipt|collection|arrival|delivery|\d+ (?:days|weeks) ", when):
        return f"{how} {when}"
    return f"{'by' if how in ('', 'on') else how} {when}"


def _due(sentence: str) -> str | None:
    found = _DUE.match(sentence)
    if not found or not (thing := _thing(found)):
        return None
    if found["back"] or re.search(r"(?i)\b(?:books?|loans?|library)\b", thing):
        verb = "return"
    elif _HANDED_IN.search(thing):
        verb = "submit"
    else:
        return None
    if re.search(r"\b(?:was|were) due", sentence):
        return f"{verb} {thing}, which {sentence[found.end('thing') + 1 :]}"
    return f"{verb} {thing} {'' if re.match(r'(?:in|at|before|within|no) ', found['rest']) else 'by '}{found['rest']}"


def _needed(sentence: str) -> str | None:
    if act := _ACT_NEEDED.match(sentence):
        return f"{_ACTS[(act['act'] or act['subject']).lower()]} {act['rest']}"
    if awaited := _AWAITED.match(sentence):
        return f"{_ACTS[awaited['act'].lower()]} {uncapitalised(awaited['thing'])}{awaited['rest']}"
    if due := _DUE_FOR.match(sentence):
        whose = "your" if due["who"].lower() == "you" else f"{uncapitalised(due['who'])}'s"
        return f"book {whose} {due['rest']}"
    if lent := re.match(r"(?i)I(?:'ll| will|'d| would)? (?:need|want|like) (my .+?) back\b(.*)", sentence):
        return f"return {lent[1]}{lent[2]}"
    found = _NEEDED.match(sentence)
    if (
        not found
        or not (_SENDABLE.search(found["thing"]) or "from you" in sentence)
        or _NOT_SENDABLE.search(found["thing"])
    ):
        return None
    thing = re.sub(
        r",? (?:and|but|as) ((?:the|our|I|we) (?:\w+ )?(?:needs?|is|are|has|have) .*)", r" (\1)", found["thing"]
    )
    thing = re.sub(r" from you| yet\b", "", thing)
    return f"send {'me' if found['who'] in 'Ii' else 'us'} {thing}"
