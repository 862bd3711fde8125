"""English to-dos and titles."""

import re

from inboxtui.domain import Kind
from inboxtui.extract.wording.english import lexicon, persons, requests, statements, things
from inboxtui.extract.wording.english.lexicon import FUNCTION_WORDS, GENERIC, TIME_WORDS, VERBS, tokens
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.phrasing import Resolver, Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import plain, says, trimmed

_QUESTION = re.compile(
    r"(?i)(?:(?:what|which|who|where|when|why|how)(?:'s| \w+){0,4}? (?:is|are|do|does|did|should|would|will|can)"
    r"|(?:do|did|are|have|were|would|will|can|could) you|(?:is|does|did|has) (?:this|that|it|there|he|she))\b"
)
_ABOUT_YOU = re.compile(
    r"(?i)(?P<aux>are|were|do|have|will|would|can|could) you (?P<rest>[^,;?]+(?:, \w*\s?\d[^,;?]*)?)\W*$"
)
_GENERIC_BILL = re.compile(
    r"(?i)^(pay|settle) (?:the|your|this) ((?:(?:outstanding|remaining|latest|new|current|overdue|monthly|attached|full"
    r"|minimum) )*)((?:statement )?(?:bill|invoice|balance|payment|premium))\b"
)
_POINTING = re.compile(
    r"(?i)\b(?:it|them|these|those|they|he|she|him|her|there(?! (?:is|are))|here|below|above|following"
    r"|(?:before|by|until) then|(?:this|that|one)(?=\W*$| (?:is|was|to|by|for"
    r"|with|and|in|on|out|up|works|date|one)\b))\b"
)
_INVITING = re.compile(
    r"(?i)^.{0,40}?\b(?:invited? (?:you )?(?:\w+ ){0,3}?to(?: attend| join us (?:for|at))?|join (?:us|me) (?:for|at)"
    r"|come (?:along )?to|(?:we|I)(?:'re|'m| are| am| will be|'ll be) (?:having|hosting|holding|throwing|carrying out"
    r"|performing|conducting)|we(?:'ll| will) (?:host|hold|perform|carry out)|there(?: will be| is|'s)(?! no)"
    r"|you have(?= an? )) (?:(?:an?|the) )?(?=(?P<next>\w+))"
)
_TAKES_PLACE = re.compile(
    r"(?i) (?:(?:is|are|has been|have been|will be) (?:now )?(?:scheduled|booked|confirmed|set|planned|held|listed)"
    r"(?: to take place)?|will take place|takes place|is taking place|is|will be) (?:for|on) "
    r"(?=(?:the )?\d|(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
)
_AFTERTHOUGHT = re.compile(r"(?i),? and (?:we |I )?(?:would|'d|hope)\b.*|, (?:so|and) (?:please|we|I)\b.*")
_COMMON_VERBS = (
    "Send Tell Pay Bring Confirm Check Call Reply Submit Return Renew Book Collect Review Sign Complete Update"
)


class English:
    glue = ("the", "a", "to", "for", "by", "about", "with", "of", "on", "at", "and", "your")
    examples = (
        ("Omar Reyes", "I haven't had your meter photo yet.", "Send Omar your meter photo"),
        ("Hill Vets", "Rex is due for his booster in May.", "Book Rex's booster in May"),
        (
            "Ines Cole",
            "It would be good to get your view on the budget by Monday.",
            "Tell Ines your view on the budget by Monday",
        ),
        ("Oak School", "Pupils will need boots for the farm visit.", "Bring boots for the farm visit"),
        ("Metro Parking", "Your permit lapses unless renewed before 4 June.", "Renew your permit before 4 June"),
    )

    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        request, lead = requests.imperative(sentence, commitment=setting.commitment) or (None, "")
        if not request or request.lower().startswith("pay by:"):
            request = statements.obligation(sentence, setting) or request
        if not request:
            return Todo(answer) if (answer := _answer(sentence, setting)) else None
        request = request[0].lower() + request[1:] if not request[1:2].isupper() else request
        if pronoun := things.pronoun_in(request):
            earlier = [*map(plain, setting.before[-2:]), lead]
            options = things.antecedents(pronoun["pronoun"], earlier, setting.topic)
            if options and (thing := resolve(" ".join([*earlier[:-1], sentence]), pronoun["pronoun"], options)):
                request = things.resolved(pronoun, thing)
        request = _with_payee(request, setting)
        if setting.commitment:
            return Todo(request)
        background = requests.background(statements.PREAMBLE.sub("", lead), request)
        return Todo(persons.named(request, setting), persons.named(background, setting))

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        title = requests.without_courtesy(statements.PREAMBLE.sub("", sentence)) or sentence
        if kind is Kind.TASK:
            return persons.named(title, setting) if setting.author else title
        if not NEGATION.search(title):
            invited = _INVITING.match(title)
            if invited and invited["next"].lower() not in VERBS - {"book", "open", "test", "check"}:
                title = title[invited.end() :]
            title = _TAKES_PLACE.sub(" on ", _AFTERTHOUGHT.sub("", title), count=1)
        if setting.author:
            host = setting.author if setting.from_organisation else setting.first_name
            title = re.sub(
                r"(?i)^(?:our|my) ", lambda _: f"{host} " if setting.from_organisation else f"{host}'s ", title
            )
        title = re.sub(r"(?i)^(?:your|the|an?) (?=\w)", "", title)
        return trimmed(persons.named(title, setting) if setting.author else title)

    def is_vague(self, wording: str, setting: Setting) -> bool:
        sender = {word.lower() for word in tokens(setting.author)}
        said = [word.lower().removesuffix("'s") for word in tokens(wording)]
        if said[:1] == ["pay"] and sender & set(said):
            return False
        telling = [
            word
            for before, word in zip(["and", *said], said, strict=False)
            if word.partition("'")[0] not in FUNCTION_WORDS | GENERIC | TIME_WORDS | sender
            and not (word in VERBS and before in ("and", "or", "to", "you", "can", "not"))
        ]
        pointing = _POINTING.search(wording)
        points_out = pointing and not re.search(
            r"(?i)\b(?:the|your|an?) \w+.* (?:and|or|if|when) ", wording[: pointing.start()]
        )
        return not telling or bool(points_out)

    def verbs(self, sentence: str) -> list[str]:
        said = [word.lower() for word in tokens(sentence)]
        if not set(said) & (FUNCTION_WORDS | GENERIC):
            return []
        own = (lexicon.base_form(word) or word for word in said if word not in FUNCTION_WORDS)
        return [*(verb.capitalize() for verb in own if verb in VERBS - {"be", "do", "have"}), *_COMMON_VERBS.split()]


def _answer(sentence: str, setting: Setting) -> str | None:
    question = requests.without_courtesy(re.sub(r"^(?:(?:Hi|Hey|Hello) )?[A-Z]\w+ ?(?:,|--?|:) ", "", sentence))
    if not (question.endswith("?") or _QUESTION.match(question)):
        return None
    asker = setting.first_name or "the sender"
    yours = _ABOUT_YOU.match(question)
    if yours and not re.search(r"\b(?:and|or) (?:do|are|can|could|would|will|is|should)\b|^know|^think", yours["rest"]):
        aux = yours["aux"].lower()
        return f"tell {asker} whether you {'' if aux == 'do' else aux} {persons.named(yours['rest'], setting)}"
    return f"answer {asker}: {question[:1].upper()}{question[1:].rstrip('?')}?"


def _with_payee(request: str, setting: Setting) -> str:
    """ "Pay the bill" says whose bill, and how much."""
    if setting.from_organisation and not says(request, setting.author):
        payee = setting.author.removeprefix("The ")
        request = _GENERIC_BILL.sub(lambda bill: f"{bill[1]} the {bill[2]}{payee} {bill[3]}", request)
    if not MONEY.search(request) and (owed := setting.amount_owed):
        bill = r"(?i)^(?:pay|settle) (?:[\w'&-]+ ){1,6}?(?:bill|invoice|balance)(?= by | before | within |$)"
        request = re.sub(bill, lambda found: f"{found[0]} of {owed}", request)
    return request
