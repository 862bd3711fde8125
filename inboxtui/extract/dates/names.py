"""The names of months and weekdays in English, Russian, German, Spanish and French."""

from collections.abc import Iterable

_MONTHS = (
    "january jan январь января янв januar jänner enero ene janvier janv",
    "february feb febr февраль февраля фев февр februar febrero février fevrier févr fevr fév",
    "march mar март марта мар märz maerz mär mrz marzo mars",
    "april apr апрель апреля апр abril abr avril avr",
    "may май мая mai mayo",
    "june jun июнь июня июн juni junio juin",
    "july jul июль июля июл juli julio juillet juil",
    "august aug август августа авг agosto ago août aout",
    "september sep sept сентябрь сентября сен сент septiembre setiembre septembre",
    "october oct октябрь октября окт oktober okt octubre octobre",
    "november nov ноябрь ноября ноя нояб noviembre novembre",
    "december dec декабрь декабря дек dezember dez diciembre dic décembre decembre déc",
)
_WEEKDAYS = (
    "monday понедельник понедельника понедельнику montag lunes lundi",
    "tuesday вторник вторника вторнику dienstag martes mardi",
    "wednesday среда среду среды среде mittwoch miércoles miercoles mercredi",
    "thursday четверг четверга четвергу donnerstag jueves jeudi",
    "friday пятница пятницу пятницы пятнице freitag viernes vendredi",
    "saturday суббота субботу субботы субботе samstag sonnabend sábado sabado samedi",
    "sunday воскресенье воскресенья воскресенью sonntag domingo dimanche",
)
_SHORT_WEEKDAYS = (
    "mon пн mo lun",
    "tue tues вт di",
    "wed ср mi mié mer",
    "thu thur thurs чт jue jeu",
    "fri пт fr vie ven",
    "sat сб sa sáb sam",
    "sun вс dom dim",
)


def _numbered(rows: Iterable[str], first: int) -> dict[str, int]:
    return {name: number for number, row in enumerate(rows, first) for name in row.split()}


MONTHS = _numbered(_MONTHS, 1)
WEEKDAYS = _numbered(_WEEKDAYS, 0)
"""Monday is 0."""
ANY_WEEKDAYS = WEEKDAYS | _numbered(_SHORT_WEEKDAYS, 0)
"""With abbreviations, which are weekdays only beside a date or when typed as one."""
EVERYDAY_WORDS = frozenset({"may", "march", "mar", "ago", "sept", "mayo", "сен"})
"""Months that, in lower case, are as likely to be some other word."""


def any_of(names: Iterable[str]) -> str:
    """A pattern for any one of these words."""
    return "(?:" + "|".join(sorted(names, key=len, reverse=True)) + ")"
