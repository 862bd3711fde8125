"""`list`, `accept`, `dismiss` and `undo`: review from a script. None of them needs a worker."""

from collections.abc import Iterable

import click

from inboxtui.cli.output import emit, json_option, notice
from inboxtui.domain import Candidate, Status
from inboxtui.engine.records import listed
from inboxtui.engine.review import Review
from inboxtui.home import Home
from inboxtui.store.database import Store

_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True, type=click.IntRange(1, 2**63 - 1))


@click.command("list")
@click.option(
    "--status", type=click.Choice([*(status.value for status in Status), "all"]), default="pending", show_default=True
)
@click.option("--count", is_flag=True, help="Print only how many there are.")
@json_option
def list_(status: str, count: bool) -> None:
    """List candidates by due date."""
    wanted = None if status == "all" else Status(status)
    with Store.open(Home.find().store) as store:
        if count:
            number = Review(store).count(wanted)
            emit({"count": number}, str(number))
        else:
            _show(Review(store).candidates(wanted), with_status=wanted is None)


@click.command()
@_ids
@json_option
def accept(ids: tuple[int, ...]) -> None:
    """Accept candidates, and send them to their sinks."""
    with Store.open(Home.find().store) as store:
        _show(Review(store).accept(ids))
        _deliver(store)


@click.command()
@_ids
@json_option
def dismiss(ids: tuple[int, ...]) -> None:
    """Dismiss candidates."""
    with Store.open(Home.find().store) as store:
        _show(Review(store).dismiss(ids))
        _deliver(store)


@click.command()
@json_option
def undo() -> None:
    """Take back the latest change, whether made here or in the app."""
    with Store.open(Home.find().store) as store:
        review = Review(store)
        if (undone := review.undo()) is None:
            notice("There is nothing to undo.")
            return
        notice(f"Undone: {undone.label}.")
        if undone.ids("changes") and not Home.find().socket.exists():
            notice("The mail is put back when the worker next runs: `inboxtui sync` does it now.")
        _show(review.get(undone.ids("candidates")))
        _deliver(store)


def _show(candidates: Iterable[Candidate], *, with_status: bool = True) -> None:
    for candidate in candidates:
        finding = candidate.finding
        status = f"{candidate.status:<9}  " if with_status else ""
        line = f"{candidate.id:>4}  {status}{finding.due or ''!s:<10}"
        emit(listed(candidate), f"{line}  {finding.kind:<8}  {finding.text}  ({candidate.evidence})")


def _deliver(store: Store) -> None:
    """The review stands whatever happens here: what cannot be delivered now stays pending."""
    from inboxtui.config import load_settings
    from inboxtui.engine.delivery.outbox import Outbox

    home = Home.find()
    settings = load_settings(home.config)
    if Outbox(store, settings).pending():
        from inboxtui.engine.delivery.passing import deliver
        from inboxtui.sources.secrets import read_password

        result = deliver(home, settings, read_password)
        for text in (*result.notices, *(f"Not delivered yet. {problem}" for problem in result.problems.values())):
            notice(text)
