import pytest

from inboxtui.config.server import ServerSettings
from inboxtui.domain import ModelFailed, ModelMissing
from inboxtui.models.http.systemone import DecisionServer


def test_all_questions_go_in_one_request(model_server):
    server = DecisionServer(ServerSettings(url=model_server.url, model="judge"))
    assert server.decide("a receipt", ["A receipt?", "A poem?"]) == [0.9, 0.1]
    assert model_server.bodies == [
        {
            "state": "a receipt",
            "model": "judge",
            "questions": {
                "q1": {"type": "noul", "instructions": "A receipt?"},
                "q2": {"type": "noul", "instructions": "A poem?"},
            },
        }
    ]


@pytest.mark.parametrize(
    "second",
    [None, 0.5, {"type": "choice", "noul": 0.5}]
    + [{"type": "noul", "noul": value} for value in (None, "0.5", True, 1.01, -0.1, float("nan"))],
)
def test_one_bad_answer_fails_the_batch(model_server, second):
    answers = {"q1": {"type": "noul", "noul": 1}} | ({} if second is None else {"q2": second})
    model_server.override = lambda _: (200, {"answers": answers})
    with pytest.raises(ModelFailed, match="invalid"):
        DecisionServer(ServerSettings(url=model_server.url)).decide("text", ["One?", "Two?"])


@pytest.mark.parametrize(("status", "says"), [(404, "build is too old"), (501, "not a decision model")])
def test_a_server_that_cannot_decide_is_explained(model_server, status, says):
    model_server.override = lambda _: (status, {})
    with pytest.raises(ModelMissing, match=says):
        DecisionServer(ServerSettings(url=model_server.url)).decide("text", ["One?"])
