"""What wording needs from each language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from inboxtui.domain import Kind
from inboxtui.extract.wording.setting import Setting

Resolver = Callable[[str, str, Sequence[str]], str | None]
"""Given a passage, a pronoun in its last sentence and the things it may stand for: the right one, if that is known."""


@dataclass(frozen=True, slots=True)
class Todo:
    text: str
    background: str = ""
    """What the sentence said before it came to the request: "your permit runs out in May"."""


class Phrasing(Protocol):
    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        """The sentence as a to-do, if it has a shape that code can turn into one."""

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        """The sentence's own clause, without its preamble."""

    def is_vague(self, wording: str, setting: Setting) -> bool:
        """Whether it takes the subject to tell what the wording is about."""

    def verbs(self, sentence: str) -> list[str]:
        """What the model may start a to-do with. Empty if the model should leave this sentence alone."""

    @property
    def glue(self) -> Sequence[str]:
        """Small words that the model may use though the mail does not."""

    @property
    def examples(self) -> Sequence[tuple[str, str, str]]:
        """For the model: a sender, a sentence and its to-do."""
