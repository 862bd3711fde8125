"""Turns the public collections into examples."""

import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from inboxtui.domain import Message
from inboxtui.engine.evaluation.public import detokenise, mailex_records, public_mail
from inboxtui.extract.sentences import split_sentences
from inboxtui.extract.spotter import Head
from tools.training.examples import NOT_SPEECH, ONLY_TASK, Example, Line

_LONGEST_MAIL = 14
_WINDOW = 10
_PROMISE = re.compile(r"\b(?:will|shall|going to|let me|can|plan)\b|'ll", re.IGNORECASE)
_HAS_TIME = re.compile(r"\d|day\b|tomorrow|tonight", re.IGNORECASE)


class Corpora:
    def __init__(self, data: Path, *, left_out: bool) -> None:
        records = mailex_records(data, "train")
        self._mailex = [_from_mailex(record) for record in records if record["left_out"] == left_out]
        self._intent = [] if left_out else list(_from_intent(data / "intent"))
        self._newsletters, self._notices = (
            [_sentences(mail.message) for mail in public_mail(data, folder) if mail.left_out == left_out]
            for folder in ("newsletters", "notices")
        )

    def mailex(self) -> list[Example]:
        return [example for example in self._mailex if example.lines]

    def deal(self, chance: random.Random) -> Iterator[Example]:
        yield from self.mailex()
        for line in chance.sample(self._intent, len(self._intent) // 5):
            yield Example("intent", [line])
        for texts in self._newsletters:
            opening, rest = texts[:_WINDOW], texts[_WINDOW:]
            window = opening + chance.sample(rest, min(len(rest), _WINDOW))
            yield Example("newsletters", [Line.of(text, (), NOT_SPEECH) for text in window], junk=True)
        for texts in self._notices:
            unsure = NOT_SPEECH | {Head.EVENT: 0, Head.FACT: 0, Head.COMMITMENT: 0, Head.TASK: 0.5}
            yield Example("notices", [Line.of(text, (), unsure) for text in texts[: 2 * _WINDOW]], junk=False)


def _sentences(message: Message) -> list[str]:
    body = [sentence.text for sentence in islice(split_sentences(message.own_text), 200)]
    return [message.headers.subject, *body]


def _from_intent(folder: Path) -> Iterator[Line]:
    for name, yes in (("intent_pos", (Head.TASK,)), ("intent_neg", ())):
        for text in filter(None, (folder / name).read_text("utf-8", errors="replace").splitlines()):
            yield Line.of(text.replace("$LINK", "link"), yes, ONLY_TASK | {Head.TASK: 0.5})


def _from_mailex(record: dict[str, Any]) -> Example:
    texts = [sentence.text for sentence in split_sentences(detokenise(record["text"]))]
    requests = {_sentence_of(event, texts) for event in record["events"] if event["type"].startswith("Request")}
    has_meeting = any("Meeting" in kind for kind in record["event_types"])
    lines = []
    for index, text in enumerate(texts):
        if index >= _LONGEST_MAIL and index not in requests:
            continue
        weights = NOT_SPEECH | dict.fromkeys((Head.REMINDER, Head.PAYMENT, Head.SETTLED, Head.FACT), 0.2)
        weights[Head.EVENT] = 0 if has_meeting and _HAS_TIME.search(text) else 0.2
        weights[Head.COMMITMENT] = 0 if _PROMISE.search(text) else 0.2
        # In a mail that asks twice, the annotators often marked only one of the requests.
        weights[Head.TASK] = 0.3 if record["asks"] and index not in requests else 1
        lines.append(Line.of(text, (Head.TASK,) if index in requests else (), weights))
    return Example("mailex", lines, junk=False, asks=record["asks"])


def _sentence_of(event: dict[str, Any], texts: list[str]) -> int | None:
    """A trigger has no position, so among the sentences that hold it, the one with most of its arguments is taken."""
    trigger = set(_words(event["trigger"]))
    arguments = {word for _, value in event["args"] for word in _words(value)}
    phrase = " ".join(_words(event["trigger"]))

    def fit(index: int) -> tuple[bool, int, int]:
        words = _words(texts[index])
        return f" {phrase} " in f" {' '.join(words)} ", len(trigger & set(words)), len(arguments & set(words))

    best = max(range(len(texts)), key=fit, default=None)
    return best if best is not None and fit(best)[1] else None


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", detokenise(text).lower())
