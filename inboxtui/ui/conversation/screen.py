"""The conversation screen. What is typed goes to code if it is a correction, and else to the model."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.worker import Worker

from inboxtui import lang
from inboxtui.domain import Problem, Status
from inboxtui.engine.services.conversation.state import Conversation, FiledUnder, Proposal
from inboxtui.engine.worker.requests.browse import ReadMail
from inboxtui.engine.worker.requests.conversation import MAX_QUESTION
from inboxtui.followup import Amendment, Doubt, DoubtChoice, asks_for_rewording, reworded
from inboxtui.text import one_line
from inboxtui.translation import _, retell
from inboxtui.ui.conversation import panel
from inboxtui.ui.conversation.panel import Panel
from inboxtui.ui.conversation.transcript import Lines, Transcript, answer
from inboxtui.ui.keys.here import Here
from inboxtui.ui.mail.commands import stored_id
from inboxtui.ui.shell import commands
from inboxtui.ui.widgets.cells import Cell
from inboxtui.ui.widgets.dialogs import Field
from inboxtui.ui.widgets.page import Page

_YES, _NO, _UNDO = (lang.phrases("keyboard", name) for name in ("YES", "NO", "UNDO"))


def talk(here: Here) -> None:
    here.app.push_screen(ConversationScreen(here))


class _ConversationField(Field):
    SCOPES = ("conversation",)

    def __init__(self, conversation: Conversation) -> None:
        super().__init__(placeholder=_("Type a correction or a question"), max_length=MAX_QUESTION)
        self._talk = conversation

    def pointless(self) -> set[str]:
        """The app's letter keys are text here."""
        return {"app.undo", "app.quit", "app.help"} | (set() if self._talk.candidates[1:] else {"conversation.next"})


class ConversationScreen(Page[None]):
    SCOPES = ()
    DEFAULT_CSS = """
    ConversationScreen .banner { padding: 0 1; border-bottom: solid $border-blurred; }
    """

    def __init__(self, here: Here) -> None:
        super().__init__(_("Conversation"))
        self.set_heading(_("Conversation about this mail"), _("Nothing said here is stored"))
        session, self._mail, self._opened_on = here.session, here.mail, here.candidate
        self._talk = Conversation(
            session.review, here.mail.message_id, session.settings.extract.date_order, session.now
        )
        if here.candidate:
            self._talk.turn_to(here.candidate.id)
        self._asking: Worker[None] | None = None
        self._fetching = asyncio.Lock()
        self._banner, self._transcript, self._panel = Lines(classes="banner"), Transcript(), Panel(self._talk)
        self._prompt = _ConversationField(self._talk)

    def body(self) -> ComposeResult:
        yield from (self._banner, self._transcript, self._panel, self._prompt)

    def on_mount(self) -> None:
        self.set_focus(self._prompt)
        self.session.store_changed.subscribe(self, lambda _: self._look_again())
        self._transcript.open_turn(*panel.examples())
        self._draw()
        self.run_worker(self._telling(self._open), description="fetch")

    def on_input_changed(self) -> None:
        self._draw()

    async def action_send(self) -> None:
        typed, shown, choice = one_line(self._prompt.value), self._panel.shown, self._panel.picked(self._prompt.value)
        self._prompt.value = ""
        if choice and isinstance(shown, Doubt):
            await self._telling(partial(self._choose, shown, choice))
        elif isinstance(shown, Proposal) and typed.casefold() in ("", *_YES):
            await self._telling(partial(self._apply, shown, typed_by_owner=True))
        elif isinstance(shown, Proposal) and typed.casefold() in _NO:
            self._drop_pending()
        elif typed.casefold() in _UNDO:
            await self.action_take_back()
        elif typed:
            self._stop_asking()
            self._drop_pending()
            self._transcript.open_turn([Cell("› ", "accent"), Cell(typed, "strong")])
            await self._telling(partial(self._hear, typed))
        self._draw()

    def action_back(self) -> None:
        if self._is_asking:
            self._stop_asking()
        elif self._prompt.value:
            self._prompt.value = ""
        elif self._panel.pending:
            self._drop_pending()
            self._draw()
        else:
            self.action_close()

    async def action_afresh(self) -> None:
        self._stop_asking()
        self._talk.start_afresh()
        self._panel.pending, self._prompt.value = None, ""
        await self._transcript.remove_children()
        self._transcript.open_turn(*panel.examples())
        self._draw()

    async def action_take_back(self) -> None:
        self._panel.pending = None
        await commands.undo_in_turn(self.session)
        self._talk.reopen_doubts()
        self._look_again()
        if self.session.notice:
            self._transcript.note(self.session.notice.text)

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
        if unclear and not (self._opened_on or self._panel.pending or self._prompt.value):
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
        elif isinstance(understood, Doubt):
            self._panel.pending = understood
        else:
            self._propose(Proposal(understood, self._talk.current))

    async def _ask_model(self, typed: str) -> None:
        candidate = self._talk.current
        await self._fetch()
        if not (candidate and asks_for_rewording(typed)):
            await answer(self._talk, typed, self._transcript)
            return
        waiting = self._transcript.note(_("Rewording…"))
        try:
            wording = await self.session.ask(self._talk.rewording(candidate, typed))
        finally:
            waiting.display = False
        self._propose(Proposal(Amendment((reworded(candidate.finding, wording),), reworded=True), candidate))
        self._draw()

    def _propose(self, proposal: Proposal) -> None:
        if proposal.changes_nothing:
            self._transcript.note(_("That is how it stands already."))
        else:
            self._panel.pending = proposal

    async def _choose(self, question: Doubt, choice: DoubtChoice) -> None:
        candidate, was_typed = self._talk.current, self._panel.pending is not None
        self._transcript.open_turn([Cell("? ", "warn"), Cell(retell(question.text))])
        if candidate:
            self._talk.settle(candidate, question)
        await self._apply(Proposal(choice.change, candidate), typed_by_owner=was_typed)

    async def _apply(self, proposal: Proposal, *, typed_by_owner: bool) -> None:
        self._panel.pending, old = None, proposal.candidate
        lines = panel.preview(proposal, self.session.now())
        if proposal.changes_nothing:
            self._transcript.say(*lines)
            return
        async with self.session.changing:
            changed = self._talk.apply(proposal, await self._origin())
        if typed_by_owner and old and changed[0].finding.due != old.finding.due:
            self._talk.settle_date(changed[0])
        undo = self.session.keymap.key("conversation.take_back")
        self._transcript.say(
            *lines, [Cell(_("Applied.") + " ", "good"), Cell(_("{key} undoes it.", key=undo), "muted")]
        )
        is_open = changed[0].status not in (Status.DONE, Status.DISMISSED)
        self.session.did("", [each.id for each in changed if is_open], undoable=False)

    async def _origin(self) -> FiledUnder:
        if candidate := self._talk.current:
            return FiledUnder(candidate.message_id, candidate.evidence, candidate.source)
        location = self._mail.location
        source = f"email:{location.mailbox}" if location and location.account else "file:"
        return FiledUnder(
            self._talk.message_id or await stored_id(self.session, self._mail), self._mail.subject, source
        )

    async def _telling(self, step: Callable[[], Awaitable[None]]) -> None:
        """A problem belongs in the transcript, under what led to it."""
        try:
            await step()
        except Problem as problem:
            self._transcript.note(one_line(retell(str(problem))), "bad")

    @property
    def _is_asking(self) -> bool:
        return self._asking is not None and not self._asking.is_finished

    def _stop_asking(self) -> None:
        if self._asking and self._is_asking:
            self._asking.cancel()
            self._transcript.note(_("Stopped."))
        self._asking = None

    def _drop_pending(self) -> None:
        if self._panel.pending:
            self._panel.pending = None
            self._transcript.note(_("Not applied."))

    def _turn(self, step: int) -> None:
        candidates, current = self._talk.candidates, self._talk.current
        if current and len(candidates) > 1:
            self._talk.turn_to(candidates[(candidates.index(current) + step) % len(candidates)].id)
            self._drop_pending()
            self._draw()

    def _look_again(self) -> None:
        before = self._talk.current
        self._talk.refresh()
        if isinstance(self._panel.pending, Doubt) and self._talk.current != before:
            self._drop_pending()
        self._draw()

    def _draw(self) -> None:
        self._banner.show(panel.banner(self._talk, self._mail.subject, self.session.now()))
        self._panel.draw(self._prompt.value)
