"""The language model's part in wording. It speaks only under a grammar, and what it says is checked."""

import re
from collections.abc import Sequence

from inboxtui.domain import Correction
from inboxtui.extract.grammars import grammar, one_of
from inboxtui.extract.likeness import stems
from inboxtui.extract.wording.figures import MONEY, negations, numbers
from inboxtui.extract.wording.phrasing import Parts
from inboxtui.extract.wording.shaping import trimmed
from inboxtui.models.base import ChatTurn, Grammar, LanguageModel
from inboxtui.text import one_line, words

_REPLY_TOKENS = 96
_LEAST_SHARE = 0.5
_LONGEST_PASSAGE = 400
_REWORD = "Rewrite the sentence from an email as a short to-do for its reader. Start with a verb. Keep its language."
_RESOLVE = "Say what the pronoun in the last sentence stands for."
_RESOLVED = (
    ('The courier left a box at the gate. Please bring it inside.\nWhat is "it"?', "the box"),
    ('Your permit is at the front desk. The office shuts at five. Collect it today.\nWhat is "it"?', "your permit"),
)
_IMITATE = "Edit the to-do in the way that the earlier ones were edited."
# An amount, a day with its month and a run of capitalised words are each one unit.
_UNIT = re.compile(
    rf"(?i:{MONEY.pattern})|\d{{1,2}} (?:[A-Z][a-z]+|[а-я]+[ая])\b"
    rf"|(?<=\s)[A-ZА-Я][\w'-]+(?: [A-ZА-Я][\w'-]+| \d{{1,2}}\b)+"
    r"|\w+(?:[.,:/'-]\w+)*%?"
)


class Writer:
    def __init__(self, model: LanguageModel) -> None:
        self._model = model

    def reword(self, sentence: str, parts: Parts, shown: Sequence[tuple[str, str]]) -> str | None:
        details = [f" {detail}" for detail in parts.details]
        gbnf = grammar("wording", verb=parts.verbs, object=parts.objects, detail=details or [""])
        return checked(self._ask(_REWORD, shown, sentence, gbnf), sentence, parts)

    def resolve(self, passage: str, pronoun: str, options: Sequence[str]) -> str | None:
        question = f'{passage[-_LONGEST_PASSAGE:]}\nWhat is "{pronoun}"?'
        reply = self._ask(_RESOLVE, _RESOLVED, question, f"root ::= {one_of(options)}\n")
        return reply if reply in options else None

    def imitate(self, wording: str, edits: Sequence[Correction]) -> str | None:
        """The wording as the owner would have edited it. An edit lends its new words, and never a figure."""
        added = [
            unit
            for edit in edits
            for unit in _units(edit.after)
            if not numbers(unit) and not set(words(unit)) <= set(words(edit.before))
        ]
        first, *rest = _units(wording)
        verbs = [first, *(unit for edit in edits for unit in _units(edit.after)[:1] if unit in added)]
        shown = [(edit.before, edit.after) for edit in reversed(edits)]
        reply = self._ask(_IMITATE, shown, wording, grammar("editing", verb=verbs, word=[*rest, *added, first.lower()]))
        is_sound = _is_made_of(reply, [wording, *added]) and negations(reply) == negations(wording)
        return reply if is_sound and not _stutters(reply) and _keeps_as_much(reply, wording, edits[0]) else None

    def _ask(self, instruction: str, shown: Sequence[tuple[str, str]], question: str, gbnf: str) -> str:
        chat = [ChatTurn("system", instruction)]
        for asked, answered in shown:
            chat += [ChatTurn("user", asked), ChatTurn("assistant", answered)]
        chat.append(ChatTurn("user", question))
        return trimmed(one_line(self._model.complete(chat, max_tokens=_REPLY_TOKENS, grammar=Grammar(gbnf))))


def checked(reply: str, sentence: str, parts: Parts) -> str | None:
    """The reply with its deadline, if it keeps every figure and most words. A server may ignore the grammar."""
    verb, thing, detail = (
        "|".join(map(re.escape, sorted(each, key=len, reverse=True)))
        for each in (parts.verbs, parts.objects, parts.details or ["\n"])
    )
    found = re.fullmatch(f"((?:{verb}) (?:{thing}))((?: (?:{detail})){{0,3}})", reply)
    if not found:
        return None
    details = dict.fromkeys([*re.findall(f" ({detail})", found[2]), *parts.deadlines])
    todo = " ".join([found[1], *details])
    offered = stems(" ".join([*parts.objects, *parts.details]))
    says_enough = len(offered & stems(todo)) >= _LEAST_SHARE * len(offered)
    return todo if says_enough and numbers(sentence) <= numbers(todo) and not _stutters(todo) else None


def _keeps_as_much(reply: str, wording: str, edit: Correction) -> bool:
    """Only what the owner left out may be left out."""
    left_out = set(words(edit.before)) - set(words(edit.after))
    lost = set(words(wording)) - set(words(reply)) - left_out
    keeps_amounts = not MONEY.search(edit.after) or MONEY.findall(reply) == MONEY.findall(wording)
    return keeps_amounts and not lost & set(words(edit.after))


def _is_made_of(reply: str, allowed: Sequence[str]) -> bool:
    source = " ".join(allowed)
    return bool(reply) and set(words(reply)) <= set(words(source)) and numbers(reply) <= numbers(source)


def _stutters(reply: str) -> bool:
    longer = [word for word in words(reply) if len(word) > 4]
    return len(set(longer)) < len(longer)


def _units(text: str) -> list[str]:
    return _UNIT.findall(text)
