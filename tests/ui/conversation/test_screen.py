import asyncio
from dataclasses import replace
from datetime import date

import pytest

from inboxtui.domain import Location, ModelMissing, Problem, Status
from inboxtui.engine.worker.requests.browse import MailRow, OpenedMail, ReadMail
from inboxtui.engine.worker.requests.conversation import AnswerGrew, AskAboutMail, Exchange, Reword
from inboxtui.ui.conversation.screen import talk
from inboxtui.ui.keys.here import Here, MailRef, Subject
from tests.fixtures.queue import task

PLACE = Location("home", "INBOX", "1")


@pytest.fixture
def mail(queue, scripted_worker):
    def arrive(body, *findings):
        message = queue.mail(day=8, subject="[/x] The lease", body=body)
        ids = queue.arrive(*findings, message=message) if findings else []
        row = MailRow(PLACE, message.headers.subject, message.headers.sender, message.headers.date, frozenset(), 1)
        row = replace(row, message_id=queue.one(ids[0]).message_id if ids else None)
        scripted_worker.answers[ReadMail] = OpenedMail(row, message)
        return ids

    return arrive


async def open_conversation(owner):
    await owner.press("c")
    await owner.sees("Dana Whitfield")
    assert "Nothing said here is stored" in owner.screen


async def say(owner, text):
    await owner.type(text)
    await owner.press("enter")


async def test_an_ambiguous_date_is_asked_only_here_and_applied_only_on_a_key(mail, queue, open_app):
    (one,) = mail("Please pay the rent by 05/04/2026.", "Pay the rent by 05/04/2026")
    async with open_app() as owner:
        await owner.sees("Pay the rent")
        assert "Which month" not in owner.screen
        await open_conversation(owner)
        await owner.sees("Which month")
        await owner.press("2")
        await owner.sees("Mon 4 May 2026, in 54 days")
        assert queue.one(one).finding.due is None
        await owner.press("enter")
        await owner.sees("Applied")
        assert queue.one(one).finding.due == date(2026, 5, 4)
        await owner.press("ctrl+z")
        await owner.sees("Undone")
        await owner.sees("Press 1–3")
        assert queue.one(one).finding.due is None
        await owner.press("escape")
        await owner.until(lambda: "Nothing said here" not in owner.screen)


async def test_a_typed_date_may_begin_with_a_choices_number(mail, queue, open_app):
    (one,) = mail("Please pay the rent by March 20.", task("Pay the rent by March 20", "2026-03-20"))
    async with open_app() as owner:
        await open_conversation(owner)
        await owner.sees("Which year")
        await say(owner, "15 april")
        await owner.sees("Wed 15 Apr 2026")
        await owner.press("enter")
        await owner.sees("Applied")
        assert (queue.one(one).finding.text, queue.one(one).finding.due) == ("Pay the rent", date(2026, 4, 15))
        assert "Press 1" not in owner.screen


async def test_a_split_can_be_refused_and_needs_neither_server_nor_model(mail, queue, scripted_worker, open_app):
    mail("", "Sign and return the lease")
    scripted_worker.answers[ReadMail] = Problem("home: the server does not answer.")
    async with open_app() as owner:
        await owner.press("c")
        await owner.sees("Nothing said here is stored")
        await say(owner, "split this in two")
        await owner.sees("+ Return the lease")
        await owner.press("escape")
        await owner.sees("Not applied")
        assert queue.pending() == ["Sign and return the lease"]
        await say(owner, "раздели")
        await owner.press("enter", "tab")
        await say(owner, "not for me")
        await owner.sees("Dismiss “Return the lease”")
        await owner.press("enter")
        await owner.until(lambda: queue.pending() == ["Sign the lease"])
        assert not any(isinstance(request, AskAboutMail | Reword) for request in scripted_worker.asked)


async def test_a_change_is_refused_if_the_candidate_changed_under_it(mail, queue, open_app):
    (one,) = mail("Sign the lease.", "Sign the lease")
    async with open_app() as owner:
        await open_conversation(owner)
        await say(owner, "due tomorrow")
        queue.review.dismiss([one])
        await owner.press("enter")
        await owner.sees("changed meanwhile")
        assert (queue.one(one).status, queue.one(one).finding.due) == (Status.DISMISSED, None)


async def test_an_answer_streams_as_inert_markdown_and_afresh_forgets_it(mail, scripted_worker, open_app, monkeypatch):
    mail("Sign the lease.", "Sign the lease")
    go_on = asyncio.Event()

    async def answer(request, on_event):
        on_event(AnswerGrew("Bring **a pen**"))
        await go_on.wait()
        on_event(AnswerGrew(" [/x] \x1b[31m&#x202e; [here](https://example.org/a) <https://example.org/b>"))
        return False

    scripted_worker.answers[AskAboutMail] = answer
    async with open_app((120, 30)) as owner:
        await open_conversation(owner)
        await say(owner, "what do I bring?")
        await owner.sees("Bring a pen")
        go_on.set()
        await owner.sees("[/x] &#x202e; [here](https://example.org/a) <https://example.org/b>")
        styles = [segment.style for strip in owner.app.screen._compositor.render_strips() for segment in strip]
        assert not any(style and (style.link or "@click" in style.meta) for style in styles)
        await owner.until(lambda: not owner.app.screen._is_asking)
        await say(owner, "why?")
        await owner.until(lambda: scripted_worker.asked[-1].question == "why?" and not owner.app.screen._is_asking)
        assert [type(each) for each in scripted_worker.asked[-1].earlier] == [Exchange]
        await owner.press("ctrl+n")
        await owner.until(lambda: "a pen" not in owner.screen)
        await say(owner, "who?")
        await owner.until(lambda: scripted_worker.asked[-1].question == "who?")
        assert scripted_worker.asked[-1].earlier == ()


async def test_escape_stops_an_answer_and_a_missing_model_is_explained(mail, scripted_worker, open_app):
    mail("Sign the lease.", "Sign the lease")
    never = asyncio.get_running_loop().create_future()
    scripted_worker.answers[AskAboutMail] = lambda *_: never
    async with open_app() as owner:
        await open_conversation(owner)
        await say(owner, "when?")
        await owner.sees("Reading the mail")
        await owner.until(lambda: isinstance(scripted_worker.asked[-1], AskAboutMail))
        await owner.press("escape")
        await owner.until(never.cancelled)
        scripted_worker.answers[AskAboutMail] = ModelMissing("Run `inboxtui model pull`.")
        await say(owner, "when?")
        await owner.sees("model pull")


async def test_a_correction_does_not_wait_for_an_answer(mail, scripted_worker, open_app):
    mail("Sign the lease.", "Sign the lease")
    never = asyncio.get_running_loop().create_future()
    scripted_worker.answers[AskAboutMail] = lambda *_: never
    async with open_app() as owner:
        await open_conversation(owner)
        await say(owner, "when?")
        await owner.until(lambda: isinstance(scripted_worker.asked[-1], AskAboutMail))
        await say(owner, "due tomorrow")
        await owner.sees("Thu 12 Mar 2026")
        await owner.until(never.cancelled)


async def test_keys_that_arrive_in_one_burst_keep_their_meaning(mail, queue, open_app):
    (one,) = mail("Sign the lease.", "Sign the lease")
    async with open_app() as owner:
        await owner.sees("Sign the lease")
        await owner.press("c", *"due tomorrow", "enter", "enter")
        await owner.sees("Applied")
        assert (queue.one(one).status, queue.one(one).finding.due) == (Status.PENDING, date(2026, 3, 12))


async def test_a_models_rewording_is_only_proposed(mail, queue, scripted_worker, open_app):
    mail("Sign the lease.", "Sign the lease for the flat")
    scripted_worker.answers[Reword] = "Sign lease"
    async with open_app() as owner:
        await open_conversation(owner)
        await say(owner, "make it shorter")
        await owner.sees("Sign lease")
        assert queue.pending() == ["Sign the lease for the flat"]
        await owner.press("enter")
        await owner.until(lambda: queue.pending() == ["Sign lease"])


async def test_a_mail_with_no_candidate_can_be_given_one(mail, queue, open_app):
    mail("Lovely weather.")
    async with open_app() as owner:
        talk(Here(owner.app, owner.session, Subject(mails=(MailRef("Weather", location=PLACE),))))
        await owner.sees("has no candidate")
        await say(owner, "add call Dana tomorrow")
        await owner.press("enter")
        await owner.sees("Applied")
        (added,) = queue.review.candidates()
        assert (added.finding.text, added.finding.due, added.source) == ("Call Dana", date(2026, 3, 12), "email:INBOX")


async def test_a_conversation_gets_a_scroll_bar_when_it_outgrows_the_screen(mail, open_app):
    mail("Please pay the rent.", "Pay the rent")
    async with open_app() as owner:
        await open_conversation(owner)
        transcript = owner.app.screen.query_one("Transcript")
        assert not transcript.scrollbar_size_vertical
        transcript.note("A long answer. " * 200)
        await owner.until(lambda: transcript.scrollbar_size_vertical and transcript.scroll_y)
