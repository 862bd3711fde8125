"""A reader that makes no mistakes: its scores are the labels of a mail in the markup of tools/written."""

import random
from dataclasses import dataclass, field
from datetime import UTC, datetime, time

import numpy as np
import pytest

from inboxtui.config.settings import ExtractSettings
from inboxtui.domain import Address, Headers, Message, News, Sort
from inboxtui.extract.extractor import Extractor
from inboxtui.extract.reader import mail
from inboxtui.extract.reader.labels import ROW_KINDS, Mark
from inboxtui.extract.reader.scores import Scores
from inboxtui.extract.wording.parts import Act
from tools.training.markup import parse_mail
from tools.training.targets import Targets


@dataclass(frozen=True)
class Labelled(Scores):
    together: set = field(default_factory=set)

    def same_matter(self, sentence, others):
        return np.array([other == sentence or frozenset((sentence, other)) in self.together for other in others], float)


class PerfectPass:
    def __init__(self, targets, sureness):
        self._targets, self._sureness = targets, sureness

    def scores(self, windows=None):
        targets, example = self._targets, self._targets.example
        sheet = targets.sheet
        sureness = np.array([[self._sureness.get(sheet.text[word.start : word.end], 1.0)] for word in sheet.words])
        return Labelled(
            wants=0.95 * example.wants,
            sorts=np.array([sort is example.sort for sort in Sort], float),
            mail_news=np.array([news in example.news for news in News], float),
            cues=0.9 * targets.cues.targets,
            kinds=0.9 * np.eye(len(ROW_KINDS))[np.maximum(targets.kinds, 0)],
            acts=np.eye(len(Act))[np.maximum(targets.acts, 0)],
            news=targets.news.targets,
            paired=None,
            tags=targets.tags.targets * sureness,
            together={frozenset((first, second)) for first, second, same in targets.pairs() if same},
        )


@pytest.fixture
def read(models, monkeypatch):
    """The mail was sent on Sunday 20 December 2026. `sure` lowers the scores of some words."""

    def run(rows, body, subject="Note", sort="notice", sender="Elm Water", to=(), documents=(), sure=None, **settings):
        example = parse_mail(
            "", f"{sort}\nFrom: {sender}\nDate: 2026-12-20\nSubject: {subject}\nRows: {rows}\n\n{body}"
        )
        targets = Targets(example, models.reader_encoder().tokenizer, random.Random(0))
        monkeypatch.setattr(mail, "Pass", lambda encoder, sheet: PerfectPass(targets, sure or {}))
        recipients = tuple(Address(name, f"{name.split()[0].lower()}@example.org") for name in to)
        sent = datetime.combine(example.sent, time(9), UTC)
        headers = Headers(example.subject, Address(sender, "from@example.org"), recipients, date=sent)
        message = Message(headers, example.body, example.body, documents=documents)
        return Extractor(models, ExtractSettings(**settings)).extract(message, own=Mark.OWN in example.facts)

    return run
