"""Reads tools/seeds, and deals its lines out into fresh examples for each epoch."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from inboxtui.engine.evaluation.public import is_left_out
from inboxtui.extract.spotter import MAIL_HEADS, Head
from tools.training.examples import NOT_SPEECH, Example, Line

FOLDER = Path(__file__).parents[1] / "seeds"

_LEFT_OUT = 0.08
_PROMOTION_COPIES = 2
_LABELS = {
    "t": (Head.TASK,),
    "p": (Head.TASK, Head.PAYMENT),
    "s": (Head.SETTLED,),
    "e": (Head.EVENT,),
    "r": (Head.REMINDER,),
    "f": (Head.FACT,),
    "c": (Head.COMMITMENT,),
    "a": (Head.ASSIGNMENT,),
    "y": (Head.AGREEMENT,),
    "n": (Head.REFUSAL,),
}
_LINE = re.compile(r"(?:([a-z]+)\| )?(.+)")
_ONLY_SPEECH = dict.fromkeys(MAIL_HEADS, 0.0)


def parse_line(written: str, *, spoken: bool = False) -> Line:
    match = _LINE.fullmatch(written)
    assert match
    yes = tuple(head for letter in match[1] or "" for head in _LABELS[letter])
    weights = dict(_ONLY_SPEECH if spoken else NOT_SPEECH)
    if Head.AGREEMENT in yes:
        weights[Head.COMMITMENT] = 0
    if spoken and Head.COMMITMENT in yes:
        weights[Head.AGREEMENT] = 0
    return Line.of(match[2], yes, weights)


class Seeds:
    def __init__(self, *, left_out: bool) -> None:
        """Either the part that calibrates and measures, or the rest."""
        self._mails: list[tuple[str, Example]] = []
        self._lines: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for path in sorted(FOLDER.glob("*/*.txt")):
            group, language, text = path.parent.name, path.name[:2], path.read_text("utf-8").strip()
            is_whole = group in ("mail", "promotions")
            for block in text.split("\n\n") if is_whole else filter(None, text.splitlines()):
                lines = [parse_line(line, spoken=group == "speech") for line in block.splitlines()]
                if is_left_out(lines[-1].text + lines[0].text, _LEFT_OUT) != left_out:
                    continue
                if is_whole:
                    mail = Example("seeds", lines, junk=group == "promotions")
                    self._mails += [(language, mail)] * (_PROMOTION_COPIES if mail.junk and not left_out else 1)
                else:
                    self._lines[group, language] += lines

    def deal(self, chance: random.Random) -> Iterator[Example]:
        for language, mail in self._mails:
            # Bills and promotions carry the same footers, so a footer must not tell them apart.
            footer = self._some("boilerplate", language, chance.choice((0, 0, 1, 3, 6)), chance)
            header = self._some("boilerplate", language, chance.choice((0, 0, 0, 1, 2)), chance)
            subject = mail.lines[:1] if chance.random() < 0.85 else []
            yield Example(mail.source, subject + header + mail.lines[1:] + footer, mail.junk)
        for (group, _), lines in self._lines.items():
            shuffled = chance.sample(lines, len(lines)) if group != "boilerplate" else []
            while shuffled:
                count = chance.randint(1, 5)
                dealt, shuffled = shuffled[:count], shuffled[count:]
                yield Example("speech", dealt) if group == "speech" else Example("seeds", dealt, junk=False)

    def _some(self, group: str, language: str, count: int, chance: random.Random) -> list[Line]:
        lines = self._lines.get((group, language), [])
        return chance.sample(lines, min(count, len(lines)))
