"""The rules in the worker: new mail in the background, and what the owner asks for."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from inboxtui.config import Rule
from inboxtui.domain import ModelMissing, Problem
from inboxtui.engine.services.rules.arrivals import Arrivals, Soundness
from inboxtui.engine.services.rules.decisions import Decider, judged
from inboxtui.engine.services.rules.mail import Mail, find_mail, mails_at
from inboxtui.engine.services.rules.verdict_finder import MailVerdicts, VerdictFinder
from inboxtui.engine.worker.connections import Lane
from inboxtui.engine.worker.jobs import Priority
from inboxtui.engine.worker.requests import rules as requests
from inboxtui.engine.worker.requests.rules import MailJudged, Ruling, RunTally
from inboxtui.engine.worker.requests.status import StoreChanged
from inboxtui.engine.worker.service import Context, Report, Route, Service, route, stream
from inboxtui.rules.verdicts import Answer, Verdict
from inboxtui.sources.base import Query, SourceProblem
from inboxtui.sources.roles import canonical
from inboxtui.store.history import History
from inboxtui.store.rule_answers import AnswerCache, Teaching
from inboxtui.store.rule_decisions import Decision, Decisions, Fate
from inboxtui.store.rule_queue import RuleQueue
from inboxtui.translation import N_, _

_MARKED = {
    True: N_('Marked a mail yes for "{rule}"'),
    False: N_('Marked a mail no for "{rule}"'),
    None: N_('Took a mark off for "{rule}"'),
}
# Up to this many mails go ahead of new mail. A whole mailbox must not hold it up.
_URGENT_MAILS = 20


class Rules(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings = context.settings
        self._on = [rule for rule in settings.rules if rule.enabled]
        self._finder = VerdictFinder(context)
        self._decider = Decider(context, self._finder)
        self._soundness = Soundness(context)
        accounts = settings.accounts if self._on else ()
        self._arrivals = [Arrivals(self, account, self._decider, self._soundness) for account in accounts]
        # Before any watcher runs, so that the first mail to arrive finds its rules on.
        RuleQueue(context.store).start({rule.name: rule.min_age_days for rule in self._on})
        if not settings.rule_defaults.keep_reasons:
            AnswerCache(context.store).drop_reasons()

    def routes(self) -> list[Route]:
        return [
            stream(requests.RunRules, self._run_now),
            stream(requests.TryRule, self._try),
            route(requests.ExplainMail, self._explain),
            route(requests.MarkMail, self._mark),
            route(requests.ForgetAnswers, self._forget),
            route(requests.GetLastRequest, self._last_request),
            route(requests.ListServerModels, _list_models),
        ]

    def problems(self) -> list[str]:
        about_mail = (problem for arrivals in self._arrivals for problem in arrivals.problems())
        return [*self._soundness.problems(), *super().problems(), *about_mail]

    async def settle(self) -> None:
        self._soundness.doubt()
        await super().settle()

    async def _run_now(self, asked: requests.RunRules, report: Report) -> RunTally:
        if not self._on:
            raise Problem(_("No rule is on. Write one, or turn one on."))
        tally, problems = RunTally(), list[str]()
        self._soundness.doubt()
        async for mail in self._chosen(asked, problems):
            rules = await self._soundness.rules_for(mail.location.account)
            priority = Priority.OWNER if tally.mails < _URGENT_MAILS else Priority.BACKLOG
            try:
                result = await (self._decider.preview if asked.dry else self._decider.decide)(mail, rules, priority)
            except Problem as problem:
                result = replace(judged(mail, ()), error=str(problem))
            report(result)
            tally = _counted(tally, result)
        return replace(tally, problems=(*self.context.settings.rule_problems, *self._soundness.problems(), *problems))

    async def _chosen(self, asked: requests.RunRules, problems: list[str]) -> AsyncIterator[Mail]:
        for each in asked.mails:
            try:
                yield await find_mail(self.context, each, Lane.OWNER)
            except SourceProblem as problem:
                problems.append(str(problem))
        for account, mailbox in asked.mailboxes:
            try:
                async for mail in self._newest(account, canonical(mailbox), asked.limit):
                    yield mail
            except SourceProblem as problem:
                problems.append(str(problem))

    async def _newest(self, account: str, mailbox: str, limit: int | None) -> AsyncIterator[Mail]:
        keys = await self.context.connections.source(account, Lane.BACKGROUND).search(mailbox, Query())
        async for mail in mails_at(self.context, account, mailbox, keys[:limit], Lane.BACKGROUND):
            yield mail

    async def _try(self, asked: requests.TryRule, report: Report) -> None:
        rule, mails = asked.rule, list[Mail]()
        problems: list[SourceProblem] = []
        for account in self.context.settings.accounts:
            if account.name not in (rule.accounts or (account.name,)):
                continue
            for mailbox in rule.mailboxes or account.mailboxes:
                try:
                    mails += [mail async for mail in self._newest(account.name, canonical(mailbox), asked.limit)]
                except SourceProblem as problem:
                    problems.append(problem)
        if problems and not mails:
            raise problems[0]
        mails = sorted(mails, key=lambda mail: mail.summary.received, reverse=True)[: asked.limit]
        if asked.estimates:
            await self._guess(mails, rule, report)
        for mail in mails:
            reached = await self._finder.find(mail, [rule], {}, Priority.OWNER)
            if isinstance(reached.error, ModelMissing):
                raise reached.error
            report(await self._with_history(mail, [rule], list(reached.verdicts), reached))

    async def _guess(self, mails: list[Mail], rule: Rule, report: Report) -> None:
        """All wait for the encoder at once. Otherwise a mail of the backlog would take its turn after each."""
        estimates = [asyncio.create_task(self._finder.estimate(mail, rule)) for mail in mails]
        try:
            for mail, estimate in zip(mails, estimates, strict=True):
                # Whatever goes wrong here is said when the mail is asked about properly.
                with contextlib.suppress(Problem):
                    report(replace(await self._with_history(mail, [rule], [await estimate], None), estimated=True))
        finally:
            for estimate in estimates:
                estimate.cancel()
            await asyncio.gather(*estimates, return_exceptions=True)

    async def _explain(self, asked: requests.ExplainMail) -> MailJudged:
        mail, reached = await find_mail(self.context, asked.mail, Lane.OWNER), None
        if asked.ask:
            past_stops = [rule.model_copy(update={"stop": False}) for rule in self._on]
            reached = await self._finder.find(mail, past_stops, {}, Priority.OWNER)
        return await self._with_history(mail, self._on, await self._finder.recall(mail, self._on), reached)

    async def _with_history(
        self, mail: Mail, rules: list[Rule], verdicts: list[Verdict | None], reached: MailVerdicts | None
    ) -> MailJudged:
        """The verdicts beside what the rules did to the mail and what the owner said of it."""
        store, message_id = self.context.store, await mail.known_id()
        decisions = Decisions(store).about(message_id) if message_id else {}
        rulings = []
        for rule, verdict in zip(rules, verdicts, strict=False):
            decision = decisions.get(rule.name)
            if decision and decision.probability is not None and not (verdict and verdict.answer):
                verdict = _as_decided(decision)
            unasked = Verdict(
                rule.name, self.context.settings.rule_defaults.threshold_of(rule), False, None, N_("not asked")
            )
            mark = Teaching(store).mark_of(rule.name, message_id) if message_id else None
            rulings.append(Ruling(verdict or unasked, decision.fate if decision else None, mark=mark))
        return judged(mail, rulings, reached)

    async def _mark(self, asked: requests.MarkMail) -> str:
        message_id = await (await find_mail(self.context, asked.mail, Lane.OWNER)).record()
        label = _MARKED[asked.yes].format(rule=asked.rule)
        with History(self.context.store).step(label) as step:
            Teaching(self.context.store).mark(step, asked.rule, message_id, asked.yes)
        self.context.bus.publish(StoreChanged())
        return label

    async def _forget(self, asked: requests.ForgetAnswers) -> int:
        mail = None if asked.mail is None else await find_mail(self.context, asked.mail, Lane.OWNER)
        return AnswerCache(self.context.store).clear(await mail.identity() if mail else None)

    async def _last_request(self, _: requests.GetLastRequest) -> list[requests.LastRequest]:
        return [self._finder.last_request] if self._finder.last_request else []


async def _list_models(asked: requests.ListServerModels) -> list[str]:
    from inboxtui.models.http.chat import ChatServer

    return await asyncio.to_thread(lambda: ChatServer(asked.server).models())


def _as_decided(decision: Decision) -> Verdict:
    answer = Answer(decision.probability or 0, decision.model, cached=True)
    return Verdict(decision.rule, decision.threshold, answer.probability >= decision.threshold, answer)


def _counted(tally: RunTally, result: MailJudged) -> RunTally:
    fates = {ruling.fate for ruling in result.rulings if ruling.fresh}
    return RunTally(
        tally.mails + 1,
        tally.proposed + (Fate.PROPOSED in fates),
        tally.acted + (Fate.ACTED in fates),
        tally.failed + bool(result.error),
    )
