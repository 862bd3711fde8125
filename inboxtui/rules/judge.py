"""Answers questions about a mail: by the encoder where a rule was taught and it is sure, or else by the backend."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

import numpy as np

from inboxtui.config import Settings
from inboxtui.rules import teaching
from inboxtui.rules.asking import Asker
from inboxtui.rules.prompt import Prompt
from inboxtui.rules.resemblance import Encoded, Resemblance
from inboxtui.rules.verdicts import Answer, Question

if TYPE_CHECKING:
    from inboxtui.models.resident import Models

TAUGHT = "taught encoder"
# A taught rule asks the backend when its log odds are closer to even than this: between 40% and 60%.
_DOUBT = 0.4


class Backend(Protocol):
    @property
    def last_request(self) -> str: ...

    def ask(self, mail: str, questions: Sequence[str]) -> list[Answer]:
        """An answer to each question, or a Problem and no answer at all."""


class ResidentBackend:
    def __init__(self, models: "Models") -> None:
        self._models = models
        self.asker = Asker(models)

    @property
    def last_request(self) -> str:
        return "\n\n".join(f"[{turn.role}]\n{turn.text}" for turn in self.asker.last_chat)

    def ask(self, mail: str, questions: Sequence[str]) -> list[Answer]:
        name = self._models.language().name
        return [Answer(_probability(self.asker.evidence(mail, question)), name) for question in questions]


class Judge:
    """It remembers the mail that it judged last, and no other. It holds no store, so it cannot act."""

    def __init__(self, models: "Models", settings: Settings) -> None:
        self._models = models
        self._settings = settings
        self._backend: Backend | None = None
        self._resemblance: Resemblance | None = None
        self._mail: Prompt | None = None
        self._encoded: Encoded | None = None
        self._said: dict[str, Answer] = {}
        self.last_request = ""
        """What the latest call of `answer` sent to the backend, if anything."""

    def answer(self, mail: Prompt, questions: Sequence[Question]) -> list[Answer]:
        self.last_request = ""
        self._turn_to(mail)
        taught = {question: self._log_odds(question) for question in questions if question.lesson}
        sure = {question: odds for question, odds in taught.items() if abs(odds) >= _DOUBT}
        self._ask([question.text for question in questions if question not in sure])
        return [
            Answer(_probability(sure[question]), TAUGHT) if question in sure else self._weighed(question)
            for question in questions
        ]

    def prepare(self, questions: Sequence[Question], pause: Callable[[], None]) -> None:
        """Gets ready for questions that are about to be asked of one mail."""
        if isinstance(backend := self._open(), ResidentBackend):
            for question in questions:
                if not question.lesson:
                    backend.asker.prepare([question.text])
                    pause()

    def example(self, mail: Prompt, question: str, yes: bool) -> teaching.Example:
        encoded = self._encoder().encode(mail.gist)
        return teaching.Example(encoded.vector, self._encoder().log_odds(encoded, question), yes)

    def _turn_to(self, mail: Prompt) -> None:
        if mail != self._mail:
            self._mail, self._encoded, self._said = mail, None, {}

    def _ask(self, questions: list[str]) -> None:
        assert self._mail
        if new := [question for question in dict.fromkeys(questions) if question not in self._said]:
            backend = self._open()
            try:
                self._said.update(zip(new, backend.ask(self._mail.text, new), strict=True))
            finally:
                self.last_request = backend.last_request

    def _weighed(self, question: Question) -> Answer:
        """A server's word is final. The resident model is small, so the encoder has a say too."""
        said = self._said[question.text]
        if not isinstance(self._backend, ResidentBackend):
            return said
        own = np.clip(said.probability, 1e-12, 1 - 1e-12)
        return Answer(_probability(np.log(own / (1 - own)) + self._log_odds(question)), said.model)

    def _log_odds(self, question: Question) -> float:
        assert self._mail
        self._encoded = self._encoded or self._encoder().encode(self._mail.gist)
        untaught = self._encoder().log_odds(self._encoded, question.text)
        if not question.lesson:
            return untaught
        return teaching.taught_log_odds(question.lesson, self._encoded.vector, untaught)

    def _encoder(self) -> Resemblance:
        self._resemblance = self._resemblance or Resemblance(self._models.plain_encoder())
        return self._resemblance

    def _open(self) -> Backend:
        if self._backend is None:
            self._backend = _open_backend(self._models, self._settings)
        return self._backend


def _open_backend(models: "Models", settings: Settings) -> Backend:
    if settings.rule_defaults.backend == "resident":
        return ResidentBackend(models)
    from inboxtui.rules.servers import ChatBackend, DecisionBackend

    return ChatBackend(settings) if settings.rule_defaults.backend == "openai" else DecisionBackend(settings)


def _probability(log_odds: float) -> float:
    return float(teaching.logistic(np.array(log_odds)))
