"""Russian to-dos that are put as statements: a sum to pay, a parcel that is waiting, a paper that is expected."""

import re

from inboxtui.extract.wording.figures import MONEY, NEGATION
from inboxtui.extract.wording.russian.morphology import WORD, is_a, likeliest, parses, uncapitalised
from inboxtui.extract.wording.russian.things import as_object
from inboxtui.extract.wording.setting import Setting

_WHEN = re.compile(
    r"(?i)\b(?:(?:за \S+ (?:дн\w+|день|недел\w+) )?(?:до|не позднее|не позже):? (?:\d[\d.:]*\d|\d"
    r"|(?!настоящ|сих)[а-яё]+)(?: (?:[а-я]+[ая]|числа)\b)?(?: \d{4})?"
    r"|в течение (?:суток|недели|месяца|\S+(?: рабочих)? \w+))|срок\w*(?: оплаты| внесения)?\W+(?P<day>\d[\d.]*"
    r"(?: [а-я]+[ая]\b)?)|(?:—|наступает|истекает) (?P<dash>\d{1,2} [а-я]+[ая]\b)"
)
_OWING = re.compile(
    r"(?i)к [уо]плате|подлежит [уо]плате|срок оплаты|на оплату|жд[её]м оплат|задолженност|\bдолг\b|начислен|вносится"
    r"|просрочен|неоплаченн|оплатить до|внести до|(?:плат[её]ж|взнос|оплата|сч[её]т|сумма|итого|квитанци).*\d"
)
_SETTLED = re.compile(
    r"(?i)\bоплачен|спи[сш]|возврат|верн[её]м|получен|зачислен|автоплат|бонус|к[еэ]шб[еэ]к"
    r"|возмещени|выплат|процент|будет перечислен|поступ[ия]т"
)
_BILL = re.compile(
    r"(?i)\b(?!лицевой)(?<!лицевой )"
    r"(?:(?:[а-яё]+(?:ый|ий|ой|ая) )?(?:сч[её]т|квитанция|задолженность|долг|штраф|налог|взнос|плат[её]ж|пошлина"
    r"|аренда|остаток))\b(?: на оплату)?(?P<number> № ?[\w/-]+)?"
)
_WHAT_FOR = re.compile(
    r"(?i) (?:за|по) (?!\d|\w+щ|срок|ваш|вами|адрес|три |две |неделю)"
    r"(?:[а-яё]+(?:ый|ий|ой|ую|ые|от|ому) )?[а-яё]+(?: [а-яё]+(?:ти|ия|ды)| и [а-яё]+[ьтй])?\b"
)
_WAITING = re.compile(
    r"(?i)^(?P<thing>[^,]{3,60}?) (?:уже )?(?:(?:жд[её]т|ждут|ожида[ею]т)(?: вас"
    r"| получения)?|(?:доставлен|прибыл|поступил)[аоиы]?"
    r"(?= в (?:пункт|постамат|отделени))|(?:собран[аоы]? и )?готов[аоы]? к (?:выдаче"
    r"|получению))(?P<rest> (?:в|на|по|до) .*|$)"
)
_EXPECTING = re.compile(
    r"(?i)\b(?:(?:мы|я|вс[её]|ещ[её]|очень|по-прежнему) )*(?:жду|жд[её]м|ожидаем|(?:хотелось бы|надеемся) получить)\b"
)
_MEETING = re.compile(
    r"(?i)(?:хотелось бы|хотела? бы) (?P<verb>поговорить|встретиться|созвониться|обсудить)(?P<rest> .*)"
)
_MUST_BE = re.compile(r"(?i)^(?P<thing>[^,]{3,60}?) (?:должен|должн[аоы]) быть (?P<done>[а-яё]+)(?P<rest>.*)")
_ACT_NEEDED = re.compile(
    r"(?i)^(?:(?:нужна|требуется) (?:ваша|твоя) (?P<act>подпись)(?P<rest> на .+)"
    r"|(?P<thing>[^,]{3,60}) (?:жд[её]т|ждут|ожида[ею]т) ваше(?:й|го) (?P<awaited>подписи|утверждения|согласования))$"
)
_ACTS = {"подпис": "подписать", "утверж": "утвердить", "соглас": "согласовать"}
_REPLIES = {"ответ": "ответить", "решени": "сообщить решение", "подтверждени": "прислать подтверждение"}
_PLACES = {"пункт": "пункте", "постамат": "постамате", "отделение": "отделении"}


def obligation(sentence: str, setting: Setting) -> str | None:
    if NEGATION.search(re.sub(r"(?i)не поз(?:днее|же)", "", sentence)):
        return _bill(sentence, setting) if setting.amount_asked(sentence) else None
    if (must := _MUST_BE.match(sentence)) and is_a(must["done"], "PRTS"):
        # A second participle would be left hanging.
        if any(is_a(word, "PRTS") for word in WORD.findall(must["rest"])):
            return None
        rest = must["rest"].removeprefix(" вами")
        return f"{likeliest(must['done']).normal_form} {as_object(must['thing'])}{rest}"
    if meeting := _MEETING.search(sentence):
        return f"{meeting['verb']}{re.sub(r'(?i) с (?:вами|тобой)', ' со мной', meeting['rest'])}"
    if (waiting := _WAITING.match(sentence)) and _is_a_thing(waiting["thing"]):
        rest = re.sub(r"^ в (пункт|постамат|отделение)\b", lambda place: f" в {_PLACES[place[1]]}", waiting["rest"])
        return f"забрать {as_object(waiting['thing'])}{re.sub(r' и (?:ждёт|ждет|ожидает) вас', '', rest)}"
    if act := _ACT_NEEDED.match(sentence):
        verb = _ACTS[(act["act"] or act["awaited"])[:6].lower()]
        return f"{verb} {as_object(act['thing'])}" if act["thing"] else f"{verb}{act['rest']}"
    if owed := re.match(r"(?i)с (?:тебя|вас) (\d[\d ]*(?:руб\w*\.?|₽)?(?: (?:за|до) [^,]*)?)(?:,|$)", sentence):
        return f"отдать мне {owed[1]}"
    return (not setting.amount_asked(sentence) and _expected(sentence)) or _bill(sentence, setting)


def _expected(sentence: str) -> str | None:
    """ "Ждём от вас акт" and "Акт ждём до среды" both ask for it to be sent."""
    thing, found = _EXPECTING.subn("", uncapitalised(sentence))
    thing = " ".join(re.sub(r"(?i)\bот (?:вас|тебя)\b|\b(?:ваш|тво)\w* ", "", thing).split())
    if not found or re.search(r"(?i)\b(?:вас|тебя|их|его|е[её]|мы|я)\b| — |^оплат", thing):
        return None
    if reply := re.match(r"(ответ|решени|подтверждени)\w*(.*)", thing):
        return f"{_REPLIES[reply[1]]}{reply[2]}"
    first = next((word for word in WORD.findall(thing) if not is_a(word, "ADJF", "PRTF")), "")
    if "," in thing or not any({"NOUN", "inan", "accs"} in form.tag for form in parses(first)):
        return None
    return f"прислать {'мне ' if 'жду' in sentence.lower() else ''}{thing}"


def _is_a_thing(phrase: str) -> bool:
    said = WORD.findall(phrase)
    return not any(is_a(word, "VERB", "PRTS", "ADJS", "NPRO") for word in said) and any(
        {"NOUN", "inan", "nomn"} in form.tag for word in said for form in parses(word)
    )


def _bill(sentence: str, setting: Setting) -> str | None:
    sums = MONEY.findall(sentence)
    is_owed = _OWING.search(sentence) or setting.amount_asked(sentence)
    if not is_owed or _SETTLED.search(re.sub(r"(?i)не ?оплачен", "", sentence)) or len(sums) > 1:
        return None
    named = _BILL.search(sentence) or _BILL.search(setting.topic)
    bill = as_object(named[0].replace(" на оплату", "").lower()) if named else ""
    purpose = _WHAT_FOR.search(sentence) or (named and _WHAT_FOR.match(named.string, named.end()))
    owed = sums[0] if sums else "" if re.search(r"\d,\d\d", sentence) else setting.amount_owed
    if not sums and (figure := re.search(r"\d[\d ]*,\d\d", sentence)):
        owed = figure[0]
    when = _WHEN.search(sentence)
    day = when and (when["day"] or when["dash"])
    verb = "внести" if re.search("плат[её]ж|взнос|остаток", bill) else "оплатить"
    what_for = purpose[0] if purpose else ""
    amount = f"на {owed}" if owed and re.search("сч[её]т|квитанц", bill) else owed
    if not (owed or when) or (not owed and re.search(r"\d{3}", sentence.replace(when[0] if when else "", ""))):
        # "Оплатить" alone says less than the sentence did.
        return None
    deadline = f"до {day}" if day else when[0].replace(": ", " ").lower() if when else ""
    return (
        f"{verb} {bill} {what_for} {amount} {deadline}"
        if "на " in amount
        else f"{verb} {bill} {amount} {what_for} {deadline}"
    )
