"""`backup` and `restore`."""

from pathlib import Path

import click

from inboxtui.cli.output import emit, json_option, notice
from inboxtui.domain import Problem
from inboxtui.home import Home
from inboxtui.store.database import Store


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def backup(path: Path) -> None:
    """Write a consistent copy of the store to a new file, even while the worker runs."""
    home = Home.find()
    if path.exists():
        raise Problem(f"{path} exists already and was left untouched. Name a new file.")
    if not home.store.exists():
        raise Problem(f"There is no store at {home.store} yet. Check INBOXTUI_HOME.")
    with Store.open(home.store) as store:
        store.check()
        store.copy_to(path)
    emit({"path": str(path)}, f"Backed up to {path}")


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def restore(path: Path) -> None:
    """Replace the store with a backup. The replaced store is kept beside it."""
    from inboxtui.engine.worker.running import only_worker
    from inboxtui.store import restoring

    home = Home.find()
    with only_worker(home, 4):
        kept = restoring.restore(path, home.store)
    if kept:
        notice(f"The replaced store is kept as {kept}")
    emit({"path": str(path)}, f"Restored from {path}")
