"""The few words that a wording in Ukrainian may add to the mail's own."""

VERBS = {
    "pay": "Сплатити",
    "renew": "Продовжити",
    "return": "Повернути",
    "collect": "Забрати",
    "sign": "Підписати",
    "reply": "Відповісти",
    "confirm": "Підтвердити",
    "submit": "Надіслати",
    "review": "Розглянути",
    "approve": "Схвалити чи відхилити",
    "fix": "Виправити",
    "book": "Записатися",
}
WITH_A_THING = "{}: {}"
WITH_A_STATE = "{}: {}"
OPEN = "Відкрити {}"
WORDLESS = "Див. лист"
MORE = "у листі ще {}"

JOURNEY = "{what} {start} — {end}"
FLIGHT = "Рейс"
TRAIN = "Потяг"
BUS = "Автобус"
STAY = "Проживання: {name}"
TABLE = "Столик: {name}"
CAR = "Забрати автомобіль: {name}"
INVOICE = "Сплатити: рахунок"

BEFORE_A_DAY = "до, по, на, в, у, з, від, не пізніше"
BEFORE_A_VERB = "і, щоб, але, будь ласка"
NEGATIONS = "не, ні, ніколи, без, крім"
