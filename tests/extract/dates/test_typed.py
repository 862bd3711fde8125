from datetime import date, datetime

import pytest

from inboxtui.domain import Problem
from inboxtui.extract.dates import UnclearDate, parse_typed, relative_deadline

WEDNESDAY = date(2026, 12, 23)


def rows(table):
    return [(text, day) for day, texts in table.items() for text in texts.split(" | ")]


@pytest.mark.parametrize(
    ("text", "expected"),
    rows(
        {
            "2026-12-22": "yesterday",
            "2026-12-23": "today | сегодня | 23 | eod",
            "2026-12-24": "tomorrow | Tom | завтра | +1 | 1d | morgen | demain",
            "2026-12-25": "fri | Friday | by friday | this friday | пт | в пятницу | fr | eow | end of week"
            " | in 2 days",
            "2026-12-26": "weekend | sat | 3 days | через 3 дня",
            "2026-12-28": "next week | mon | next mon | на следующей неделе",
            "2026-12-30": "wed | 1w | in a week | через неделю",
            "2026-12-31": "eom | end of month | конец месяца | end of december | end of year",
            "2027-01-01": "next friday | next month | jan | в следующую пятницу",
            "2027-01-15": "15 | 15th | the 15th | 15 jan | jan15 | 15jan | January 15, 2027 | 15.01 | 15.1.27 | 1/15"
            " | 15/1 | 2027-01-15 | 20270115 | 15 января | 15-го | 15 числа | fri 15 jan | 15 jan at 3pm",
            "2027-01-23": "1m | in a month | через месяц",
            "2027-04-03": "3.4 | 03.04.2027",
            "2028-03-01": "march 2028",
            "2026-12-09": "2 weeks ago",
            "2027-05-03": "may 3 | 3 may",
            "2027-11-01": "1 nov | 1.11",
        }
    ),
)
def test_dates_as_people_type_them(text, expected):
    assert str(parse_typed(text, WEDNESDAY)) == expected


def test_an_ambiguous_date_is_asked_about_unless_the_order_is_set():
    with pytest.raises(UnclearDate, match="3 Apr or 4 Mar"):
        parse_typed("3/4", WEDNESDAY)
    assert parse_typed("3/4", WEDNESDAY, "mdy") == date(2027, 3, 4)


@pytest.mark.parametrize(
    "text", ["", "soon", "32", "0", "30 feb", "31.04", "2027-13-01", "s", "fri " * 100, "15 jnuary"]
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(Problem):
        parse_typed(text, WEDNESDAY)


@pytest.mark.parametrize(
    ("wording", "expected"),
    rows(
        {
            "2026-12-23": "Reply today | Send it by EOD | в течение дня"
            " | by COB | by 5pm today | heute | aujourd'hui | Позвонить сегодня",
            "2026-12-24": "Call Kim tomorrow | Bis morgen antworten | Llamar mañana | Reply within 24 hours"
            " | Book today or tomorrow",
            "2026-12-25": "Send the lease by Friday | Прислать до пятницы | Bis Freitag zahlen | Payer avant vendredi"
            " | Pay by the end of the week | Ответить до конца недели | Оплатить до 25 числа",
            "2026-12-28": "Reply within 3 business days | Ответить в течение трёх рабочих дней",
            "2026-12-29": "Send it by next Tuesday | Send it on Tuesday next week",
            "2026-12-31": "Pay by the end of the month | Оплатить до конца месяца | bis Monatsende"
            " | a fin de mes | avant la fin du mois",
            "2026-12-26": "in 3 days | in three days' time | 3 days left | через 3 дня | в течение 3-х дней"
            " | in drei Tagen | en 3 días | dans 3 jours | within 72 hours | within 3 (three) days",
            "2026-12-30": "next Wednesday | nächsten Mittwoch | el próximo miércoles | mercredi prochain"
            " | в следующую среду | within the next 7 days | innerhalb von 7 Tagen | через неделю | binnen einer Woche",
            "2027-01-31": "by the end of January | bis Ende Januar | до конца января | fin du mois prochain",
            "2027-01-05": "Pay the rent by the 5th",
            "2027-01-19": "Call her on the 19th because she asked | позвони ей 19-го | 19-го позвони ей"
            " | Позвонить ей 19го (Мама) | Ruf sie am 19. an | Zahle die Miete bis zum 19. | Bis zum 19. Danke!"
            " | Zahle bis zum 19. des Monats | Llámala el 19, por favor | Paga antes del día 19"
            " | Appelle-la le 19 s'il te plaît | Payer le loyer avant le 19.",
            "2027-01-06": "Pay within two weeks | Payer sous 14 jours",
        }
    ),
)
def test_a_relative_deadline_counts_from_the_mail(wording, expected):
    assert str(relative_deadline(wording, datetime(2026, 12, 23, 9))) == expected


@pytest.mark.parametrize(
    "wording",
    [
        "Send the lease",
        "Pay by Friday, January 15",
        "Review last Friday's notes",
        "Read today's report",
        "Water the plants every Monday",
        "Go to the 5th floor",
        "Забрать учебники 9-го класса",
        "Собрать списки 9-го, 10-го и 11-го классов",
        "Komm bitte am 19. Spieltag",
        "Tell them that I am 19.",
        "Paga el 20 % del total",
        "Paga el 20,50 del total",
        "Su piso, el 4.º A, está al corriente",
        "Visiter le 12 rue Haute",
        "Guten Morgen",
        "It takes 3 days",
        "Measured in days",
        "Bring corn on the cob",
        "Llamar por la mañana",
    ],
)
def test_other_wordings_have_no_relative_deadline(wording):
    assert relative_deadline(wording, datetime(2026, 12, 23, 9)) is None
