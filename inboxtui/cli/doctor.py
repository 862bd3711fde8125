"""`doctor`"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from inboxtui.cli.output import emit, json_option
from inboxtui.home import Home

if TYPE_CHECKING:
    from inboxtui.config import Settings
    from inboxtui.engine.doctor.checks import Check


@click.command()
@json_option
def doctor() -> None:
    """Check settings, accounts, models, sinks and the service, and say how to mend each."""
    from inboxtui.engine.doctor.examining import examine
    from inboxtui.engine.logs import forbid_core_dumps

    forbid_core_dumps()
    report(examine(Home.find(), _key_problems))


def report(checks: Iterable["Check"]) -> None:
    """Prints each check as it is made, and exits with 1 if any failed."""
    from inboxtui.engine.doctor.checks import Health

    failed = False
    for check in checks:
        is_failure = check.health is Health.FAIL
        failed |= is_failure
        label = check.name if check.part == "sink" and check.name else f"{check.part} {check.name}"
        emit(
            {"check": check.part, "name": check.name, "status": check.health, "detail": check.detail},
            f"{check.health.upper() if is_failure else check.health:<4}  {label:<18}  {check.detail}",
        )
    if failed:
        raise click.exceptions.Exit(1)


def _key_problems(settings: "Settings") -> list[str]:
    from inboxtui.ui.features import features
    from inboxtui.ui.registry import Registry

    return Registry(features(), settings.ui.keys).problems
