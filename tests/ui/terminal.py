"""A bare pseudo-terminal, to see exactly what a program writes and when."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

_FRAME_END = b"\x1b[?2026l"
_ASKS_FOR_FRAMES, _HAS_FRAMES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"


class Terminal:
    def __init__(self, command, size=(200, 50), signals=True, **environment):
        """Without `signals` it is not the program's controlling terminal, so closing it sends no SIGHUP."""
        self.output = b""
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")}
        self._began = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | environment,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if signals else None,
        )
        self.pid = self.process.pid
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def wait_for(self, text, seconds=60):
        """Seconds from the program's start until it wrote the text."""
        self._read_until(lambda: text.encode() in self.output, seconds)
        return time.perf_counter() - self._began

    def press(self, keys, text, seconds=60):
        """Seconds until the end of the frame that shows the text."""
        self.output, began = b"", time.perf_counter()
        os.write(self._master, keys.encode(errors="surrogateescape"))
        self._read_until(lambda: _FRAME_END in self.output.partition(text.encode())[2], seconds)
        return time.perf_counter() - began

    def frames(self):
        """What was written since the last key, frame by frame."""
        return [frame.decode(errors="ignore") for frame in self.output.split(_FRAME_END)]

    def read_for(self, seconds):
        """The number of bytes written meanwhile."""
        self.output, deadline = b"", time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self._read(left)
        return len(self.output)

    def _read_until(self, condition, seconds):
        deadline = time.perf_counter() + seconds
        while not condition():
            assert time.perf_counter() < deadline, f"It never came. The last output was {self.output[-600:]!r}"
            self._read(1)

    def _read(self, seconds):
        if select.select([self._master], [], [], seconds)[0]:
            chunk = os.read(self._master, 1 << 16)
            if _ASKS_FOR_FRAMES in self.output[-len(_ASKS_FOR_FRAMES) + 1 :] + chunk:
                os.write(self._master, _HAS_FRAMES)
            self.output += chunk
