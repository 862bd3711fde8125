import json
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inboxtui.domain import Kind, News
from inboxtui.extract.schema_org import schema_findings, schema_updates
from inboxtui.mail.parser import parse_message
from tests.mail.samples import mail


def page(html, text="Thank you for your booking with us.", **headers):
    return parse_message(mail(f"{html}<p>{text}", Content_Type="text/html; charset=utf-8", **headers))


def script(*items):
    written = "".join(json.dumps({"@context": "http://schema.org", **item}) for item in items)
    return f'<script type="application/ld+json">{written}</script>'


def flight(number, start, end, departs, **more):
    airports = {"departureAirport": {"name": f"{start} Airport"}, "arrivalAirport": {"name": end}}
    leg = {"@type": "Flight", "flightNumber": number, "airline": {"iataCode": "EZ"}, "departureTime": departs}
    return {"@type": "FlightReservation", "reservationNumber": "K7Q", "reservationFor": leg | airports, **more}


OUT = flight("8717", "Gatwick", "Lisbon", "2026-04-13T07:10:00+01:00")
BACK = flight("EZ8718", "Lisbon", "Gatwick", "2026-04-20")
INVOICE = {
    "@type": "Invoice",
    "confirmationNumber": 412,
    "provider": {"name": "Larkfield &amp; Co"},
    "totalPaymentDue": {"price": 64.1, "priceCurrency": "USD"},
    "paymentDue": "2026-03-25T08:00:00+00:00",
}


def test_each_leg_that_is_to_come_gives_one_event_however_many_travel():
    flown = flight("1", "Faro", "Gatwick", "2026-01-02")
    message = page(script(BACK, OUT, {**OUT, "underName": "Clara"}, flown).replace("}}", "},}"))
    assert [(each.text, each.due, each.starts) for each in schema_findings(message)] == [
        ("Flight EZ8717 Gatwick to Lisbon", date(2026, 4, 13), datetime.fromisoformat("2026-04-13T07:10:00+01:00")),
        ("Flight EZ8718 Lisbon to Gatwick", date(2026, 4, 20), None),
    ]


def test_a_leg_keeps_its_identity_when_its_flight_changes():
    moved = flight("8721", "Gatwick", "Lisbon", "2026-04-14T09:00:00+01:00")
    first, second, other = (schema_findings(page(script(item)))[0].calendar_uid for item in (OUT, moved, BACK))
    assert first == second != other


def test_a_stay_in_microdata_has_its_first_and_last_day():
    (stay,) = schema_findings(
        page(
            '<div itemscope itemtype="https://schema.org/LodgingReservation" style="display:none">'
            '<div itemprop="reservationFor" itemscope itemtype="https://schema.org/LodgingBusiness">'
            '<b itemprop="name">Casa <i>Azul</i></b><meta itemprop="address" content="Rua Nova 4"></div>'
            '<meta itemprop="checkinTime" content="15:00"><meta itemprop="checkinDate" content="2026-04-13">'
            '<time itemprop="checkoutDate" datetime="2026-04-20">20 April</time></div>'
        )
    )
    assert (stay.kind, stay.text, stay.place) == (Kind.EVENT, "Stay at Casa Azul", "Casa Azul, Rua Nova 4")
    assert (stay.due, stay.starts, stay.ends) == (date(2026, 4, 13), None, datetime(2026, 4, 20, 23, 59))


def test_a_wording_is_in_the_mails_language():
    trip = {
        "departureStation": "Тверь",
        "arrivalStation": "Москва",
        "trainNumber": "751А",
        "departureTime": "2026-04-01",
    }
    html = script({"@graph": [{"@type": "TrainReservation", "reservationFor": trip}]})
    (found,) = schema_findings(page(html, "Спасибо за покупку, ваш билет готов.", Subject="Ваш билет"))
    assert found.text == "Поезд 751А Тверь — Москва"


def test_an_invoice_is_a_task_until_it_is_paid():
    (bill,) = schema_findings(page(script(INVOICE)))
    assert (bill.kind, bill.text, bill.due) == (
        Kind.TASK,
        "Pay invoice 412, $64.10 (Larkfield & Co)",
        date(2026, 3, 25),
    )
    assert not schema_findings(page(script({**INVOICE, "paymentStatus": "PaymentAutomaticallyApplied"})))


@pytest.mark.parametrize(
    ("item", "news", "named"),
    [
        ({**INVOICE, "paymentStatus": "https://schema.org/PaymentComplete"}, News.PAID, "412"),
        ({**OUT, "reservationStatus": "http://schema.org/Cancelled"}, News.CANCELLED, "K7Q"),
        ({**OUT, "reservationStatus": {"@id": "schema:ReservationCancelled"}}, News.CANCELLED, "EZ8717"),
    ],
)
def test_what_is_paid_or_cancelled_is_news_and_no_finding(item, news, named):
    message = page(script(item))
    assert [(each.news, named in each.text) for each in schema_updates(message)] == [(news, True)]
    assert not schema_findings(message)


def test_advertised_events_and_quoted_bookings_give_nothing():
    assert not schema_findings(page(script({"@type": "Event", "name": "Sale", "startDate": "2026-04-01"})))
    assert not schema_findings(page(script(OUT), Subject="Re: Your flight"))


_KEYS = st.sampled_from([*OUT, *OUT["reservationFor"], *INVOICE, "name", "price", "endDate", "location", "address"])
_LEAVES = st.sampled_from([None, 5, True, "", "Invoice", "EventReservation", "2026-05-01", "2026-05-01T10:00Z"])
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner), max_leaves=8)


@given(st.sampled_from([OUT, INVOICE]), st.dictionaries(_KEYS, _VALUES, max_size=4))
def test_data_of_any_shape_gives_only_worded_findings(item, changes):
    assert all(each.text for each in schema_findings(page(script(item | changes))))


def test_a_time_in_utc_falls_on_the_owners_day_and_one_with_an_offset_stays(in_auckland):
    legs = (
        flight("1", "Faro", "Rome", "2026-04-13T20:00:00Z"),
        flight("2", "Rome", "Faro", "2026-04-20T20:00:00+00:00"),
    )
    found = [(each.due, each.starts.hour) for each in schema_findings(page(script(*legs)))]
    assert found == [(date(2026, 4, 14), 8), (date(2026, 4, 20), 20)]
