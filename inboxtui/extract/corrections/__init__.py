"""Corrections that the owner types, understood in code in English and Russian. They only ever propose."""

from inboxtui.extract.corrections.changes import Change, Choice, Question, Situation, reworded
from inboxtui.extract.corrections.doubts import doubts_about
from inboxtui.extract.corrections.understanding import asks_for_rewording, understand

__all__ = [
    "Change",
    "Choice",
    "Question",
    "Situation",
    "asks_for_rewording",
    "doubts_about",
    "reworded",
    "understand",
]
