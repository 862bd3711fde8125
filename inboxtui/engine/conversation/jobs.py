"""The conversation's work for the language model."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from inboxtui.domain import MAX_WORDING, ModelFailed
from inboxtui.engine.conversation.prompts import Prompts
from inboxtui.engine.conversation.requests import AskAboutMail, Reword
from inboxtui.engine.hosting.jobs import Job
from inboxtui.text import clean, one_line, words

if TYPE_CHECKING:
    from inboxtui.models.resident import Models

_WORDING_TOKENS = 80


@dataclass(frozen=True)
class Answer(Job[bool]):
    asked: AskAboutMail
    about_me: str

    def run(self, models: "Models", report: Callable[[Any], None]) -> bool:
        model = models.writer()
        prompts = Prompts(model, self.asked.mail, self.about_me)
        chat = prompts.for_question(self.asked.question, self.asked.earlier)
        said = False
        with closing(model.stream(chat, max_tokens=prompts.reply_tokens)) as pieces:
            for piece in pieces:
                said = said or bool(piece.strip())
                report(clean(piece))
        if not said:
            raise ModelFailed("The model gave no answer. Ask in other words.")
        return prompts.is_cut


@dataclass(frozen=True)
class Rewording(Job[str]):
    asked: Reword
    about_me: str

    def run(self, models: "Models", report: Callable[[Any], None]) -> str:
        from inboxtui.extract.wording.secrets import scrub

        model = models.writer()
        chat = Prompts(model, self.asked.mail, self.about_me).for_rewording(self.asked.wording, self.asked.wish)
        reply = ""
        with closing(model.stream(chat, max_tokens=_WORDING_TOKENS)) as pieces:
            for piece in pieces:
                report("")
                reply += piece
                if "\n" in reply.lstrip():
                    break
        line = reply.strip().partition("\n")[0].removeprefix("To-do:")
        wording = one_line(scrub(line).strip('"*`«»“” '), MAX_WORDING)
        if words(wording) in ([], words(self.asked.wording)):
            raise ModelFailed("The model found no other wording. Type your own: “call it …”.")
        return wording
