"""`inboxtui eval`: how well extraction does on labelled sets."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inboxtui.cli.output import emit, json_option, notice
from inboxtui.config import load_settings
from inboxtui.domain import UsageProblem
from inboxtui.home import Home

if TYPE_CHECKING:
    from inboxtui.engine.admin.evaluation.measures import Figure

_OWN_SETS = Path(__file__).parents[2] / "tools" / "measuring"


@click.command("eval")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[PATH]...")
@click.option("--quick", is_flag=True, help="Never load the language model.")
@json_option
def evaluate(paths: tuple[Path, ...], quick: bool) -> None:
    """Measure extraction on labelled mail and transcripts.

    A PATH is a labelled set, a folder of them, or the folder of public mail. In a checkout the default is
    tools/measuring.
    """
    from inboxtui.engine.admin.evaluation.measures import mail_figures, story_figures, transcript_figures
    from inboxtui.engine.admin.evaluation.runner import Evaluation
    from inboxtui.engine.admin.evaluation.sets import MailSet, read_sets
    from inboxtui.engine.admin.evaluation.stories import StorySet

    if not (chosen := paths or [_OWN_SETS] * _OWN_SETS.is_dir()):
        raise UsageProblem("There is nothing to measure on; name a labelled set, such as a checkout's tools/measuring.")
    sets = [labelled for path in chosen for labelled in read_sets(path.resolve())]
    evaluation = Evaluation(load_settings(Home.find().config), quick=quick)
    for labelled in sets:
        notice(f"Measuring {labelled.name} ({len(labelled.cases)})")
        if isinstance(labelled, MailSet):
            _show(labelled.name, mail_figures(labelled.aim, list(evaluation.mails(labelled))))
        elif isinstance(labelled, StorySet):
            _show(labelled.name, story_figures(list(evaluation.stories(labelled))))
        else:
            _show(labelled.name, transcript_figures(list(evaluation.transcripts(labelled))))


def _show(name: str, figures: Iterable["Figure"]) -> None:
    for figure in figures:
        target = figure.at_most if figure.at_least is None else figure.at_least
        line = f"{name:<21} {figure.measure:<37} {figure.value:6.3f} of {figure.count:<4}"
        if target is not None:
            line += f" {'≤' if figure.at_least is None else '≥'} {target:<4g} {'met' if figure.met else 'NOT MET'}"
        record = {"set": name, "measure": figure.measure, "value": round(figure.value, 4), "count": figure.count}
        emit(record | {"target": target, "met": figure.met}, line.rstrip())
