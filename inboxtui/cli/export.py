"""`export`"""

from pathlib import Path

import click

from inboxtui.cli.output import emit, json_option, notice, wants_json
from inboxtui.domain import Problem, Status, UsageProblem
from inboxtui.home import Home
from inboxtui.text import plural

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".txt": "todotxt", ".ics": "ics"}


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--format", "form", type=click.Choice(list(_BY_SUFFIX.values())), help="By FILE's suffix, or else json.")
@click.option(
    "--status",
    "statuses",
    type=click.Choice([*(status.value for status in Status), "all"]),
    multiple=True,
    default=("accepted", "done"),
    show_default=True,
    help="May be given several times.",
)
@json_option
def export(file: Path | None, form: str | None, statuses: tuple[str, ...]) -> None:
    """Write candidates as JSON, CSV, todo.txt or iCalendar, to a new FILE or to standard output."""
    from inboxtui.engine.exporting import WRITERS
    from inboxtui.engine.records import exported
    from inboxtui.engine.review import Review
    from inboxtui.store.database import Store

    file = None if file == Path("-") else file
    if wants_json() and (file or form not in (None, "json")):
        raise UsageProblem("--json prints JSON lines to standard output. Drop it, or drop FILE and --format.")
    if file and not (form := form or _BY_SUFFIX.get(file.suffix.lower())):
        raise UsageProblem(f"{file} names no format. Add --format, or end the name in {', '.join(_BY_SUFFIX)}.")
    with Store.open(Home.find().store) as store:
        chosen = [one for one in Review(store).candidates(None) if "all" in statuses or one.status in statuses]
        if wants_json():
            for candidate in chosen:
                emit(exported(candidate), "")
        else:
            _write(WRITERS[form or "json"](store, chosen).encode(), file)
    if not chosen and "all" not in statuses:
        notice(f"No candidate is {' or '.join(statuses)}. `--status all` exports every one.")
    elif file:
        notice(f"Wrote {plural(len(chosen), 'candidate')} to {file}.")


def _write(data: bytes, file: Path | None) -> None:
    if file is None:
        click.echo(data, nl=False)
        return
    try:
        file.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        # It could be the owner's own todo.txt.
        raise Problem(f"{file} exists and was left untouched. Remove it first, or name another file.") from None
    try:
        file.write_bytes(data)
    except OSError:
        file.unlink()
        raise
