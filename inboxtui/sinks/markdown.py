"""A Markdown list: a plain bullet for a fact, and a check box for anything else."""

import re
from datetime import date

from inboxtui.domain import Kind
from inboxtui.sinks.base import Item
from inboxtui.sinks.lines import LineFile, tag
from inboxtui.text import one_line

# Inline markup with the usual extensions (tags, maths, highlights), what would open a block, and our own tag.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#~|$]|(?<==)=|(?<=%)%|^[-+]|(?<=inboxtui):")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_BOX = re.compile(r"^(\s*[-*+] )\[[ xX]\]")


class Markdown(LineFile):
    def line(self, item: Item) -> str:
        box = "" if item.finding.kind is Kind.FACT else "[x] " if item.done else "[ ] "
        day = f", {item.day}" if item.day else ""
        evidence = f" — “{_as_text(item.evidence)}”" if item.evidence else ""
        return f"- {box}{_as_text(item.sentence)}{day}{evidence} <!-- {tag(item.uid)} -->"

    def marked(self, line: str, done: date | None) -> str:
        return _BOX.sub(r"\1[x]" if done else r"\1[ ]", line)


def _as_text(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))
