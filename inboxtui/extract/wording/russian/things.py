"""Russian noun phrases: finding them, and making one the object of a verb."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inboxtui.extract.wording.russian.morphology import WORD, Parse, inflected, is_a, likeliest, parses, uncapitalised
from inboxtui.extract.wording.shaping import word_set

_PRONOUN = re.compile(
    r"(?i)^(?:не )?[а-яё]+(?:ть|ти|чь)(?: (?:мне|нам))? (?P<pronoun>его|е[её]|их)\b(?: (?P<next>[а-яё]+))?"
)
_TIME = word_set(
    "день неделя месяц год час минута утро вечер ночь время срок дата число конец начало понедельник вторник среда "
    "четверг пятница суббота воскресенье январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь "
    "декабрь рубль руб течение полдень выходной"
)
_LABELS = word_set("код комментарий адрес номер статус причина режим график стоимость примечание телефон размер")
"""They head the lines between a thing and the pronoun that stands for it."""
_LACKING = re.compile(r"(?i)(?:не хватает|\bбез) ((?:[а-яё]+(?:ой|ого) )?[а-яё]+)")
_TAIL = re.compile(r" (?:(?:по [а-яё]+ )?№ ?[\w/-]+|за [а-яё]+[ьтй]\b(?: и [а-яё]+[ьтй]\b)?)")


@dataclass(frozen=True, slots=True)
class _Phrase:
    text: str
    """In the accusative."""
    head: Parse
    governed: bool
    """It follows a preposition."""


def is_time(word: str) -> bool:
    return any(form.normal_form in _TIME for form in parses(word)[:2])


def as_object(phrase: str) -> str:
    """A phrase in the nominative, put in the accusative: "ваша годовая подписка" gives "годовую подписку"."""
    phrase = uncapitalised(re.sub(r"(?i)^ваш[аеи]? ", "", phrase))
    found = next(_phrases(phrase, whole=True), None)
    return found.text if found else phrase


def resolved(request: str, sentences: Sequence[str], subject: str) -> str:
    """The request with its "его", "её" or "их" spelt out, if the nearest sentence leaves no doubt."""
    if to_person := re.match(r"[а-яё]+(?:ть|ти|чь) (ему|ей)\b", request):
        name = _person_in(sentences, "masc" if to_person[1] == "ему" else "femn")
        return request[: to_person.start(1)] + name + request[to_person.end() :] if name else request
    found = _PRONOUN.match(request)
    # In "забрать его вещи" the pronoun is a possessive.
    if not found or (found["next"] and is_a(found["next"], "NOUN", "ADJF") and "accs" in likeliest(found["next"]).tag):
        return request
    if not (thing := _antecedent(found["pronoun"].lower(), sentences, subject)):
        return request
    if found["next"] and is_a(found["next"], "INFN"):
        return f"{request[: found.start('pronoun')]}{found['next']} {thing}{request[found.end() :]}"
    return request[: found.start("pronoun")] + thing + request[found.end("pronoun") :]


def mentioned(sentence: str) -> list[str]:
    """The sentence's subjects and direct objects, as it has them."""
    said = (phrase for phrase in _phrases(sentence) if not phrase.governed)
    return [
        phrase.text for phrase in said if phrase.head.normal_form not in _LABELS and phrase.text in sentence.lower()
    ]


def _antecedent(pronoun: str, sentences: Sequence[str], subject: str) -> str | None:
    """A wrong one is worse than none, so the search ends at the first sentence with any noun that might be meant."""
    topic = {form.normal_form for word in WORD.findall(subject) for form in parses(word)}
    for sentence in reversed(sentences):
        # What is lacking stands in the genitive.
        sentence = _LACKING.sub(_as_subject, sentence)
        if "«" in sentence and not re.search(r"(?:ООО|АО|ИП) «", sentence):
            return None
        options = [each for each in _phrases(sentence) if _agrees(pronoun, each.head)]
        options = [each for each in options if each.head.normal_form not in _LABELS]
        on_topic = [each for each in options if each.head.normal_form in topic]
        living = (form for word in WORD.findall(sentence) for form in parses(word)[:1] if {"NOUN", "anim"} in form.tag)
        is_named = re.search(r"[а-яё,] [А-ЯЁ][а-яё]", sentence)
        if not on_topic and (is_named or any(_agrees(pronoun, form) for form in living)):
            return None
        if chosen := on_topic or [each for each in options if not each.governed]:
            has_rival = not on_topic and any(each.governed and "ваш" in sentence for each in options)
            return chosen[0].text if len(chosen) == 1 and not has_rival else None
        nouns = (likeliest(word) for word in WORD.findall(sentence) if is_a(word, "NOUN") and not is_time(word))
        if any(
            _agrees(pronoun, noun) and noun.normal_form not in _LABELS and noun.tag.case == "gent" for noun in nouns
        ):
            return None
    return None


def _as_subject(lacking: re.Match[str]) -> str:
    forms = [
        (word, next((form for form in parses(word) if {"gent", "sing"} in form.tag), None))
        for word in lacking[1].split()
    ]
    if not all(form for _, form in forms):
        return lacking[0]
    return ", " + " ".join(inflected(word, form, "nomn") for word, form in forms)


def _person_in(sentences: Sequence[str], gender: str) -> str | None:
    """The one person of this gender that the sentences name, in the dative. A greeting names the reader."""
    runs: list[list[str]] = [[]]
    for word in WORD.findall(" ".join(each for each in sentences if each.count(" ") > 2)):
        form = next((form for form in parses(word)[:2] if {"NOUN", "anim", "sing", gender} in form.tag), None)
        if form:
            runs[-1].append(inflected(word if runs[-1] else uncapitalised(word), form, "datv"))
        elif runs[-1]:
            runs.append([])
    people = {" ".join(run) for run in runs if run}
    return people.pop() if len(people) == 1 else None


def _agrees(pronoun: str, noun: Parse) -> bool:
    if pronoun == "их" or noun.tag.number == "plur":
        return pronoun == "их" and bool(noun.tag.number == "plur")
    return bool(noun.tag.gender == "femn") == (pronoun != "его")


def _phrases(sentence: str, *, whole: bool = False) -> Iterator[_Phrase]:
    """Subjects and direct objects. With `whole`, only the one that starts the text, and all the rest with it."""
    found = list(WORD.finditer(sentence))
    for index, word in enumerate(found):
        forms = [form for form in parses(word[0]) if form.tag.POS == "NOUN" and form.tag.case in ("nomn", "accs")]
        if not forms or not is_a(word[0], "NOUN") or (not whole and (is_time(word[0]) or "anim" in forms[0].tag)):
            continue
        first = index
        while (
            first and found[first - 1].end() + 1 == found[first].start() and is_a(found[first - 1][0], "ADJF", "PRTF")
        ):
            first -= 1
        follows = first and not sentence[found[first - 1].end() : found[first].start()].strip()
        if (whole and first) or (follows and is_a(found[first - 1][0], "NOUN", "NUMR")):
            continue
        # "Одной карточки" only looks like a plural.
        if not all(any(form.tag.case in ("nomn", "accs") for form in parses(each[0])) for each in found[first:index]):
            continue
        governed = bool(follows and is_a(found[first - 1][0], "PREP"))
        if governed and found[first - 1][0].lower() not in ("в", "на", "за", "через", "про"):
            continue
        head = forms[0]
        said = [each[0] for each in found[first:index] if not each[0].lower().startswith("ваш")]
        if head.tag.gender == "femn" and head.tag.number == "sing":
            said = [inflected(each, likeliest(each), "accs", "femn", "sing") for each in said]
            said.append(inflected(word[0], head, "accs"))
        else:
            said.append(word[0])
        rest = sentence[word.end() :]
        yield _Phrase(uncapitalised(" ".join(said)) + (rest if whole else _complement(rest)), head, governed)


def _complement(rest: str) -> str:
    """What belongs to the noun before it: "за март", "№ 7", or a noun in the genitive."""
    if tail := _TAIL.match(rest):
        return tail[0]
    following = re.match(r" (?:[а-яё]+(?:ых|их|ого|ой) )?([а-яё]+)\b", rest)
    return (
        following[0]
        if following and {"NOUN", "gent"} in likeliest(following[1]).tag and not is_time(following[1])
        else ""
    )
