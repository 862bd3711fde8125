"""Stands between the program and a server on loopback: records what passes, and breaks it on request."""

import contextlib
import re
import socket
import threading
from dataclasses import dataclass


@dataclass(eq=False)
class Link:
    """One connection through the proxy."""

    client: socket.socket
    server: socket.socket
    silent: bool = False
    doomed: bool = False

    def cut(self):
        for end in (self.client, self.server):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def silence(self):
        """Nothing passes any more, and neither end is told."""
        self.silent = True

    def lose_answer(self):
        """The command reaches the server, and the connection is cut as the answer begins."""
        self.doomed = True


class Proxy:
    def __init__(self, server_port, record=True):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._traps = []
        self._lock = threading.Lock()
        self._record = record
        self.port = self._listener.getsockname()[1]
        self.links = []
        self.refusing = False
        self.sent = b""
        self.downloaded = self.connections = self.most_at_once = 0

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def on(self, pattern, fault):
        """Calls `fault(link)` once, just before the next command that matches is passed on.

        Returns an event that is set once it has.
        """
        sprung = threading.Event()
        self._traps.append((re.compile(pattern), fault, sprung))
        return sprung

    def disarm(self):
        self._traps.clear()

    def cut(self):
        for link in list(self.links):
            link.cut()

    def silence(self):
        for link in list(self.links):
            link.silence()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with client, contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self._server_port)) as server:
            if self.refusing:
                return
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link = Link(client, server)
            with self._lock:
                self.links.append(link)
                self.connections += 1
                self.most_at_once = max(self.most_at_once, len(self.links))
            down = threading.Thread(target=self._pass_down, args=[link], daemon=True)
            down.start()
            try:
                self._pass_up(link)
            finally:
                self.links.remove(link)
                link.cut()
                down.join()

    def _pass_up(self, link):
        while data := link.client.recv(65536):
            with self._lock:
                self.sent += data if self._record else b""
                trap = next((trap for trap in self._traps if trap[0].search(data)), None)
                if trap:
                    self._traps.remove(trap)
            if trap:
                trap[1](link)
                trap[2].set()
            if not link.silent:
                link.server.sendall(data)

    def _pass_down(self, link):
        with contextlib.suppress(OSError):
            while (data := link.server.recv(65536)) and not link.doomed:
                self.downloaded += len(data)
                if not link.silent:
                    link.client.sendall(data)
        if not link.silent:
            link.cut()
