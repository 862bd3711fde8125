from dataclasses import replace
from datetime import timedelta, timezone

from inboxtui.domain import Headers, Location, Outcome
from inboxtui.mail.headers import parse_headers
from inboxtui.sources.files.saved_pages import from_text
from inboxtui.store.locations import Locations
from inboxtui.store.messages import RETRY_WAITS, Messages
from tests.fixtures.queue import START


def test_one_mail_in_two_places_is_one_message(queue):
    messages, headers = Messages(queue.store), queue.mail().headers
    first = messages.record(headers, Location("home", "INBOX", "1"))
    elsewhere = replace(headers, date=headers.date.astimezone(timezone(timedelta(hours=3))))
    assert messages.record(elsewhere, Location("work", "Archive", "9")).id == first.id
    assert len(Locations(queue.store).of(first.id)) == 2


def test_a_reused_message_id_does_not_hide_another_mail(queue):
    messages, headers = Messages(queue.store), queue.mail().headers
    assert messages.identity(headers) != messages.identity(replace(headers, subject="Another"))


def test_a_mail_with_no_headers_is_known_by_its_text(queue):
    identity = Messages(queue.store).identity
    assert identity(Headers(), "one\r\ntwo") == identity(Headers(), "one\ntwo\n") != identity(Headers(), "three")


def test_new_mail_goes_ahead_of_the_first_sync(queue):
    messages = Messages(queue.store)
    ids = [messages.record(queue.mail(sender=name).headers).id for name in ("Dana", "Omar", "Priya")]
    for message_id, day, first_sync in zip(ids, (1, 2, 0), (True, True, False), strict=True):
        messages.admit(message_id, "home", START + timedelta(days=day), first_sync)
    order = []
    while waiting := messages.next_waiting("home"):
        order.append(waiting.id)
        messages.settle(waiting.id, Outcome.NOTHING)
    assert order == [ids[2], ids[1], ids[0]]


def test_what_a_mail_may_settle_is_read_before_it(queue):
    messages, mails = Messages(queue.store), {}
    for day, (name, sender, thread) in enumerate(
        [
            ("old", "Leo", None),
            ("bill", "Acme", None),
            ("ask", "Dana", "<t>"),
            ("reply", "Omar", "<t>"),
            ("receipt", "Acme", None),
        ]
    ):
        stored = messages.record(queue.mail(day=day, sender=sender, thread=thread).headers)
        messages.admit(stored.id, "home", stored.date, True)
        mails[stored.id] = name
    order = []
    while waiting := messages.next_waiting("home"):
        order.append(mails[waiting.id])
        messages.settle(waiting.id, Outcome.NOTHING)
    assert order == ["bill", "receipt", "ask", "reply", "old"]


def test_printed_mails_of_one_sender_subject_and_day_are_told_apart_by_their_text(queue):
    messages, headers = Messages(queue.store), Headers("Re: Flat", date=START)
    first, second, again = (messages.record(headers, text=text).id for text in ("Sign it", "Call me", "Sign  it\n"))
    assert first == again != second


def test_a_failing_mail_is_retried_a_bounded_number_of_times_and_stays_an_error(queue):
    messages = Messages(queue.store)
    message_id = messages.record(queue.mail().headers).id
    messages.admit(message_id, "home", START, False)
    for _ in range(len(RETRY_WAITS) + 1):
        assert messages.get(message_id).waiting
        messages.fail(messages.get(message_id), "The model crashed.")
    assert (messages.get(message_id).waiting, messages.get(message_id).outcome) == (False, Outcome.ERROR)
    assert messages.failures() == 1


def test_a_time_with_no_zone_is_the_owners_and_the_mail_is_the_same_wherever_it_is_read(queue, in_auckland):
    printed = from_text("From: dana@example.org\nSent: March 11, 2026 9:30 PM\nSubject: Keys\n\nHello").headers
    for headers in (printed, parse_headers(b"Date: 11 Mar 2026 21:30\n\n")):
        assert headers.date.isoformat() == "2026-03-11T21:30:00+13:00"
        in_utc = replace(headers, date=headers.date.replace(tzinfo=START.tzinfo), has_zone=True)
        assert Messages(queue.store).identity(headers) == Messages(queue.store).identity(in_utc)


def test_a_mail_that_is_stamped_in_utc_is_stored_on_the_owners_day(queue, in_auckland):
    stored = Messages(queue.store).record(parse_headers(b"Date: 11 Mar 2026 21:30 +0000\n\n"))
    assert stored.date.isoformat() == "2026-03-12T10:30:00+13:00"
