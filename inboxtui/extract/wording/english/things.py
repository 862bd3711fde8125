"""Finds what "it" and "them" may stand for."""

import re
from collections.abc import Iterator, Sequence

from inboxtui.extract.likeness import stems
from inboxtui.extract.wording.english.lexicon import FUNCTION_WORDS, PREPOSITIONS, TIME_WORDS, VERBS, base_form
from inboxtui.extract.wording.shaping import word_set

_MAX_OPTIONS = 5
_SHORT_SENTENCE = 14
_PRESENTING = re.compile(r"(?i)\b(?:attach|enclos|here(?: is|'s| are))")
_OBJECT = re.compile(
    r"(?i)^(?:do not |don't )?[\w-]+(?:(?:,| and| or) [\w-]+){0,2}(?: (?:me|us|at"
    r"|on|for|with|over|after|through|of|into"
    r"|a look at|care of))? (?P<pronoun>it|them|(?:this|these|those|that)(?=$|,| (?:by|to|in|out|up|off|back|over"
    r"|on|for|before|and|at|with|within|from|today|tomorrow|asap|as)\b))\b(?!'| (?:is|was|will|would|has|works|know)\b)"
)
_IDIOM = re.compile(r"(?i)(?:do not |don't )?(?:make|take|see to|get to|overdo|mention|risk|leave|rush|sweat) it\b")
_PHRASE = re.compile(
    r"(?i)\b(?:(the|your|my|our|an?|his|her|their|some|two|three|both|\w+'s) "
    r"|(?=invoice \d))(?=((?:[^,;:.!?()]|\.\w)+))"
)
_BARE_SUBJECT = re.compile(
    r"(?:[A-Z][a-z]+(?: [a-z]+)?s(?= (?:are|were|have|went|came) )|[A-Z][a-z]+(?: [a-z]+){1,2}(?= (?:is|are) ))"
)
# A long run of capitals may be a code.
_ORDINARY = re.compile(r"(?!.*[A-Z]{6})[\w'#.-]+")
_PARTICLE = re.compile(
    r" (?:up|out|off|back|in|over)(?=\W*$|,| (?:by|at|to|on|from|for|before|and|with|this|to\w+|asap)\b)"
)
_NO_THING = word_set("""
    new old other same next final latest first second signed attached enclosed updated revised thing
    way moment chance rest meantime lot bit news records reminder end delay past problem trouble idea reason deadline
    buyer seller customer client driver courier doctor dentist nurse teacher manager landlord landlady agent engineer
    plumber builder neighbour neighbor friend colleague boss mum mom dad mother father sister brother son daughter
    wife husband team committee council office bank school company accountant solicitor lawyer insurer vet owner
""")


def pronoun_in(request: str) -> re.Match[str] | None:
    """The pronoun that is the object of the request's first verb."""
    return None if _IDIOM.match(request) else _OBJECT.match(request)


def antecedents(pronoun: str, sentences: Sequence[str], topic: str) -> list[str]:
    """The things of the right number that the nearest sentence speaks of. A wrong one is worse than none."""
    plural = pronoun.lower() in ("them", "these", "those")
    for distance, sentence in enumerate(filter(None, reversed(sentences))):
        sentence = sentence.rpartition("; ")[2]
        sentence = re.sub(r"(?i)^(?:before|after|if|when|once|to|in order) [^,]+, ", "", sentence)
        if re.search(r"(?i)\b(?:the|a) \w+ ones?\b", sentence):
            break
        found = [(governed, phrase) for governed, phrase in _phrases(sentence) if _is_plural(phrase) == plural]
        if re.search(rf"(?i)\w (?:{'them' if plural else 'it'})\b(?!'| (?:is|was|will|says|seems))", sentence):
            # It already speaks of the same thing, which is named earlier still.
            found = [each for each in found if stems(each[1].split()[-1]) & stems(topic)]
        if on_topic := [phrase for _, phrase in found if stems(phrase.split()[-1]) & stems(topic)]:
            return on_topic[:1]
        if _PRESENTING.search(sentence) or (not distance and sentence.count(" ") < _SHORT_SENTENCE):
            options = [phrase for governed, phrase in found if not governed]
            if options or found:
                return list(dict.fromkeys(options))[:_MAX_OPTIONS]
        if any(not governed for governed, _ in found):
            break
    return []


def mentioned(sentence: str) -> list[str]:
    """The sentence's subjects and direct objects."""
    return [phrase for governed, phrase in _phrases(sentence) if not governed]


def resolved(found: re.Match[str], thing: str) -> str:
    """ "Pick it up" becomes "Pick up the parcel"."""
    head, tail = found.string[: found.start("pronoun")], found.string[found.end("pronoun") :]
    if particle := _PARTICLE.match(tail):
        return f"{head}{particle[0].strip()} {thing}{tail[particle.end() :]}"
    return head + thing + tail


def _phrases(sentence: str) -> Iterator[tuple[bool, str]]:
    if lacking := re.search(
        r"(?<=without )proof of \w+|(?:(?<=overdue: )|(?<=arrived: ))[A-Z][^/,.]{2,40}(?<! )", sentence
    ):
        yield False, lacking[0]
    bare = _BARE_SUBJECT.match(sentence)
    if bare and (nouns := _nouns(bare[0].split())) == bare[0].split():
        yield False, " ".join(["the", nouns[0].lower(), *nouns[1:]])
    for found in _PHRASE.finditer(sentence.partition(": ")[0] if lacking else sentence):
        determiner = (found[1] or "").lower()
        if determiner in ("it's", "that's", "here's", "there's", "let's", "he's", "she's", "what's", "who's"):
            continue
        if nouns := _nouns(found[2].split()):
            before = sentence[: found.start()].lower().split()
            article = found[1] if determiner.endswith("'s") else determiner if determiner in ("your", "my") else "the"
            yield bool(before and before[-1] in PREPOSITIONS), " ".join([article, *nouns] if determiner else nouns)


def _nouns(following: list[str]) -> list[str]:
    nouns: list[str] = []
    for word, then in zip(following[:5], [*following[1:], ""], strict=False):
        lower = word.lower()
        if lower == "of" and nouns and nouns[-1] in ("copy", "draft", "scan", "list", "proof", "photo", "set", "pair"):
            rest = following[len(nouns) + 1 :]
            article = rest[:1] if then in ("the", "your", "my", "our") else []
            return [*nouns, "of", *article, *inner] if (inner := _nouns(rest[len(article) :])) else nouns
        is_verb = bool(nouns) and (
            (base_form(lower) and not (lower.endswith("ing") and then in FUNCTION_WORDS | {""}) and lower != "set")
            or lower.endswith(("ed", "ly"))
            or lower in ("open", "ready", "due", "overdue", "available")
            or lower in ("came", "went", "got", "broke", "needs", "need", "expires", "ends", "looks", "seems", "says")
            or (lower[:-1] in VERBS and then in ("you", "that", "out"))
            or (lower.endswith("s") and then in ("the", "a", "an", "your", "our", "my"))
        )
        if lower in FUNCTION_WORDS or is_verb or (nouns and lower in TIME_WORDS) or not _ORDINARY.fullmatch(word):
            break
        nouns.append(word)
    return (
        []
        if not nouns
        or nouns[-1].lower() in TIME_WORDS | _NO_THING
        or len(nouns) > 4
        or nouns[-1].endswith(("'s", "ely", "ector"))
        else nouns
    )


def _is_plural(phrase: str) -> bool:
    return bool(re.search(r"(?:[^su']s|children|people)$", phrase.partition(" of ")[0]))
