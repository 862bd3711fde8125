"""The child process that holds the models. It runs one job at a time, and dies with the worker."""

import os
import pickle
import queue
import socket
import sys
import threading
from typing import Any, NoReturn

from inboxtui.config import Settings
from inboxtui.domain import ModelMissing, Problem
from inboxtui.engine.logs import describe_crash, forbid_core_dumps
from inboxtui.engine.worker.core_share import CoreShare
from inboxtui.engine.worker.jobs import FRAME_LENGTH, Job, to_frame
from inboxtui.models import heartbeat
from inboxtui.models.resident import Models


class _Cancelled(BaseException):
    pass


class _WithoutLanguage(Models):
    def __init__(self, settings: Settings, problem: str) -> None:
        super().__init__(settings)
        self._problem = problem

    def language(self) -> NoReturn:
        raise ModelMissing(self._problem)


class _Child:
    def __init__(self, line: socket.socket) -> None:
        self._line = line
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._share = CoreShare()

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        heartbeat.listen(lambda patience: self._tell("beat", patience))
        threading.Thread(target=self._share.follow, daemon=True).start()
        settings, language_problem = self._inbox.get()
        models = _WithoutLanguage(settings, language_problem) if language_problem else Models(settings)
        minutes = settings.model.unload_after_minutes
        while True:
            try:
                job = self._inbox.get(timeout=minutes * 60 if minutes else None)
            except queue.Empty:
                models.unload_language()
                job = self._inbox.get()
            self._share.working.set()
            self._line.sendall(self._answer(job, models))
            self._share.working.clear()
            del job

    def _listen(self) -> None:
        try:
            with self._line.makefile("rb") as file:
                while True:
                    (length,) = FRAME_LENGTH.unpack(file.read(FRAME_LENGTH.size))
                    self._take(pickle.loads(file.read(length)))
        finally:
            # The main thread may be deep in llama.cpp, where nothing else can stop it.
            os._exit(0)

    def _take(self, value: object) -> None:
        if value is None:
            heartbeat.cancelled.set()
        else:
            heartbeat.cancelled.clear()
            self._inbox.put(value)

    def _answer(self, job: Job[Any], models: Models) -> bytes:
        try:
            return to_frame(("result", job.run(models, self._report)))
        except _Cancelled:
            return to_frame(("result", None))
        except Problem as problem:
            return to_frame(("problem", (type(problem), str(problem))))
        except Exception as error:
            return to_frame(("crash", describe_crash(error)))

    def _report(self, progress: object) -> None:
        self._tell("report", progress)

    def _tell(self, kind: str, value: object) -> None:
        if heartbeat.cancelled.is_set():
            raise _Cancelled
        self._line.sendall(to_frame((kind, value)))


if __name__ == "__main__":
    forbid_core_dumps()
    _Child(socket.socket(fileno=int(sys.argv[1]))).serve()
