"""Finds the request in a Russian sentence, and puts its verb first, in the infinitive."""

import re
from dataclasses import dataclass

from inboxtui.extract.wording.figures import NEGATION
from inboxtui.extract.wording.russian.morphology import (
    WORD,
    infinitive_of_command,
    infinitive_of_promise,
    infinitive_of_you,
    is_a,
    likeliest,
    parses,
    person,
    uncapitalised,
)
from inboxtui.extract.wording.shaping import trimmed

_COURTESY = re.compile(
    r"(?i),? ?\b(?:пожалуйста|пож-та|пжл|пжлст|плиз|плз|будь(?:те)? (?:добр[аы]?"
    r"|любезн[аы])|по возможности|если (?:можно|не сложно"
    r"|не трудно|несложно|нетрудно|вас не затруднит|получится)|(?:как|когда) (?:сможе(?:шь|те)|будет (?:время|минутка))"
    r"(?=\W*$|,)|заранее спасибо|(?:ладно|(?<=, )хорошо)(?=\?)|спасибо(?=\W*$))\b,?"
)
PREAMBLE = re.compile(
    r"(?i)^(?:(?:(?:также |ещё |еще )?(?:напомина(?:ем|ю)|сообща(?:ем|ю)|уведомляем"
    r"|информируем|обращаем(?: ваше)? внимание"
    r"|обратите внимание|доводим до вашего сведения|подтверждаем|рады сообщить)"
    r"(?: вам| вас| тебе)?(?:, что|:|,| о том, что)"
    r"|(?:напоминание|внимание|важно|кстати|к сожалению|и ещё|и еще|да|привет|здравствуйте|добрый день"
    r"|чуть не забыла?|коллеги|друзья|родители|соседи)[:,!]"
    r"|уважаем\w+ [^,!]{1,40}[,!]|и|а|также) )*"
)
_ASKING = re.compile(
    r"(?i)\b(?:(?:(?:очень|убедительно|настоятельно|большая|огромная|убедительная) )?"
    r"(?:просим|прошу|предлагаем(?: вам)?|предлагается|предписывае(?:тся|м)|требуем|просьба|просил[аи]?"
    r"|прос[ия]т|попросить|рекомендуем|напомина(?:ем|ю) о необходимости)"
    r"(?: (?:вас|тебя|всех))?(?: (?:родителей|жильцов|жителей|сотрудников|собственников))?"
    r"|(?:(?:ты|вы) )?(?:не мог(?:ла|ли)? бы|(?:не )?с?може(?:шь|те)(?: ли)?)(?: (?:ты|вы))?"
    r"|мог(?:ла|ли)? бы (?:ты|вы)|не забуд(?:ь|ьте)|постарай(?:ся|тесь)|успейте"
    r"|(?:необходимо|нужно|надо|(?:по)?требуется|следует|надлежит|предписано|пора|осталось|оста[её]тся|желательно"
    r"|прид[её]тся|лучше|(?:хорошо|неплохо)(?= бы))(?: будет| бы)?"
    r"|(?:(?:ты|вы) )?(?:должн[аы]|должен|обязаны)|можно(?: будет)?(?! ли)|получится)\b"
)
_PROMISING = re.compile(r"(?i)\b(?:я|мы|давай(?:те)?|тогда|хорошо|ладно|сам[аи]?|ну|кто|обещаю)\b")
_IDLE = re.compile(
    r"(?i)\b(?:вам|тебе|(?:ты|вы) случайно|(?:всем )?членам \w+|всем(?: \w+[ая]м)?|родителям|жильцам"
    r"|жителям|также|тоже|ещё|еще|обязательно|только"
    r"|просто|поэтому|тогда|так что|уж|слушай|мужики|ребята|девочки|(?:добр\w+ \w+|здра\w+те|привет))(?: |$)"
)
_CLAUSE_END = re.compile(r",(?!\d) ?|[;:] | [—–-] ")
_CONDITION = re.compile(r"(?i)(?:если|когда|как только|пока|после того|перед тем|прежде чем|чтобы(?! не))\b")
_REASON = re.compile(
    r"(?i)(?:, (?:и )?(?:иначе|а то|так как|потому что|поскольку|чтобы|я|мы|у меня|у нас"
    r"|тогда|потом он[аио]?|он[аио]?|у тебя|у них|там|(?:мне )?вс[её] равно)"
    r"| [—–-] (?:я|мы|иначе))\b.*"
)
_OFFERING = re.compile(r"(?i)\b(?:обещаю|с?могу|может|постараюсь)\b")
_WISHING = re.compile(r"(?i)(?:признател|благодар|здорово|хорошо|отлично|выруч|помож|нужно|надо|прошу)\w*, $")
# Past this, a consequence such as "иначе я не смогу" would push the deadline out.
_CROWDED = 80
_NO_TODO = ("подсказать", "обратить", "смочь")


@dataclass(frozen=True, slots=True)
class _Mood:
    wished: bool
    """The clause follows "I would be grateful"."""
    question: bool
    commitment: bool
    alone: bool
    """The clause is the whole sentence, or opens it."""


def without_courtesy(sentence: str) -> str:
    return trimmed(PREAMBLE.sub("", trimmed(_COURTESY.sub(_gap, sentence))))


def _gap(courtesy: re.Match[str]) -> str:
    """One of the commas round "пожалуйста" stays if a clause follows."""
    if re.match(r"(?i) ?(?:как|когда|если|пл|пж).*,$", courtesy[0]):
        return ","
    follows = re.match(
        r" (?:\w+ ли|что|как|когда|где|сколько|кто|если|как(?:ой|ая|ие|ое|ую)|во сколько|чтобы)\b",
        courtesy.string[courtesy.end() :],
    )
    return "," if follows else " "


def infinitive(sentence: str, *, commitment: bool = False) -> tuple[str, str] | None:
    """The request, and the clauses that came before it."""
    sentence = without_courtesy(sentence)
    starts = [0, *(end.end() for end in _CLAUSE_END.finditer(sentence))]
    conditions = []
    for clause, start in zip(_CLAUSE_END.split(sentence), starts, strict=True):
        lead, tail = sentence[:start], sentence[start + len(clause) :]
        if wished := bool(
            _WISHING.search(lead) and re.match(r"(?i)(?:если (?!.*\b(?:я|мы|он[аи]?)\b)|чтобы (?:вы|ты) )", clause)
        ):
            clause = re.sub(r"(?i)^(?:если (?:бы )?|чтобы )(?:вы |ты )?", "", clause)
        elif wished := bool(re.match(r"(?i)(?:ты|вы) бы ", clause)):
            clause = clause[len("ты бы ") :]
        elif _CONDITION.match(clause):
            conditions.append(uncapitalised(clause))
            continue
        mood = _Mood(wished, sentence.endswith("?"), commitment, alone=not lead)
        if request := _after_a_modal(clause, mood) or _from_its_own_verb(clause, mood):
            request = " ".join(_PROMISING.sub("", request).split()) if commitment else request
            return ", ".join([_without_reason(_commands_to_infinitives(request + tail, mood)), *conditions]), lead
    return None


def _after_a_modal(clause: str, mood: _Mood) -> str | None:
    """ "Квитанцию нужно оплатить" already has its infinitive."""
    modal = _ASKING.search(clause) or (_OFFERING.search(clause) if mood.commitment else None)
    if not modal:
        return None
    before, after = clause[: modal.start()], clause[modal.end() :]
    is_denied = re.search(r"(?i)\bне $", before) or (re.search(r"(?i)\bне с?може", modal[0]) and not mood.question)
    is_optional = re.search(r"(?i)мож", modal[0]) and after.startswith(" не ") and not mood.question
    # In "анкета должна поступить" and "заказать её можете только вы", moving the verb would leave its subject behind.
    has_subject = (re.match(r"(?i)долж", modal[0]) and _has_a_subject(before)) or re.search(r"\b(?:вы|ты)$", after)
    if is_denied or is_optional or has_subject:
        return None
    if re.search(r"(?i)прос|прош", modal[0]):
        # What stands before is who asks.
        if asker := person(before.strip(), "datv"):
            after = re.sub(r"\b(?:ему|ей)\b", asker, after, count=1)
        before = re.sub(r"(?i)\b(?:мы|я)\b", "", before) if re.search(r"(?i)просим|прошу|просьба", modal[0]) else ""
    elif not mood.commitment and re.search(r"(?i)\b(?:мне|нам|я|мы|ли|что|как|где|когда|сколько)\b", before):
        return None
    rest = re.sub(r"(?i)\bузнать (?:от|у) (?:вас|тебя)\b", "сообщить", f"{before} {after}")
    verb = next((word for word in WORD.finditer(rest) if is_a(word[0], "INFN") and word[0] != "Есть"), None)
    return _verb_first(rest, verb, verb[0].lower()) if verb and _is_todo(verb[0].lower(), rest[verb.end() :]) else None


def _has_a_subject(words: str) -> bool:
    forms = map(likeliest, WORD.findall(words))
    return any(form.tag.POS in ("NOUN", "ADJF") and form.tag.case == "nomn" for form in forms)


def _has_a_verb(words: str) -> bool:
    return any(is_a(word, "VERB", "PRED", "PRTS") for word in WORD.findall(_IDLE.sub("", words)))


def _is_todo(form: str, after: str) -> bool:
    return form not in _NO_TODO and (form != "быть" or bool(re.match(r"\s+(?:дома|на|в|к)\b", after)))


def _from_its_own_verb(clause: str, mood: _Mood) -> str | None:
    for word in WORD.finditer(clause):
        before = clause[: word.start()]
        form = _requested(word[0], before, clause, mood)
        if not form or not _is_todo(form, clause[word.end() :]):
            continue
        # "Не польёшь цветы?" asks for the flowers to be watered.
        idle = "ты|вы|не" if mood.question and infinitive_of_you(word[0]) else "ты|вы|давай(?:те)?"
        blanked = re.sub(rf"(?i)\b(?:{idle})\b", lambda found: " " * len(found[0]), before)
        return _verb_first(blanked + clause[word.start() :], word, form)
    return None


def _requested(word: str, before: str, clause: str, mood: _Mood) -> str | None:
    """The word's infinitive, if it is the verb of a request."""
    if _ends_in_preposition(before):
        return None
    form, of_you = likeliest(word), infinitive_of_you(word)
    # "Оплатите" is also "you will pay".
    is_foretold = of_you and re.search(r"(?i)\b(?:вы|ты|пока|когда|если)\b", before)
    # "Не пришли" is "did not arrive" far more often than "do not send".
    is_past = any({"past", "plur"} in each.tag for each in parses(word)) and re.search(
        r"(?i)\b(?:не|уже|мы|они) $", before
    )
    if not (is_foretold or is_past) and (command := infinitive_of_command(word)):
        # Said to a person, "отпишитесь" is "write back".
        return "написать" if command == "отписаться" and " от " not in clause else command
    if of_you and (mood.wished or (mood.question and _asks_a_favour(word, clause))):
        return of_you
    if mood.commitment and re.search(r"(?i)\bя $", before) and (promised := infinitive_of_promise(word)):
        return promised
    if (mood.commitment and {"VERB", "futr"} in form.tag) or (mood.wished and {"VERB", "past"} in form.tag):
        return str(form.normal_form)
    if re.search(r"(?i)\bдавай(?:те)? ", before) and {"VERB", "plur", "perf"} in form.tag:
        return f"{form.normal_form}{' со мной' if re.match('созвон|встрет|увид|обсуд', word) else ''}"
    return word.lower() if form.tag.POS == "INFN" and _is_an_order(word, before, clause, mood) else None


def _is_an_order(verb: str, before: str, clause: str, mood: _Mood) -> bool:
    """An infinitive orders in "оплату произвести до среды", but not in "заполнить её я не могу" or "менять или нет"."""
    if (
        verb.lower() == "есть"
        or mood.question
        or re.search(r"(?i)\b(?:я|мы|или нет|ли|бы|некому|не(?:ловко|удобно|охота)|трудно|сложно|стыдно)\b", clause)
    ):
        return False
    is_subordinate = re.search(r"(?i)\b(?:мне|нам|как|что|когда|где|куда|чтобы|и|или|право|возможность)\b", before)
    is_tied = is_subordinate or _has_a_verb(clause) or any(is_a(word, "ADJS") for word in before.split())
    return not before.strip() or (mood.alone and not is_tied)


def _asks_a_favour(verb: str, clause: str) -> bool:
    """ "Заберёшь Мишу?" is a request, and "Придёшь?" a question."""
    is_open = re.search(r"(?i)\b(?:когда|что|сколько|как\w*|где|куда|ли|или)\b", clause)
    return not is_open and any("tran" in form.tag for form in parses(verb))


def _ends_in_preposition(text: str) -> bool:
    last = text.split()[-1:]
    return bool(last and WORD.fullmatch(last[0]) and is_a(last[0], "PREP"))


def _verb_first(clause: str, verb: re.Match[str], form: str) -> str | None:
    """What stood before the verb goes right after it, which Russian always allows. A deadline reads better last."""
    before, after = clause[: verb.start()], clause[verb.end() :].rstrip("?")
    # With no commas, what stands before may be a sentence of its own.
    if _has_a_verb(before) or re.search(r"(?i)\b(?:тут|с тебя|с вас|у (?:вас|тебя) \w+ )", before):
        return None
    before = without_name(before)
    if before.rstrip().endswith(" либо"):
        before, after = before.rstrip().removesuffix(" либо"), after.replace(", либо", " или", 1)
    if negated := re.search(r"(?i)\bне\s+$", before):
        before, form = before[: negated.start()], f"не {form}"
    before = uncapitalised(" ".join(_IDLE.sub("", re.sub(r"(?i)^\s*(?:и|а|но) | и\s*$", "", before)).split()))
    if pronoun := re.search(r"(?:^| )(его|е[её]|их)$", before) or re.match(r" (его|е[её]|их|мне|нам|меня)\b", after):
        form += f" {pronoun[1]}"
        before, after = (
            (before[: pronoun.start()], after) if pronoun.string is before else (before, after[pronoun.end() :])
        )
    first = WORD.match(before)
    if re.fullmatch(r"(?:заявител|участник|получател|клиент|арендатор|абонент|собственник|владельц)[ую]", before):
        before = ""
    if first and first[0] == before and _is_someone_else(before):
        return f"{form} {after} ({before})"
    before = re.sub(r"^в связи с (?:этим|(?:выше)?изложенным) ?", "", before)
    goes_last = re.match(
        r"(?:до|для|не позднее|в течение|в срок|в соответствии|во избежание|согласно|за \S+ дн\w+)\b", before
    )
    return " ".join((f"{form} {after} {before}" if goes_last else f"{form} {before} {after}").split())


def without_name(text: str) -> str:
    """Without the reader's name in front: "Анна Сергеевна, ваш заказ готов"."""
    called = re.match(r"\s*([А-ЯЁа-яё]+)(?: ([А-ЯЁ][а-яё]+))?(?:, | |$)", text)
    if not called or not any({"Name", case} in likeliest(called[1]).tag for case in ("nomn", "voct")):
        return text
    return text[called.end() :] if not called[2] or "Patr" in likeliest(called[2]).tag else text


def _is_someone_else(word: str) -> bool:
    """In "ребёнку нужно пройти медосмотр", the dative is who must do it."""
    return all({"NOUN", "datv", "anim"} in form.tag for form in parses(word)[:1])


def _commands_to_infinitives(request: str, mood: _Mood) -> str:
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
        tag = likeliest(word[0]).tag
        if (mood.commitment and {"1per", "futr"} in tag) or (
            (mood.wished or mood.question) and {"2per", "futr"} in tag
        ):
            return str(likeliest(word[0]).normal_form)
        return infinitive_of_command(word[0]) or word[0]

    return re.sub(r"(?i)\b(и|,) (?:не забыть|просим|прошу) (?=\w+ть)", r"\1 ", WORD.sub(convert, request))


def _without_reason(request: str) -> str:
    reason = _REASON.search(request)
    if (
        reason
        and " " in request[: reason.start()].strip()
        and (len(request) > _CROWDED or not NEGATION.search(reason[0]))
    ):
        request = request[: reason.start()]
    return trimmed(request).rstrip("?")
