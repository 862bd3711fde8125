"""What every user of llama.cpp needs: the library started quietly, and a number of threads."""

import ctypes
import functools
import os

import llama_cpp

from inboxtui.config.settings import ModelSettings

_MAX_THREADS = 8


# llama.cpp's log can quote a grammar, and so a mail. `Llama(verbose=False)` would hide it by redirecting the whole
# process's stderr, which is where a terminal app draws.
@llama_cpp.llama_log_callback  # type: ignore[untyped-decorator]
def _discard(level: int, text: bytes, user_data: ctypes.c_void_p) -> None:
    pass


@functools.cache
def start() -> None:
    llama_cpp.llama_log_set(_discard, ctypes.c_void_p(0))
    llama_cpp.llama_backend_init()


def thread_count(settings: ModelSettings) -> int:
    if settings.threads:
        return settings.threads
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Past four, half of them are usually second threads of the same cores, which slow llama.cpp down.
    return cores if cores <= 4 else min(max(cores // 2, 4), _MAX_THREADS)
