"""Finds the rules that name an account or a mailbox that is not there."""

import logging
import time

from inboxtui.config import Rule
from inboxtui.config.rules import Verb
from inboxtui.engine.connections import Lane
from inboxtui.engine.worker.service import Context
from inboxtui.rules.matching import same_mailbox

log = logging.getLogger(__name__)

RECHECK_SECONDS = 60


class Soundness:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rules = [rule for rule in context.settings.rules if rule.enabled]
        self._accounts = [account.name for account in context.settings.accounts]
        self._mailboxes: dict[str, list[str]] = {}
        self._listed_at: dict[str, float] = {}
        self._logged: set[str] = set()

    async def rules_for(self, account: str, *, afresh: bool = False) -> list[Rule]:
        """The rules that are on and can act in this account. Raises if its mailboxes cannot be listed."""
        names_mailboxes = any(rule.mailboxes or _targets(rule) for rule in self._rules)
        stale = time.monotonic() - self._listed_at.get(account, 0) > RECHECK_SECONDS and self.problems()
        if names_mailboxes and (afresh or stale or account not in self._mailboxes):
            listed = await self._context.connections.source(account, Lane.BACKGROUND).mailboxes()
            self._mailboxes[account] = [mailbox.name for mailbox in listed if mailbox.selectable]
            self._listed_at[account] = time.monotonic()
        for problem in set(self.problems()) - self._logged:
            self._logged.add(problem)
            log.warning("%s", problem)
        return [rule for rule in self._rules if not self._missing_target(rule, account)]

    def problems(self) -> list[str]:
        return [problem for rule in self._rules for problem in self._faults(rule)]

    def _faults(self, rule: Rule) -> list[str]:
        named = f'Rule "{rule.name}"'
        faults = [
            f'{named} names an account "{name}" that is not set up; correct the name.'
            for name in rule.accounts
            if name not in self._accounts
        ]
        reach = [name for name in self._accounts if name in (rule.accounts or self._accounts)]
        faults += [
            f'{named} is off in {account}: there is no mailbox "{missing}"; create it, or correct the name.'
            for account in reach
            if (missing := self._missing_target(rule, account))
        ]
        faults += [
            f'{named} is limited to a mailbox "{name}" that no account has; correct the name.'
            for name in rule.mailboxes
            if reach and all(self._lacks(account, name) for account in reach)
        ]
        return faults

    def _missing_target(self, rule: Rule, account: str) -> str:
        return next((name for name in _targets(rule) if self._lacks(account, name)), "")

    def _lacks(self, account: str, mailbox: str) -> bool:
        return account in self._mailboxes and not any(same_mailbox(mailbox, name) for name in self._mailboxes[account])


def _targets(rule: Rule) -> list[str]:
    return [action.argument for action in rule.actions if action.verb in (Verb.MOVE, Verb.COPY)]
