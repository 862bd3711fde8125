"""What every user of llama.cpp needs: the library started quietly, and its steps run on the cores that are free."""

import ctypes
import functools
from collections.abc import Callable

import llama_cpp

from inboxtui.models import heartbeat
from inboxtui.models.cores import FreeCores

_cores = FreeCores()
_is_cancelled = llama_cpp.ggml_abort_callback(lambda _data: heartbeat.cancelled.is_set())
_NEVER = llama_cpp.ggml_abort_callback()
ABORTED = 2


# llama.cpp's log can quote a grammar, and so a mail. `Llama(verbose=False)` would hide it by redirecting the whole
# process's stderr, which is where a terminal app draws.
@llama_cpp.llama_log_callback  # type: ignore[untyped-decorator]
def _discard(level: int, text: bytes, user_data: ctypes.c_void_p) -> None:
    pass


@functools.cache
def start() -> None:
    llama_cpp.llama_log_set(_discard, ctypes.c_void_p(0))
    llama_cpp.llama_backend_init()


def run(
    step: Callable[[llama_cpp.llama_context_p, llama_cpp.llama_batch], int],
    context: llama_cpp.llama_context_p,
    batch: llama_cpp.llama_batch,
    most_threads: int,
) -> int:
    """Runs `llama_encode` or `llama_decode`, and returns its status. A long step ends early if it is cancelled."""
    heartbeat.beat()
    # llama.cpp asks a thousand times a step, which a single token would feel.
    may_abort = heartbeat.is_heard() and batch.n_tokens > 1
    llama_cpp.llama_set_abort_callback(context, _is_cancelled if may_abort else _NEVER, ctypes.c_void_p(0))
    with _cores.take(most_threads) as threads:
        llama_cpp.llama_set_n_threads(context, threads, threads)
        return step(context, batch)


def model_parameters() -> llama_cpp.llama_model_params:
    parameters: llama_cpp.llama_model_params = llama_cpp.llama_model_default_params()
    # Built with GCC 12, llama.cpp's kernels for Intel's AMX crash on their first quantised matrix. They can only be
    # turned off together with the other layouts that it repacks weights into.
    parameters.use_extra_bufts = b"AMX_INT8" not in llama_cpp.llama_print_system_info()
    return parameters
