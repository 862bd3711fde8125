"""Finds the request in a Russian sentence, and puts its verb first, in the infinitive."""

import re

from inboxtui.extract.wording.figures import NEGATION
from inboxtui.extract.wording.russian.morphology import (
    WORD,
    infinitive_of_command,
    infinitive_of_you,
    is_a,
    likeliest,
    parses,
    person,
    uncapitalised,
)
from inboxtui.extract.wording.shaping import trimmed

_COURTESY = re.compile(
    r"(?i),? ?\b(?:пожалуйста|пож-та|пжл|плиз|будь(?:те)? (?:добр[аы]?"
    r"|любезн[аы])|по возможности|если (?:можно|не сложно"
    r"|не трудно|несложно|нетрудно|вас не затруднит|получится)|(?:как|когда) (?:сможе(?:шь|те)|будет (?:время|минутка))"
    r"(?=\W*$|,)|заранее спасибо|спасибо(?=\W*$))\b,?"
)
PREAMBLE = re.compile(
    r"(?i)^(?:(?:(?:также |ещё |еще )?(?:напомина(?:ем|ю)|сообща(?:ем|ю)|уведомляем"
    r"|информируем|обращаем(?: ваше)? внимание"
    r"|обратите внимание|подтверждаем|рады сообщить)(?: вам| вас| тебе)?(?:, что|:|,| о том, что)"
    r"|(?:напоминание|внимание|важно|кстати|к сожалению|и ещё|и еще|да|привет|здравствуйте|добрый день)[:,!]"
    r"|уважаем\w+ [^,!]{1,40}[,!]|и|а|также) )*"
)
_ASKING = re.compile(
    r"(?i)\b(?:(?:(?:очень|убедительно|настоятельно|большая|огромная"
    r"|убедительная) )?(?:просим|прошу|предлагаем вам|просьба|просил[аи]?"
    r"|прос[ия]т|попросить|рекомендуем|напомина(?:ем|ю) о необходимости)(?: (?:вас"
    r"|тебя|всех))?|(?:(?:ты|вы) )?не (?:мог(?:ла"
    r"|ли)? бы|(?:с)?може(?:шь|те))(?: (?:ты|вы))?"
    r"|(?:(?:ты|вы) )?с?може(?:шь|те)(?: ли)?(?: (?:ты|вы))?|не забуд(?:ь|ьте)|постарай(?:ся|тесь)|успейте"
    r"|(?:необходимо|нужно|надо|требуется|следует|надлежит|пора|осталось|оста[её]тся"
    r"|желательно|прид[её]тся|лучше)(?: будет| бы)?"
    r"|(?:(?:ты|вы) )?(?:должн[аы]|должен|обязаны)|можно(?: будет)?(?! ли)|получится)\b"
)
_PROMISING = re.compile(r"(?i)\b(?:я|мы|давай(?:те)?|тогда|хорошо|ладно|сам[аи]?|ну|кто|обещаю)\b")
_IDLE = re.compile(
    r"(?i)\b(?:вам|тебе|всем(?: \w+[ая]м)?|также|тоже|ещё|еще|обязательно|только"
    r"|просто|поэтому|тогда|и|а|но|так что)(?: |$)"
)
_CLAUSE_END = re.compile(r",(?!\d) ?|[;:] | [—–-] ")
_CONDITION = re.compile(r"(?i)(?:если|когда|как только|пока|после того|перед тем|прежде чем|чтобы(?! не))\b")
_REASON = re.compile(
    r"(?i)(?:, (?:и )?(?:иначе|а то|так как|потому что|поскольку|чтобы|я|мы|у меня|у нас"
    r"|тогда|он[аио]?)| [—–-] (?:я|мы|иначе))\b.*"
)
_ANSWERING = ("подсказать", "обратить")


def without_courtesy(sentence: str) -> str:
    return trimmed(PREAMBLE.sub("", trimmed(_COURTESY.sub(_gap, sentence))))


def _gap(courtesy: re.Match[str]) -> str:
    """One of the commas round "пожалуйста" stays if a clause follows."""
    follows = re.match(
        r" (?:\w+ ли|что|как|когда|где|сколько|кто|если|как(?:ой|ая|ие|ое|ую)|во сколько|чтобы)\b",
        courtesy.string[courtesy.end() :],
    )
    return "," if follows else " "


def infinitive(sentence: str, *, commitment: bool = False) -> tuple[str, str] | None:
    """The request, and the clauses that came before it."""
    sentence = without_courtesy(sentence)
    clauses = _CLAUSE_END.split(sentence)
    starts = [0, *(end.end() for end in _CLAUSE_END.finditer(sentence))]
    for clause, start in zip(clauses, starts, strict=True):
        lead = sentence[:start]
        asks_if = bool(re.search(r"(?i)(?:признател|благодар|здорово|хорошо|отлично|выруч|помож)\w*, $", lead))
        if _CONDITION.match(clause) and not asks_if:
            continue
        if asks_if:
            clause = re.sub(r"(?i)^если (?:бы )?(?:вы |ты )?", "", clause)
        request = _reordered(clause, wished=asks_if, favour=asks_if or sentence.endswith("?"), commitment=commitment)
        if request:
            rest = _commands_to_infinitives(request + sentence[start + len(clauses[starts.index(start)]) :], commitment)
            conditions = [uncapitalised(each) for each in clauses[: starts.index(start)] if _CONDITION.match(each)]
            return ", ".join([_without_reason(rest), *conditions]), lead
    return None


def _reordered(clause: str, *, wished: bool, favour: bool, commitment: bool) -> str | None:
    asking = _ASKING.search(clause)
    if asking and re.search(r"(?i)\bне $|\b(?:мне|нам|я|мы|ли|что|как|где|когда|сколько)\b", clause[: asking.start()]):
        asking = asking if commitment and not clause[: asking.start()].lower().endswith("не ") else None
    if asking:
        reported = re.match(r"(?i)прос[ия][лт]|попросить", asking[0]) and clause[: asking.start()].strip()
        rest = clause[asking.end() :] if reported else f"{clause[: asking.start()]} {clause[asking.end() :]}"
        if reported and (asker := person(reported, "datv")):
            rest = re.sub(r"\b(?:ему|ей)\b", asker, rest, count=1)
        verb = next((word for word in WORD.finditer(rest) if is_a(word[0], "INFN") and word[0] != "Есть"), None)
        if verb and verb[0].lower() != "быть":
            return _verb_first(rest, verb, verb[0].lower())
    for word in WORD.finditer(clause):
        before = clause[: word.start()]
        form = infinitive_of_command(word[0]) if not _ends_in_preposition(before) else None
        if (
            form
            and re.search(r"(?i)\b(?:вы|ты|пока|когда|если)\b", before)
            and infinitive_of_you(word[0])
            and not favour
        ):
            form = None
        if not form and favour and not re.search(r"(?i)\b(?:когда|что|сколько|как\w*|где|куда|ли)\b", clause):
            form = infinitive_of_you(word[0]) if _takes_an_object(clause, word) else None
            clause, word = (clause, word) if not form else _without_polite_not(clause, word)
        tag = likeliest(word[0]).tag
        if not form and ((commitment and {"VERB", "futr"} in tag) or (wished and {"VERB", "past"} in tag)):
            form = likeliest(word[0]).normal_form
        if not form and re.search(r"(?i)\bдавай(?:те)? ", before) and {"VERB", "plur", "perf"} in tag:
            with_whom = " со мной" * bool(re.match("созвон|встрет|увид|обсуд", word[0]))
            clause = (
                clause[: word.start()].lower().replace("давайте", " " * 7).replace("давай", " " * 5)
                + clause[word.start() :]
            )
            form = likeliest(word[0]).normal_form + with_whom
        if not form and is_a(word[0], "INFN") and not before.strip() and word[0].lower() != "есть":
            form = word[0].lower()
        if (
            form
            and form not in _ANSWERING
            and form != "смочь"
            and (form != "быть" or re.search(r"(?i)будь(?:те)? (?:дома|на|в|у|к)\b", clause))
        ):
            request = _verb_first(clause, word, form)
            return " ".join(_PROMISING.sub("", request).split()) if commitment else request
    return None


def _takes_an_object(clause: str, verb: re.Match[str]) -> bool:
    """ "Заберёшь Мишу?" is a request, and "Придёшь?" a question."""
    return any("tran" in form.tag for form in parses(verb[0])) and not re.search(r"(?i)\bили\b", clause)


def _without_polite_not(clause: str, verb: re.Match[str]) -> tuple[str, re.Match[str]]:
    """ "Не польёшь цветы?" asks for the flowers to be watered."""
    blanked = (
        re.sub(r"(?i)\b(?:ты|вы|не)\b", lambda word: " " * len(word[0]), clause[: verb.start()])
        + clause[verb.start() :]
    )
    return blanked, verb


def _ends_in_preposition(text: str) -> bool:
    last = text.split()[-1:]
    return bool(last and WORD.fullmatch(last[0]) and is_a(last[0], "PREP"))


def _verb_first(clause: str, verb: re.Match[str], form: str) -> str:
    """What stood before the verb goes right after it, which Russian always allows. A deadline reads better last."""
    before, after = clause[: verb.start()], clause[verb.end() :].rstrip("?")
    if negated := re.search(r"(?i)\bне\s+$", before):
        before, form = before[: negated.start()], f"не {form}"
    before = uncapitalised(" ".join(_IDLE.sub("", before).split()))
    if pronoun := re.search(r"(?:^| )(его|е[её]|их)$", before) or re.match(r" (его|е[её]|их|мне|нам|меня)\b", after):
        form += f" {pronoun[1]}"
        before, after = (
            (before[: pronoun.start()], after) if pronoun.string is before else (before, after[pronoun.end() :])
        )
    first = WORD.match(before)
    if first and _is_someone_else(first[0]):
        return f"{form} {after} ({before})"
    goes_last = re.match(r"(?:до|для|не позднее|в течение|за \S+ дн\w+)\b", before)
    return " ".join((f"{form} {after} {before}" if goes_last else f"{form} {before} {after}").split())


def _is_someone_else(word: str) -> bool:
    """In "ребёнку нужно пройти медосмотр", the dative is who must do it."""
    return all({"NOUN", "datv", "anim"} in form.tag for form in parses(word)[:1])


def _commands_to_infinitives(request: str, commitment: bool) -> str:
    def convert(word: re.Match[str]) -> str:
        clause = _CLAUSE_END.split(request[: word.start()])[-1]
        subordinate = re.search(r"(?i)\b(?:вы|ты|если|когда|как|что|пока|сколько|котор\w+|как\w+|где)\b", clause)
        if (
            subordinate
            or _ends_in_preposition(clause)
            or request[word.end() :].startswith(" ли")
            or word[0][0].isupper()
        ):
            return word[0]
        if likeliest(word[0]).tag.POS != "VERB" or not re.fullmatch(
            r"\s*|.*\b(?:и|или|а|но|потом|затем|не)\b.*", clause
        ):
            return word[0]
        if commitment and {"1per", "futr"} in likeliest(word[0]).tag:
            return str(likeliest(word[0]).normal_form)
        return infinitive_of_command(word[0]) or word[0]

    return re.sub(r"(?i)\b(и|,) (?:не забыть|просим|прошу) (?=\w+ть)", r"\1 ", WORD.sub(convert, request))


def _without_reason(request: str) -> str:
    reason = _REASON.search(request)
    if reason and " " in request[: reason.start()].strip() and not NEGATION.search(reason[0]):
        request = request[: reason.start()]
    return trimmed(request).rstrip("?")
