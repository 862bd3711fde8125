"""Puts the sender's name in the place of "I", "me" and "my"."""

import re

from inboxtui.extract.wording.english.lexicon import VERBS
from inboxtui.extract.wording.setting import Setting

_THIRD_PERSON = {
    "am": "is", "'m": "is", "have": "has", "'ve": "has", "'ll": "will", "'d": "would", "do": "does", "go": "goes",
    "don't": "doesn't", "haven't": "hasn't",
}  # fmt: skip
_PRESENT = (VERBS | {"need", "want", "think", "know", "owe", "like", "land", "live"}) - {"put", "set", "read", "let"}
_RECEIVING = r"send|give|tell|call|ring|phone|e-?mail|text|contact|notify|inform|pay|show|bring|get back to|reply to|to"


def named(request: str, setting: Setting) -> str:
    """Where the sender has no name, or shares it with someone in the sentence, they are "the sender"."""
    one = setting.first_name if setting.first_name and setting.first_name not in request else "the sender"
    request = re.sub(
        r"(?i)\blet (me|us) know\b(?= \w)(?! (?:by|before|on|as|asap|today|tomorrow|either)\b)", r"tell \1", request
    )
    request = re.sub(
        r"(?i)^(?:let (me|us) know|advise)(?=$| (?:by|before|asap|as soon|today|tomorrow)\b)",
        r"get back to \1",
        request,
    )
    request = re.sub(r"^get back to (?= |$)", "get back to me", request)
    request = re.sub(r"(?i)\b(tell (?:me|us)) of\b", r"\1 about", request)
    request = re.sub(r"(?i)\blet (me|us) have\b", r"send \1", request)
    request = re.sub(r"(?i)\bgive (me|us) a (?:quick )?(?:call|ring|buzz|shout)\b", r"call \1", request)
    if setting.author:
        request = re.sub(
            rf"(?i)\b({_RECEIVING}|let|with) (?-i:us)\b", lambda us: f"{us[1]} {setting.author}", request, count=1
        )
        if setting.from_organisation:
            request = re.sub(r"\bour\b", "the", request)
    request = re.sub(r"\b(?:me|myself)\b", lambda _: one, request)
    request = re.sub(r"\b(?:my|mine)\b", lambda _: f"{one}'s", request)
    return re.sub(r"\bI(?:('\w+)| (\w+ly |still |just |also )?([\w']+))", lambda found: _agreeing(one, found), request)


def _agreeing(name: str, found: re.Match[str]) -> str:
    verb = found[1] or found[3]
    if found.string[: found.start()].endswith(("you and ", "can ", "could ", "should ")):
        return name + found[0][1:]
    if verb in _THIRD_PERSON:
        verb = _THIRD_PERSON[verb]
    elif verb in _PRESENT:
        verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("s", "sh", "ch", "x")) else "s")
    return f"{name} {found[2] or ''}{verb}"
