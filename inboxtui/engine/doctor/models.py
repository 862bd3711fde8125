"""Whether the models that the settings need are here and work."""

from collections.abc import Iterator
from functools import partial

from inboxtui.config import Settings
from inboxtui.domain import ModelMissing
from inboxtui.engine.doctor.checks import Check, probe
from inboxtui.home import Home
from inboxtui.models.checking import self_check
from inboxtui.models.pulling import presence


def check_models(home: Home, settings: Settings) -> Iterator[Check]:
    yield probe(home, "model", "encoder", partial(_encoder, settings))
    if presence(settings).language_needed:
        yield probe(home, "model", "language", partial(_language, settings))
    backends = {settings.extract.backend, settings.rule_defaults.backend if settings.rules else "resident"}
    if "openai" in backends:
        yield probe(home, "model", "server", partial(_chat_server, settings))
    if "systemone" in backends:
        yield probe(home, "model", "systemone", partial(_decision_server, settings))


def _encoder(settings: Settings) -> str:
    from inboxtui.models.resident import Models

    if not presence(settings).encoder:
        raise ModelMissing("It is not downloaded. Run `inboxtui model pull`, or open the app.")
    Models(settings).spotter_encoder().embed(["Please water the roses."])
    return "It loads and runs."


def _language(settings: Settings) -> str:
    result = self_check(settings.model)
    if not result.passed:
        raise ModelMissing(str(result))
    return str(result)


def _chat_server(settings: Settings) -> str:
    from inboxtui.models.http.chat import ChatServer

    offered, wanted = ChatServer(settings.server, context=settings.model.context).models(), settings.server.model
    # A server with one model answers with it whatever the name, and Ollama adds a tag of its own.
    if wanted and len(offered) > 1 and not {wanted, f"{wanted}:latest"} & set(offered):
        raise ModelMissing(
            f'The server has no "{wanted}". Set model under [server] to one of {", ".join(offered[:8])}.'
        )
    return _answers(settings)


def _decision_server(settings: Settings) -> str:
    from inboxtui.models.http.systemone import DecisionServer

    DecisionServer(settings.server).decide("Please water the roses.", ["Is this a request?"])
    return _answers(settings)


def _answers(settings: Settings) -> str:
    return f"{settings.server.url} answers.{' Mail is sent to it.' if settings.server.is_remote else ''}"
