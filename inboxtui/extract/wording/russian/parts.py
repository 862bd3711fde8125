"""Takes a Russian statement apart into the phrases from which the model may build a to-do."""

import re
from collections.abc import Iterator

from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.phrasing import Parts
from inboxtui.extract.wording.russian.morphology import WORD, inflected, is_a, likeliest, parses, person, uncapitalised
from inboxtui.extract.wording.russian.things import is_time
from inboxtui.extract.wording.setting import Setting

# These negations say that something is lacking, which is the request itself.
_LACKING = r"не хватает|(?:не получили|не получила?|не прислали)(?= )"
_CUES = {
    rf"{_LACKING}|отсутству[ею]т|\b(?:мне|нам|от вас|от тебя)\b.*(?:нуж[ен]"
    rf"|понадоб|требу)|(?:нуж[ен]|понадоб|потребу)\w+ "
    r"(?:от вас|ваш|тво)|^нуж[ен]|благодарн?\w+ за|признател\w+ за|ожидаем": ("Прислать",),
    r"(?:детям|реб[её]нку|каждому|с собой)\b.*(?:нуж[ен]|понадоб)": ("Принести", "Подготовить"),
    r"\bсда[юеё](?:тся|м)\b": ("Сдать",),
    r"\bпринима(?:ются|ется|ем)\b": ("Подать",),
    r"подлеж\w+ возврату": ("Вернуть",),
    r"\b(?:(?:жд[её]т|ждут) (?:вас|тебя|в|на)|хранится|храниться|прибыл[аои]?|готов[аоы]?)\b": ("Забрать",),
    r"\bоплачива[ею]тся\b": ("Оплатить",),
}
_HEDGED = re.compile(
    r"(?i)\b(?:если|или|пока|когда|уже|бы|чтобы|он[аои]?|их|подпис[ьи]|согласование|за возврат"
    r"|помощь\b(?<!ную помощь))\b"
)
_TOKEN = re.compile(rf"(?i:{MONEY.pattern})|«[^»]{{1,60}}»|\d[\d.,:/-]*\d|[\w-]+|\S")
_DEADLINE = re.compile(r"(?:до|к|в течение|не позднее) ")


def parts(sentence: str, setting: Setting) -> Parts | None:
    lacking = re.search(f"(?i){_LACKING}", sentence)
    if NEGATION.search(re.sub(f"(?i){_LACKING}", "", sentence)) or _HEDGED.search(sentence):
        return None
    if lacking and ", " in sentence[: lacking.start()]:
        sentence = sentence[sentence.rindex(", ", 0, lacking.start()) + 2 :]
    verbs = [verb for cue, named in _CUES.items() if re.search(cue, sentence, re.IGNORECASE) for verb in named]
    if "Прислать" in verbs and not setting.from_organisation and (name := person(setting.author, "datv")):
        verbs[verbs.index("Прислать")] = f"Прислать {name}"
    objects: list[str] = []
    details: list[str] = []
    adjoins = False
    for phrase in _phrases(
        re.sub(r"(?i)\b(?:от|у) (?:вас|тебя)\b|\bдо сих пор\b|\b(?:благодарн|признател)\w+ за", "|", sentence)
    ):
        text = uncapitalised(" ".join(phrase))
        thing = _object(phrase, genitive=bool(lacking and "хватает" in lacking[0].lower()))
        if thing:
            objects.append(thing)
        elif adjoins and re.match(r"(?:за|на|о|об|по|из|от) (?!\d)", text):
            objects[-1] += f" {text}"
            continue
        elif (
            len(phrase) > 1
            and (is_a(phrase[0], "PREP") or _may_be(phrase[0], "datv"))
            and not re.search(r"\bваш|^к выдаче|^с \w+[аы]$", text)
        ):
            details.append(text)
        adjoins = bool(thing)
    return Parts(verbs, objects, details, list(filter(_DEADLINE.match, details))) if verbs and objects else None


def _phrases(sentence: str) -> Iterator[list[str]]:
    """Noun phrases and prepositional ones, with an empty one wherever something else stood between."""
    said = _TOKEN.findall(sentence)
    phrase: list[str] = []
    for word, then in zip(said, [*said[1:], "."], strict=True):
        if word == "и" and phrase and _is_nominal(then):
            phrase.append(word)
        elif is_a(word, "PREP"):
            yield from filter(None, [phrase])
            phrase = [word]
        elif word == "," and phrase and phrase[0] == "на" and then[0].isdigit() and phrase[-1][0].isupper():
            phrase[-1] += word
        elif not _is_nominal(word):
            yield from (phrase, [])
            phrase = []
        elif (
            phrase
            and is_a(phrase[-1], "NOUN")
            and WORD.fullmatch(word)
            and not word.isupper()
            and not _may_be(word, "gent")
        ):
            yield phrase
            phrase = [word]
        else:
            phrase.append(word)
    yield phrase


def _is_nominal(word: str) -> bool:
    return (
        (len(word) > 1 and word.isupper()) or is_a(word, "NOUN", "ADJF", "PRTF", "NUMR")
        if WORD.fullmatch(word)
        else len(word) > 1 or word.isalnum()
    )


def _may_be(word: str, case: str) -> bool:
    return any(form.tag.case == case for form in parses(word))


def _object(phrase: list[str], *, genitive: bool) -> str | None:
    """The phrase in the accusative, if it names a thing and stands as a subject or an object."""
    if not phrase or is_a(phrase[0], "PREP"):
        return None
    cases = ("gent",) if genitive else ("nomn", "accs")
    declined: list[str] = []
    for item in " ".join(phrase).split(" и "):
        said = [word for word in item.split() if not re.fullmatch(r"(?i)(?:ваш|тво)(?:[аеийяюёу]|ей|его|их)?", word)]
        at = next((index for index, word in enumerate(said) if is_a(word, "NOUN")), None)
        heads = (
            []
            if at is None
            else [form for form in parses(said[at]) if {"NOUN", "inan"} in form.tag or {"NOUN", "Inmx"} in form.tag]
        )
        head = next((form for form in heads if form.tag.case in cases), None)
        if at is None or not head or is_time(said[at]):
            return None
        agreement = ("plur",) if head.tag.number == "plur" else ("sing", head.tag.gender)
        marks = ("accs", *agreement, *(() if agreement[-1] in ("femn", "neut") else ("inan",)))
        leading = [inflected(word, likeliest(word), *marks) if WORD.fullmatch(word) else word for word in said[:at]]
        declined.append(" ".join([*leading, inflected(said[at], head, "accs"), *said[at + 1 :]]))
    return uncapitalised(" и ".join(declined))
