"""Goes down the rules for one mail, and says which questions have to be asked to get further."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from inboxtui.config import Rule


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    lesson: bytes = field(default=b"", repr=False)
    """The weights that teaching gave its rule, if any."""


@dataclass(frozen=True, slots=True)
class Answer:
    probability: float
    model: str
    reason: str = ""
    """The model's explanation. It may quote the mail."""
    cached: bool = False


@dataclass(frozen=True, slots=True)
class Case:
    """One rule, as it stands toward one mail."""

    rule: Rule
    threshold: float
    question: Question | None = None
    obstacle: str = ""
    """The limit or test that the mail does not meet."""
    ruling: bool | None = None
    """Whether it matches, where the owner or an earlier decision has settled that."""


@dataclass(frozen=True, slots=True)
class Verdict:
    rule: str
    threshold: float
    matched: bool
    answer: Answer | None = None
    obstacle: str = ""


def percent(probability: float, threshold: float) -> str:
    """Never rounded onto the threshold from below, where it would look like a match."""
    shown = round(probability * 100)
    return f"{shown - (probability < threshold and shown >= round(threshold * 100) > 0)}%"


def judge_known(case: Case, answers: Mapping[Question, Answer]) -> Verdict | None:
    """The verdict, unless it takes an answer that is not there yet."""
    if case.obstacle:
        return Verdict(case.rule.name, case.threshold, False, obstacle=case.obstacle)
    answer = answers.get(case.question) if case.question else None
    if case.ruling is not None:
        return Verdict(case.rule.name, case.threshold, case.ruling, answer)
    if case.question is None:
        return Verdict(case.rule.name, case.threshold, True)
    return Verdict(case.rule.name, case.threshold, answer.probability >= case.threshold, answer) if answer else None


def advance(
    cases: Sequence[Case], answers: Mapping[Question, Answer], batch: int
) -> tuple[list[Verdict], list[Question]]:
    """The verdicts up to the first open question, and the next `batch` open questions (0: all). None means done."""
    verdicts: list[Verdict] = []
    to_ask: dict[Question, None] = {}
    for case in cases:
        verdict = judge_known(case, answers)
        if verdict is None:
            assert case.question
            to_ask[case.question] = None
            if len(to_ask) == batch:
                break
            continue
        if not to_ask:
            verdicts.append(verdict)
        if verdict.matched and case.rule.stop:
            break
    return verdicts, list(to_ask)
