"""The box above the text field: the question that is open, or the change that waits for a key."""

from dataclasses import replace

from textual.content import Content

from inboxtui.engine.conversation.conversation import Conversation, Proposal
from inboxtui.extract.corrections import Change, Choice, Question
from inboxtui.ui.cells import Cell
from inboxtui.ui.conversation import drawing
from inboxtui.ui.conversation.widgets import Lines
from inboxtui.ui.session import session_of


class Panel(Lines):
    DEFAULT_CSS = """
    Panel {
        padding: 0 1;
        border: round $warning;
        border-title-color: $warning;
        border-title-style: bold;
        border-subtitle-color: $foreground;
    }
    """

    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self._talk = conversation
        self.pending: Proposal | Question | None = None
        """What the last correction led to. It is shown in place of the mail's own doubts."""

    @property
    def shown(self) -> Proposal | Question | None:
        current = self._talk.current
        if self.pending or not current or not (doubt := self._talk.doubt(current)):
            return self.pending
        as_it_is = Change((current.finding,))
        if any(choice.change == as_it_is for choice in doubt.choices):
            return doubt
        return replace(doubt, choices=(*doubt.choices, Choice("Leave it as it is", as_it_is)))

    def picked(self, typed: str) -> Choice | None:
        """A number picks a choice only while it stands alone in the field, so "15 May" can still be typed."""
        choices = self.shown.choices if isinstance(self.shown, Question) else ()
        return {str(number): choice for number, choice in enumerate(choices, 1)}.get(typed.strip())

    def draw(self, typed: str) -> None:
        session, shown, choice = session_of(self), self.shown, self.picked(typed)
        key = session.registry.key
        confirm = f"{key('conversation.send')} applies · {key('conversation.back')} cancels"
        title, hint, lines = "", "", []
        if isinstance(shown, Proposal):
            title, hint, lines = "Change", confirm, drawing.preview(shown, session.now())
        elif shown:
            title, hint = "Question", confirm if choice else f"Press 1–{len(shown.choices)}, or type"
            lines = [[Cell(shown.text)], *drawing.choices(shown, choice)]
            if choice:
                lines += [[], *drawing.preview(Proposal(choice.change, self._talk.current), session.now())]
        self.border_title, self.border_subtitle = Content(title), Content(hint)
        self.show(lines)
