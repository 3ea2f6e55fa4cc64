"""This module holds the errors that every layer shares."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from sim.messages import Message, _, joined, verbatim


class InputError(ValueError):
    """The user's input is bad. The message names the place, the cause and the likely fix."""

    if TYPE_CHECKING:  # Tenbin's own must be translatable. A user's code may give any text.

        def __init__(self, message: Message) -> None: ...


class AgentError(InputError):
    """A user's agent raised, or chose an illegal action. It stops the study, and not one game."""


class IllegalActionError(ValueError):
    """An agent answered with an action that was not on offer."""


class RunawayError(Exception):
    """A game is going round in circles, or is far too long. The playout ends it as a timeout."""


def yield_to_python() -> None:
    """Python heeds Ctrl-C and other threads only in interpreted code, such as this function."""


def did_you_mean(
    wrong: str, choices: Iterable[str], limit: int = 3, key: Callable[[str], str] = str
) -> Message:
    """Returns a sentence, after a space, that offers the nearest choices, or an empty message."""
    from rapidfuzz import fuzz, process, utils

    matches = process.extract(
        wrong,
        sorted(set(choices)),
        scorer=fuzz.ratio,
        processor=lambda text: utils.default_process(key(text)),
        limit=limit,
        score_cutoff=55,
    )
    near = [repr(choice) for choice, score, _index in matches if score >= matches[0][1] - 10]
    return _(" Did you mean {near}?", near=joined(near, _(" or "))) if near else verbatim("")
