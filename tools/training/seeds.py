"""Reads tools/seeds, and deals its lines out into fresh examples for each epoch."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from inboxtui.engine.evaluation.public import is_left_out
from inboxtui.extract.spotter import MAIL_HEADS, Head
from tools.training.examples import NOT_SPEECH, Example, Line

FOLDER = Path(__file__).parents[1] / "seeds"

_LEFT_OUT = 0.08
_SLOPPY = 0.06
_PASSAGE = 5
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
_PUNCTUATION = re.compile(r"[.,!?](?!\d)")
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
        self._meetings: list[list[Line]] = []
        self._lines: dict[tuple[str, str], list[Line]] = defaultdict(list)
        for path in sorted(FOLDER.glob("*/*.txt")):
            group, language, text = path.parent.name, path.name[:2], path.read_text("utf-8").strip()
            is_whole = group in ("mail", "promotions", "meetings")
            for block in text.split("\n\n") if is_whole else filter(None, text.splitlines()):
                lines = [parse_line(line, spoken=group in ("speech", "meetings")) for line in block.splitlines()]
                if is_left_out(lines[-1].text + lines[0].text, _LEFT_OUT) != left_out:
                    continue
                if group == "meetings":
                    self._meetings.append(lines)
                elif is_whole:
                    self._mails.append((language, Example("seeds", lines, junk=group == "promotions")))
                else:
                    self._lines[group, language] += lines

    def deal(self, chance: random.Random) -> Iterator[Example]:
        for language, mail in self._mails:
            # Bills and promotions carry the same footers, so a footer must not tell them apart.
            footer = self._some("boilerplate", language, chance.choice((0, 0, 0, 0, 1, 2, 5)), chance)
            header = self._some("boilerplate", language, chance.choice((0, 0, 0, 0, 1)), chance)
            subject = mail.lines[:1] if chance.random() < 0.85 else []
            lines = subject + header + mail.lines[1:] + footer
            if not mail.junk and chance.random() < _SLOPPY:
                lines = [replace(line, text=_PUNCTUATION.sub("", line.text.lower())) for line in lines]
            yield Example(mail.source, lines, mail.junk, asks=any(line.targets[Head.TASK] for line in lines))
        for lines in self._meetings:
            cuts = [0, *range(chance.randint(2, _PASSAGE), len(lines), _PASSAGE), len(lines)]
            yield from (Example("speech", lines[start:end]) for start, end in pairwise(cuts))
        for (group, _), lines in self._lines.items():
            shuffled = chance.sample(lines, len(lines)) if group != "boilerplate" else []
            while shuffled:
                count = chance.randint(1, _PASSAGE)
                dealt, shuffled = shuffled[:count], shuffled[count:]
                yield Example("speech", dealt) if group == "speech" else Example("seeds", dealt, junk=False)

    def _some(self, group: str, language: str, count: int, chance: random.Random) -> list[Line]:
        lines = self._lines.get((group, language), [])
        return chance.sample(lines, min(count, len(lines)))
