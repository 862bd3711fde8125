import pytest

from inboxtui.domain import Kind
from inboxtui.extract.spoken import as_promise
from inboxtui.extract.wording.setting import Setting
from inboxtui.extract.wording.wording import Wording


@pytest.mark.parametrize(
    ("sentence", "todo"),
    [
        ("Who's writing the outage report?", "Write the outage report"),
        ("Who can take the notes to the office?", "Take the notes to the office"),
        ("And someone has to renew the domain.", "Renew the domain"),
        ("We also need to call the accountant.", "Call the accountant"),
        ("Priya will prepare the budget.", "Prepare the budget"),
        ("Кто закажет автобус?", "Заказать автобус"),
        ("Полина подготовит бюджет к пятнице.", "Подготовить бюджет к пятнице"),
    ],
)
def test_work_left_to_somebody_is_worded_as_a_todo(sentence, todo):
    assert Wording().word(Kind.TASK, as_promise(sentence), Setting(commitment=True)) == todo


@pytest.mark.parametrize("sentence", ["I will call Sam.", "Sam, can you call?", "Отправь договор завтра."])
def test_promises_and_direct_requests_are_left_alone(sentence):
    assert as_promise(sentence) is None
