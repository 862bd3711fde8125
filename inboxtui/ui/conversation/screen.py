"""The conversation screen. What is typed goes to code if it is a correction, and else to the model."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.worker import Worker

from inboxtui.domain import Problem, Status
from inboxtui.engine.browsing.requests import ReadMail
from inboxtui.engine.conversation.conversation import Conversation, Origin, Proposal
from inboxtui.engine.conversation.requests import MAX_QUESTION
from inboxtui.extract.corrections import Change, Choice, Question, asks_for_rewording, reworded
from inboxtui.text import one_line
from inboxtui.ui.cells import Cell
from inboxtui.ui.conversation import drawing
from inboxtui.ui.conversation.answering import answer
from inboxtui.ui.conversation.widgets import Lines, Transcript
from inboxtui.ui.dialogs import Field
from inboxtui.ui.here import Here
from inboxtui.ui.mail.commands import stored_id
from inboxtui.ui.page import Page
from inboxtui.ui.shell import commands, dispatch

_YES, _NO, _UNDO = ("y", "yes", "ok", "да"), ("n", "no", "нет"), ("undo", "верни", "отмена")


def talk(here: Here) -> None:
    here.app.push_screen(ConversationScreen(here))


class _Prompt(Field):
    SCOPES = ("conversation",)


class ConversationScreen(Page[None]):
    SCOPES = ()
    DEFAULT_CSS = """
    ConversationScreen .banner { padding: 0 1; border-bottom: solid $border-blurred; }
    ConversationScreen Transcript { height: 1fr; padding: 0 1; }
    ConversationScreen .turn { margin-top: 1; }
    ConversationScreen .pending {
        padding: 0 1;
        border: round $warning;
        border-title-color: $warning;
        border-title-style: bold;
        border-subtitle-color: $foreground;
    }
    """

    def __init__(self, here: Here) -> None:
        super().__init__("Conversation")
        self.set_heading("Conversation about this mail", "Nothing said here is stored")
        session, self._mail, self._opened_on = here.session, here.mail, here.candidate
        self._talk = Conversation(
            session.review, here.mail.message_id, session.settings.extract.date_order, session.now
        )
        if here.candidate:
            self._talk.turn_to(here.candidate.id)
        self._pending: Proposal | Question | None = None
        """What the last correction led to. It is shown in place of the mail's own doubts."""
        self._asking: Worker[None] | None = None
        self._fetching = asyncio.Lock()
        self._banner, self._transcript, self._panel = Lines(classes="banner"), Transcript(), Lines(classes="pending")
        self._prompt = _Prompt(placeholder="Type a correction or a question", max_length=MAX_QUESTION)

    def body(self) -> ComposeResult:
        yield from (self._banner, self._transcript, self._panel, self._prompt)

    def on_mount(self) -> None:
        self.set_focus(self._prompt)
        self.session.store_changed.subscribe(self, lambda _: self._look_again())
        self._transcript.say(*drawing.examples())
        self._draw()
        self.run_worker(self._telling(self._open), description="fetch")

    def on_input_changed(self) -> None:
        self._draw()

    def pointless(self) -> set[str]:
        return {"app.undo", "app.quit", "app.help"} | (set() if self._talk.candidates[1:] else {"conversation.next"})

    async def action_send(self) -> None:
        typed, shown, choice = one_line(self._prompt.value), self._shown(), self._picked()
        is_proposed = isinstance(shown, Proposal)
        if self._is_asking and not (choice or is_proposed):
            raise Problem(f"The model is still answering. {self.session.registry.key('conversation.back')} stops it.")
        self._prompt.value = ""
        if choice and isinstance(shown, Question):
            await self._telling(partial(self._choose, shown, choice))
        elif isinstance(shown, Proposal) and typed.casefold() in ("", *_YES):
            await self._telling(partial(self._apply, shown, typed_by_owner=True))
        elif is_proposed and typed.casefold() in _NO:
            self._pending = None
        elif typed.casefold() in _UNDO:
            await self.action_take_back()
        elif typed:
            self._pending = None
            self._transcript.say([Cell("› ", "accent"), Cell(typed, "strong")], gap=True)
            await self._telling(partial(self._hear, typed))
        self._draw()

    def action_back(self) -> None:
        if self._is_asking:
            self._stop_asking()
            self._transcript.say([Cell("  Stopped.", "muted")])
        elif self._prompt.value:
            self._prompt.value = ""
        elif self._pending:
            self._pending = None
            self._transcript.say([Cell("  Not applied.", "muted")])
            self._draw()
        else:
            self.action_close()

    async def action_afresh(self) -> None:
        self._stop_asking()
        self._talk.start_afresh()
        self._pending, self._prompt.value = None, ""
        await self._transcript.remove_children()
        self._transcript.say(*drawing.examples())
        self._draw()

    async def action_take_back(self) -> None:
        self._pending = None
        await commands.undo(dispatch.here(self.app))
        if self.session.notice:
            self._transcript.say([Cell(f"  {self.session.notice.text}", "muted")])

    def action_next(self) -> None:
        self._turn(1)

    def action_previous(self) -> None:
        self._turn(-1)

    def action_earlier(self) -> None:
        self._transcript.scroll_page_up(animate=False)

    def action_later(self) -> None:
        self._transcript.scroll_page_down(animate=False)

    async def _open(self) -> None:
        await self._fetch()
        unclear = next((each for each in self._talk.candidates if self._talk.doubt(each)), None)
        if unclear and not (self._opened_on or self._pending or self._prompt.value):
            self._talk.turn_to(unclear.id)
        self._draw()

    async def _fetch(self) -> None:
        async with self._fetching:
            if self._talk.message is None:
                opened = await self.session.ask(ReadMail(self._mail.target))
                self._talk.read(opened.message, opened.row.message_id)
                self._draw()

    async def _hear(self, typed: str) -> None:
        understood = self._talk.understand(typed)
        if understood is None:
            self._asking = self.run_worker(partial(self._telling, partial(self._ask_model, typed)), description="ask")
        elif isinstance(understood, Question):
            self._pending = understood
        else:
            self._propose(Proposal(understood, self._talk.current))

    async def _ask_model(self, typed: str) -> None:
        candidate = self._talk.current
        await self._fetch()
        if not (candidate and asks_for_rewording(typed)):
            return await answer(self._talk, typed, self._transcript)
        waiting = self._transcript.say([Cell("  Rewording…", "muted")])
        try:
            wording = await self.session.ask(self._talk.rewording(candidate, typed))
        finally:
            waiting.display = False
        self._propose(Proposal(Change((reworded(candidate.finding, wording),), reworded=True), candidate))
        return self._draw()

    def _propose(self, proposal: Proposal) -> None:
        if proposal.changes_nothing:
            self._transcript.say([Cell("  That is how it stands already.", "muted")])
        else:
            self._pending = proposal

    async def _choose(self, question: Question, choice: Choice) -> None:
        candidate, was_typed = self._talk.current, self._pending is not None
        self._transcript.say([Cell("? ", "warn"), Cell(question.text)], gap=True)
        if candidate:
            self._talk.settle(candidate, question)
        await self._apply(Proposal(choice.change, candidate), typed_by_owner=was_typed)

    async def _apply(self, proposal: Proposal, *, typed_by_owner: bool) -> None:
        self._pending, old = None, proposal.candidate
        lines = [[Cell("  "), *line] for line in drawing.preview(proposal, self.session.now())]
        if proposal.changes_nothing:
            self._transcript.say(*lines)
            return
        async with self.session.changing:
            changed = self._talk.apply(proposal, await self._origin())
        if typed_by_owner and old and changed[0].finding.due != old.finding.due:
            self._talk.settle_date(changed[0])
        undo = self.session.registry.key("conversation.take_back")
        self._transcript.say(*lines, [Cell("  Applied. ", "good"), Cell(undo, "key"), Cell(" undoes it.", "muted")])
        is_open = changed[0].status not in (Status.DONE, Status.DISMISSED)
        self.session.did("", [each.id for each in changed if is_open], undoable=False)

    async def _origin(self) -> Origin:
        if candidate := self._talk.current:
            return Origin(candidate.message_id, candidate.evidence, candidate.source)
        location = self._mail.location
        source = f"email:{location.mailbox}" if location and location.account else "file:"
        return Origin(self._talk.message_id or await stored_id(self.session, self._mail), self._mail.subject, source)

    async def _telling(self, step: Callable[[], Awaitable[None]]) -> None:
        """A problem belongs in the transcript, under what led to it."""
        try:
            await step()
        except Problem as problem:
            self._transcript.say([Cell(f"  {one_line(str(problem))}", "bad")])

    @property
    def _is_asking(self) -> bool:
        return self._asking is not None and not self._asking.is_finished

    def _stop_asking(self) -> None:
        if self._asking:
            self._asking.cancel()
        self._asking = None

    def _turn(self, step: int) -> None:
        candidates, current = self._talk.candidates, self._talk.current
        if current and len(candidates) > 1:
            self._talk.turn_to(candidates[(candidates.index(current) + step) % len(candidates)].id)
            self._pending = None
            self._draw()

    def _look_again(self) -> None:
        before = self._talk.current
        self._talk.refresh()
        if isinstance(self._pending, Question) and self._talk.current != before:
            self._pending = None
        self._draw()

    def _shown(self) -> Proposal | Question | None:
        current = self._talk.current
        if self._pending or not current or not (doubt := self._talk.doubt(current)):
            return self._pending
        as_it_is = Change((current.finding,))
        if any(choice.change == as_it_is for choice in doubt.choices):
            return doubt
        return replace(doubt, choices=(*doubt.choices, Choice("Leave it as it is", as_it_is)))

    def _picked(self) -> Choice | None:
        """A number picks a choice only while it stands alone in the field, so "15 May" can still be typed."""
        shown = self._shown()
        choices = shown.choices if isinstance(shown, Question) else ()
        return {str(number): choice for number, choice in enumerate(choices, 1)}.get(self._prompt.value.strip())

    def _draw(self) -> None:
        now, shown, choice, key = self.session.now(), self._shown(), self._picked(), self.session.registry.key
        self._banner.show(drawing.banner(self._talk, self._mail.subject, now))
        confirm = f"{key('conversation.send')} applies · {key('conversation.back')} cancels"
        title, hint, lines = "", "", []
        if isinstance(shown, Proposal):
            title, hint, lines = "Change", confirm, drawing.preview(shown, now)
        elif shown:
            title, hint = "Question", confirm if choice else f"Press 1–{len(shown.choices)}, or type"
            lines = [[Cell(shown.text)], *drawing.question(shown, shown.choices.index(choice) if choice else None)]
            lines += [[], *drawing.preview(Proposal(choice.change, self._talk.current), now)] if choice else []
        self._panel.border_title, self._panel.border_subtitle = Content(title), Content(hint)
        self._panel.show(lines)
