"""This module tells Ctrl-C from other exceptions, and holds it back where it would do harm."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


def is_ctrl_c(error: BaseException) -> bool:
    """Returns whether the user pressed Ctrl-C. In a worker, a KeyboardInterrupt is a `raise`."""
    return isinstance(error, KeyboardInterrupt) and _can_be_interrupted()


def _can_be_interrupted() -> bool:
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and callable(signal.getsignal(signal.SIGINT))


@contextmanager
def deferring_ctrl_c() -> Iterator[None]:
    """Acts on Ctrl-C only at the end. A process that starts in here starts deaf to it."""
    heard: list[int] = []
    try:
        with ExitStack() as stack:
            if _can_be_interrupted():  # the mask is not enough: any thread can take the signal
                usual = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
                stack.callback(signal.signal, signal.SIGINT, usual)
            if sys.platform != "win32":
                from multiprocessing import resource_tracker

                resource_tracker.ensure_running()  # now, since starting it lifts the mask
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            yield
    finally:
        if heard:
            signal.raise_signal(signal.SIGINT)
