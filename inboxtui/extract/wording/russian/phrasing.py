"""Russian to-dos and titles."""

import re

from inboxtui.domain import Kind
from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.phrasing import Parts, Resolver, Todo
from inboxtui.extract.wording.russian import requests, statements, things
from inboxtui.extract.wording.russian.morphology import WORD, Parse, inflected, is_a, likeliest, person, uncapitalised
from inboxtui.extract.wording.russian.parts import parts
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.shaping import plain, trimmed, word_set

_GENERIC = word_set(
    "документ файл вложение ссылка форма анкета заявление данные информация вопрос ответ сумма оплата платёж счёт "
    "квитанция копия скан заказ участие запись вариант всё дело письмо решение возможность подписка договор приём "
    "встреча человек мнение замечание комментарий остаток задолженность долг баланс кабинет сайт приложение окончание "
    "подтверждение напоминание уведомление отправитель действие деньга деньги визит мск"
)
_POINTING = re.compile(
    r"(?i)\b(?:он[аои]?|его|е[её]|их|это|этим|этом|н[её]м|ним|ней|ними|него|не[её]|них|ему"
    r"|ей|им|туда|там|ниже|выше|этой даты|этого|этот день|указанн\w+|новую|друг(?:ую|ие))\b"
)
_ANOTHER_LANGUAGE = re.compile("(?i)[іїєґўјљњ]")
_MINE = re.compile(
    r"\bмо(?:й|я|ю|[её]|и|его|ей|их|ему|им|ими|[её]м) "
    r"((?:[а-яё]+(?:ую|ый|ий|ой|ые|ие|ими|ыми) )?[а-яё]+(?: [а-яё]+(?:ьи|ия|ры|та|ра)\b)?)"
)
_TAKES_PLACE = re.compile(r"(?i) (?:состоится|состоятся|пройд[её]т|пройдут|будет проходить)(?= )")


class Russian:
    examples = (
        ("К среде детям нужны краски.", "Принести краски к среде"),
        ("В деле отсутствует справка с работы.", "Прислать справку с работы"),
    )

    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        if _ANOTHER_LANGUAGE.search(sentence):
            return None
        bare = requests.without_courtesy(sentence)
        request, lead = requests.infinitive(sentence, commitment=setting.commitment) or (None, "")
        if not request or re.match(r"(?:оплатить|внести) до\b|перевести$", request):
            request = statements.obligation(bare, setting) or request
        if not request:
            return Todo(answer) if (answer := _answer(_unaddressed(bare), setting)) else None
        request = things.resolved(
            trimmed(request), [*map(plain, setting.before[-2:]), re.sub(r"(?i)^чтобы.*", "", lead)], setting.subject
        )
        request = re.sub(r"(?i)\bдать (?:мне |нам )?знать", "сообщить мне", request)
        request = re.sub(r"(?i)\b(?:ваш|тво)(?:[аеуийяюё]|его|ей|их|ему|ем|им|ими)? ", "", request)
        if setting.commitment:
            return Todo(request)
        request, background = _named(request, setting), uncapitalised(_unaddressed(trimmed(lead)))
        says_little = len(_telling(request, setting)) < 2 or self.is_vague(request, setting)
        adds = {form.normal_form for form in _telling(background, setting)} - {
            form.normal_form for form in _telling(request, setting)
        }
        helps = (
            says_little
            and (adds or (MONEY.search(background) and not MONEY.search(request)))
            and background.count(" ") > 1
            and not re.match(r"(?i)чтобы|будет|было|буду|дорог", background)
        )
        return Todo(request, background if helps or re.match(r"с (?:тебя|вас) \d", background) else "")

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        title = _unaddressed(requests.without_courtesy(sentence)) or sentence
        if kind is not Kind.TASK and not NEGATION.search(title):
            title = re.sub(r"(?i)^(?:мы |я )?приглаша(?:ем|ю)(?: вас| тебя| всех)? (?=на |в )", "Приглашение ", title)
            title = re.sub(r"(?i)^вы записаны\b", "Запись", title)
            if (held := _TAKES_PLACE.search(title)) and not title[0].isdigit() and not is_a(title.split()[0], "PREP"):
                title = title[: held.start()] + title[held.end() :]
        return trimmed(re.sub(r"(?i)^ваш[аеи]? ", "", title))

    def is_thin(self, wording: str, setting: Setting) -> bool:
        return len(_telling(wording, setting)) < 5

    def is_vague(self, wording: str, setting: Setting) -> bool:
        telling, pointing = _telling(wording, setting), _POINTING.search(wording)
        if pointing and not any(form.word in wording[: pointing.start()].lower() for form in telling):
            return True
        return not (telling or re.match(r"(?:Оплатить|Внести) квитанцию за [а-я]", wording))

    def subject_matter(self, wording: str, setting: Setting) -> str:
        if not re.search(r"(?i)\b(?:его|е[её]|их)\b", wording):
            return ""
        mentioned = things.mentioned(plain(" ".join(setting.before[-1:])))
        telling = [thing for thing in mentioned if _telling(thing, setting)]
        return telling[0] if len(telling) == 1 else ""

    def parts(self, sentence: str, setting: Setting) -> Parts | None:
        return parts(requests.without_courtesy(sentence), setting)


def _telling(wording: str, setting: Setting) -> list[Parse]:
    """The nouns that tell this mail from another."""
    bland = _GENERIC | {likeliest(word).normal_form for word in WORD.findall(setting.author)}
    forms = [likeliest(word) for word in WORD.findall(wording) if len(word) > 2 and not things.is_time(word)]
    return [form for form in forms if form.tag.POS == "NOUN" and form.normal_form not in bland]


def _unaddressed(sentence: str) -> str:
    """A name is the reader's if a comma sets it off, and no other name or aside follows."""
    rest = requests.without_name(sentence)
    is_call = sentence.removesuffix(rest).endswith(", ") and not re.match(r"[А-ЯЁ]|(?:мо[йя]|наша?|котор\w+) ", rest)
    return rest if is_call else sentence


def _answer(sentence: str, setting: Setting) -> str | None:
    question = re.sub(r"(?i)^(?:\w+, )?подскаж(?:и|ите|ешь|ете),? ", "", sentence)
    if question == sentence and not re.search(
        r"(?i)\?$|^(?:сколько|во сколько|как(?:ой|ая|ое|ие) у) [^,!]+$", sentence
    ):
        return None
    asker = person(setting.author, "datv")
    return f"ответить{f' {asker}' if asker else ''}: {uncapitalised(question).rstrip('?')}?"


def _of_another(said: re.Match[str], name: str) -> str:
    """ "Я не вернусь" becomes "Паша не вернётся"."""
    *between, verb = said[1].split()
    form = likeliest(verb)
    return " ".join([name, *between, inflected(verb, form, "3per")]) if form.tag.person == "1per" else said[0]


def _named(request: str, setting: Setting) -> str:
    """Puts the sender's name in the place of "мне", "меня" and "мой", where the name can be declined."""

    def name(case: str, otherwise: str) -> str:
        return (not setting.from_organisation and person(setting.author, case)) or otherwise

    request = re.sub(
        r"\b(у|для|от|без|до|вместо|после) меня\b", lambda me: f"{me[1]} {name('gent', 'отправителя')}", request
    )
    if author := name("nomn", ""):
        request = re.sub(r"\bя ((?:\w+ ){0,2}?\w+[ую](?:сь)?)\b", lambda said: _of_another(said, author), request)
    request = re.sub(r"\bобо мне\b", lambda _: f"о {name('loct', 'отправителе')}", request)
    request = re.sub(r"\bко мне\b", lambda _: f"к {name('datv', 'отправителю')}", request)
    request = re.sub(r"\bсо мной\b", lambda _: f"с {name('ablt', 'отправителем')}", request)
    request = re.sub(r"\bменя\b", lambda _: name("accs", "отправителя"), request)
    request = re.sub(r"\b(\w+(?:ть|ти|ться)) (?:мне|нам)\b", lambda verb: f"{verb[1]} {name('datv', '')}", request)
    request = re.sub(r"\bмне\b", lambda _: name("datv", "отправителю"), request)
    owner = name("gent", "отправителя")
    # "Куртку мою из химчистки" has its noun in front.
    return _MINE.sub(
        lambda mine: f"{owner} {mine[1]}" if is_a(mine[1].split()[0], "PREP", "CONJ") else f"{mine[1]} {owner}", request
    )
