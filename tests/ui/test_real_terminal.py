"""The installed command, on terminals that are real."""

import re
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from inboxtui.domain import Status
from inboxtui.engine.queue.review import Review
from inboxtui.ui.shell.main_screen import Bookmark
from tests.fixtures.command import eventually
from tests.ui.terminal import Terminal

APP = str(Path(sys.executable).with_name("inboxtui"))
NOT_UTF8 = "\udcff"


@pytest.fixture
def candidates(scene):
    scene.configure('[model]\nname = "/nowhere.gguf"')
    return [scene.candidate(text, due) for text, due in (("Alpha", 1), ("Оплатить 漢字", 2), ("Charlie", 3))]


@pytest.fixture
def tmux(tmp_path):
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed: apt-get install tmux")
    server = ["tmux", "-u", "-f", "/dev/null", "-L", f"inboxtui-test-{uuid.uuid4().hex[:8]}"]
    yield lambda *arguments: subprocess.run([*server, *arguments], capture_output=True, text=True).stdout
    subprocess.run([*server, "kill-server"], capture_output=True)


def test_triage_in_tmux(tmux, scene, candidates):
    def sees(text):
        eventually(lambda: text in tmux("capture-pane", "-p"), 60)

    tmux("new-session", "-d", "-x", "80", "-y", "24", f"'{APP}'; echo left with $?; sleep 60")
    sees("Alpha")
    tmux("send-keys", "j", "в")
    sees("Dismissed “Оплатить 漢字”")
    tmux("send-keys", "e", " Chaplin", "Enter", "y", "?")
    sees("Already done")
    tmux("send-keys", "?", "q")
    sees("left with 0")
    assert [(each.finding.text, each.status) for each in Review(scene.store).get(candidates)] == [
        ("Alpha", Status.PENDING),
        ("Оплатить 漢字", Status.DISMISSED),
        ("Charlie Chaplin", Status.ACCEPTED),
    ]


def test_a_new_count_on_the_frame_sends_no_other_row_again(scene, candidates):
    scene.store.execute("UPDATE candidates SET novelty = 'new'")
    with Terminal([APP], size=(80, 24)) as terminal:
        terminal.wait_for("× model")
        terminal.press("j", "steps through 2 new")
        assert b"Charlie" not in terminal.output


def test_a_decision_and_the_row_that_moves_up_come_in_one_frame(candidates):
    with Terminal([APP], size=(80, 24)) as terminal:
        terminal.wait_for("× model")
        terminal.press("d", "Dismissed “Alpha”")
        frame = next(each for each in terminal.frames() if "Dismissed “Alpha”" in each)
        assert "Charlie" in frame


@pytest.mark.parametrize("signals", [True, False], ids=["with SIGHUP", "without a signal"])
def test_a_dropped_connection_keeps_the_place_and_leaves_no_process(home, scene, candidates, signals):
    with Terminal([APP], signals=signals) as terminal:
        terminal.wait_for("× model")
        terminal.press(f"{NOT_UTF8}j", "Оплатить")
        terminal.hang_up()
        assert terminal.process.wait(60) == 129
    assert Bookmark.load(scene.store).candidate == candidates[1]
    eventually(lambda: not home.socket.exists(), 60)


@pytest.mark.parametrize(
    ("environment", "forbidden"),
    [({"NO_COLOR": "1"}, r"(3|4|9|10)[0-8]"), ({"TERM": "xterm", "COLORTERM": ""}, r"[34]8")],
    ids=["NO_COLOR", "16 colours"],
)
def test_only_the_colours_that_the_terminal_has_are_used(candidates, environment, forbidden):
    with Terminal([APP], size=(80, 24), **environment) as terminal:
        terminal.wait_for("quit")
    codes = {
        code
        for codes in re.findall(r"\x1b\[([\d;]+)m", terminal.output.decode(errors="ignore"))
        for code in codes.split(";")
    }
    assert "7" in codes, "the cursor is in reverse video"
    assert not [code for code in codes if re.fullmatch(forbidden, code)]
