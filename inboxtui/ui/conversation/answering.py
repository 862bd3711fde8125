"""Streams the model's answer into the transcript."""

import asyncio

from textual.widgets import Markdown

from inboxtui.engine.conversation.conversation import Conversation
from inboxtui.engine.conversation.requests import AnswerGrew, Exchange
from inboxtui.text import clean
from inboxtui.ui.conversation.widgets import Answer, Transcript
from inboxtui.ui.session import session_of

_CUT = "The mail is long: the model read its start, and later sentences that share words with the question."


async def answer(conversation: Conversation, question: str, transcript: Transcript) -> None:
    request = conversation.question(question)
    waiting = transcript.note("Thinking…" if request.earlier else "Reading the mail…")
    shown = Answer()
    await transcript.mount(shown)
    pieces: asyncio.Queue[AnswerGrew | None] = asyncio.Queue()
    asking = asyncio.ensure_future(session_of(transcript).ask(request, pieces.put_nowait))
    asking.add_done_callback(lambda _: pieces.put_nowait(None))
    # The stream joins pieces that come faster than a slow terminal can draw them.
    stream, text = Markdown.get_stream(shown), ""
    try:
        while piece := await pieces.get():
            waiting.display = False
            text += piece.text
            await stream.write(clean(piece.text))
        if await asking and not request.earlier:
            transcript.note(_CUT)
        conversation.exchanges.append(Exchange(question, text))
    finally:
        asking.cancel()
        waiting.display = False
        await stream.stop()
