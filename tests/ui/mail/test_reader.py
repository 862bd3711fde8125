import pytest

from inboxtui.engine.worker.requests.browse import MAX_THREAD, ReadThread
from inboxtui.ui.mail.reader import mail_lines, trimmed
from tests.fixtures.app import NOW


def shown(scene, body, width):
    scene.mail("Hello", body)
    lines = mail_lines(trimmed(scene.mails["1"]), "", width, NOW)
    return ["".join(cell.text for cell in line) for line in lines]


def test_a_paragraph_wrapped_wider_than_the_page_is_reflowed_and_a_list_is_not(scene):
    long = "Our class has been learning about the solar system, and the children"
    assert shown(scene, f"{long}\nhave voted.\n\n{long}\n1. Sun\n2. Moon", 60)[-7:] == [
        "Our class has been learning about the solar system, and the",
        "children have voted.",
        "",
        "Our class has been learning about the solar system, and the",
        "children",
        "1. Sun",
        "2. Moon",
    ]


def test_a_huge_mail_is_cut_and_says_so(scene):
    lines = shown(scene, "a\n" * 1_000_000, 60)
    assert (len(lines) < 4000, lines[-1]) == (True, "The rest is too long to show.")


@pytest.mark.parametrize(("others", "is_said"), [(MAX_THREAD - 1, False), (MAX_THREAD, True)])
async def test_a_thread_that_reaches_the_limit_says_so(open_app, scene, others, is_said):
    scene.candidate("Sign the lease")
    for number in range(others):
        scene.mail("Hello", f"Earlier mail {number + 1}.", hours=10 + number)
    scene.worker.answers[ReadThread] = list(scene.mails.values())[1:]
    async with open_app((80, 70)) as owner:
        await owner.press("enter")
        await owner.sees(f"Earlier mail {others}.")
        assert ("Only the latest 12" in owner.screen) is is_said
