"""How a probability and a rule are shown."""

from inboxtui.config import Rule
from inboxtui.engine.statistics import RuleStanding
from inboxtui.rules.verdicts import Verdict, percent
from inboxtui.text import plural
from inboxtui.ui.cells import Cell
from inboxtui.ui.themes import Tone

PERCENT_WIDTH = 5


def bar(probability: float, threshold: float, width: int) -> list[Cell]:
    """A bar with a notch at the threshold, which only a match passes, and then the figure."""
    tone: Tone = "good" if probability >= threshold else "muted"
    notch, filled = round(threshold * (width - 1)), round(probability * (width - 1))
    glyphs = [Cell("━", tone) if at < filled else Cell("┄", "faint") for at in range(width - 1)]
    figure = Cell(percent(probability, threshold), tone, width=PERCENT_WIDTH, right=True)
    return [*glyphs[:notch], Cell("┃", "warn"), *glyphs[notch:], figure]


def gauge(verdict: Verdict, width: int) -> list[Cell]:
    """The bar, or in its place why there is none."""
    if verdict.answer:
        return bar(verdict.answer.probability, verdict.threshold, width)
    return [Cell(verdict.obstacle or "meets the tests", "good" if verdict.matched else "muted", width + PERCENT_WIDTH)]


def conditions(rule: Rule) -> str:
    """Its tests and limits, without its question."""
    parts = [
        rule.sender and f"from “{rule.sender}”",
        rule.subject and f"subject “{rule.subject}”",
        *(f"{name} “{text}”" if text else f"has {name}" for name, text in rule.headers.items()),
        "unread" if rule.unread_only else "",
        f"in {', '.join(places)}" if (places := rule.accounts + rule.mailboxes) else "",
        f"older than {_days(rule.min_age_days)}" if rule.min_age_days else "",
        f"newer than {_days(rule.max_age_days)}" if rule.max_age_days is not None else "",
    ]
    return ", ".join(part for part in parts if part)


def deeds(rule: Rule) -> str:
    return ", ".join(map(str, rule.actions)) or "no action"


def record_of(rule: Rule, standing: RuleStanding) -> str:
    """A rule of tests alone cannot be taught."""
    return standing.record_in_words() + (f" · {standing.teaching_in_words()}" if rule.question else "")


def _days(days: float) -> str:
    return plural(int(days), "day") if days == int(days) else f"{days:g} days"
