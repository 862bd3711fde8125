"""`inboxtui stats`"""

from dataclasses import asdict
from datetime import date
from typing import TYPE_CHECKING, Any

import click

from inboxtui.cli.output import emit, json_option, notice
from inboxtui.domain import Outcome
from inboxtui.home import Home

if TYPE_CHECKING:
    from inboxtui.engine.statistics import Statistics

_BAR_WIDTH = 14


@click.command()
@json_option
def stats() -> None:
    """Show the queue, timings, the rules' cache and record, and two weeks of outcomes."""
    from inboxtui.config import load_settings
    from inboxtui.engine.statistics import gather
    from inboxtui.store.database import Store

    home = Home.find()
    settings = load_settings(home.config)
    for problem in settings.rule_problems:
        notice(problem)
    with Store.open(home.store) as store:
        found = gather(store, settings, date.today())
    emit(_record(found), "\n".join(_lines(found)))


def _record(found: "Statistics") -> dict[str, Any]:
    return {
        "queue": {name: getattr(found, name) for name in ("to_extract", "to_judge", "candidates", "proposals")},
        "timings": {"extraction_seconds": found.extraction_seconds, "rule_seconds": found.rule_seconds},
        "cache": {"entries": found.cache_entries, "hits": found.cache_hits, "misses": found.cache_misses},
        "rules": [
            {"name": rule.name, **asdict(rule.record), "yes_marks": rule.yes_marks, "no_marks": rule.no_marks}
            for rule in found.rules
        ],
        "days": [
            {
                "day": day.day,
                **{outcome.value: day.outcomes[outcome] for outcome in Outcome},
                "rules_judged": day.rules.mails,
                "rules_matched": day.rules.matched,
                "rules_failed": day.rules.failed,
            }
            for day in found.days
        ],
    }


def _lines(found: "Statistics") -> list[str]:
    lines = [f"{heading:<9}{text}" for heading, text in found.in_words().items()]
    lines += [f"{'Rule':<9}{rule.name}: {rule.record_in_words()} ({rule.teaching_in_words()})" for rule in found.rules]
    days = [day for day in found.days if day.outcomes or day.rules.mails]
    if days:
        columns, most = (*Outcome, "matched"), max(max(day.outcomes.total() for day in days), 1)
        lines += ["", " " * 10 + "".join(f"  {name:>5}" for name in columns)]
        for day in days:
            counts = (*(day.outcomes[outcome] for outcome in Outcome), day.rules.matched)
            cells = "".join(f"  {count:>{max(len(name), 5)}}" for name, count in zip(columns, counts, strict=True))
            lines.append(f"{day.day}{cells}  {'#' * -(-day.outcomes.total() * _BAR_WIDTH // most)}".rstrip())
    return lines
