import asyncio

import pytest

from inboxtui.config import Rule
from inboxtui.engine.services.rules.jobs import Estimate
from inboxtui.engine.worker.requests.rules import ExplainMail, ForgetAnswers, GetLastRequest, TryRule
from inboxtui.rules.verdicts import Answer
from inboxtui.store.journal import Journal
from inboxtui.store.rule_answers import AnswerCache
from tests.engine.services.rules.written import FILE_IT, rule

A, B, C, D = (f"Is this a {word}?" for word in ("bill", "memo", "poem", "scam"))
FOUR = [rule(word) for word in ("bill", "memo", "poem", "scam")]


@pytest.mark.parametrize(("size", "batches"), [(0, [[A, B, C, D]]), (3, [[A, B, C], [D]])])
async def test_questions_go_in_batches_and_identical_ones_once(desk, size, batches):
    desk.user.deliver("letter")
    await desk.start(FOUR[0], rule("bill", name="twin"), *FOUR[1:], batch_size=size)
    await desk.run()
    assert desk.server.batches == batches


async def test_cached_rules_take_no_place_and_no_batch_follows_a_stop(desk):
    desk.user.deliver("poem")
    await desk.start(FOUR[1])
    await desk.run()
    await desk.start(*FOUR[:2], rule("poem", stop=True), FOUR[3], batch_size=2)
    await desk.run()
    assert desk.server.batches == [[B], [A, C]]


async def test_a_changed_threshold_or_key_asks_nothing_again(desk, monkeypatch):
    monkeypatch.setenv("KEY", "sesame")
    desk.user.deliver("letter")
    await desk.start(rule("bill"))
    assert (await desk.run()).proposed == 0
    await desk.start(rule("bill", threshold=0.1), server={"api_key_env": "KEY", "project": "p", "timeout_seconds": 9})
    assert (await desk.run()).proposed == 1
    assert len(desk.server.requests) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"backend": "systemone"},
        {"server": {"model": "large"}},
        {"server": {"generation": {"top_p": 0.5}}},
        {"system_prompt": "Be strict."},
        {"html": "markdown"},
        {"input_limit": 100},
        {"attachment_names": True},
    ],
)
async def test_whatever_could_change_the_answer_asks_again(desk, change):
    desk.user.deliver("letter")
    for settings in ({}, change):
        await desk.start(rule("bill"), **{"backend": "openai", **settings})
        await desk.run()
    assert len(desk.server.requests) == 2


async def test_the_cache_is_cleared_for_one_mail_or_all(desk):
    for subject in ("one", "two", "three"):
        desk.user.deliver(subject)
    await desk.start(rule("bill"))
    await desk.run()
    assert await desk.ask(ForgetAnswers(desk.reported[0].location)) == 1
    await desk.run()
    assert (len(desk.server.requests), await desk.ask(ForgetAnswers())) == (4, 3)


async def test_no_mail_text_is_stored_unless_reasons_are_kept(desk):
    def stored():
        return b"".join(path.read_bytes() for path in desk.home.data.iterdir() if path.is_file()).lower()

    await desk.start(rule("receipt", FILE_IT), rule("receipt", name="asks"), backend="openai")
    desk.user.deliver("receipt markersubject", "Total: markerbody", sender="Markername <markeraddress@example.org>")
    await desk.sync()
    [proposal] = desk.proposals.waiting()
    explained = await desk.ask(ExplainMail(proposal.message_id))
    [last] = await desk.ask(GetLastRequest())
    assert explained.rulings[0].verdict.answer.reason == "It says markerbody"
    assert all("markerbody" in text for text in (last.original, last.prompt, last.request))
    assert b"marker" not in stored()

    AnswerCache(desk.store).clear()
    await desk.start(rule("receipt"), backend="openai", keep_reasons=True)
    await desk.ask(ExplainMail(proposal.message_id, ask=True))
    assert [entry.reason for entry in AnswerCache(desk.store).all()] == ["It says markerbody"]
    await desk.start(rule("receipt"), backend="openai")
    assert [entry.reason for entry in AnswerCache(desk.store).all()] == [""]


async def test_a_trial_of_an_unsaved_rule_changes_nothing(desk):
    for subject in ("receipt", "letter"):
        desk.user.deliver(subject)
    await desk.start()
    await desk.ask(TryRule(Rule(**rule("receipt", FILE_IT))))
    assert {mail.subject: mail.rulings[0].verdict.matched for mail in desk.reported} == {
        "receipt": True,
        "letter": False,
    }
    assert (Journal(desk.store).entries(), len(desk.user.subjects())) == ([], 2)


async def test_a_trial_guesses_at_every_mail_before_the_backend_is_asked_and_remembers_no_guess(desk, encoders):
    for subject in ("Your receipt for 12.40, thank you for your purchase", "Dinner at ours on Sunday"):
        desk.user.deliver(subject)
    await desk.start()
    await desk.ask(TryRule(Rule(**rule("receipt")), estimates=True))
    assert [mail.estimated for mail in desk.reported] == [True, True, False, False]
    guessed = {mail.subject[:4]: mail.rulings[0].verdict.answer.probability for mail in desk.reported[:2]}
    assert guessed["Your"] > guessed["Dinn"]
    assert sorted(entry.probability for entry in AnswerCache(desk.store).all()) == [0.1, 0.9]


async def test_a_trials_guesses_wait_for_the_model_together_so_that_no_backlog_comes_between_them(desk, monkeypatch):
    everyone = asyncio.Barrier(3)

    async def run(job, *more):
        if not isinstance(job, Estimate):
            return await usual(job, *more)
        await asyncio.wait_for(everyone.wait(), 60)
        return Answer(0.7, "encoder")

    for subject in ("bill", "memo", "poem"):
        desk.user.deliver(subject)
    await desk.start()
    usual = desk.context.models.run
    monkeypatch.setattr(desk.context.models, "run", run)
    await desk.ask(TryRule(Rule(**rule("bill")), estimates=True))
    guessed, judged = ([mail.subject for mail in desk.reported if mail.estimated is each] for each in (True, False))
    assert len(guessed) == 3 and guessed == judged


async def test_details_ask_nothing_until_told_and_then_go_past_a_stop(desk):
    desk.user.deliver("bill")
    await desk.start(rule("bill", stop=True), rule("memo"), rule("poem", sender="nobody"), batch_size=1)
    await desk.run()
    location = desk.reported[0].location
    before, after = [await desk.ask(ExplainMail(location, ask)) for ask in (False, True)]
    assert [ruling.verdict.obstacle for ruling in before.rulings] == ["", "not asked", "another sender"]
    assert [ruling.verdict.answer.probability for ruling in after.rulings[:2]] == [0.9, 0.1]


async def test_the_mail_that_was_asked_about_last_is_asked_afresh_once_its_cache_is_cleared(desk):
    desk.user.deliver("bill")
    await desk.start(rule("bill"))
    await desk.run()
    await desk.ask(ForgetAnswers())
    await desk.run()
    assert len(desk.server.requests) == 2
