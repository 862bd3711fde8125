"""The few words that a wording in Russian may add to the mail's own."""

VERBS = {
    "pay": "Оплатить",
    "renew": "Продлить",
    "return": "Вернуть",
    "collect": "Забрать",
    "sign": "Подписать",
    "reply": "Ответить",
    "confirm": "Подтвердить",
    "submit": "Отправить",
    "review": "Рассмотреть",
    "approve": "Одобрить или отклонить",
    "fix": "Исправить",
    "book": "Записаться",
}
WITH_A_THING = "{}: {}"
WITH_A_STATE = "{}: {}"
OPEN = "Открыть {}"
WORDLESS = "См. письмо"
MORE = "в письме ещё {}"

JOURNEY = "{what} {start} — {end}"
FLIGHT = "Рейс"
TRAIN = "Поезд"
BUS = "Автобус"
STAY = "Проживание: {name}"
TABLE = "Столик: {name}"
CAR = "Забрать автомобиль: {name}"
INVOICE = "Оплатить: счёт"

BEFORE_A_DAY = "до, к, по, на, в, с, от, не позднее, не позже, в срок"
BEFORE_A_VERB = "и, чтобы, что, но, пожалуйста"
NEGATIONS = "не, нет, ни, нельзя, никогда, никому, без, кроме"

DICTIONARY = "ru"
"""The pymorphy3 dictionary that turns a command or a promise into an infinitive."""
KEEPS_ITS_VERB = "не, как, когда, если, что, пока, я"
"""A verb after one of these stays as it was written."""
