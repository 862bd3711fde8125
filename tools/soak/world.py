"""The server, the home and the worker of one soak."""

import asyncio
import contextlib
import os
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from inboxtui.engine.worker.client import connect
from inboxtui.home import Home
from inboxtui.mail.headers import parse_headers
from inboxtui.store.database import Store
from inboxtui.store.messages import Messages
from tests.fixtures.models import SMALL_MODEL
from tests.servers.dovecot import wait_until
from tests.servers.maildir import MaildirUser
from tests.servers.user import User
from tools.soak import mails

RECOVERY_SECONDS = 120
MODEL_SECONDS = 900
"""For what needs the models. Under `nice` on a busy box, loading them alone can take minutes."""
_MOST_WAITING = 50


class World:
    def __init__(self, server, proxy, folder, random):
        self.server, self.proxy, self.folder, self.random = server, proxy, folder, random
        self.user = User(server, password=f"{mails.MARKER}-token")
        self.home = Home.at(folder / "home")
        self.todo_files = [folder / name / "todo.txt" for name in ("first", "second")]
        self.maildir = MaildirUser(folder / "Mail")
        self.mailboxes = ["INBOX", "Lists", "Archive", "Receipts", "Copies", "Drafts", "Trash", "Sent"]
        self.hang_seconds = 0
        self.wrong = []
        """What a fault saw for itself."""
        self.may_connect = threading.Event()
        """Cleared while the front ends must start no worker."""
        self.may_connect.set()
        self.token_file = folder / "token"
        self.mails = []
        self._others = set(psutil.Process().children(recursive=True))
        self._daemons = []

    def prepare(self, old_mails, hang_seconds):
        self.user.create("Receipts", "Copies", "Lists")
        long_ago = datetime.now(UTC) - timedelta(days=400)
        old = (f"Subject: Old {n}\r\nDate: {long_ago:%d %b %Y} 12:00 +0000\r\n\r\n".encode() for n in range(old_mails))
        self.user.deliver_many(old, received=long_ago)
        self.token_file.write_text(self.user.password)
        self.hang_seconds = hang_seconds
        self.home.data.mkdir(exist_ok=True)
        self.configure()
        self.store = Store.open(self.home.store)

    def configure(self):
        account = self.user.config(
            port=self.proxy.port,
            password_file=None,
            token_command=f"cat {self.token_file}",
            poll_seconds=1,
            timeout_seconds=2,
        )
        local = f'[[accounts]]\nname = "local"\nmaildir = "{self.maildir.root}"\n'
        model = f'[model]\nname = "{SMALL_MODEL}"\nthreads = 1\ntimeout_seconds = {self.hang_seconds}\n'
        sinks = [f'[[sinks]]\ntype = "todotxt"\npath = "{path}"\n' for path in self.todo_files]
        # In one step, because a front end may be starting a worker.
        draft = self.folder / "config.toml"
        draft.write_text("\n".join([account, local, model, *sinks, mails.RULES]))
        draft.replace(self.home.config)

    @property
    def environment(self):
        here = Path(__file__).parent
        return {"INBOXTUI_HOME": str(self.home.data), "PYTHONPATH": f"{here / 'traps'}{os.pathsep}{here.parents[1]}"}

    def ask(self, request):
        async def put():
            async with await connect(self.home) as client:
                return await client.ask(request)

        return asyncio.run(put())

    def command(self, *arguments, largest_file=None):
        line = [sys.executable, "-m", "inboxtui", *arguments]
        if largest_file is not None:
            line = ["prlimit", f"--fsize={largest_file}", *line]
        return subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def keep_daemon_running(self):
        """As systemd would."""
        if not self._daemons or self._daemons[-1].poll() is not None:
            self._daemons.append(self.command("watch"))

    def daemon(self):
        """`inboxtui watch`, once it has taken over from any worker that a front end started."""

        def serving():
            self.keep_daemon_running()
            with contextlib.suppress(psutil.NoSuchProcess):
                process = psutil.Process(self._daemons[-1].pid)
                if any(link.laddr == str(self.home.socket) for link in process.net_connections("unix")):
                    return process
            return None

        return wait_until(serving, RECOVERY_SECONDS)

    def processes(self, word="inboxtui"):
        """Those that this soak started, directly or not, whose command line holds the word."""
        found = []
        for process in set(psutil.Process().children(recursive=True)) - self._others:
            with contextlib.suppress(psutil.Error):
                if any(word in part for part in process.cmdline()[1:]):
                    found.append(process)
        return found

    def write(self, sort, **options):
        self.mails.append(mails.write(sort, len(self.mails) + 1, **options))
        return self.mails[-1]

    def deliver(self, count):
        for sort in self.random.choices(list(mails.MIX), mails.MIX.values(), k=count):
            mailbox = "Sent" if sort is mails.Sort.OWN else "Lists" if self.random.random() < 0.1 else "INBOX"
            self.user.deliver_many([self.write(sort).raw], mailbox)

    def stored(self, mail):
        messages = Messages(self.store)
        return messages.find(messages.identity(parse_headers(mail.raw)))

    def await_intake(self, expected):
        wait_until(lambda: all(self.stored(mail) for mail in expected), RECOVERY_SECONDS)

    def await_backlog(self):
        """On a slow machine, most of the mail would otherwise be extracted after the last fault."""
        wait_until(lambda: Messages(self.store).backlog(["home"]) <= _MOST_WAITING, MODEL_SECONDS)

    def pause(self, longest):
        time.sleep(self.random.uniform(0, longest))

    def stop(self):
        running = self.processes()
        for process in running:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
        for process in psutil.wait_procs(running, timeout=10)[1]:
            process.kill()
        for daemon in self._daemons:
            daemon.poll()


@contextlib.contextmanager
def environment(variables):
    """In our own environment, because the front ends start workers too."""
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)
