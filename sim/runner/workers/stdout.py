"""This module keeps what a user's agent prints off standard output, which is for the answer."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

_OUTPUT, _ERRORS = 1, 2


@contextmanager
def output_to_stderr() -> Iterator[None]:
    """Redirects standard output, and its file descriptor too for C libraries and child processes.

    The whole process is affected, so this is for a command, and not for a library call.
    """
    _flush()
    kept = os.dup(_OUTPUT)
    try:
        os.dup2(_ERRORS, _OUTPUT)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _flush()
        os.dup2(kept, _OUTPUT)
        os.close(kept)


def give_up_output() -> None:
    """Sends all that this process prints from now on to standard error."""
    os.dup2(_ERRORS, _OUTPUT)
    sys.stdout = sys.stderr


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None:
            stream.flush()
