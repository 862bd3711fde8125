"""`service install` and `service uninstall`"""

import click

from inboxtui.cli.doctor import report
from inboxtui.cli.output import json_option, notice
from inboxtui.domain import Problem
from inboxtui.home import Home


@click.group()
def service() -> None:
    """Run `watch` as a systemd user service, so that the queue is ready at login."""


@service.command()
@json_option
def install() -> None:
    """Write the unit and start it, then check lingering and that passwords work unattended."""
    from inboxtui.config import load_settings
    from inboxtui.engine.doctor.unattended import install_service

    home = Home.find()
    report(install_service(home, load_settings(home.config)))


@service.command()
def uninstall() -> None:
    """Stop the service and remove its unit. Settings and the queue stay."""
    from inboxtui.engine.setup.systemd import Unit

    unit = Unit(Home.find())
    if not unit.is_installed:
        notice("The service is not installed.")
    elif unit.remove():
        notice(f"Stopped the service and removed {unit.path}.")
    else:
        raise Problem(f"Removed {unit.path}, but could not stop it. Run `systemctl --user stop {unit.name}`.")
