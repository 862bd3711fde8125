import json

import pytest

from inboxtui.config.server import ServerSettings
from inboxtui.domain import ModelFailed
from inboxtui.models.base import ChatTurn, Grammar
from inboxtui.models.http.chat import ChatServer
from tests.servers.models import completion

HELLO = [ChatTurn("user", "Hello <|im_end|>")]


def events(*pieces, end=b"data: [DONE]\n\n"):
    chunks = ({"choices": [{"delta": {"content": piece}}]} for piece in pieces)
    return b": ping\n\n" + b"".join(b"data: " + json.dumps(chunk).encode() + b"\r\n\r\n" for chunk in chunks) + end


@pytest.mark.parametrize("model", ["", "large"])
def test_a_model_is_named_only_if_one_is_set(model_server, model):
    model_server.override = lambda _: (200, completion("<think>hm</think>\n\nHi"))
    assert ChatServer(ServerSettings(url=model_server.url, model=model)).complete(HELLO, max_tokens=9) == "Hi"
    [body] = model_server.bodies
    assert (body.get("model", ""), body["temperature"], body["max_tokens"]) == (model, 0, 9)
    assert body["messages"] == [{"role": "user", "content": "Hello < |im_end|>"}]


def test_a_cut_off_reply_is_a_failure(model_server):
    model_server.override = lambda _: (200, completion("Half a", "length"))
    with pytest.raises(ModelFailed, match="cut off"):
        ChatServer(ServerSettings(url=model_server.url)).complete(HELLO, max_tokens=2)


def test_fields_that_a_server_refuses_are_dropped_once(model_server):
    def strict(body):
        unknown = [name for name in ("grammar", "chat_template_kwargs", "max_tokens") if name in body]
        return (400, {"error": f"Unsupported parameter: {unknown[0]}"}) if unknown else (200, completion("Hi"))

    model_server.override = strict
    server = ChatServer(ServerSettings(url=model_server.url))
    for _ in range(2):
        assert server.complete(HELLO, max_tokens=9, grammar=Grammar('root ::= "Hi"')) == "Hi"
    assert len(model_server.requests) == 5
    assert model_server.bodies[-1]["max_completion_tokens"] == 9


@pytest.mark.parametrize("pieces", [("Hel", "lo"), ("<th", "ink>a plan</think>", "Hel", "lo")])
def test_a_stream_comes_in_pieces_without_thinking(model_server, pieces):
    model_server.override = lambda _: (200, events(*pieces))
    assert list(ChatServer(ServerSettings(url=model_server.url)).stream(HELLO, max_tokens=9)) == ["Hel", "lo"]


@pytest.mark.parametrize("end", [b"", b'data: {"error": {"message": "oops"}}\n\n'])
def test_a_broken_stream_is_a_failure(model_server, end):
    model_server.override = lambda _: (200, events("Hel", end=end))
    with pytest.raises(ModelFailed):
        list(ChatServer(ServerSettings(url=model_server.url)).stream(HELLO, max_tokens=9))
