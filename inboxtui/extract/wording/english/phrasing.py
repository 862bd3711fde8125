"""English to-dos and titles."""

import re

from inboxtui.domain import MAX_WORDING, Kind
from inboxtui.extract.wording.english import persons, requests, statements, things
from inboxtui.extract.wording.english.lexicon import FUNCTION_WORDS, GENERIC, TIME_WORDS, VERBS, tokens
from inboxtui.extract.wording.english.parts import parts
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.phrasing import Parts, Resolver, Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import plain, says, trimmed

_QUESTION = re.compile(
    r"(?i)(?:(?:what|which|who|where|when|why|how)(?:'s| \w+){0,4}? (?:is|are|do|does|did|should|would|will|can)"
    r"|(?:do|did|are|have|were|would|will|can|could) you|(?:is|does|did|has) (?:this|that|it|there|he|she))\b"
)
_ABOUT_YOU = re.compile(
    r"(?i)(?P<aux>are|were|do|have|will|would|can|could) you (?!and )(?P<rest>[^,;?]+(?:, \w*\s?\d[^,;?]*)?)\W*$"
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
    r"|you have(?= an? )|remind(?:er| you) (?:of|about)|confirm(?:s"
    r"|ation of)(?= your)) (?:(?:an?|the) )?(?=(?P<next>\w+))"
)
_TAKES_PLACE = re.compile(
    r"(?i)(?:, which)? (?:(?:is|are|has been|have been|will be) (?:now )?(?:scheduled"
    r"|booked|confirmed|set|planned|held|listed)"
    r"(?: to take place)?|will take place|takes place|is taking place|is|will be) (?:for|on) "
    r"(?=(?:the )?\d|(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
)
_AFTERTHOUGHT = re.compile(
    r"(?i),? and (?:we |I )?(?:would|'d|hope)\b.*| so that we can .*|, (?:so|and) (?:please|we|I)\b.*"
)
_VOCATIVE = re.compile(
    r"^(?:(?:Hi|Hey|Hello) )?[A-Z]\w+ ?(?:,|--?|:) (?=(?i:I|we|you|what|wh\w+|how|is"
    r"|are|do|did|does|can|could|would|will|have"
    r"|has|should|any|the|this|it)\b)"
)
_LONG_QUESTION = 100
_LATE_QUESTION = re.compile(
    r"(?i)(?:[,;:]| -+) (?:(?:so|but|and) )?(?=(?:what|who|when|how|is|are|do|did|can|could|would|will|should) )"
)
_HOSTED = re.compile(r"(?i)\b(?:party|wedding|birthday|housewarming|barbecue|dinner|leaving|anniversary|shower)\b")


class English:
    examples = (
        ("We are still missing your meter photo.", "Send your meter photo"),
        ("The skis you left are ready at the shop.", "Collect the skis at the shop"),
        ("Pupils will need boots for the farm visit on Monday.", "Bring boots for the farm visit on Monday"),
    )

    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        request, lead = requests.imperative(sentence, commitment=setting.commitment) or (None, "")
        if not request or request.lower().startswith("pay by:"):
            request = statements.obligation(sentence, setting) or request
        if not request:
            return _answer(sentence, setting)
        request = request[0].lower() + request[1:] if not request[1:2].isupper() else request
        background = requests.background(statements.PREAMBLE.sub("", lead), request)
        if pronoun := things.pronoun_in(request):
            earlier = [*map(plain, setting.before[-2:]), background]
            options = things.antecedents(pronoun["pronoun"], earlier, setting.topic)
            if options and (thing := resolve(" ".join([*earlier[:-1], sentence]), pronoun["pronoun"], options)):
                request, background = things.resolved(pronoun, thing), ""
        request = _with_payee(request, setting)
        request = request if setting.commitment else persons.named(request, setting)
        says_little = len(_telling(request, setting)) < 4 or self.is_vague(request, setting)
        helps = (
            says_little
            and (MONEY.search(background) or set(_telling(background, setting)) - set(tokens(request)))
            and (_POINTING.search(request) or not re.match(r"(?i)(?:I|we|thank\w*|sorry)\b", background))
        )
        return Todo(request, persons.named(background, setting) if helps else "")

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        title = requests.without_courtesy(statements.PREAMBLE.sub("", sentence)) or sentence
        if kind is Kind.TASK:
            title = _VOCATIVE.sub("", title)
            speaks_of_self = re.search(r"\b(?:I|[Mm][ey]|[Ww]e|us)\b", title) and not setting.commitment
            name = setting.first_name if re.search(r"\bI\b", title) else setting.author
            attributed = f"follow up with {name}: {title}"
            return attributed if speaks_of_self and name and len(attributed) <= MAX_WORDING else title
        if not NEGATION.search(title):
            invited = _INVITING.match(title)
            if invited and invited["next"].lower() not in (VERBS | {"few", "some", "people"}) - {
                "book",
                "open",
                "test",
                "check",
            }:
                title = title[invited.end() :]
            title = _TAKES_PLACE.sub(" on ", _AFTERTHOUGHT.sub("", title), count=1)
        if setting.author and (setting.from_organisation or _HOSTED.search(title)):
            host = setting.author if setting.from_organisation else f"{setting.first_name}'s"
            title = re.sub(r"(?i)^our ", lambda _: f"{host} ", title)
        title = re.sub(r"(?i)^(?:your|our|the|an?) (?=\w)", "", title)
        return trimmed(persons.named(title, setting) if setting.author else title)

    def is_vague(self, wording: str, setting: Setting) -> bool:
        if wording.startswith("Pay ") and setting.author and says(wording, setting.author):
            return False
        pointing = _POINTING.search(wording)
        if pointing and not re.search(r"(?i)\b(?:the|your|an?) \w+.* (?:and|or|if|when) ", wording[: pointing.start()]):
            return True
        telling = _telling(wording, setting)
        if len(telling) != 1 or telling[0][0].isupper():
            return not telling
        return not re.search(rf"(?:\b(?:the|your|an?|some|no)|'s) (?:\S+ ){{0,2}}{telling[0]}", wording)

    def subject_matter(self, setting: Setting) -> str:
        mentioned = (thing for sentence in reversed(setting.before[-2:]) for thing in things.mentioned(plain(sentence)))
        return next((persons.named(thing, setting) for thing in mentioned if _telling(f"see {thing}", setting)), "")

    def parts(self, sentence: str, setting: Setting) -> Parts | None:
        return parts(requests.without_courtesy(statements.PREAMBLE.sub("", sentence)), setting)


def _telling(wording: str, setting: Setting) -> list[str]:
    """The words that tell this mail from another."""
    bland = FUNCTION_WORDS | GENERIC | TIME_WORDS | {word.lower() for word in tokens(setting.author)}
    said = tokens(wording)
    return [
        word
        for before, word in zip(["and", *said], said, strict=False)
        if word.lower().partition("'")[0] not in bland
        and not (word.lower() in VERBS and before.lower() in ("and", "or", "to", "you", "can", "not"))
    ]


def _answer(sentence: str, setting: Setting) -> Todo | None:
    question = requests.without_courtesy(_VOCATIVE.sub("", sentence))
    # A long run-up would push the question itself out of the wording.
    if len(question) > _LONG_QUESTION and (asked := list(_LATE_QUESTION.finditer(question))):
        run_up, question = question[: asked[0].start()], question[asked[0].end() :]
        question = question if not re.search(r"(?i)\bif\b", run_up) else f"{run_up}, {question}"
    if not (question.endswith("?") or _QUESTION.match(question)):
        return None
    if pronoun := re.search(r"\b(?:it|them)(?= yet\W*$|\W*$)", question):
        options = things.antecedents(pronoun[0], [plain(each) for each in setting.before[-1:]], setting.topic)
        if len(options) == 1 and "make it" not in question:
            question = question[: pronoun.start()] + options[0] + question[pronoun.end() :]
    asker = setting.first_name or "the sender"
    yours = _ABOUT_YOU.match(question)
    if yours and not re.search(r"\b(?:and|or) (?:do|are|can|could|would|will|is|should)\b|^know|^think", yours["rest"]):
        aux = yours["aux"].lower()
        return Todo(f"tell {asker} whether you {'' if aux == 'do' else aux} {persons.named(yours['rest'], setting)}")
    return Todo(f"answer {asker}: {question[:1].upper()}{question[1:].rstrip('?')}?")


def _with_payee(request: str, setting: Setting) -> str:
    """ "Pay the bill" says whose bill, and how much."""
    if setting.from_organisation and not says(request, setting.author):
        payee = setting.author.removeprefix("The ")
        request = _GENERIC_BILL.sub(lambda bill: f"{bill[1]} the {bill[2]}{payee} {bill[3]}", request)
    if not MONEY.search(request) and (owed := setting.amount_owed):
        bill = r"(?i)^(?:pay|settle) (?:[\w'&-]+ ){1,6}?(?:bill|invoice|balance)(?= by | before | within |$)"
        request = re.sub(bill, lambda found: f"{found[0]} of {owed}", request)
    return request
