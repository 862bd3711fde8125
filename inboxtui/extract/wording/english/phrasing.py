"""English to-dos and titles."""

import re

from inboxtui.domain import MAX_WORDING, Kind
from inboxtui.extract.wording.english import bills, persons, questions, requests, statements, things
from inboxtui.extract.wording.english.lexicon import FUNCTION_WORDS, GENERIC, TIME_WORDS, VERBS, tokens
from inboxtui.extract.wording.english.parts import parts
from inboxtui.extract.wording.english.titles import headline
from inboxtui.extract.wording.figures import MONEY
from inboxtui.extract.wording.phrasing import Parts, Resolver, Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import plain, says

_POINTING = re.compile(
    r"(?i)\b(?:it|them|these|those|they|he|she|him|her|there(?! (?:is|are))|here|below|above|following"
    r"|yours|some more|(?:before|by|until) then|if not$|this (?:document|form|item)|(?:this|that"
    r"|one)(?=\W*$| (?:is|was(?! you)|to|by|for"
    r"|with|and|in|on|out|up|works|date|one)\b))\b"
)


class English:
    examples = (
        ("We are still missing your meter photo.", "Send your meter photo"),
        ("The skis you left are ready at the shop.", "Collect the skis at the shop"),
        ("Pupils will need boots for the farm visit on Monday.", "Bring boots for the farm visit on Monday"),
    )

    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        sentence = _with_its_condition(sentence, setting)
        # "When you have a minute look for my glasses" has no comma to show where the request starts.
        readings = dict.fromkeys((sentence, requests.without_courtesy(sentence)))
        found = (requests.imperative(each, commitment=setting.commitment) for each in readings)
        request, lead = next(filter(None, found), (None, ""))
        if not request or request.lower().startswith("pay by:"):
            request = statements.obligation(sentence, setting) or request
        if not request:
            return questions.answer(sentence, setting)
        request = request[0].lower() + request[1:] if not request[1:2].isupper() else request
        background = requests.background(statements.PREAMBLE.sub("", lead), request)
        if pronoun := things.pronoun_in(request):
            earlier = [*map(plain, setting.before[-2:]), background]
            options = things.antecedents(pronoun["pronoun"], earlier, setting.topic)
            options = [option for option in options if option.split()[-1] != request.split()[0]]
            if options and (thing := resolve(" ".join([*earlier[:-1], sentence]), pronoun["pronoun"], options)):
                request, background = things.resolved(pronoun, thing), ""
        request = bills.with_payee(request, setting)
        request = request if setting.commitment else persons.named(request, setting)
        says_little = len(_telling(request, setting)) < 4 or self.is_vague(request, setting)
        helps = (
            says_little
            and (MONEY.search(background) or set(_telling(background, setting)) - set(tokens(request)))
            and (_POINTING.search(request) or not re.match(r"(?i)(?:I|we|thank\w*|sorry)\b", background))
        )
        return Todo(request, persons.named(background, setting) if helps else "")

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        clause = requests.without_courtesy(statements.PREAMBLE.sub("", sentence)) or sentence
        if kind is not Kind.TASK:
            return headline(clause, setting)
        clause = questions.VOCATIVE.sub("", clause)
        speaks_of_self = re.search(r"\b(?:I|[Mm][ey]|[Ww]e|us)\b", clause) and not setting.commitment
        name = setting.first_name if re.search(r"\bI\b", clause) else setting.author
        attributed = f"follow up with {name}: {clause}"
        return attributed if speaks_of_self and name and len(attributed) <= MAX_WORDING else clause

    def is_thin(self, wording: str, setting: Setting) -> bool:
        return len(_telling(wording, setting)) < 5

    def is_vague(self, wording: str, setting: Setting) -> bool:
        if wording.startswith("Pay ") and setting.author and says(wording, setting.author):
            return False
        if re.search(r"\b(?:he|she|him|his|her)\b", wording) and not re.search(r"\w [A-Z]", wording):
            return True
        pointing = _POINTING.search(wording)
        if pointing and not re.search(r"(?i)\b(?:the|your|an?) \w+.* (?:and|or|if|when) ", wording[: pointing.start()]):
            return True
        telling = _telling(wording, setting)
        if len(telling) != 1 or telling[0][0].isupper():
            return not telling
        return not re.search(rf"(?:\b(?:the|your|an?|some|no)|'s) (?:\S+ ){{0,2}}{telling[0]}", wording)

    def subject_matter(self, wording: str, setting: Setting) -> str:
        if not (_POINTING.search(wording) if setting.topic else self.is_vague(wording, setting)):
            return ""
        mentioned = things.mentioned(plain(" ".join(setting.before[-1:])))
        return next((persons.named(thing, setting) for thing in mentioned if _telling(f"see {thing}", setting)), "")

    def parts(self, sentence: str, setting: Setting) -> Parts | None:
        return parts(requests.without_courtesy(statements.PREAMBLE.sub("", sentence)), setting)


def _with_its_condition(sentence: str, setting: Setting) -> str:
    """ "If not" hangs on the sentence before."""
    otherwise = re.match(r"(?i)(?:if not|otherwise), ", sentence)
    condition = otherwise and re.match(r"(?i)if ([^,]{3,40}),", plain(" ".join(setting.before[-1:])))
    return f"unless {condition[1]}, {sentence[otherwise.end() :]}" if otherwise and condition else sentence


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
