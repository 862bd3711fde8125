"""Passes the owner's questions to the language model, ahead of any mail that waits for it."""

from inboxtui.engine.conversation.jobs import Answer, Rewording
from inboxtui.engine.conversation.requests import AnswerGrew, AskAboutMail, Reword
from inboxtui.engine.hosting.jobs import Priority
from inboxtui.engine.worker.service import Report, Route, Service, route, stream


class Conversations(Service):
    def routes(self) -> list[Route]:
        return [stream(AskAboutMail, self._answer), route(Reword, self._reword)]

    async def _answer(self, asked: AskAboutMail, report: Report) -> bool:
        job = Answer(asked, self.context.settings.extract.about_me)
        return await self.context.models.run(job, Priority.OWNER, lambda piece: report(AnswerGrew(piece)))

    async def _reword(self, asked: Reword) -> str:
        return await self.context.models.run(Rewording(asked, self.context.settings.extract.about_me), Priority.OWNER)
