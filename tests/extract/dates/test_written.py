from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from babel.dates import format_datetime

from inboxtui.extract.dates import MailDates, find_dates, relative_deadline

SENT = datetime(2026, 12, 20, 9, tzinfo=UTC)


def days(text, sent=SENT, order=None):
    return [str(day) for found in find_dates(text, sent, order) for day in found.days]


JANUARY_15 = """
    Pay by January 15. | Pay by Jan. 15th, 2027. | by Friday, 15 January 2027 | on the 15th of January | JAN 15
    by 15 jan
    due 1/15/2027 | due 1/15/27 | due 1/15 | due 15/01 | due 01-15-2027 | 2027-01-15 | 2027/01/15 | 15-Jan-2027
    15JAN27 | 2027-Jan-15
    15/Jan/2027 | Jan-15-2027 | January the 15th | Jan 15 '27 | Fri Jan 15 10:00:00 UTC 2027 | Fri 1/15
    15.01.2027 | 15th January, 2027 | January 15,2027 | (January 15) | 15 Jan, 2027 | the 15th day of January, 2027
    Оплатите до 15 января. | до 15 января 2027 года
    до 15.01.2027г. | до 15.01.27 | к 15-му января | до 15 янв.
    до 15.01 | до 15-го января
    до «15» января 2027 г. | Срок оплаты: 15.01 | не позднее 15/01/2027 | в пятницу, 15 января
    Bitte zahlen Sie bis zum 15. Januar. | Bitte bis 15.1. zahlen | Die Frist ist der 15. 1. 2027 | am 15.Januar 2027
    Pague antes del 15 de enero. | el viernes 15 de enero de 2027 | hasta el 15 de enero del 2027 | el 15 ene. 2027
    by Jan. 15 | Январь 15, 2027 | janvier 15, 2027 | 15 / 01 / 2027 | 2027. 01. 15 | 15-janv.-2027 | Update: 15.01.2027
    the fifteenth of January | by January fifteenth. | до пятнадцатого января 2027 года | Jan 15 - 20 people wait
    15 / Jan / 2027 | 15 - January - 2027 | January, 15 2027 | Jan-15-27 | Jan 15, ’27 | 15. Jän. 2027 | 15-01-27
    Date15.01.2027 | Due15 January 2027 | 15.01.2027Room 4 | 2027-01-15Room 4 | _15 January 2027_ | Date-15/01/2027
    15.01.202714:30 | 2027-01-1514:30 | 14:30-15.01.2027 | 15.01.2027/14:30 | Wir sehen uns Fr. oder So. 15.01.
    auf DE89 3704 0044 0532 0130 00 bis 15. Januar | auf DE02 1203 0000 0000 2020 11 bis 15. Januar
    2027Jan15 | by 15thJan | by 15th.January | by 20270115 | el quince de enero de 2027 | avant le quinze janvier
    Merci de payer avant le 15 janvier. | le vendredi 15 janv. 2027 | avant le 15/01/2027
"""
NOT_DATES = """
    Update to version 1.2.21 | v2.10.26 is out | Python 3.11.7 | release 2026.1.5 | We run 10.1.12 now | iOS 17.4
    Amount due 12.05 | $12.05 | €10.11 | Total 1,204.10 | К оплате до 12.05 руб. | скидка до 10.05% | 1.000.000
    Call 555-12-2027-44 | +7 916 123-10-11 | тел. 12-05-26 | 01.42.10.11.26 | (555) 010-1112 | sort code 20-11-26
    Order 112-2027-01-15 | order #12/11 | INV-2027-01-15 | заказ № 12/11/26 | part 10-11-2027-A4
    Box 2 - March 2027 | No. 3, March 2027 | In March, 15 people came | report2027-01-15.pdf | AB2027-01-15
    Wir beginnen um 10.05. | order 20270115 | by 20991115 | the two of March | en enero tres, por favor
    ISBN 978-3-16-148410-0
    Add 1/2 cup | by 1/2 inch | 3/4 of the class | open 24/7 | on 24/7 call | We won 3-1 | rated 4/5 | score 10/12
    10.1.1.26 | 192.168.1.10 | 10.10.10.0/24 | 1.2.2026.4 | https://example.org/2027/01/15/post | example.org/a/1/2/2027
    You may 5 times retry | Option 2 may be better | The top 10 may change | by 5 may be late | they march 3 miles
    In March 2027 | We met in May. 12 people came | 2 ago | February 30 | 31.04.2027 | 2027-13-01 | June 10% off
    It runs on Gen 3. | Problem Set 2 | a 3 Set match | the 5th gen model | 2 mag wheels
    the first May meeting | the June second round | You may first ask | a tenth of march time
    Your card expires 03/27 | see section 3.4.26 | Page 01/02 | Работаем с 9.00 до 12.05 | Windows 10/11 | 50/50
"""


def cases(table):
    return [case.strip() for line in table.strip().splitlines() for case in line.split(" | ")]


@pytest.mark.parametrize("text", cases(JANUARY_15))
def test_usual_spellings_are_read(text):
    assert days(text) == ["2027-01-15"]


@pytest.mark.parametrize("text", cases(NOT_DATES))
def test_other_numbers_are_not_dates(text):
    assert find_dates(text, SENT) == []


@pytest.mark.parametrize(
    "text",
    [
        "by May 3",
        "on may 3",
        "by 3 may.",
        "3rd of may",
        "le 3 mai",
        "el 3 de mayo",
        "Su cita con el dentista: 3 may",
        "3 мая",
    ],
)
def test_may_is_a_month_beside_a_day(text):
    assert days(text) == ["2027-05-03"]


def test_a_date_survives_a_wrapped_line_and_a_no_break_space():
    assert days("Pay by January\n15, or by 16\xa0January.") == ["2027-01-15", "2027-01-16"]


@pytest.mark.parametrize("text", ["15 | Jan | 2027", "15\n\nJan\n\n2027", "January\n\n15\n\n2027"])
def test_a_date_may_be_spread_over_cells(text):
    assert days(text) == ["2027-01-15"]


@pytest.mark.parametrize("text", ["2 | March 2027", "Total 12\n\nJanuary 2027", "March | 15"])
def test_a_number_in_the_cell_beside_a_month_is_no_day(text):
    assert days(text) == []


@pytest.mark.parametrize(
    "locale", ["en_US", "en_GB", "en_AU", "de_DE", "de_AT", "fr_FR", "fr_CA", "es_ES", "es_CL", "ru"]
)
@pytest.mark.parametrize("width", ["short", "medium", "long", "full"])
def test_what_icu_prints_is_read(locale, width):
    moments = [datetime(2027, month, 17, 14, 30) for month in range(1, 13)]
    printed = [format_datetime(moment, width, locale=locale) for moment in moments]
    assert [days(text) for text in printed] == [[str(moment.date())] for moment in moments]


def test_english_leaves_an_ambiguous_date_open():
    (found,) = find_dates("Please pay by 03/04/2027.", SENT)
    assert (found.day, found.choices) == (None, (date(2027, 4, 3), date(2027, 3, 4)))


def test_a_monthly_series_is_not_taken_for_a_night():
    assert days("We meet on 06/05/2027 at 10:00 and 07/05/2027 at 10:00.") == []


@pytest.mark.parametrize(
    ("text", "order", "expected"),
    [
        ("Please pay by 03/04.", "dmy", "2027-04-03"),
        ("Please pay by 03/04.", "mdy", "2027-03-04"),
        ("Оплатите до 03/04.", "mdy", "2027-04-03"),
        ("Merci de payer avant le 03/04.", None, "2027-04-03"),
        ("Please pay by 03/04/2027. Issued 12/18/2026.", "dmy", "2027-03-04"),
        ("Please pay by 03/04/2027. Issued 18/12/2026.", None, "2027-04-03"),
        ("Please pay by 03/04, that is by March 4.", None, "2027-03-04"),
        ("Please pay by 03/04/2027 (DD/MM/YYYY).", None, "2027-04-03"),
        ("Please pay by Thursday 03/04/2027.", None, "2027-03-04"),
        ("Start: 03/04/2027 22:00, end: 04/04/2027 05:00", None, "2027-04-03"),
        ("Start: 10:00pm 03/04/2027, end: 5:00am 03/05/2027", None, "2027-03-04"),
        ("It starts 03/04/2027 3:00 AM EST.", None, "2027-03-04"),
        ("Please pay by 03/03.", None, "2027-03-03"),
    ],
)
def test_what_settles_the_order(text, order, expected):
    assert days(text, order=order)[0] == expected


@pytest.mark.parametrize(
    ("sent", "text", "expected"),
    [
        (datetime(2026, 12, 28), "January 3", "2027-01-03"),
        (datetime(2027, 1, 4), "December 28", "2026-12-28"),
        (datetime(2027, 1, 10), "September 1", "2027-09-01"),
        (datetime(2027, 12, 1), "February 29", "2028-02-29"),
    ],
)
def test_a_missing_year_is_the_nearest_that_fits(sent, text, expected):
    (found,) = find_dates(text, sent)
    assert (str(found.day), found.year_guessed) == (expected, True)


@pytest.mark.parametrize(
    "text",
    cases("""
        March 3-5 | March 3rd to 5th, 2027 | 3–5 March | from 3 March to 5 March 2027 | between March 3 and 5
        с 3 по 5 марта | с 03.03 по 05.03 | даты 03.03.2027-05.03.2027 | vom 3. bis 5. März
        Wir sind vom 3.-5.3.2027 da | Ihr Aufenthalt ist 03.03. – 05.03.2027 | Wed, 3 – Fri, 5 Mar 2027
        del 3 al 5 de marzo | du 3 au 5 mars | 2027-03-03/2027-03-05 | Wed 3 March - Fri 5 March
    """),
)
def test_a_range_is_one_date_with_a_last_day(text):
    (found,) = find_dates(text, SENT)
    assert (found.day, found.last_day) == (date(2027, 3, 3), date(2027, 3, 5))


def test_a_range_crosses_new_year():
    assert days("December 28 - January 2, 2031") == ["2030-12-28", "2031-01-02"]


@pytest.mark.parametrize("text", ["3 and 10 March", "It has moved from March 3 to March 10", "- March 3\n- March 10"])
def test_two_dates_are_not_a_range(text):
    assert [found.days for found in find_dates(text, SENT)] == [(date(2027, 3, 3),), (date(2027, 3, 10),)]


@pytest.mark.parametrize(
    ("text", "starts", "ends"),
    [
        ("March 3 at 3pm", "15:00", None),
        ("3:30 p.m. on Wednesday, March 3", "15:30", None),
        ("March 3, 12 am", "00:00", None),
        ("March 3 at noon", "12:00", None),
        ("March 3, 3-5pm", "15:00", "03 17:00"),
        ("March 3, 11-1 pm", "11:00", "03 13:00"),
        ("March 3 between 9 and 11 am", "09:00", "03 11:00"),
        ("March 3, 10:00-11:00", "10:00", "03 11:00"),
        ("March 3 from 10pm to 2am ET", "22:00-05:00", "04 02:00-05:00"),
        ("March 3 at 10:00 Pacific Time", "10:00-08:00", None),
        ("March 3, 10:00 (Europe/Berlin)", "10:00+01:00", None),
        ("March 3, 10:00 GMT+5:30", "10:00+05:30", None),
        ("March 3, 0900 UTC", "09:00+00:00", None),
        ("Wed, 3 Mar 2027 10:00:00 -0500", "10:00-05:00", None),
        ("2027-03-03T10:00:00.000Z", "10:00+00:00", None),
        ("2027-03-03T10:00-05:00", "10:00-05:00", None),
        ("03-Mar-2027 22:00 - 04-Mar-2027 02:00 CET", "22:00+01:00", "04 02:00+01:00"),
        ("3 March 22:00 UTC to 4 March 02:00 UTC", "22:00+00:00", "04 02:00+00:00"),
        ("22:00 03/03/2027 GMT", "22:00+00:00", None),
        ("March 3 at 10:00 Central Park", "10:00", None),
        ("3 марта в 18.30", "18:30", None),
        ("3 марта в 7 вечера", "19:00", None),
        ("3 марта в 2 часа дня", "14:00", None),
        ("3 марта с 10 до 14 не будет воды", "10:00", "03 14:00"),
        ("3 марта в 10:00 по московскому времени", "10:00+03:00", None),
        ("3 марта 2027 г. в 10:00 (МСК)", "10:00+03:00", None),
        ("am 3. März von 9 bis 12 Uhr", "09:00", "03 12:00"),
        ("um 9.30 Uhr am 3. März", "09:30", None),
        ("el 3 de marzo a las 5 de la tarde", "17:00", None),
        ("le 3 mars de 9h à 12h30", "09:00", "03 12:30"),
        ("March 3, 10:00 Europe/London", "10:00+00:00", None),
        ("March 3 at 3:30", "15:30", None),
        ("March 3 at 3", "15:00", None),
        ("March 3 at 03:30", "03:30", None),
        ("We meet on March 3 at 6:15", "18:15", None),
        ("Dinner is on March 3 at 7:30", "19:30", None),
        ("March 3 at 9:30 in the evening", "21:30", None),
        ("Good evening, the class on March 3 at 9:30", "09:30", None),
        ("March 3 at 9:30, and there will be dinner", "09:30", None),
        ("Your flight leaves on March 3 at 5:40", "05:40", None),
        ("March 3, 2:00 UTC", "02:00+00:00", None),
        ("March 3, 2:30-4", "14:30", "03 16:00"),
        ("March 3, 6:30-8:30", "18:30", "03 20:30"),
        ("March 3, 5:00-23:00", "05:00", "03 23:00"),
        ("March 3, 2pm to 4:30", "14:00", "03 16:30"),
        ("March 3, noon-2", "12:00", "03 14:00"),
        ("March 3, 10pm-2", "22:00", "04 02:00"),
        ("March 3, 9-5pm", "09:00", "03 17:00"),
        ("March 3, 1pm - 3 people", "13:00", None),
        ("March 3 at five o'clock", "17:00", None),
        ("March 3 at half past ten", "10:30", None),
        ("March 3 at quarter to one", "12:45", None),
        ("March 3 at seven thirty pm", "19:30", None),
        ("March 3 from two to four pm", "14:00", "03 16:00"),
        ("March 3, due tonight", None, None),
        ("Pay on March 3 at once.", None, None),
        ("3 марта в шесть вечера", "18:00", None),
        ("3 марта в половине пятого", "16:30", None),
        ("3 марта в 11 часов 15 минут", "11:15", None),
        ("am 3. März um 14 Uhr 05. Bis dann", "14:05", None),
        ("am 3. März um halb elf", "10:30", None),
        ("am 3. März um 12 Uhr am Bahnhof", "12:00", None),
        ("Wir lesen am 3. März ab 6 Uhr die Zähler ab", "06:00", None),
        ("le 3 mars à 14 heures 30", "14:30", None),
        ("le 3 mars à dix heures et demie", "10:30", None),
        ("el 3 de marzo a las cinco y media", "17:30", None),
        ("le 3 mars à midi et demi", "12:30", None),
        ("le 3 mars à midi moins le quart", "11:45", None),
        ("le 3 mars à minuit et quart", "00:15", None),
        ("le 3 mars à dix heures vingt", "10:20", None),
        ("il 3 marzo a mezzogiorno e mezzo", "12:30", None),
        ("March 3 at half past noon", "12:30", None),
        ("March 3 at half six", "18:30", None),
        ("March 3 at twenty to five", "16:40", None),
        ("March 3 at 630pm", "18:30", None),
        ("March 3 at 1430", "14:30", None),
        ("March 3 at 0615 in the yard", "06:15", None),
        ("at 1430 on March 3", "14:30", None),
        ("March 3 at 1430 hours.", "14:30", None),
        ("March 3 at 1430-1600 CET", "14:30+01:00", "03 16:00+01:00"),
        ("March 3 at 1430 Main Street", None, None),
        ("March 3 at 1430 EUR", None, None),
        ("March 3 at 1430.50", None, None),
        ("Invoice 0915, March 3", None, None),
        ("am 3. März um 1430 Uhr", "14:30", None),
        ("am 3. März um 10 Uhr 30 Raum 4", "10:30", None),
        ("am 3. März um 10 Uhr 20 Zimmer B12", "10:20", None),
        ("am 3. März um 10 Uhr 45 Treffpunkt Bahnhof", "10:45", None),
        ("am 3. März um 10 Uhr 30 Personen", "10:00", None),
        ("am 3. März um 10 Uhr 20 Kisten abholen", "10:00", None),
        ("March 3, 6.30-8.30", "18:30", "03 20:30"),
        ("3 March, 18.30 - 20.00", "18:30", "03 20:00"),
        ("3 марта в полседьмого вечера", "18:30", None),
        ("3 марта в 18-30 состоится собрание", "18:30", None),
        ("3 марта в 10-15", "10:15", None),
        ("3 марта, начало в 9-00", "09:00", None),
        ("3 марта с 10-00 до 14-15", "10:00", "03 14:15"),
        ("3 марта с 10-15 часов", "10:00", "03 15:00"),
        ("Збори відбудуться 3 березня о 18-30", "18:30", None),
        ("3 марта в 10-15 минутах от метро", None, None),
        ("3 марта, 12-30-45", None, None),
        ("March 3, 6.30-8.30 EUR", None, None),
        ("March 3, 2 hours early", None, None),
        ("3 марта, 2 дня спустя", None, None),
        ("March 3, 10.30 each", None, None),
        ("March 3, 6:30-8p", "18:30", "03 20:00"),
        ("March 3, 9a-12p", "09:00", "03 12:00"),
        ("March 3, 50p", None, None),
        ("March 3 @ 4.", "16:00", None),
        ("March 3 from 8 till late", "20:00", None),
        ("Dinner is on March 3 at ten to eight", "19:50", None),
        ("March 3 from ten to four pm", "10:00", "03 16:00"),
        ("March 3 at ten forty am", "10:40", None),
        ("Book club meets on March 3 at 7:30", "19:30", None),
        ("Come to reception on March 3 at 8:30", "08:30", None),
        ("March 3 at 14：30", "14:30", None),
        ("March 3 at 3pm cet", "15:00+01:00", None),
        ("March 3 at 3pm New York time", "15:00-05:00", None),
        ("3 марта без десяти три", "14:50", None),
        ("3 марта в час дня", "13:00", None),
        ("3 марта в 18 ч. 30 мин.", "18:30", None),
        ("3 марта в девятнадцать часов", "19:00", None),
        ("3 марта в семь сорок вечера", "19:40", None),
        ("am 3. März um 14Uhr15", "14:15", None),
        ("am 3. März um 14,30 Uhr", "14:30", None),
        ("am 3. März um 14 Uhr 30 Uhr", "14:30", None),
        ("am 3. März um neunzehn Uhr dreißig", "19:30", None),
        ("el 3 de marzo a las diez y diez", "10:10", None),
        ("el 3 de marzo a las 17'30", "17:30", None),
        ("el 3 de marzo a las 2 del mediodía", "14:00", None),
        ("La cena es el 3 de marzo a las 9", "21:00", None),
        ("le 3 mars à dix-huit heures", "18:00", None),
    ],
)
def test_times_and_zones(text, starts, ends):
    (found,) = find_dates(text, SENT)
    assert found.day == date(2027, 3, 3)
    assert (found.starts and found.starts.isoformat(" ", "minutes")[11:]) == starts
    assert (found.ends and found.ends.isoformat(" ", "minutes")[8:]) == ends


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Choir is on 3 March, 6.30, in the hall.", "18:30"),
        ("See you 6.30 on 3 March.", "18:30"),
        ("Quiz on Wednesday 3 March, 6.30 start.", "18:30"),
        ("Choir on 3 March in the hall. Time: 18.45", "18:45"),
        ("Собрание 3 марта, 18-30, актовый зал.", "18:30"),
        ("Собрание 3 марта в актовом зале, начало 18-30.", "18:30"),
        ("Субботник 3 марта в 20-30 метрах от дома.", None),
        ("The concert is on 3 March and tickets cost 12.50.", None),
        ("Concert on 3 March, 12.50 each.", None),
        ("Concert on 3 March, £12.50.", None),
    ],
)
def test_a_bare_figure_is_an_events_time_only_where_it_can_be_no_sum(text, starts):
    found = MailDates(text, SENT).event_on(date(2027, 3, 3))
    assert (found.starts and f"{found.starts:%H:%M}") == starts


@pytest.mark.parametrize(
    ("sent", "text", "offset"),
    [
        ("2027-06-01T09:00+02:00", "July 3, 10:00 CET", 2),
        ("2027-01-10T09:00+01:00", "July 3, 10:00 MEZ", 2),
        ("2027-06-01T09:00+01:00", "July 3, 10:00 CET", 1),
        ("2027-06-01T09:00-04:00", "July 3, 10am EST", -4),
        ("2027-06-01T09:00-07:00", "July 3, 10am MST", -7),
        ("2027-06-01T09:00+01:00", "July 3, 10:00 GMT", 1),
        ("2027-06-01T09:00+00:00", "July 3, 10:00 GMT", 0),
        ("2027-06-01T09:00+01:00", "July 3, 10:00 UTC", 0),
    ],
)
def test_a_winter_name_means_summer_time_unless_the_senders_clocks_do_not_change(sent, text, offset):
    (found,) = find_dates(text, datetime.fromisoformat(sent))
    assert found.starts.utcoffset() == timedelta(hours=offset)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Your loan is due 01/06/2027.", ["2027-01-06"]),
        ("Your loan is due 06/01/2027.", ["2027-01-06"]),
        ("Your loan is due 01/03/2027.", []),
        ("Your loan is due 02/01/2027.", []),
        ("Your loan is due 02/03/2027.", []),
        ("Your loan is due 02/03/2027 5:00 PM.", ["2027-02-03"]),
        ("Your loan is due 01/03/2027 5:00 PM.", ["2027-01-03"]),
        ("Your loan is due 03/01/2027 5:00 PM.", []),
        ("Please pay £40 by 03/01/2027.", ["2027-01-03"]),
        ("Please pay by 03.04.2027.", ["2027-04-03"]),
        ("Due 01/06/2027 or 07/01/2027.", []),
    ],
)
def test_nearness_and_habits_settle_the_order_only_when_they_agree(text, expected):
    assert days(text) == expected


def test_the_mails_own_day_shows_the_order_and_a_setting_beats_nearness():
    assert days("Issued 03/02/2027, due 05/04/2027.", datetime(2027, 2, 3)) == ["2027-02-03", "2027-04-05"]
    assert days("Due 01/06/2027.", order="dmy") == ["2027-06-01"]


def test_a_language_without_a_folder_still_has_its_months_and_order():
    text = "Wij verzoeken u het bedrag voor 20 februari 2027 over te maken, want de dienst stopt op 03/04/2027."
    assert days(text) == ["2027-02-20", "2027-04-03"]


def test_an_abbreviation_of_several_zones_is_settled_by_the_senders_offset():
    india = timezone(timedelta(hours=5.5))
    assert find_dates("March 3, 10:00 IST", SENT.astimezone(india))[0].starts.tzinfo == india
    assert find_dates("March 3, 10:00 IST", SENT)[0].starts.tzinfo is None


def test_a_date_with_no_year_takes_it_from_the_same_day_written_in_full():
    assert days("Work on 02-NOV-2028. Local: Thursday, 02 NOV 22:00") == ["2028-11-02"] * 2
    assert days("Pay by 15 January. Cover runs until 15 January 2028.") == ["2027-01-15", "2028-01-15"]
    assert days("A member since 15 January 2020. Renew by 15 January.") == ["2020-01-15", "2027-01-15"]


def test_a_deadline_between_long_tables_is_found():
    table = "3 Jan 2027  Item  $4.00\n" * 600
    dates = MailDates(f"{table}Pay by 5 February 2027.\n{table}", SENT)
    start = dates.text.index("Pay by")
    assert [found.day for found in dates.within((start, start + 23))] == [date(2027, 2, 5)]
    assert len(dates.written) == 1201


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Invoice 412 was due on 5 July.", ["2026-07-05"]),
        ("It has been unpaid since July 5. Pay by 4 January.", ["2026-07-05", "2027-01-04"]),
        ("Overdue invoice\n\nDue date: 5 July\nYour plan runs until 1 June.", ["2026-07-05", "2027-06-01"]),
        ("Invoice 412\n\nThe sum, due 5 July, is now overdue.", ["2026-07-05"]),
        ("Overdue\n\nInvoice dated 5 June, due 5 July.", ["2026-06-05", "2026-07-05"]),
        ("Since 5 July is a holiday, come earlier.", ["2027-07-05"]),
        ("Срок оплаты истёк 5 июля.", ["2026-07-05"]),
        ("Mahnung\n\nDie Rechnung ist fällig am 5. Juli.", ["2026-07-05"]),
        ("La factura venció el 5 de julio.", ["2026-07-05"]),
        ("Votre facture est impayée depuis le 5 juillet.", ["2026-07-05"]),
        ("The fee is due on 5 July.", ["2027-07-05"]),
        ("Tax\n\nIt is due on 5 July, and is past due after that.", ["2027-07-05"]),
        ("Overdue\n\nOne part was due on 1 December. The next is due on 1 June.", ["2026-12-01", "2027-06-01"]),
        ("The talk was due on 15 January.", ["2027-01-15"]),
    ],
)
def test_a_day_that_the_mail_looks_back_to_is_not_next_years(text, expected):
    assert days(text) == expected


def test_days_count_from_the_owners_day_only_if_the_mail_is_stamped_in_utc(in_auckland):
    stamped = datetime(2027, 3, 3, 20, tzinfo=UTC)
    assert MailDates("", stamped).sent.date() == date(2027, 3, 4)
    assert relative_deadline("by tomorrow", stamped) == date(2027, 3, 5)
    assert relative_deadline("by tomorrow", stamped.astimezone(timezone(timedelta(hours=1)))) == date(2027, 3, 4)


@pytest.mark.parametrize(
    ("subject", "body", "hours"),
    [
        ("Quiz night", "It is on March 3 at 7:30.", (19, None)),
        ("Parents' evening", "It is on March 3, 7:00-9:00.", (19, 21)),
        ("Elternabend", "Wir treffen uns am 3. März um 7 Uhr.", (19, None)),
        ("Quiz night", "We set up on March 3 at 7:30 am.", (7, None)),
        ("Dinner", "Your train is on March 3 at 7:30.", (7, None)),
        ("Concert", "It is on March 3, 9:00-17:00.", (9, 17)),
        ("Check-up", "It is on March 3 at 7:30.", (7, None)),
    ],
)
def test_the_subject_tells_the_half_of_the_day_where_the_sentence_does_not(subject, body, hours):
    found = MailDates(body, SENT, subject=subject).event_on(date(2027, 3, 3))
    assert (found.starts.hour, found.ends and found.ends.hour) == hours


def test_an_event_in_utc_falls_on_the_owners_day(in_auckland):
    found = MailDates("The webinar is on March 3, 20:00-21:00 UTC.", SENT).event_on(date(2027, 3, 3))
    assert (found.due, found.starts.hour, found.ends.hour) == (date(2027, 3, 4), 9, 10)
