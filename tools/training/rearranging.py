"""Cuts mail down and joins it, so that neither its length nor the look of its subject tells what it wants."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from inboxtui.domain import MAX_CANDIDATES, Sort
from inboxtui.extract.reader.labels import Cue, Mark
from inboxtui.extract.sentences import split_sentences
from inboxtui.lang.detection import language_of
from inboxtui.lang.subjects import bare_subject
from tools.training.examples import Example

REPLIES = ("Re: ", "Re: ", "RE: ", "AW: ")


class Rearranging:
    def __init__(self, examples: Iterable[Example]) -> None:
        """The examples lend each other their requests, subjects and sales talk."""
        self._requests: dict[tuple[str, bool], list[Example]] = defaultdict(list)
        self._subjects: dict[str, list[str]] = defaultdict(list)
        self._adverts: dict[str, list[str]] = defaultdict(list)
        for example in examples:
            language = language_of(example.text)
            if example.sort is Sort.PROMOTION:
                self._adverts[language] += [each.text for each in split_sentences(example.body)][1:-1]
            elif example.sort is Sort.PERSON:
                self._subjects[language].append(bare_subject(example.subject))
                if len(example.rows) == 1 and not example.news and _is_stated_in_the_body(example):
                    self._requests[language, Mark.OWN in example.facts].append(example)

    def vary(self, example: Example, chance: random.Random) -> Example:
        if example.sort is Sort.PERSON:
            odds = ((self._cut, 0.15), (self._joined, 0.25), (self._other_subject, 0.12), (self._other_thread, 0.25))
        elif example.sort in (Sort.NOTICE, Sort.RECEIPT):
            odds = ((self._cut, 0.1), (self._with_an_advert, 0.15))
        else:
            return example
        language = language_of(example.text)
        for change, share in odds:
            if chance.random() < share:
                example = change(example, language, chance)
        return example

    def _cut(self, example: Example, language: str, chance: random.Random) -> Example:
        # Why a notice with no row needs none may stand in any of its sentences.
        return only_labelled(example) if _is_stated_in_the_body(example) or example.news else example

    def _joined(self, example: Example, language: str, chance: random.Random) -> Example:
        others = self._requests[language, Mark.OWN in example.facts]
        if not others or len(example.rows) >= MAX_CANDIDATES or not _is_stated_in_the_body(example):
            return example
        return joined(example, chance.choice(others), chance.choice((" ", " ", "\n", "\n\n")))

    def _other_subject(self, example: Example, language: str, chance: random.Random) -> Example:
        """People ask for new things in old threads."""
        if example.news or not _is_stated_in_the_body(example):
            return example
        subject = chance.choice(REPLIES) + chance.choice(["", *self._subjects[language]])
        return example.spliced(0, len(example.subject), "").spliced(0, 0, subject)

    def _other_thread(self, example: Example, language: str, chance: random.Random) -> Example:
        bare = bare_subject(example.subject)
        if bare != example.subject and example.subject.endswith(bare):
            return example.spliced(0, len(example.subject) - len(bare), "") if chance.random() < 0.4 else example
        return example.spliced(0, 0, chance.choice(REPLIES)) if bare else example

    def _with_an_advert(self, example: Example, language: str, chance: random.Random) -> Example:
        adverts = self._adverts[language]
        first = chance.randrange(len(adverts) or 1)
        return replace(example, body=f"{example.body}\n\n{' '.join(adverts[first : first + chance.randint(1, 3)])}")


def only_labelled(example: Example) -> Example:
    """Without the body's sentences before the first label and after the last."""
    spans = _labelled_sentences(example)
    if not spans:
        return example
    return example.spliced(spans[-1][1], len(example.text), "").spliced(_body_start(example), spans[0][0], "")


def joined(example: Example, other: Example, joint: str) -> Example:
    """With the other mail's matter as one more row, straight after its own."""
    other = only_labelled(other.spliced(0, len(other.subject), ""))
    place = _labelled_sentences(example)[-1][1]
    joint = joint if example.text[place - 1] in ".?!" else "\n\n"
    shift = place + len(joint) - _body_start(other)
    added = tuple(
        replace(label, start=label.start + shift, end=label.end + shift, row=len(example.rows))
        for label in other.labels
    )
    whole = example.spliced(place, place, joint + other.body)
    return replace(
        whole, labels=whole.labels + added, rows=example.rows + other.rows, wants=example.wants or other.wants
    )


def _labelled_sentences(example: Example) -> list[tuple[int, int]]:
    shift = _body_start(example)
    spans = [(each.start + shift, each.end + shift) for each in split_sentences(example.body)]
    # A cue may stand on a bullet, just before its sentence.
    kept = [span for span in spans if any(span[0] < each.end + 3 and each.start < span[1] for each in example.labels)]
    starts = [label.start for label in example.labels if label.start >= shift]
    return [(min([start, *starts]) if not at else start, end) for at, (start, end) in enumerate(kept)]


def _is_stated_in_the_body(example: Example) -> bool:
    cues = [
        label for label in example.labels if label.what in (Cue.STATES, Cue.PROMISE) and isinstance(label.what, Cue)
    ]
    stated = {label.row for label in cues if label.start >= _body_start(example)}
    return bool(example.rows) and len(stated) == len(example.rows) and bool(_labelled_sentences(example))


def _body_start(example: Example) -> int:
    return len(example.subject) + 2
