"""How soon a rule's trial shows its first rows, with the real models and 50,000 mails in the mailbox.

The app runs as its own process on a pseudo-terminal, against Dovecot on loopback, and starts its own worker. The
newest mails are the demo's. The time runs from Enter on a question until five rows are on the terminal.

- First sync: the worker's first trial, as soon as the language model has loaded, while the demo's mail is being read.
- Another question: the language model is still busy with the trial before.
"""

import argparse
import os
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from inboxtui.engine.admin.demo import make_demo_home
from inboxtui.home import Home
from inboxtui.mail.headers import parse_headers
from tests.servers.dovecot import Dovecot
from tests.servers.user import User
from tests.ui.terminal import Terminal
from tools.bench.app import COMMAND, fill_mailbox

QUESTIONS = ("Is this an unpaid invoice?", "Is this a shop's offer?", "Is this from a teacher?")
ROWS = 5


def deliver_samples(user: User, demo: Home) -> list[str]:
    """Their subjects, newest first."""
    mails = [sample.read_bytes() for sample in sorted(demo.data.glob("Mail/*/*-*"), key=lambda path: path.name)]
    for minutes, mail in enumerate(mails):
        user.deliver(mail, received=datetime.now(UTC) - timedelta(minutes=len(mails) - minutes))
    return [parse_headers(mail).subject for mail in reversed(mails)]


def first_rows(terminal: Terminal, question: str, last_subject: str) -> float:
    terminal.press("n", "Ask a yes")
    terminal.press(question, question)
    return terminal.press("\r", last_subject)


def leave_editor(terminal: Terminal) -> None:
    terminal.press("\x1b", "Discard")
    terminal.press("Discard\r", "no rules yet")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mails", type=int, default=50_000)
    mails = parser.parse_args().mails
    with Dovecot() as server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        user, home, demo = User(server), Home.at(Path(folder)), make_demo_home(Path(folder, "demo"))
        home.config.write_text(user.config())
        fill_mailbox(user, mails)
        subject = deliver_samples(user, demo)[ROWS - 1]
        os.environ["INBOXTUI_HOME"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        with Terminal(COMMAND) as terminal:
            terminal.wait_for("SmolLM2")
            terminal.press("R", "no rules yet")
            print(f"first rows, first sync: {first_rows(terminal, QUESTIONS[0], subject):.1f} s (target 3)")
            for question in QUESTIONS[1:]:
                terminal.read_for(3)
                leave_editor(terminal)
                print(f"first rows, another question: {first_rows(terminal, question, subject):.1f} s (target 3)")


if __name__ == "__main__":
    main()
