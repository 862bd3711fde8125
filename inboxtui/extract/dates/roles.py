"""What a date is for, judged by the words, the label or the column heading that lead up to it."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto

from inboxtui.extract.dates.layout import column_heading, is_labelled, line_around
from inboxtui.extract.dates.patterns import Pattern
from inboxtui.extract.dates.written import DateOrder, WrittenDate, find_dates


class Role(Enum):
    DEADLINE = auto()
    START = auto()
    END = auto()
    RECORD = auto()
    """When something was issued, sent or paid, a billing period, or a date that another has replaced."""
    PLAIN = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    written: WrittenDate
    role: Role
    labelled: bool


_REACH = 90
_FILLER = r"""(?:[\s:*|=.,/&«-]|–|—|\([^()\n]{0,24}\)|\d\d?(?:[:.]\d\d)?\ ?[ap]m\b|\d\d?:\d\d
    |\b(?:on|is|was|are|of|the|at|for|from|and|date|dates|time|now|set|will|be|с|и|время|это|am|ist|der|dem|den|zum|vom
       |el|es|del|le|est|du|au)\b)*+"""


def _leading(cues: str) -> Pattern:
    return Pattern(rf"\b(?:{cues})(?!\w){_FILLER}\Z")


_CUES = (
    (
        Role.RECORD,
        _leading(r"""
            (?:invoice|statement|bill|billing|issue|order|purchase|transaction|notice|notification|document|posting
              |closing|read|reading|creation|report|last\ payment|today['’]s)\ date
          | date\ (?:of\ )?(?:issued?|invoice|birth|purchase|order|sent|notice)
          | dated|as\ of|since|born|(?:period|cycle|month|quarter|year)(?:\ (?:ending|ended|covered))?|covering|covers
          | (?:invoice|statement|bill|letter|e?mail|message|order|receipt|minutes)(?:\ \#?[\w-]*\d[\w-]*)?\ (?:of|from)
          | instead\ of|rather\ than|not|(?:originally|previously)(?:\ \w+)?
          | (?:original|previous|old|back-?up|alternat\w+|contingency|rain)(?:\ \w+){0,2}\ (?:date|window|time|start
          |end)
          | (?:moved?|moving|resched\w+|postponed?|changed?|extended|pushed|shifted)[^.\n]{0,50}\ from
          | от|вместо|период[ае]?|по\ состоянию\ на|перен[ео]с\w+[^.\n]{0,50}\ со?
          | дата\ (?:счёта|счета|выставления|формирования|заказа|покупки|выдачи|рождения|операции|отправки|документа)
          | (?:rechnungs|bestell|ausstellungs|geburts)datum|\w*zeitraum|stand|gesendet|ausgestellt|statt
          | (?:rechnung|schreiben|bestellung|nachricht)(?:\ \S+){0,2}\ vom
          | fecha\ de\ (?:emisión|factura|compra|pedido|nacimiento)|emitid[ao]|enviad[ao]|per[ií]odo(?:\ de\ \w+)?
          | en\ lugar\ del?|(?:factura|pedido|carta)(?:\ \S+)?\ del
          | date\ d(?:e\ |['’])(?:émission|factur\w+|commande|achat|naissance)|émise?|envoyée?|période(?:\ de\ \w+)?
          | au\ lieu|(?:facture|commande|courrier)(?:\ \S+){0,2}\ du
        """),
    ),
    (
        Role.DEADLINE,
        _leading(r"""
            due(?:\ back)?|by|before|until|till|through|later\ than|deadline(?:\ (?:for|to)(?:\ \w+){1,4})?|cut-?off
          | expir\w+|renew\w*|valid\ (?:to|thru)|last\ day(?:\ (?:for|to)(?:\ \w+){1,4})?|closes?|payable|lapses
          | be\ (?:returned|sent\ back|suspended|cancell?ed|deleted|deactivated)(?:\ to\ (?:the\ )?sender)?
          | до|к|по|не\ позднее|не\ позже|(?:срок|дедлайн)(?:\ \w+){0,3}|истека\w+|истечёт|заканчива\w+
          |последний\ день(?:\ \w+){0,2}
          | дата\ (?:оплаты|платежа|окончания\ (?:срока|действия)|списания|продления)
          | bis|spätestens|fällig\w*|\w*frist|zahlungsziel|\w+schluss|läuft|vor
          | antes\ del?|hasta|tardar|venc\w+|caduca\w*|(?:límite|plazo)(?:\ \w+){0,3}
          | avant|jusqu['’]au|d['’]ici|plus\ tard|échéance|limite(?:\ \w+){0,3}|délai
        """),
    ),
    (
        Role.END,
        _leading(r"""end(?:s|ing)?|finish\w*|completion|check-?out|to(?=\ ?:)|окончани[ея](?:\ \w+)?|конец|ende|fin"""),
    ),
    (
        Role.START,
        _leading(r"""
            start\w*|begin\w*|commenc\w+|when|date(?:s|time)?|window|scheduled|check-?in|depart\w+|appointment
              |from(?=\ ?:)
          | начал[оа](?:\ \w+)?|когда|дата(?:\ \w+)?|состоится|пройд[её]т|заезд|вылет|отправление
          | beginn|wann|datum|termin|inicio|cuándo|fecha|cita|début|quand|rendez-vous
        """),
    ),
)
_DONE_ON = _leading(r"""
    issued|sent|paid|received|generated|created|placed|ordered|purchased|posted|printed|billed|signed|updated|submitted
  | delivered|shipped|prepared|processed|borrowed|checked\ out
  | (?:выставлен|сформирован|отправлен|оплачен|получен|оформлен|выдан)[аоы]?
""")
_WROTE = Pattern(
    r"[^\n]{0,100}\b(?:wrote|писал\(?а?\)?|пишет|написал\(?а?\)?|schrieb[^\n]{0,60}|escribió|a\ écrit)\ ?:"
)
_REPLACED = Pattern(r"""
    [^.\n\d]{0,30} \b(?:(?:moved|rescheduled|postponed|pushed(?:\ back)?|changed|extended)\ (?:to|until|for)
      |перен[ео]с\w+\ на)\b
""")
_OR = Pattern(r",?\s(?:or|или|либо|oder|o|ou)\s")
_HEADER_LINE = Pattern(r"(?:\A|\n)[>*\ ]*(?:from|от(?:\ кого)?|von|de)\**\ ?:[^\n]*@")
_DATE_HEADER = Pattern(r"[>*\ ]*(?:date|дата|datum|fecha)\**\ ?:[*\s]*")
_DEADLINE_AFTER = Pattern(r"""
    [\ ,]*(?:\(?(?:is\ the\ )?(?:deadline|due\ date|last\ day)|at\ the\ latest|fällig|включительно|истека|заканчива)
""")


def find_mentions(text: str, body_start: int, sent: datetime, date_order: DateOrder | None) -> list[Mention]:
    """`text` is the subject and then, from `body_start`, the body."""
    mentions: list[Mention] = []
    floor = 0
    for found in find_dates(text, sent, date_order):
        in_body = found.start >= body_start
        role = _role(text, found, max(floor, body_start) if in_body else floor, sent.date())
        if mentions and role is Role.PLAIN and _OR.whole(text[floor : min(found.start, floor + 16)]):
            role = mentions[-1].role
        mentions.append(Mention(found, role, in_body and is_labelled(text, found.start, found.end)))
        floor = found.end
    return mentions


def _role(text: str, found: WrittenDate, floor: int, sent: date) -> Role:
    """`floor` is where the date before this one ends: its cues are its own."""
    line_start, _ = line_around(text, found.start)
    if (
        _WROTE.at(text, found.end)
        or _REPLACED.at(text, found.end)
        or _in_forwarded_header(text, line_start, found.start)
    ):
        return Role.RECORD
    lead = column_heading(text, found.start) or text[max(floor, found.start - _REACH) : found.start]
    # "Sent on" a day well ahead is no record: "have it sent on 15 January".
    if _DONE_ON.within(lead) and any((day - sent).days <= 3 for day in found.days or found.choices):
        return Role.RECORD
    role = next((role for role, cue in _CUES if cue.within(lead)), Role.PLAIN)
    return Role.DEADLINE if role is not Role.RECORD and _DEADLINE_AFTER.at(text, found.end) else role


def _in_forwarded_header(text: str, line_start: int, position: int) -> bool:
    is_header = _DATE_HEADER.whole(text[line_start:position])
    return bool(is_header and _HEADER_LINE.within(text[max(0, line_start - 300) : line_start]))
