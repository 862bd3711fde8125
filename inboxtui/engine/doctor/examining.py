"""All the checks, in the order in which faults are best mended."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial

from inboxtui.config import Settings, Sink, load_settings
from inboxtui.config.sinks import by_name
from inboxtui.domain import Problem
from inboxtui.engine.delivery.outbox import Outbox
from inboxtui.engine.doctor.accounts import check_accounts
from inboxtui.engine.doctor.checks import Check, Health, probe
from inboxtui.engine.doctor.models import check_models
from inboxtui.engine.doctor.unattended import check_service
from inboxtui.home import Home
from inboxtui.sinks.opening import open_sink
from inboxtui.sources.secrets import read_password
from inboxtui.store.cursors import Cursors
from inboxtui.store.database import Store
from inboxtui.text import plural

_STALE = timedelta(days=1)


def examine(home: Home, key_problems: Callable[[Settings], Iterable[str]]) -> Iterator[Check]:
    """It blocks, lets password commands use the terminal, and changes no mail and no sink."""
    try:
        settings = load_settings(home.config)
    except Problem as problem:
        yield Check("settings", "", Health.FAIL, f"{problem} Nothing else can be checked until then.")
        return
    yield Check("settings", "", Health.OK, f"{home.config}{'' if home.config.exists() else ' (not written yet)'}")
    for fault in (*settings.rule_problems, *key_problems(settings)):
        yield Check("settings", "", Health.FAIL, fault)
    yield (store := probe(home, "store", "", partial(_store, home)))
    yield from check_accounts(home, settings)
    yield from check_models(home, settings)
    if not settings.sinks:
        yield Check("sink", "", Health.OK, "None is set up, so accepted items stay in the app.")
    for name, sink in by_name(settings.sinks).items():
        yield probe(home, "sink", name, partial(_sink, name, sink))
    if store.health is Health.OK and home.store.exists():
        yield from _progress(home, settings)
    yield from check_service(home, settings)


def _store(home: Home) -> str:
    if not home.store.exists():
        return f"{home.store} (not made yet)"
    with Store.open(home.store) as store:
        store.check()
    return str(home.store)


def _sink(name: str, sink: Sink) -> str:
    with closing(open_sink(sink, partial(read_password, name, sink))) as target:
        return target.check()


def _progress(home: Home, settings: Settings) -> Iterator[Check]:
    with Store.open(home.store) as store:
        if pending := Outbox(store, settings).pending():
            why = next(filter(None, pending.values()), "Run `inboxtui sync`, or open the app.")
            yield Check("delivery", "", Health.WARN, f"{plural(len(pending), 'item')} still to deliver. {why}")
        for account in settings.accounts:
            last = Cursors(store, account.name).last_sync()
            if last and (age := datetime.now(UTC) - last) > _STALE:
                remedy = "Run `inboxtui sync`; `inboxtui service install` keeps it current."
                yield Check("sync", account.name, Health.WARN, f"The last was {plural(age.days, 'day')} ago. {remedy}")
