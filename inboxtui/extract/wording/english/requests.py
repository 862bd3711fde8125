"""Finds the imperative inside a politely put request."""

import re

from inboxtui.extract.wording.english.lexicon import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    GENERIC,
    PRONOUNS,
    TIME_WORDS,
    VERBS,
    base_form,
    tokens,
    uncapitalised,
)
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.shaping import trimmed

_YOU = r"(?:you|u|ya|someone|somebody|one of you|(?:both|each|either|all|the two) of you)(?: (?:both|all|two|guys))?"
_PEOPLE = (
    r"(?:all |each |every )?(?:you|everyone|everybody|parents|families|residents|tenants|owners|members|customers"
    r"|patients|guests|employees|staff|participants|volunteers|passengers|applicants"
    r"|(?<=each )\w+|(?<=every )\w+)"
)
_MUST = (
    r"(?:'ll| will| would| do)?(?: (?:still|also|just|now|really|only))*"
    r"(?: must| should| needs? to| ha(?:ve|s) to| ought to|'ve got to"
    r"|(?: are|'re| is) (?:kindly |hereby |legally |now )?"
    r"(?:required|asked|requested|expected|reminded|advised|encouraged|obliged)(?: by law)? to|(?: are|'re) to)"
)
_ASKING = re.compile(
    rf"(?i)\b(?:(?:do you think|any chance(?: that)?|is there any (?:way|chance)|wonder(?:ing|ed)? (?:if|whether)"
    rf"|hop(?:e|ing)(?: that)?|ask(?:ed|ing)? if|(?:appreciated?(?: it)?|grateful|obliged|great"
    rf"|helpful|good|lovely|help(?: \w+ly| a lot)?) if|^if)"
    rf" (?:you|u)(?: could| would| can| might|'d| were(?= (?:able|willing) to))(?:(?: be)? (?:able|willing) to)?"
    r"|(?:don't suppose|mean (?:a lot|so much|the world) if|difference if) you(?: could|'d| were \w+ to)?"
    r"|(?:help|helpful|great|good|lovely|grateful|appreciated?(?: it)?) if you(?! "
    r"(?:are|were|have|had|do|did|need|want)\b)"
    rf"|(?:could|can|would|will|might) {_YOU}(?:,? (?:please|possibly|kindly),?)?"
    r"(?: be (?:able|willing|so kind as|kind enough|happy) to| bear to)?"
    r"|(?:would|is) it (?:be )?(?:possible|too much trouble) (?:for you )?to|are you able to"
    rf"|{_PEOPLE}{_MUST}"
    r"|(?:need|needs|want|wants|like|love|ask|asks|asking|urge|remind|require|encourage|looking"
    r"|counting on|relying on|waiting|left is|step is|remains(?: only)?) (?:for )?(?:each of )?you to"
    r"|you have (?:yet|still) to|next step is to"
    r"|(?:ask|asks|requests?|requires?|recommend|suggest|important|essential)(?: that)? you"
    r"|you (?:can|may)(?: now)?(?= (?:collect|pick|pay|book|renew))"
    r"|(?:can't|cannot|won't|unable to) [\w ]{3,40} until you(?! (?:have|are|do)\b)|you(?:'d"
    r"| had) better|you're going to(?=.*\bright\?)|(?:reminder|it's time|it is time"
    r"|your turn) to|please|pls|plz|kindly|(?=(?:don't|do not) forget to))\b[ ,:]+"
)
_TOGETHER = re.compile(
    r"(?i)\b(?:let'?s|(?:can|could|shall) we|wonder(?:ed|ing)? if we could"
    r"|we (?:\w+ly )?(?:should|need to|have to|must)"
    r"|(?:I|we)(?:'d| would) (?:like|love) to(?= (?:meet|discuss|talk|speak|schedule|set up|arrange|get together)))\s+"
)
_PROMISING = re.compile(
    r"(?i)\b(?:(?:I|we)(?:'ll| will| shall| can| need to| have to| must| should| promise to| volunteer to|'ve got to"
    r"|(?:'m| am|'re| are) (?:going to|gonna|happy to))|(?!(?:this|that|it|there)\b)(?-i:[A-Z][a-z]+)"
    r"(?:'ll| will| is going to)|who (?:can|will|wants to"
    r"|is going to)|(?:someone|somebody) (?:needs to|has to|should)|let me(?! know)"
    r"|remind me to|my action is to|(?:have|need) to)\s+"
)
_MINDING = re.compile(
    r"(?i)(?:\b(?:would|do) you mind|\b(?:would you be|are you) up for|^mind"
    r"|(?<=, )mind|\bany chance of(?: you)?) (not )?(\w+ing)\b(.*)"
)
_ASKING_FOR = re.compile(
    r"(?i)\b(?:(?:would|is) it (?:be )?possible to (?:get|have)|(?:could|can|may) I (?:please )?(?:get|have)) "
    r"(?=(?:an?|the|your) (?:\w+ ){0,2}(?:quote|copy|scan|list|draft|invoice|receipt|report|figures|bio|photo)s?\b)"
)
_PADDING = re.compile(
    r"(?i)(?:(?:please|pls|kindly|also|just|maybe|perhaps|possibly|quickly|now"
    r"|then|simply|um+|uh+|er|like(?=,)|first|still|definitely|probably"
    r"|go ahead and|take an action to|feel free to|plan to|(?:don't|do not) forget to|remember to|be sure (?:to|and)"
    r"|make sure (?:to|(?:that )?you(?= ))|try to"
    r"|take a (?:moment|minute|few minutes) (?:to|and)|do me a favou?r and|do(?= (?:let|send|call|bring|come)))[ ,]+)*"
)
_COURTESY = re.compile(
    r"(?i),? ?\b(?:please|pls|plz|kindly|(?:many )?thanks(?: in advance| so much| a lot)?\W*$"
    r"|(?-i:Thanks|Thank you)\b.{0,25}$|thank you\W*$"
    r"|if (?:at all )?poss(?:ible)?|if you (?:can|could|would|don't mind|wouldn't mind)(?=\W*$|,)"
    r"|(?:if|when|whenever) (?:you|u) (?:get|have) (?:a |the |some )?(?:chance|moment|minute|sec|second|time)(?! to)"
    r"|(?<=, )(?:(?:will|would|could|can) you|right|okay|ok)\W*$|if that's (?:OK|okay"
    r"|all right|alright)|when(?:ever)? you can(?=\W*$"
    r"|,)|at your (?:earliest )?(?:convenience|leisure)|no rush)\b"
)
_REASON = re.compile(
    r"(?i)(?:,? (?:so that|so(?= (?:I|we|they|he|she|it|the|you|your)\b)|because|in order to|otherwise"
    r"|(?:as|since)(?= (?:I|we|it|they)\b(?!.{0,3} (?:discussed|agreed)))|to (?:avoid|ensure|prevent)"
    r"|(?<=, )and (?-i:[A-Z]\w+) will|(?:and|or)(?: then| else)? (?:I|we)(?:'ll| will| can"
    r"| may))|, (?:after which|as|since|or (?:your|it|the))"
    r"|(?:,|;| [—–-]+) (?:I|we|it's|it is|there's)(?=[ '])| or (?:your|it|the)(?=(?: \w+){0,4} (?:will|may)\b))\b.*"
)
_CIRCUMSTANCE = re.compile(
    r"(?i)(?:if|unless|when|once|before|after|until|by|on|at|in|for|during|while|within|from|starting|to|prior to"
    r"|as soon as|today|tomorrow|tonight|this|next)\b"
)
_SMALL_TALK = re.compile(
    r"(?i)(?:in (?:the meantime|general|addition|any case|short)|by the way|on "
    r"(?:another|that) note|for now|after all|if so"
    r"|(?:this|it) is .*|to (?:avoid|ensure|prevent|help us|be safe|do (?:so|this)) ?.*|if you have(?:n't| not) "
    r"(?:already|yet|done so)(?: done so| already| yet)?)\W*"
)
_HESITATION = re.compile(r"(?i), (?:um+|uh+|you know|I mean),(?= )|\bwhat I(?:'ll| will| can) do is,? ")
_JOINT = re.compile(r"(?i)^|[,;:] (?:(?:so|and|but|then) )?|\s?(?:[—–]|--+| -)\s?| (?:so|but) ")
_CLAUSE_END = re.compile(r",(?! ?\d)|[;:] | [—–-]+ |\b(?:so|but)\b")
_FILLER = re.compile(
    r"(?i)(?:(?:(?:hi|hey|hello|dear)(?: \w+){0,2}(?=,)|and|but|so|also|oh|ok|okay|well"
    r"|anyway|then|just|now|finally|lastly)\b[ ,]*)*"
)
_NOT_ASKING = re.compile(
    r"(?i)(?:note|be (?:advised|aware|informed)|find (?:\w+ ){0,2}(?:attached|enclosed|below)|make it\W*$"
    r"|have \w+ minutes|see (?:the )?(?:attached|below)|forgive|disregard|excuse|accept (?:my|our)"
    r"|hear from|know\b|see you|look forward|have a (?:good|great|nice|lovely)|let's"
    r"|let me (?!know|have)|do (?:you|we|they|I)"
    r"|have (?:you|we|they|I)|make sense|be (?:free|available|around|interested)|be (?!prepared"
    r"|dressed|seated)\w+ed|like|mind|want|prefer|rather)\b"
)
_NO_IMPERATIVE = re.compile(r"(?:s|ed|ing|ly|n)$|^(?:got|saw|found|love|hope|sorry|thought|heard)$")
_TALKING = re.compile(
    r"(?i)(?:meet(?: up)?|talk|speak|discuss(?=\W*$| (?:today|tomorrow|on|at|next)\b)"
    r"|chat|catch up|get together)\b(?! with| to)"
)


def imperative(sentence: str, *, commitment: bool = False) -> tuple[str, str] | None:
    """The request, starting with its verb, and what the sentence said before it."""
    sentence = _MINDING.sub(_unminded, _HESITATION.sub("", sentence))
    sentence = _ASKING_FOR.sub("please send me ", sentence)
    sentence = re.sub(r"(?i)\byou have until ([^,;]{3,30}?) to ([^,;]+?)\W*$", r"please \2 by \1", sentence)
    for opener in (*([_PROMISING] if commitment else []), _ASKING, _JOINT, _TOGETHER):
        for found in opener.finditer(sentence):
            lead, rest = sentence[: found.start()], sentence[found.end() :]
            rest = _skip(_PADDING, _skip(_FILLER, rest) if opener is _JOINT else rest)
            if found[0].lower().rstrip().endswith("if you") and (verb := base_form(rest.partition(" ")[0])):
                rest = f"{verb} {rest.partition(' ')[2]}"
            if not _starts_with_verb(rest, certain=opener is not _JOINT) or _is_governed(lead, found[0]):
                continue
            if opener is not _JOINT and (earlier := imperative(lead)) and not _ASKING.search(lead):
                joint = " " if re.search(r" (?:and|or|but|then)$", earlier[0]) else ", "
                return _bare(f"{earlier[0]}{joint}{rest}"), earlier[1]
            if opener is _TOGETHER and (talking := _TALKING.match(rest)):
                rest = f"{talking[0]} with me{rest[talking.end() :]}"
            if re.match(_PEOPLE, found[0], re.IGNORECASE) and "you" not in found[0].lower():
                rest = re.sub(r"\btheir\b", "your", rest)
            if reporter := re.fullmatch(r"([A-Z]\w+) (?:has |just |was )?", lead):
                rest = re.sub(r"\b(?:him|her(?= about| back|\W*$))\b", reporter[1], rest, count=1)
            return _with_circumstance(_bare(rest), lead), f"{lead}," if opener is _JOINT else lead
    return None


def background(lead: str, request: str) -> str:
    """The clauses before a request that say something, and that the request has not taken along."""
    *clauses, run_in = (without_courtesy(clause) for clause in _CLAUSE_END.split(lead))
    # A few words that run straight into the request are only its start: "I was rather".
    clauses += [run_in] * (run_in.count(" ") > 3 or run_in.endswith((" and", " then")))
    telling = [each for each in clauses if _is_statement(each) and each.lower() not in request.lower()]
    return uncapitalised(re.sub(r" (?:and|then)$", "", ", ".join(telling)))


def _is_statement(clause: str) -> bool:
    said = tokens(clause.lower())
    is_cut_short = bool(said) and said[-1] in AUXILIARIES | {"would", "just", "was", "to", "that", "we", "i", "it"}
    return len(said) > 2 and not is_cut_short and not _SMALL_TALK.fullmatch(clause) and not _CIRCUMSTANCE.match(clause)


def without_courtesy(text: str) -> str:
    return trimmed(_skip(_FILLER, trimmed(_COURTESY.sub("", text))))


def _unminded(minding: re.Match[str]) -> str:
    if not (verb := base_form(minding[2])) or (
        verb in ("have", "get") and "chance" in minding[0] and "you" not in minding[0]
    ):
        return minding[0]
    rest = re.sub(r"(?:(?<=and )|(?<=or ))\w+ing\b", lambda second: base_form(second[0]) or second[0], minding[3])
    return f"please {minding[1] or ''}{verb}{rest}"


def _skip(pattern: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := pattern.match(text)) else text


def _is_governed(lead: str, opener: str) -> bool:
    """In "if you need to cancel" and "when can you come", nobody is asked to cancel or to come."""
    if re.search(r"(?i)^(?:please|pls|plz|kindly)|\bif\b", opener) or not opener[:1].isalpha():
        return False
    clause = re.split(r"[,;:—–]| - ", lead)[-1]
    return bool(
        re.search(r"(?i)\b(?:if|whether|unless|when|what|which|who|where|why|how|do|does|did|will|should)\b", clause)
        or (re.match(r"(?i)you (?:can|may)", opener) and re.search(r"(?i)\b(?:before|until|once|so that) $", clause))
        # "Would walnut do, or shall we cancel?" offers a choice.
        or (re.search(r"(?i)^ ?or $", clause) and re.search(r"(?i)\bwe\b", opener))
        or re.search(r"(?i)(?:\bnot|n't|\bno|\bnever)(?: \w+){0,2} $", clause)
        or (re.match(_PEOPLE, opener, re.IGNORECASE) and re.search(r"(?i)\b(?:for|of|by|to|from|with) $", clause))
    )


def _starts_with_verb(text: str, *, certain: bool) -> bool:
    first, *rest = [word.lower() for word in tokens(text.partition(" (")[0])[:6]] or [""]
    if not text[:1].isalpha() or _NOT_ASKING.match(text):
        return False
    if first in ("don't", "dont", "never", "not") or (first, *rest[:1]) == ("do", "not"):
        return not set(rest[:2]) & {"you", "worry", "hesitate", "suppose", "think", "know"} and (
            first != "not" or (certain and bool(set(rest[:1]) & VERBS))
        )
    if certain:
        return first in VERBS or not (
            first in FUNCTION_WORDS or first.endswith(("s", "ing", "ly")) or text[0].isupper()
        )
    if first not in VERBS:
        return _is_unlisted_verb(first, text)
    if re.match(r"(?i)back (?!up)|[\w-]+(?: \w+)?:|\w+ of\b|\w+, (?!\w+(?:,| and))", text):
        return False
    # "Book club is on Friday" starts with a noun.
    for word in rest:
        if word in DETERMINERS | PRONOUNS | CONJUNCTIONS - {"or"} | {"to", "sure"}:
            break
        if word in AUXILIARIES | {"due", "needed", "required", "ready", "closes", "ends", "starts", "expires", "costs"}:
            return False
    return True


def _is_unlisted_verb(first: str, text: str) -> bool:
    """No list has every verb, but little else stands before "the" at the start of a sentence with no other."""
    if first in FUNCTION_WORDS | TIME_WORDS | GENERIC or base_form(first) or _NO_IMPERATIVE.search(first):
        return False
    return bool(re.match(r"[A-Z][a-z]+ (?:the|your) ", text)) and not set(tokens(text.lower())) & AUXILIARIES


def _bare(request: str) -> str:
    request = re.sub(r"(?i)^not ", "do not ", without_courtesy(request.rstrip("?!")))
    request = re.sub(r"(?i)^(?:don't|do not) forget (?=the|your|a)", "remember ", request)
    request = re.sub(
        r"(?i)\b(and|or|then),? (?:(?:could|can|would) you|(?:don't forget|remember) to) ", r"\1 ", request
    )
    reason = _REASON.search(request)
    if reason and len(tokens(request[: reason.start()])) > 1 and not _matters(reason[0]):
        request = request[: reason.start()]
    return trimmed(request).rstrip("?")


def _matters(reason: str) -> bool:
    return bool(NEGATION.search(reason) or (re.search(r"(?i)\bby \w", reason) and not MONEY.search(reason)))


def _with_circumstance(request: str, lead: str) -> str:
    """A condition or a time that came just before goes last, so that the verb can lead."""
    kept: list[str] = []
    for clause in (without_courtesy(clause) for clause in _CLAUSE_END.split(lead)):
        clause = re.sub(r"(?:^| )(?:and )?(?:we|I)(?:'d| would| will| kindly| \w+ly)?$", "", clause)
        is_statement = re.match(r"(?i)this|next|today|tomorrow", clause) and set(tokens(clause)) & AUXILIARIES
        if _CIRCUMSTANCE.match(clause) and not is_statement:
            kept += [] if _SMALL_TALK.fullmatch(clause) else [uncapitalised(clause)]
        elif len(tokens(clause)) > 3:
            # What came before belongs to this clause, unless it is a condition.
            kept = [each for each in kept if each.startswith(("if ", "unless "))]
    return " ".join([request, *kept])
