"""A small IMAP server that misbehaves as a test tells it to. It has one mailbox, under whatever name is asked for."""

import asyncio
import contextlib
import re

from inboxtui.config import Account


class Scripted:
    def __init__(self):
        self.greeting = b"* OK ready\r\n"
        self.capabilities = "IMAP4rev1 IDLE UIDPLUS MOVE"
        self.mails = {}
        """Raw mail by UID."""
        self.commands = []
        """Every line received, without its tag."""
        self.connections = 0
        self._script = []
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.hang_up()

    def account(self, **changes):
        table = {"name": "home", "host": "127.0.0.1", "port": self.port, "security": "none", "username": "me"}
        return Account(**table | changes)

    def on(self, pattern, answer, times=None):
        """Answers matching commands with these bytes, or with what a function of the command returns.

        TAG stands for the command's tag. A list is sent an item at a time, with a line read between items.
        None hangs up. Later scripts come first.
        """
        self._script.insert(0, [re.compile(pattern), answer, times])

    def push(self, data):
        self._writers[-1].write(data)

    def hang_up(self):
        for writer in self._writers:
            writer.close()

    def count(self, pattern):
        return sum(bool(re.search(pattern, command)) for command in self.commands)

    async def _serve(self, reader, writer):
        self.connections += 1
        self._writers.append(writer)
        with contextlib.closing(writer), contextlib.suppress(ConnectionError, asyncio.CancelledError):
            writer.write(self.greeting)
            while line := await reader.readline():
                while literal := re.search(rb"\{(\d+)\}\r\n\Z", line):
                    writer.write(b"+ go on\r\n")
                    line += await reader.readexactly(int(literal[1])) + await reader.readline()
                tag, _, command = line.rstrip(b"\r\n").partition(b" ")
                self.commands.append(command)
                answer = self._answer(command)
                for index, piece in enumerate(answer if isinstance(answer, list) else [answer]):
                    if index:
                        self.commands.append((await reader.readline()).rstrip())
                    if piece is None:
                        return
                    writer.write(piece.replace(b"TAG", tag))

    def _answer(self, command):
        for rule in self._script:
            pattern, answer, times = rule
            if times != 0 and pattern.search(command):
                rule[2] = times and times - 1
                return answer(command) if callable(answer) else answer
        return self.usual_answer(command)

    def usual_answer(self, command):
        words, lines = command.split(), []
        if words[0] == b"IDLE":
            return [b"+ idling\r\n", b"TAG OK done\r\n"]
        if words[0] == b"CAPABILITY":
            lines = [b"* CAPABILITY " + self.capabilities.encode()]
        elif words[0] == b"LIST":
            lines = [b'* LIST () "/" INBOX', b'* LIST (\\Archive) "/" Archive']
        elif words[0] in (b"EXAMINE", b"SELECT"):
            next_uid = max(self.mails, default=0) + 1
            lines = [b"* %d EXISTS" % len(self.mails), b"* OK [UIDVALIDITY 7] ok", b"* OK [UIDNEXT %d] ok" % next_uid]
        elif words[:2] == [b"UID", b"SEARCH"]:
            lines = [b" ".join([b"* SEARCH", *(b"%d" % uid for uid in self.mails)])]
        elif words[:2] == [b"UID", b"FETCH"]:
            runs = [run.split(b":") for run in words[2].split(b",")]
            uids = [uid for uid in self.mails if any(int(run[0]) <= uid <= int(run[-1]) for run in runs)]
            lines = [self._fetched(uid, command) for uid in uids]
        return b"".join(line + b"\r\n" for line in [*lines, b"TAG OK done"])

    def _fetched(self, uid, command):
        raw = self.mails[uid]
        line = b'* %d FETCH (UID %d FLAGS () INTERNALDATE "01-Jan-2100 00:00:00 +0000" RFC822.SIZE %d'
        line %= (uid, uid, len(raw))
        top = raw.partition(b"\r\n\r\n")[0] + b"\r\n\r\n"
        for fields in re.findall(rb"HEADER\.FIELDS \(([^)]*)\)", command):
            some = b"".join(re.findall(rb"(?im)^(?:%s):.*\n(?:[ \t].*\n)*" % fields.replace(b" ", b"|"), top))
            line += b' BODY[HEADER.FIELDS ("%s")] {%d}\r\n%s' % (fields.replace(b" ", b'" "'), len(some), some)
        for name, content in ((b"HEADER", top), (b"", raw)):
            if b"BODY.PEEK[%s]" % name in command:
                line += b" BODY[%s] {%d}\r\n%s" % (name, len(content), content)
        return line + b")"
