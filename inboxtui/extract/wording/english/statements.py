"""To-dos that are put as statements: a bill that is due, a form that must be signed, a parcel that is waiting."""

import re

from inboxtui.extract.wording.english.bills import payment
from inboxtui.extract.wording.english.lexicon import AUXILIARIES, base_form, tokens, uncapitalised
from inboxtui.extract.wording.english.requests import without_courtesy
from inboxtui.extract.wording.figures import NEGATION
from inboxtui.extract.wording.setting import Setting

PREAMBLE = re.compile(
    r"(?i)^(?:(?:hi|hello|hey|dear) [\w. ]{1,25}[,!] ?)?(?:(?:unfortunately|however|also|finally|fyi|good news|heads up"
    r"|(?:as a |just a |a )?(?:\w+ )?reminder|(?:final )?notice|action (?:required|needed)|important|urgent|note"
    r"|please note|one (?:more|last) thing|remember|don't forget)[,:!] "
    r"|(?:.{0,40}\b(?:reminder|remind you|note|advised|aware|inform you|let you know|letting you know|confirm|confirms"
    r"|announce|hereby given|records (?:show|indicate)|remember|forget|heads.up|notify you|noticed) that "
    r"|(?:please note|just a reminder|just to let you know|just so you know|our records show|it looks like),? )"
    r"|just so [^,:]{3,40}[,:] )*"
)

_THING = r"(?P<thing>(?:[^,;:]|,(?=\d)){2,90}?)"


_MUST_BE = re.compile(
    r"(?i)^(?:(?:per|under|for|to|in order|as per) [^,]{3,50}, "
    r"|(?P<wish>any chance |.*\b(?:help\w*|grateful|appreciate) .*if ))?"
    r"(?P<thing>(?:[\w ]{3,30}, (?=\w+ and ))?(?:[^,;:]|,(?=\d)){2,90}?(?:, with [^,]{3,40},)?) "
    r"(?:(?:will |still |also )*(?:must|(?(wish)could|should)|needs? to|ha(?:s|ve) to|(?:is|are) to)(?P<not> not)? be"
    r"|(?:still )?needs?(?= \w+ing\b)) (?P<verb>\w+)(?: and (?P<second>\w+ed|sent|paid))?"
    r"(?P<particle> (?:in|out|up|off|back)(?= (?:by|at|to|before|on)\b|$))?(?P<rest>.*)"
)
_MUST_ARRIVE = re.compile(
    r"(?i)^(?:(?:for|to) [^,]{3,50}, )?"
    + _THING
    + r" (?:must|should|needs? to|ha(?:s|ve) to) (?:reach|(?P<back>(?:be|come) back (?:with|to))|be with) "
    r"(?P<who>us|me)\b(?P<rest>.*)"
)
# "Your order should be delivered on Friday" asks for nothing.
_FORECAST = re.compile(r"(?i)should be (?:delivered|shipped|processed|refunded|fixed|resolved|\w+ to you\b)")
_WAITING = re.compile(
    rf"(?i)^{_THING}(?: (?:has|have) (?:arrived|come in) and)? (?:is|are) (?:now |still |\w+ed and )?"
    r"(?:(?:ready|available|waiting) (?:for (?:you to )?|to (?:be )?)(?:pick(?:ed)?[ -]?up|collect(?:ion|ed)?)"
    r"|ready,? and can be (?:picked up|collected)|(?:waiting|being held)(?: for you)?(?= at| in))(?P<rest>.*)"
)
_DUE = re.compile(
    rf"(?i)^{_THING} (?:(?:is|are|was|were) (?:now )?)?due(?P<back> back)?(?: (?:on|by))? (?!for|to)(?P<rest>.+)"
)
_NEEDED = re.compile(
    r"(?i)^(?:(?:(?:in order )?to|before we can) [\w ]{3,40}?,? |either way, |all |what |(?:the )?only things? )?"
    r"(?P<who>I|we)(?:'ll| will| shall|'m|'re| am| are|'d| would)?(?: (?:still|also|just|now))* "
    r"(?:(?P<listed>need|missing|lacking|want)(?: now| from you)* (?:is|are)|need|require|await|waiting (?:for|on)"
    r"|missing|appreciate"
    r"|(?:haven't|have not)(?: yet)? (?:received|had|got)(?= your| \w+'s)) (?!to |you )(?P<thing>.+)"
)
_WELCOME = re.compile(
    r"(?i)(?:it|I|we)(?:'d| would) be (?:great|good|helpful|useful|grateful|glad) to (?P<verb>have|get|know|hear) "
    r"(?P<thing>(?:whether|if|how|what|which|when|an?|the|your) .+)"
)
_TO_KNOW = re.compile(r"(?i)(?P<who>I|we)(?: \w+)? need to (?:know|hear(?: from you)?) (?P<thing>(?:wh|how|if)\w* .+)")
_NOT_SENDABLE = re.compile(
    r"(?i)\b(?:help|support|attention|patience|understanding|business|time|payment|rent)\b|^(?:\w+ ){1,3}to\b"
)
_ACT_NEEDED = re.compile(
    r"(?i)^(?:(?:\S+ ){1,3}(?:need|require|request)(?:s|ed)? your (?P<act>signature|approval|confirmation|review)"
    r"|your (?P<subject>signature|approval|confirmation) is (?:still )?(?:needed|required)) (?:on|for|of):? "
    r"(?P<rest>.+)"
)
_AWAITED = re.compile(
    rf"(?i)^{_THING} (?:is|are) (?:still )?(?:awaiting|waiting for|ready for) your "
    r"(?P<act>signature|approval|review|confirmation)(?P<rest>.*)"
)
_DUE_FOR = re.compile(
    r"(?i)^(?P<who>\w+|your \w+)(?:'re| is| are) (?:now )?(?:over)?due for (?:his|her|its|your|an?) "
    r"(?P<rest>(?:(?! and (?:should|must|need|can|we)\b)[^;])+)"
)
_ACTS = {"review": "Review", "signature": "Sign", "approval": "Approve", "confirmation": "Confirm"}
_HANDED_IN = re.compile(
    r"(?i)\b(?:forms?|slips?|reports?|essays?|applications?|timesheets?|projects?|homework|assignments?|letters?"
    r"|documents?|nominations?|reviews?|comments|entries|expenses|paperwork|returns?|readings?)\b"
)
_SENDABLE = re.compile(
    r"(?i)^(?:your|\w+'s) |from you\b|\b(?:copy|scan|photo(?:graph)?s?|proof|receipts?|statement"
    r"|certificate|signed|details|headcount|address)\b"
)


def obligation(sentence: str, setting: Setting) -> str | None:
    sentence = without_courtesy(PREAMBLE.sub("", sentence)).replace(" | ", ": ")
    return (
        _passive(sentence)
        or _waiting(sentence)
        or payment(sentence, setting)
        or _due(sentence)
        or _needed(sentence)
        or _wished_for(sentence)
    )


def _thing(found: re.Match[str]) -> str | None:
    thing = found["thing"]
    is_clause = set(tokens(thing.lower())) & (AUXILIARIES | {"if", "when", "i", "we", "something"}) or NEGATION.search(
        thing
    )
    return None if is_clause or re.search(r"\b(?:and|but|which|that)$", thing) else uncapitalised(thing)


def _passive(sentence: str) -> str | None:
    found = _MUST_BE.match(sentence)
    if not found or not (thing := _thing(found)) or not (verb := base_form(found["verb"])):
        return None
    if found["second"]:
        if not (second := base_form(found["second"])):
            return None
        verb += f" and {second}"
    if (
        re.search(r" and .*\b\w+ed\b", found["rest"])
        or re.search(r"(?i)\bpayment$", thing)
        or _FORECAST.search(sentence)
    ):
        return None
    thing, particle = {"they": "them"}.get(thing, thing), found["particle"] or ""
    whole = f"{verb} {thing}{particle}" if thing in ("it", "them") else f"{verb}{particle} {thing}"
    return f"{'do not ' if found['not'] else ''}{whole}{found['rest'].rstrip('?')}"


def _waiting(sentence: str) -> str | None:
    found = _WAITING.match(sentence)
    if not found or not (thing := _thing(found)):
        return None
    rest = re.sub(
        r",? and (?:will be|we'll|we will) (?:held|hold it|kept|keep it)(?: for you)? until", " by", found["rest"]
    )
    rest = re.sub(r",? and ((?:we|I)\b.*)", r" (\1)", rest)
    return f"{'collect' if 'collect' in sentence else 'pick up'} {thing}{rest}"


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
        sentence = sentence.partition(" and need")[0]
        return f"{verb} {thing}, which {sentence[found.end('thing') + 1 :]}"
    return (
        f"{verb} {thing} {'' if re.match(r'(?:in|at|with|before|within|no) ', found['rest']) else 'by '}{found['rest']}"
    )


def _needed(sentence: str) -> str | None:
    if act := _ACT_NEEDED.match(sentence):
        return f"{_ACTS[(act['act'] or act['subject']).lower()]} {act['rest']}"
    if awaited := _AWAITED.match(sentence):
        return f"{_ACTS[awaited['act'].lower()]} {uncapitalised(awaited['thing'])}{awaited['rest']}"
    if due := _DUE_FOR.match(sentence):
        whose = "your" if due["who"].lower() == "you" else f"{uncapitalised(due['who'])}'s"
        return f"book {whose} {due['rest']}"
    sentence = re.sub(r"(?i)^any chance of (?:having|getting)", "I need", sentence).rstrip("?")
    if lent := re.match(r"(?i)(?:I(?:'ll| will|'d| would)? )?(?:need|want|like) (my .+?|it|them) back\b(.*)", sentence):
        return f"return {lent[1]}{lent[2]}"
    found = _NEEDED.match(re.sub(r"^(?=Still waiting)", "I'm ", sentence))
    if (
        not found
        or not (found["listed"] or _SENDABLE.search(found["thing"]) or re.search(r"from you|require ", sentence))
        or _NOT_SENDABLE.search(found["thing"])
    ):
        return None
    thing = re.sub(
        r",? (?:and|but|as) ((?:the|our|I|we) (?:\w+ )?(?:needs?|is|are|has|have) .*)", r" (\1)", found["thing"]
    )
    thing = re.sub(r" from you\b| yet\b", "", thing)
    return f"send {'me' if found['who'] in 'Ii' else 'us'} {thing}"


def _wished_for(sentence: str) -> str | None:
    if (must := _MUST_ARRIVE.match(sentence)) and (thing := _thing(must)):
        return f"{'return' if must['back'] else 'send'} {thing} to {must['who']}{must['rest']}"
    if asked := _TO_KNOW.match(sentence):
        return f"tell {'me' if asked['who'] in 'Ii' else 'us'} {asked['thing']}"
    if not (welcome := _WELCOME.match(sentence)) or _NOT_SENDABLE.search(welcome["thing"].partition(" ")[2]):
        return None
    if welcome["verb"] in ("know", "hear"):
        return f"tell me {welcome['thing']}"
    is_paper = _HANDED_IN.search(welcome["thing"]) or re.search(r"\b(?:version|draft|copy|list)\b", welcome["thing"])
    return f"send me {welcome['thing']}" if is_paper else None
