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
    """What the sentence said before it came to a request that says little: "your permit runs out in May"."""


@dataclass(frozen=True, slots=True)
class Parts:
    """A sentence's phrases, each ready to stand in a to-do."""

    verbs: Sequence[str]
    objects: Sequence[str]
    details: Sequence[str]
    deadlines: Sequence[str]
    """The details that may not be left out."""


class Phrasing(Protocol):
    def todo(self, sentence: str, setting: Setting, resolve: Resolver) -> Todo | None:
        """The sentence as a to-do, if it has a shape that code can turn into one."""

    def title(self, kind: Kind, sentence: str, setting: Setting) -> str:
        """The sentence's own clause, without its preamble."""

    def is_thin(self, wording: str, setting: Setting) -> bool:
        """Whether it names only a few things, like "Bring your passport", so that an occasion would help."""

    def is_vague(self, wording: str, setting: Setting) -> bool:
        """Whether it takes the subject to tell what the wording is about."""

    def subject_matter(self, wording: str, setting: Setting) -> str:
        """What the last sentence was about, in a few words, if the wording points back and the subject is no help."""

    def parts(self, sentence: str, setting: Setting) -> Parts | None:
        """What the model may build a to-do from. None if no choice of them is sure to keep the meaning."""

    @property
    def examples(self) -> Sequence[tuple[str, str]]:
        """For the model: sentences and their to-dos."""
