"""Reservations and invoices that a mail states as schema.org data. No model is needed for these."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from html import unescape
from types import ModuleType

from inboxtui import lang
from inboxtui.domain import Finding, Kind, Message, News, Update
from inboxtui.extract.wording.lines import storable
from inboxtui.lang.detection import language_of
from inboxtui.lang.money import with_currency
from inboxtui.lang.subjects import is_reply
from inboxtui.mail.schema_items import Item, child, read_items, term, text, type_of
from inboxtui.recurrence import as_shown

_CONFIDENCE = 0.98
_NEWS = {"ReservationCancelled": News.CANCELLED, "Cancelled": News.CANCELLED, "OrderCancelled": News.CANCELLED}
_NEWS |= {"EventCancelled": News.CANCELLED, "PaymentComplete": News.PAID, "PaymentPaid": News.PAID}
_STARTS = ("departureTime", "startDate", "startTime", "checkinTime", "checkinDate", "pickupTime")
_ENDS = ("arrivalTime", "endDate", "endTime", "checkoutTime", "checkoutDate", "dropoffTime")
_STOPS = ("Airport", "Station", "BusStop", "BoatTerminal")
_AIRPORT = re.compile(f" {lang.pattern('wording', 'AIRPORT')}$")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def schema_findings(message: Message) -> list[Finding]:
    """Each leg, stay, booking and unpaid invoice that is still to come, the soonest first."""
    # A day's slack, because the mail and the journey may be in different zones.
    earliest = (message.headers.date or datetime.now(UTC)).date() - timedelta(1)
    findings = [
        finding
        for finding, news, _references in _matters(message)
        if news is None and (finding.kind is Kind.TASK or (finding.due and _last_day(finding) >= earliest))
    ]
    return sorted(findings, key=lambda each: (each.due or date.max, each.starts.time() if each.starts else time.max))


def schema_updates(message: Message) -> list[Update]:
    """Each invoice that is paid, and each reservation or order that is cancelled."""
    return [
        Update(news, f"{finding.text} {references}".strip(), _CONFIDENCE)
        for finding, news, references in _matters(message)
        if news
    ]


def _matters(message: Message) -> Iterator[tuple[Finding, News | None, str]]:
    # A reply only quotes the data of the mail that it answers.
    items = [] if is_reply(message.headers.subject) else read_items(message.html)
    if not items:
        return
    words = lang.of(language_of(f"{message.headers.subject}\n{message.own_text[:1_000]}"), "wording")
    seen: set[tuple[Finding, News | None]] = set()
    repeats: Counter[str] = Counter()
    for item in items:
        references = text(item, "reservationNumber", "reservationId", "confirmationNumber", "orderNumber", "accountId")
        for finding, news in _findings(item, references, message, words):
            # Each traveller has a reservation of their own for the same leg.
            if finding.text and (key := (replace(finding, calendar_uid=""), news)) not in seen:
                seen.add(key)
                repeats[uid := finding.calendar_uid] += 1
                yield replace(finding, calendar_uid=uid and f"{uid}/{repeats[uid]}"), news, references


def _findings(item: Item, reference: str, message: Message, words: ModuleType) -> Iterator[tuple[Finding, News | None]]:
    kind = type_of(item)
    news = _NEWS.get(term(item, "reservationStatus") or term(item, "paymentStatus") or term(item, "orderStatus"))
    if kind == "Invoice" and term(item, "paymentStatus") != "PaymentAutomaticallyApplied":
        yield _invoice(item, message, words), news
    elif kind == "Order" and news is News.CANCELLED:
        yield Finding(Kind.FACT, _worded(message.headers.subject), _CONFIDENCE), news
    elif kind.endswith("Reservation"):
        booked = item.get("reservationFor")
        for thing in booked if isinstance(booked, list) else [booked]:
            thing = child({"thing": thing}, "thing")
            wording, place, route = _described(kind, item, thing, words)
            # A later mail about the same leg, with another time or flight, then changes the row that it has.
            uid = f"schema.org/{reference}/{route or wording}" if reference else ""
            wording = _worded(wording or message.headers.subject)
            finding = Finding(Kind.EVENT, wording, _CONFIDENCE, place=_worded(place), calendar_uid=uid)
            # A table is booked for the time in the reservation, and a seat for the time of what it is in.
            dated = thing | item
            yield (
                _scheduled(finding, *(_moment(dated, names, is_event=True) for names in (_STARTS, _ENDS))),
                news or _NEWS.get(term(thing, "eventStatus")),
            )


def _described(kind: str, item: Item, thing: Item, words: ModuleType) -> tuple[str, str, str]:
    """The wording, the place, and for a journey its route."""
    start, end = (_stop(thing, way) for way in ("departure", "arrival"))
    name = text(thing, "name")
    if start and end:
        vehicle = {"Flight": words.FLIGHT, "Train": words.TRAIN, "Bus": words.BUS}.get(kind.removesuffix("Reservation"))
        number = text(thing, "flightNumber", "trainNumber", "trainName", "busNumber", "busName")
        if number.isdecimal():
            number = text(child(thing, "airline", "provider"), "iataCode") + number
        return words.JOURNEY.format(what=f"{vehicle or name} {number}", start=start, end=end), start, f"{start}/{end}"
    if kind == "RentalCarReservation":
        company = text(thing, "rentalCompany") or text(item, "provider", "pickupLocation")
        return company and words.CAR.format(name=company), _address(child(item, "pickupLocation")), ""
    template = {"LodgingReservation": words.STAY, "FoodEstablishmentReservation": words.TABLE}.get(kind)
    if template:
        return name and template.format(name=name), _address(thing), ""
    return name, _address(child(thing, "location") or child(item, "pickupLocation")), ""


def _stop(journey: Item, way: str) -> str:
    stop = child(journey, *(way + sort for sort in _STOPS))
    return _AIRPORT.sub("", text(stop, "name", "iataCode"))


def _address(place: Item) -> str:
    address = child(place, "address")
    lines = (text(place, "name"), text(address, "streetAddress", "name"), text(address, "addressLocality"))
    return ", ".join(dict.fromkeys(filter(None, lines)))


def _invoice(item: Item, message: Message, words: ModuleType) -> Finding:
    sender = message.headers.sender
    party = text(item, "provider", "broker") or (sender.name if sender else "")
    number = text(item, "confirmationNumber", "invoiceNumber", "identifier")
    number = number or text(child(item, "referencesOrder"), "orderNumber")
    wording = ", ".join(filter(None, (f"{words.INVOICE} {number}".strip(), _amount(item))))
    due = _moment(item, ("paymentDueDate", "paymentDue"))
    wording = _worded(f"{wording} ({party})" if party else wording)
    return Finding(Kind.TASK, wording, _CONFIDENCE, due=_day(due) if due else None)


def _amount(invoice: Item) -> str:
    owed = child(invoice, "totalPaymentDue", "minimumPaymentDue")
    price, currency = text(owed, "price", "value", "name"), text(owed, "priceCurrency", "currency")
    if not _NUMBER.fullmatch(price):
        return price
    # JSON drops the last zero of 64.10.
    price += "0" * (price[-2:-1] == ".")
    return with_currency(price, currency)


def _scheduled(finding: Finding, start: date | None, end: date | None) -> Finding:
    if start is None:
        return finding
    starts = start if isinstance(start, datetime) else None
    if isinstance(end, datetime) and starts and bool(end.tzinfo) == bool(starts.tzinfo):
        ends = end if end > starts else None
    elif end and _day(end) > _day(start):
        ends = datetime.combine(_day(end), time(23, 59), starts.tzinfo if starts else None)
    else:
        ends = None
    return replace(finding, due=_day(start), starts=starts, ends=ends)


def _moment(item: Item, names: tuple[str, ...], *, is_event: bool = False) -> date | None:
    """As the traveller's clock shows it there, or the owner's if it is in UTC. `checkinTime` may have no day."""
    for name in names:
        with suppress(ValueError):
            written = text(item, name)
            moment = datetime.fromisoformat(written)
            if not 1970 < moment.year < 3000:
                continue
            if len(written) <= len("YYYY-MM-DD") or moment.time() == time():
                return moment.date()
            return as_shown(moment) if is_event and written.endswith("Z") else moment
    return None


def _day(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def _last_day(finding: Finding) -> date:
    return finding.ends.date() if finding.ends else finding.due or date.max


def _worded(written: str) -> str:
    return storable(" ".join(unescape(written).split()))
