"""`inboxtui model`: pulling the models, and finding them."""

import sys

import click

from inboxtui.cli.output import emit, json_option, notice
from inboxtui.config import load_settings
from inboxtui.home import Home
from inboxtui.models.base import Progress

_BAR_WIDTH = 24
_QUIET_BELOW = 5_000_000


@click.group()
def model() -> None:
    """Download the models, or print where they are."""


@model.command()
@json_option
def pull() -> None:
    """Download, convert and check the models. Run it again to resume."""
    from inboxtui.models import downloads
    from inboxtui.models.catalog import language_reference
    from inboxtui.models.resident import Models
    from inboxtui.models.trial import self_check
    from inboxtui.rules.resemblance import prepare_genres

    settings = load_settings(Home.find().config)
    with _Meter() as meter:
        downloads.pull_encoder(meter.show)
        downloads.pull_rules_encoder(meter.show)
        prepare_genres(Models(settings), meter.show)
        downloads.pull_rest(settings, meter.show)
    if not downloads.presence(settings).language_needed:
        emit({"name": None, "path": None, "passed": None}, "The encoder is ready. The language model is the server's.")
        return
    reference, check = language_reference(settings.model), self_check(settings.model)
    emit({"name": reference.name, "path": reference.path, "passed": check.passed}, f"The models are ready. {check}")


@model.command()
@json_option
def path() -> None:
    """Print the path of the language model's GGUF file."""
    from inboxtui.models.catalog import language_reference

    reference = language_reference(load_settings(Home.find().config).model)
    emit({"name": reference.name, "path": reference.require()}, str(reference.path))


class _Meter:
    """A bar that is redrawn on a terminal, and a line for each tenth elsewhere."""

    def __init__(self) -> None:
        self._label = ""
        self._step = -1
        self._bar_open = False

    def __enter__(self) -> "_Meter":
        return self

    def __exit__(self, *_: object) -> None:
        self._end_bar()

    def show(self, progress: Progress) -> None:
        if 0 < progress.total < _QUIET_BELOW:
            return
        if progress.label != self._label:
            self._end_bar()
            self._label, self._step = progress.label, -1
            notice(progress.label)
        if not progress.total:
            return
        on_terminal = sys.stderr.isatty()
        share = min(progress.done / progress.total, 1)
        if (step := int(share * (100 if on_terminal else 10))) != self._step:
            self._step = step
            amount = f"{share:4.0%} of {progress.total / 1e6:,.0f} MB"
            bar = ("#" * round(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
            click.echo(f"\r  [{bar}] {amount}" if on_terminal else f"  {amount}", err=True, nl=not on_terminal)
            self._bar_open = on_terminal

    def _end_bar(self) -> None:
        if self._bar_open:
            click.echo(err=True)
            self._bar_open = False
