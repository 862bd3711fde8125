"""A question becomes the to-do of answering it."""

import re

from inboxtui.extract.wording.english import persons, requests, things
from inboxtui.extract.wording.english.lexicon import FUNCTION_WORDS, GENERIC, TIME_WORDS, VERBS, tokens
from inboxtui.extract.wording.phrasing import Todo
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import plain

_QUESTION = re.compile(
    r"(?i)(?:(?:what|which|who|where|when|why|how)(?:'s| \w+){0,4}? (?:is|are|do|does|did|should|would|will|can)"
    r"|(?:do|did|are|have|were|would|will|can|could) you|(?:is|does|did|has) (?:this|that|it|there|he|she))\b"
)
_ABOUT_YOU = re.compile(
    r"(?i)(?P<aux>are|were|do|have|will|would|can|could) you (?!and |or )(?P<rest>[^,;?]+(?:, \w*\s?\d[^,;?]*)?)\W*$"
)
VOCATIVE = re.compile(
    r"^(?:(?:Hi|Hey|Hello) )?[A-Z]\w+ ?(?:,|--?|:) (?=(?i:I|we|you|what|wh\w+|how|is"
    r"|are|do|did|does|can|could|would|will|have"
    r"|has|should|any|the|this|it)\b)"
)
_LONG_QUESTION = 100
_LATE_QUESTION = re.compile(
    r"(?i)(?:[,;:]| -+) (?:(?:so|but|and) )?(?=(?:what|who|when|how|is|are|do|did|can|could|would|will|should) )"
)


def answer(sentence: str, setting: Setting) -> Todo | None:
    question = requests.without_courtesy(VOCATIVE.sub("", sentence))
    # A long run-up would push the question itself out of the wording.
    if len(question) > _LONG_QUESTION and (asked := list(_LATE_QUESTION.finditer(question))):
        run_up, question = question[: asked[0].start()], question[asked[0].end() :]
        question = question if not re.search(r"(?i)\bif\b", run_up) else f"{run_up}, {question}"
    if not (question.endswith("?") or _QUESTION.match(question)):
        return None
    # A question in a language that we do not know lands here too.
    if not {word for word in tokens(question.lower()) if len(word) > 2} & (
        FUNCTION_WORDS | GENERIC | TIME_WORDS | VERBS
    ):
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
