"""Takes a statement apart into the phrases from which the model may build a to-do."""

import re
from collections.abc import Iterator

from inboxtui.extract.wording.english import persons
from inboxtui.extract.wording.english.lexicon import (
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    TIME_WORDS,
    VERBS,
    base_form,
    tokens,
    uncapitalised,
)
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.phrasing import Parts
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import word_set

_CUES = {
    r"\b(?:I|we)\b.*\b(?:need|require|await|expect|waiting (?:for|on))|\b(?:missing|needed|required|awaited)\b"
    r"|\breach (?:us|me)|\bto be (?:in|with us) by|\b(?:have|get|receive|appreciate|welcome) your": ("Send",),
    r"^(?!I\b|we\b).*\b(?:child|children|pupils?|students?|players?|you|everyone)(?: will)? needs? (?!to)": ("Bring",),
    r"\b(?:ready|held (?:for you|at)|waiting for you|arrived)\b": ("Collect",),
    r"\bassigned\b": ("Complete",),
    r"\b(?:expires?|lapses?|runs out)\b": ("Renew",),
    r"\bdeadline\b": ("Submit",),
}
_OWED = re.compile(r"(?i)\b(?:due|costs?|paid|pay|payable|owe|owing|fee|price)\b")
_OWN_VERB = re.compile(
    r"(?i)\b(?:(?:to|must|should|can(?: now)?) be(?= \w+(?:ed|id|nt)\b)|(?:needs?|deadline for)(?= \w+ing\b)"
    r"|(?:you|member|player|student|pupil|child|children|parent)s? (?:must|should)|for you to|deadline to"
    r"|sent you .{3,60} to) (?=(\w+)(?: and (\w+))?( (?:up|in|out|off)\b(?! (?:person|advance|full)))?)"
)
# A condition or an alternative does not survive being taken apart.
_HEDGED = re.compile(
    r"(?i)\b(?:if|unless|or|whether|might|may|already|instead|when|once|who|which|until \d.*,|until you"
    r"|late (?:fee|charge)|so (?:I|we)|yours|(?:need|have) it"
    r"|(?:needs?|wants?) (?:\w+ ){1,3}to (?!be)|before (?:I|we|.* can be)|(?:required|needed)(?: by law)? to"
    r"|and the \w+ \w+ed)\b(?! \d)"
)
_FINITE = word_set(
    "need needs needed owe require requires missing waiting due ready costs comes remains reach be been expires"
    " leaves stays"
)
_TOKEN = re.compile(r'"[^"]{1,60}"|\d+,\d{3}\S*|[^\s,;:]+(?::\d\d\w*)?|,(?= \d{4}| \w+ \d{1,2}\b)|[,;:]')
_NO_OBJECT = re.compile(
    r"(?i)\b(?:I|we|they)'|^(?:an?|the) (?:new|deadline)$|^our |\w+ed$|\byour (?:signature|approval|help|attention)"
    r"|^(?:\w+ )?(?:child|children|pupils?|students?|players?|members?|parents?)$"
)
_DEADLINE = re.compile(r"(?i)(?:by|before|until|within) ")


def parts(sentence: str, setting: Setting) -> Parts | None:
    if NEGATION.search(sentence) or _HEDGED.search(sentence):
        return None
    verbs = [verb for cue, named in _CUES.items() if re.search(cue, sentence, re.IGNORECASE) for verb in named]
    verbs += ["Pay"] * bool(MONEY.search(sentence) and _OWED.search(sentence)) + list(_own_verbs(sentence))
    if "Send" in verbs and setting.first_name:
        verbs[verbs.index("Send")] = f"Send {setting.first_name if ' I ' in f' {sentence}' else setting.author}"
    objects: list[str] = []
    details: list[str] = []
    adjoins = False
    for phrase in _phrases(sentence):
        said = [word.lower() for word in tokens(phrase)]
        is_time = bool(set(said) & TIME_WORDS) and set(said) <= TIME_WORDS | FUNCTION_WORDS
        if (
            not phrase
            or said[:1] in (["due"], ["since"])
            or (said and set(said) <= FUNCTION_WORDS and not re.search(r"\d", phrase))
        ):
            adjoins = False
        elif is_time and said[0] not in PREPOSITIONS - {"on"} and re.search(r"(?i)\b(?:due|deadline)\b", sentence):
            details.append(f"by {phrase.removeprefix('on ')}")
        elif adjoins and said[:1] in (["for"], ["about"]):
            objects[-1] += f" {phrase}"
        elif is_time or (said and said[0] in PREPOSITIONS):
            details.append(re.sub(r"^until ", "by " if "Collect" in verbs else "until ", uncapitalised(phrase)))
            adjoins = False
        else:
            adjoins = _names_a_thing(phrase)
            objects += [uncapitalised(phrase)] * adjoins
    if not (verbs and objects):
        return None
    objects, details = ([persons.named(phrase, setting) for phrase in each] for each in (objects, details))
    return Parts(verbs, objects, details, [detail for detail in details if _DEADLINE.match(detail)])


def _names_a_thing(phrase: str) -> bool:
    is_plural = phrase.endswith("s") and not phrase.endswith("ss") and phrase[:-1] not in VERBS
    if " " in phrase and phrase.split()[-1] in ("goes", "closes", "starts", "ends", "opens", "runs", "takes"):
        return False
    return not _NO_OBJECT.search(phrase) and (" " in phrase or is_plural or bool(MONEY.search(phrase)))


def _own_verbs(sentence: str) -> Iterator[str]:
    for found in _OWN_VERB.finditer(sentence):
        if re.search(r"(?i)\b(?:I|we)(?:'\w+)?(?: \w+){0,2} $", sentence[: found.start()]) and "you" not in found[0]:
            continue
        first, second = (base_form(word) or word for word in found.groups("")[:2])
        if second.endswith("ed"):
            continue
        if first in VERBS - {"be", "do", "have", "get", "take", "hold", "reach", "avoid", "help", "keep", "continue"}:
            yield f"{first.capitalize()}{f' and {second}' if second in VERBS else ''}{found[3] or ''}"


def _phrases(sentence: str) -> Iterator[str]:
    """Noun phrases and prepositional ones, with an empty string wherever something else stood between."""
    said = _TOKEN.findall(sentence.rstrip("."))
    phrase: list[str] = []
    for before, word, then in zip(["", *said], said, [*said[1:], ""], strict=False):
        lower, last = word.lower(), before.lower()
        is_verb = lower in _FINITE or (
            last
            in ("to", "be", "been", "is", "are", "has", "have", "will", "must", "should", "you", "we", "i", "needs")
            and (lower in VERBS or base_form(lower) or lower.endswith("ed") or lower == "held")
        )
        is_verb = (
            is_verb or (lower in VERBS and last == "and" and not phrase) or (last == "for" and lower.endswith("ing"))
        )
        in_a_list = word in ("and", ",") and _is_nominal(then) and then.lower() not in VERBS
        in_a_list = in_a_list and not (word == "," and phrase and phrase[0].lower() in PREPOSITIONS)
        if phrase and (lower == "of" or in_a_list):
            phrase.append(word)
        elif is_verb or word in ",;:-—–" or (lower in FUNCTION_WORDS and lower not in DETERMINERS | PREPOSITIONS):
            yield from (_joined(phrase), "")
            phrase = []
        elif not phrase and last in VERBS and lower in ("up", "in", "out", "off"):
            continue
        elif lower in PREPOSITIONS or (lower in DETERMINERS and last not in PREPOSITIONS | {"and", ","}):
            yield from filter(None, [_joined(phrase)])
            phrase = [word]
        else:
            phrase.append(word)
    yield _joined(phrase)


def _is_nominal(word: str) -> bool:
    lower = word.lower()
    return bool(word) and (lower in DETERMINERS or not (lower.partition("'")[0] in FUNCTION_WORDS or lower in _FINITE))


def _joined(phrase: list[str]) -> str:
    return " ".join(phrase).replace(" ,", ",")
