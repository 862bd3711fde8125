"""`watch` and `sync`: the worker with no screen."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from inboxtui.cli.output import debug_option, emit, json_option, notice
from inboxtui.domain import Problem, UsageProblem
from inboxtui.home import Home
from inboxtui.translation import _

if TYPE_CHECKING:
    from inboxtui.config import Settings
    from inboxtui.engine.worker.requests.status import Tally

_TAKEOVERS = 12


@click.command()
@json_option
@debug_option
def watch() -> None:
    """Watch the mailboxes and fill the queue, until stopped."""
    import asyncio

    from inboxtui.cli.passwords import read_passwords
    from inboxtui.engine.worker.process import AlreadyRunning, run_worker
    from inboxtui.engine.worker.protocol import WorkerGone

    home = Home.find()
    settings = _with_accounts(home)
    # With no worker to lean on after the handover, every password is needed.
    secrets = read_passwords(None, settings)
    # On a busy box, an app's worker may hold the lock long before it listens, and long after it has stepped down.
    for tries_left in reversed(range(_TAKEOVERS)):
        with suppress(WorkerGone):
            asyncio.run(_take_over(home))
        try:
            run_worker(home, settings, secrets)
            break
        except AlreadyRunning:
            if not tries_left:
                raise


@click.command()
@json_option
@debug_option
def sync() -> None:
    """Check every mailbox, and stop when the queue has caught up."""
    import asyncio

    from inboxtui.cli.passwords import read_passwords

    home = Home.find()
    # Someone who only imports files still has sinks to catch up with.
    settings = _with_accounts(home, or_sinks=True)
    tally = asyncio.run(_catch_up(home, read_passwords(home, settings)))
    for text in (*tally.notices, *tally.problems):
        notice(text)
    counts = {"seen": tally.seen, "junk": tally.junk, "extracted": tally.extracted, "errors": tally.errors}
    emit(counts, ", ".join(f"{name} {count}" for name, count in counts.items()))
    if tally.errors:
        raise click.exceptions.Exit(1)


def _with_accounts(home: Home, *, or_sinks: bool = False) -> "Settings":
    from inboxtui.config import load_settings

    settings = load_settings(home.config)
    if not (settings.accounts or (or_sinks and settings.sinks)):
        raise UsageProblem(
            _("No account is set up. Run `inboxtui` to add one, or add [[accounts]] to {config}.", config=home.config)
        )
    return settings


async def _catch_up(home: Home, secrets: dict[str, str]) -> "Tally":
    from inboxtui.engine.worker.client import connect
    from inboxtui.engine.worker.requests.status import CatchUp

    async with await connect(home) as client:
        return await client.ask(CatchUp(secrets))


async def _take_over(home: Home) -> None:
    """A worker that an app started makes way, and the app then finds ours."""
    from inboxtui.engine.worker.client import connect_if_running
    from inboxtui.engine.worker.requests.status import StepDown

    if client := await connect_if_running(home):
        async with client:
            if not await client.ask(StepDown()):
                raise Problem(_("`inboxtui watch` is already running for this home. Use that one, or stop it first."))
